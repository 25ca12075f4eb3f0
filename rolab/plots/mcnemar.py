"""McNemar's test in pictures: its null distribution, many tests at once, and its false alarms."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab.plots.theme import (
    GREY,
    Spec,
    axis,
    class_colour,
    figure,
    named_rows,
    translucent,
    upright,
)

LEGEND_BELOW = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yref": "container"}


def tile(x: int, y: int, colour: str) -> Spec:
    """A shaded cell of a small table that is drawn in the first subplot."""
    corners = {"x0": x - 0.48, "x1": x + 0.48, "y0": y - 0.48, "y1": y + 0.48}
    fill = translucent(colour, 0.12 if colour == GREY else 0.3)
    return {"type": "rect", **corners, "fillcolor": fill, "line": {"width": 0}, "layer": "below"}


def table_axes(columns: list[str], rows: list[str]) -> tuple[Spec, Spec]:
    bare = {"showgrid": False, "showline": False, "fixedrange": True}
    across = named_rows(columns) | {"range": [-0.5, len(columns) - 0.5], "side": "top"}
    return across | bare, named_rows(rows) | bare


def cell_texts(x: list[int], y: list[int], texts: list[str]) -> Spec:
    words = {"type": "scatter", "mode": "text", "x": x, "y": y, "text": texts}
    return words | {"textfont": {"size": 14}, "hoverinfo": "skip", "showlegend": False}


def false_alarm_rates(table: pd.DataFrame) -> go.Figure:
    """One signal's rates, each with two standard errors either side."""
    table, traces = table.reset_index(drop=True), []
    for i, (design, tests) in enumerate(table.groupby("design", sort=False)):
        rate = tests["alarms"] / tests["trials"]
        error = 2 * np.sqrt(rate * (1 - rate) / tests["trials"])
        traces.append(
            {"type": "bar", "orientation": "h", "name": design, "hoverinfo": "x"}
            | {"x": rate.tolist(), "y": tests.index.tolist(), "marker": {"color": class_colour(i)}}
            | {"error_x": {"array": error.tolist(), "color": GREY}}
        )
    labels = (table["test"] + ", " + table["design"]).tolist()
    promise = {"x": 0.05, "y": 1, "yref": "y domain", "yanchor": "bottom", "text": "5% promised"}
    return figure(
        traces,
        xaxis=axis("False alarms", range=[0, 0.8], tickformat=".0%", hoverformat=".1%"),
        yaxis=named_rows(labels),
        shapes=[upright(0.05)],
        annotations=[promise],
        barmode="overlay",
        showlegend=False,
        height=380,
    )
