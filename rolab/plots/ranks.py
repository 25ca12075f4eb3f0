"""Pictures of average ranks. All but one give each method a row, so 30 of them stay legible."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab import stats
from rolab.experiments.paper2007 import spearman
from rolab.experiments.rank_tables import records
from rolab.plots.by_method import (
    FAMILIES,
    LEGEND,
    family_of,
    method_dots,
    method_rows,
    rank_axis,
)
from rolab.plots.theme import (
    GREY,
    INK,
    Spec,
    as_text,
    axis,
    figure,
    heading,
    translucent,
)


def benefit_bars(table: pd.DataFrame, *, paper: pd.DataFrame | None = None) -> go.Figure:
    """A rank table as the 2007 paper draws it. `paper` sets a second table's figures beside it."""
    methods = list(table.index)
    rows = np.arange(len(table))
    traces = method_dots(methods, table["rank"].to_numpy(), rows, "%{x:.2f}")
    columns = {"rank": table["rank"].map("{:.2f}".format), "win-tie-loss": records(table)}
    benefits = table["benefit"]
    traces.append(
        {
            "type": "bar",
            "orientation": "h",
            "xaxis": "x3",
            "x": benefits.tolist(),
            "y": rows.tolist(),
            "width": 0.6,
            "marker": {"color": [FAMILIES[family_of(method)]["color"] for method in methods]},
            "hovertemplate": "benefit %{x:.2f}<extra></extra>",
            "showlegend": False,
        }
    )
    if paper is not None:
        theirs = paper.reindex(methods)
        columns["paper's<br>rank"] = theirs["rank"].map("{:.2f}".format).replace("nan", "")
        columns["paper's<br>win-tie-loss"] = records(theirs)
        benefits = pd.concat([benefits, theirs["benefit"]])
        tick = {
            "type": "scatter",
            "mode": "markers",
            "name": "the paper",
            "y": rows.tolist(),
            "marker": {"symbol": "line-ns", "size": 10, "line": {"color": INK, "width": 2}},
            "hovertemplate": "the paper: %{x:.2f}<extra></extra>",
        }
        traces.append({**tick, "x": theirs["rank"].tolist()})
        traces.append({**tick, "x": theirs["benefit"].tolist(), "xaxis": "x3", "showlegend": False})
    edges = [0.7, 1.95, 2.9, 4.15][: len(columns)]
    for edge, texts in zip(edges, columns.values(), strict=True):
        traces.append(
            {
                "type": "scatter",
                "mode": "text",
                "xaxis": "x2",
                "x": [edge] * len(rows),
                "y": rows.tolist(),
                "text": texts.tolist(),
                "textposition": "middle left",
                "textfont": {"size": 11},
                "hoverinfo": "skip",
                "showlegend": False,
            }
        )
    n_methods = len(table) if paper is None else max(len(table), len(paper))
    reach = [np.nanmin([0, *benefits]) * 1.1, np.nanmax([0.4 * n_methods, *benefits]) * 1.1]
    start = 0.74 - 0.105 * len(columns)
    layout = method_rows([as_text(method) for method in methods], top=66)
    layout["yaxis"]["showgrid"] = False
    stripe: Spec = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    stripe |= {"fillcolor": translucent(GREY, 0.1), "line": {"width": 0}}
    return figure(
        traces,
        xaxis=rank_axis(n_methods, domain=[0, start]),
        xaxis2={"domain": [start, 0.74], "range": [0, edges[-1]], "visible": False},
        xaxis3=axis("benefit, in ranks", domain=[0.77, 1], range=reach, zeroline=True)
        | {"zerolinecolor": GREY},
        annotations=[heading(*pair, "x2", "right") for pair in zip(columns, edges, strict=True)],
        shapes=[{**stripe, "y0": row - 0.5, "y1": row + 0.5} for row in range(0, len(rows), 2)],
        **layout,
    )


