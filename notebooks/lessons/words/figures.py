"""The figures of lesson 01c."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons._shared.regions import DASHED, framed
from rolab.plots.theme import (
    GREY,
    INK,
    Spec,
    axis,
    class_colour,
    class_fill,
    class_marker,
    figure,
    named_rows,
    upright,
)


def evidence_bars(evidence: pd.Series, reach: float) -> go.Figure:
    traces: list[Spec] = []
    for code, (name, chosen) in enumerate([("ham", evidence < 0), ("spam", evidence >= 0)]):
        bars = {"type": "bar", "orientation": "h", "x": evidence[chosen].to_numpy(), "width": 0.7}
        bars |= {"y": np.flatnonzero(chosen), "hovertemplate": "%{x:.2f}", "showlegend": True}
        traces.append({**bars, "name": f"evidence for {name}", "marker": class_fill(code)})
    layout = framed(380)
    reach = max(reach, evidence.abs().max())
    layout["margin"] |= {"l": 150, "t": 5}
    x = axis(
        "log-odds of spam against ham", range=[-reach, reach], zeroline=True, zerolinecolor=GREY
    )
    return figure(traces, xaxis=x, yaxis=named_rows([*evidence.index]), barmode="overlay", **layout)


def learning_curves(scores: pd.DataFrame, measure: str, size: int, baseline: float) -> go.Figure:
    """`scores` has a row for each size, and a column for each filter."""
    sizes = [*scores.index]
    traces: list[Spec] = [
        {"type": "scatter", "mode": "lines+markers", "x": sizes, "y": scores[name].to_numpy()}
        | {
            "name": name,
            "marker": class_marker(code, size=9),
            "line": {"color": class_colour(code)},
        }
        for code, name in enumerate(scores)
    ]
    level: Spec = {"type": "scatter", "mode": "lines", "x": sizes, "y": [baseline] * len(sizes)}
    traces.append(level | {"name": "always ham", "line": {"color": INK, "dash": DASHED}})
    return figure(
        traces,
        xaxis=axis("training messages", type="log", tickvals=sizes),
        yaxis=axis(measure, tickformat=".0%", range=[0.98 * baseline - 0.02, 1.005]),
        shapes=[upright(size, color=GREY)],
        **framed(380),
    )
