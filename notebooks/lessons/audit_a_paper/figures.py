"""The figures of lesson 07b."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons._shared.tables import cell_texts, table_axes, tile
from lessons.audit_a_paper.verdicts import METHODS, PAIRS, winners
from rolab import paper_pairs, paper_scores
from rolab.plots.theme import (
    BLUE,
    GREY,
    INK,
    LEGEND_BELOW,
    ORANGE,
    Spec,
    axis,
    figure,
    named_rows,
    paired_bars,
    subplots,
)

MEASURES = {"kappa": ("Kappa (higher is better)", 1.05), "rmse": ("RMSE (lower is better)", 0.5)}


def adjusted_p_values(tests: pd.DataFrame, alpha: float) -> go.Figure:
    """`tests` has label, p_value and adjusted, smallest first. Tiny ones sit on the floor."""
    floor = 1e-6
    order = np.arange(1, len(tests) + 1)
    traces = [
        {"type": "scatter", "mode": "markers", "x": order, "y": tests[column].clip(lower=floor)}
        | {"name": name, "marker": {"color": colour, "symbol": symbol, "size": 9}}
        | {"text": tests["label"].tolist(), "hoverinfo": "text+y"}
        for column, name, colour, symbol in (
            ("p_value", "as in the paper", BLUE, "circle"),
            ("adjusted", "after the correction", ORANGE, "triangle-up"),
        )
    ]
    level = {"type": "scatter", "mode": "lines", "x": [0, len(tests) + 1], "y": [alpha, alpha]}
    traces.append(level | {"name": f"α = {alpha:g}", "line": {"color": INK, "dash": "dash"}})
    ticks: dict[str, Any] = {"tickvals": [floor, 1e-4, 0.001, 0.01, 0.1, 1]}
    ticks |= {"ticktext": ["0.000001<br>or less", "0.0001", "0.001", "0.01", "0.1", "1"]}
    return figure(
        traces,
        xaxis=axis("The tests, from the smallest p-value", range=[0, len(tests) + 1]),
        yaxis=axis("p-value", type="log", range=[-6.3, 0.3], hoverformat=".3g", **ticks),
        legend=LEGEND_BELOW,
        height=380,
    )


def arrow(z: float, winner: str, a: str) -> str:
    """A cell of Table 4. The arrow points at the winner: left to the row's, up to the column's."""
    return f"{'←' if winner == a else '↑'} {z:.3f}" if winner else f"{z:.3f}"


def arrows_beside(
    pairs: pd.DataFrame, dataset: str, bars: dict[str, pd.Series], bar_axis: Spec
) -> go.Figure:
    """One data set's part of Table 4, with the paper's z under ours, and some bars beside it."""
    ours = pairs.assign(winner=winners(pairs)).set_index(["dataset", "a", "b"])
    paper = paper_pairs()
    x = []
    y = []
    texts = []
    shapes = []
    for a, b in PAIRS:
        key = (dataset, a, b)
        lines = []
        if key in ours.index:
            lines.append(f"<b>{arrow(ours['z'][key], ours['winner'][key], a)}</b>")
        if key in paper.index:
            lines.append(f"({arrow(paper['z'][key], paper['winner'][key], a)})")
        x.append(METHODS.index(b) - 1)
        y.append(METHODS.index(a))
        texts.append("<br>".join(lines))
        shapes.append(tile(x[-1], y[-1], BLUE if set(lines[0]) & {"←", "↑"} else GREY))
    axes = [table_axes(list(METHODS[1:]), list(METHODS[:-1])), ({}, bar_axis)]
    traces = [cell_texts(x, y, texts), *paired_bars(bars, 1)]
    layout = subplots(["", ""], axes, gap=(0.12, 0))
    legend = LEGEND_BELOW | {"x": 1, "xanchor": "right"}
    return figure(traces, **layout, shapes=shapes, legend=legend, showlegend=True, height=340)


def one_dataset(scores: pd.DataFrame, pairs: pd.DataFrame, dataset: str, measure: str) -> go.Figure:
    title, top = MEASURES[measure]
    bar_axis = axis(title, range=[0, top], hoverformat=".4f")
    ours = scores[scores["dataset"] == dataset].set_index("method")[measure]
    bars = {"ours": ours.reindex(METHODS), "the paper's": paper_scores().loc[dataset, measure]}
    return arrows_beside(pairs, dataset, bars, bar_axis)


def stacking_bars(scores: pd.DataFrame, measure: str) -> go.Figure:
    """One data set's stack beside its members and its variants."""
    (title, top) = MEASURES[measure]
    names = scores["method"].tolist()
    colours = [BLUE if name.startswith("Stacking") else GREY for name in names]
    bars = {"type": "bar", "orientation": "h", "x": scores[measure].tolist()}
    bars |= {"y": list(range(len(names))), "marker": {"color": colours}, "hoverinfo": "skip"}
    bars |= {"texttemplate": "%{x:.4f}", "textposition": "outside", "cliponaxis": False}
    return figure(
        [bars], xaxis=axis(title, range=[0, 1.05 * top]), yaxis=named_rows(names), height=290
    )
