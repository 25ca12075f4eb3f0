"""The figures of lesson 06."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab.plots import method_dots, method_rows
from rolab.plots.theme import BLUE, INK, RED, as_text, axis, figure, heading


def gain_bars(gain: pd.Series) -> go.Figure:
    """A bar for each data set, from the largest gain down, with the mean and the median."""
    gain = gain.sort_values(ascending=False, kind="stable")
    bars = {"type": "bar", "x": [*gain.index], "y": [*gain], "marker": {"color": BLUE}}
    levels = [("mean", gain.mean(), RED, "solid"), ("median", gain.median(), INK, "dash")]
    lines = [
        {"type": "scatter", "mode": "lines", "x": [*gain.index], "y": [level] * len(gain)}
        | {"name": name, "line": {"color": colour, "dash": dash, "width": 2}}
        for name, level, colour, dash in levels
    ]
    return figure(
        [bars | {"name": "gain", "showlegend": False}, *lines],
        xaxis={"tickangle": -60, "dtick": 1, "tickfont": {"size": 11}, "showgrid": False},
        yaxis=axis("gain, in points", hoverformat="+.1f"),
        legend={"x": 1, "xanchor": "right", "y": 1},
    )


def one_ranking(accuracy: pd.Series, ranks: pd.Series, *, lowest: float | None = None) -> go.Figure:
    """Each method's accuracy on one data set, best first. `lowest` fixes where the axis starts."""
    ranks = ranks.sort_values(kind="stable")
    values = accuracy[ranks.index].to_numpy()
    pad = max(0.05 * np.ptp(values), 0.001)
    ends = [values.min() - pad, values.max() + pad] if lowest is None else [lowest, 1.01]
    layout = method_rows([f"{as_text(method)}  {rank:g}" for method, rank in ranks.items()], top=48)
    layout["margin"]["l"] = 190  # room for the longest label, so that the plot never shifts
    return figure(
        method_dots(list(ranks.index), values, np.arange(len(ranks)), "%{x:.2%}"),
        xaxis=axis("mean accuracy (better →)", range=ends, tickformat=".1~%"),
        annotations=[heading("method and rank", 0, "paper", "right")],
        **layout,
    )


def rank_moves(before: pd.Series, after: pd.Series, titles: tuple[str, str]) -> go.Figure:
    """The methods of `after` in order of average rank, twice. Lines cross where two swap places."""
    before = before[after.index]
    places = [ranks.rank(method="first") for ranks in (before, after)]
    # Each method has three points: its two places, and a break before the next method's line.
    down = np.column_stack([*places, np.full(len(after), None)]).ravel()
    across = np.tile(np.array([0, 1, None]), len(after))
    traces = [
        dots | {"mode": "lines+markers", "line": {"color": dots["marker"]["color"], "width": 1.5}}
        for dots in method_dots(list(after.index.repeat(3)), across, down, "position %{y}")
    ]
    sides = [
        (-0.03, "middle left", [f"{as_text(m)}  {rank:.2f}" for m, rank in before.items()]),
        (1.03, "middle right", [f"{rank:.2f}  {as_text(m)}" for m, rank in after.items()]),
    ]
    for place, (x, position, texts) in zip(places, sides, strict=True):
        traces.append(
            {
                "type": "scatter",
                "mode": "text",
                "x": [x] * len(texts),
                "y": place.tolist(),
                "text": texts,
                "textposition": position,
                "textfont": {"size": 11},
                "hoverinfo": "skip",
                "showlegend": False,
            }
        )
    return figure(
        traces,
        xaxis={"range": [-0.65, 1.65], "visible": False},
        yaxis=axis("order of average rank (best at the top)", range=[len(after) + 0.7, 0.3])
        | {"showticklabels": False, "showgrid": False},
        annotations=[heading(titles[0], 0, "x", "right"), heading(titles[1], 1, "x", "left")],
        margin={"l": 35, "r": 10, "t": 52, "b": 5},
        legend={"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"},
        showlegend=True,
        height=460,
    )
