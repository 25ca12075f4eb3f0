"""How often each test raises a false alarm."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab.plots.theme import (
    GREY,
    axis,
    class_colour,
    figure,
    named_rows,
    upright,
)


def false_alarm_rates(table: pd.DataFrame) -> go.Figure:
    """One signal's rates, each with two standard errors either side."""
    table = table.reset_index(drop=True)
    traces = []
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
