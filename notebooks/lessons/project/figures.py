"""The figure of lesson 09."""

import pandas as pd
import plotly.graph_objects as go

from lessons._shared.regions import framed
from rolab.plots.theme import BLUE, GREY, RED, Spec, axis, figure, named_rows, on_subplot, subplots

LOOKS = {"yours": (RED, "star"), "rolab's": (BLUE, "circle-open"), "the paper's": (GREY, "square")}


def side_by_side(methods: list[str], columns: list[dict[str, pd.Series]]) -> go.Figure:
    """For each of three measures, {whose run: a value for some of the methods}."""
    traces: list[Spec] = [{"type": "scatter", "name": "", **on_subplot(1)}]  # its axes, till Run
    for subplot, runs in enumerate(columns):
        for whose, values in runs.items():
            colour, symbol = LOOKS[whose]
            is_new = all(trace["name"] != whose for trace in traces)
            traces.append(
                {"type": "scatter", "mode": "markers", "name": whose, "showlegend": is_new}
                | {"x": values.to_numpy(), "y": [methods.index(name) for name in values.index]}
                | {
                    "marker": {
                        "color": colour,
                        "symbol": symbol,
                        "size": 13,
                        "line": {"width": 2 * (whose == "rolab's")},
                    }
                }
                | {"hoverinfo": "x", **on_subplot(subplot)}
            )
    rows = named_rows(methods)
    unnamed = rows | {"showticklabels": False}
    axes = [
        (axis("mean accuracy", range=[0.6, 1], tickformat=".0%", hoverformat=".1%"), rows),
        (axis("rank (← better)", range=[0.5, len(methods) + 0.5], dtick=1), unnamed),
        (axis("rank among 30", range=[1, 30]), unnamed),
    ]
    titles = ["Accuracy on these sets", "Ranks on these sets", "Table 2, on all 35 sets"]
    layout = framed(340)
    layout["margin"] |= {"l": 140}
    return figure(traces, **subplots(titles, axes, gap=(0.04, 0)), **layout)