def ranks_against_paper(table: pd.DataFrame, paper: pd.DataFrame) -> go.Figure:
    """Our average ranks against the paper's. The three furthest from the diagonal are named."""
    methods = [method for method in table.index if method in paper.index]
    x, y = paper["rank"][methods].to_numpy(), table["rank"][methods].to_numpy()
    ends = [min([5, *(x - 1), *(y - 1)]), max([26, *(x + 1), *(y + 1)])]
    furthest = sorted(np.argsort(-np.abs(y - x))[:3], key=lambda i: y[i])
    labels = [
        {
            "text": as_text(methods[i]),
            "x": x[i],
            "y": y[i],
            "showarrow": True,
            "arrowhead": 0,
            "arrowwidth": 1,
            "arrowcolor": GREY,
            "standoff": 6,
            "ax": -45 if y[i] > x[i] else 45,
            "ay": (-8 if y[i] > x[i] else 36) - 8 * (order - 1),
            "xanchor": "right" if y[i] > x[i] else "left",
        }
        for order, i in enumerate(furthest)
    ]
    diagonal = {"type": "line", "x0": ends[0], "y0": ends[0], "x1": ends[1], "y1": ends[1]}
    rho = spearman(table, paper)
    if rho is not None:
        labels.append(heading(f"Spearman correlation {rho:.3f}", 0, "paper", "left"))
    return figure(
        method_dots(methods, x, y, "the paper %{x:.2f}, ours %{y:.2f}"),
        xaxis=axis("the paper's average rank (← better)", range=ends),
        yaxis=axis("our average rank (← better)", range=ends),
        shapes=[{**diagonal, "line": {"color": GREY, "dash": "dot", "width": 1}}],
        annotations=labels,
        legend=LEGEND,
        showlegend=True,
        height=460,
    )


def critical_difference_diagram(
    scores: pd.DataFrame, *, alpha: float = 0.05, focus: str | None = None
) -> go.Figure:
    """Average ranks, with a bar beside each run of methods that Nemenyi's test cannot separate.

    The shaded band reaches one critical difference from `focus`, by default the best method.
    """
    result = stats.nemenyi(scores, alpha=alpha)
    ranks, gap, groups = result.ranks, result.critical_difference, result.groups
    methods = list(ranks.index)
    focus = methods[0] if focus is None else focus
    if focus not in methods:
        raise ValueError(f"focus must be one of the methods in scores, not {focus!r}.")
    traces = method_dots(methods, ranks.to_numpy(), np.arange(len(methods)), "%{x:.2f}")
    bars = {"type": "scatter", "mode": "lines+markers", "xaxis": "x2", "showlegend": False}
    for column, group in enumerate(groups):
        colour = INK if focus in group else GREY
        traces.append(
            {
                **bars,
                "x": [column, column],
                "y": [methods.index(group[0]), methods.index(group[-1])],
                "line": {"color": colour, "width": 4},
                "marker": {"symbol": "line-ew", "size": 7, "line": {"color": colour, "width": 2}},
                "hoverinfo": "skip",
            }
        )
    low, high = max(ranks[focus] - gap, 0.5), min(ranks[focus] + gap, len(methods) + 0.5)
    band = {"type": "rect", "x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1}
    labels = [f"{as_text(method)}  {rank:.2f} " for method, rank in ranks.items()]
    labels[methods.index(focus)] = f"<b>{labels[methods.index(focus)]}</b>"
    # As a trace, since plotly is slow to measure tick labels, and these change with every move.
    names: Spec = {"type": "scatter", "mode": "text", "x": [0.5] * len(labels), "text": labels}
    names |= {"y": list(range(len(labels))), "textposition": "middle left", "cliponaxis": False}
    traces.append(names | {"textfont": {"size": 11}, "hoverinfo": "skip", "showlegend": False})
    layout = method_rows([""] * len(labels), top=54)
    layout["yaxis"]["showticklabels"] = False
    layout["margin"]["l"] = 60 + 7 * max(len(str(method)) for method in methods)
    shading = f"shaded: within {gap:.2f} of {as_text(focus)}"
    return figure(
        traces,
        xaxis=rank_axis(len(methods), domain=[0, 0.72]),
        xaxis2={"domain": [0.75, 1], "range": [-1, max(len(groups), 4)], "visible": False},
        shapes=[{**band, "fillcolor": translucent(GREY, 0.2), "line": {"width": 0}}],
        annotations=[
            heading(shading, 0, "paper", "left"),
            heading("bars: no difference<br>was shown", 1, "paper", "right"),
        ],
        **layout,
    )
