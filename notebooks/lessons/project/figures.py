"""The figures of lesson 09."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons._shared.regions import framed
from rolab.plots.theme import (
    BLUE,
    GREY,
    INK,
    RED,
    Spec,
    axis,
    figure,
    named_rows,
    on_subplot,
    subplots,
)

LOOKS = {"yours": (RED, "star"), "rolab's": (BLUE, "circle-open"), "the paper's": (GREY, "square")}


def _rows(points: np.ndarray, name: str, **marker: object) -> Spec:
    place = {"x": points[:, 0], "y": points[:, 1]}
    return {"type": "scatter", "mode": "markers", **place, "name": name, "marker": marker}


def one_sphere() -> go.Figure:
    points = np.random.default_rng(0).random((80, 2))
    centre, seven = points[0], points[1:8]
    radius = np.median(np.linalg.norm(seven - centre, axis=1))
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = centre + radius * np.column_stack([np.cos(angles), np.sin(angles)])
    traces = [
        _rows(points[8:], "other rows", color=GREY, size=5),
        _rows(seven, "the seven rows", color=BLUE, size=11, symbol="square"),
        _rows(centre[None], "the centre", color=RED, size=15, symbol="star"),
        _rows(circle, "the cut") | {"mode": "lines", "line": {"color": INK, "dash": "dash"}},
    ]
    across = axis("feature 1", constrain="domain")
    return figure(traces, xaxis=across, yaxis=axis("feature 2", scaleanchor="x"), **framed(380))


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
