"""The figures of a comparison on one table."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab.plots.theme import (
    BLUE,
    GREY,
    RED,
    as_text,
    axis,
    figure,
    named_rows,
    translucent,
    upright,
)


def fold_accuracies(fold_scores: pd.DataFrame, means: pd.Series, metric: str) -> go.Figure:
    """Every fold's score as a dot, and each method's mean, with the best at the top."""
    names = list(means.sort_values(ascending=False, kind="stable").index)
    rows, spread = np.arange(len(names)), np.linspace(-0.22, 0.22, len(fold_scores))
    dots = {"type": "scatter", "mode": "markers", "hoverinfo": "x"}
    folds = {"x": fold_scores[names].to_numpy().ravel(), "y": (spread[:, None] + rows).ravel()}
    folds |= {"name": "one fold", "marker": {"color": translucent(BLUE, 0.35), "size": 6}}
    mean = {"x": means[names].to_numpy(), "y": rows, "name": "mean"}
    mean |= {"marker": {"color": RED, "size": 13, "symbol": "diamond"}}
    return figure(
        [dots | folds, dots | mean],
        xaxis=axis(metric, tickformat=".0%", hoverformat=".1%"),
        yaxis=named_rows(names),
        height=120 + 42 * len(names),
    )


def leader_margins(pairs: pd.DataFrame, leader: str, metric: str) -> go.Figure:
    """The leader's lead over each other method, with its 95% interval."""
    own = pairs[(pairs["a"] == leader) | (pairs["b"] == leader)].dropna(subset="low")
    is_a = own["a"] == leader
    own = own.assign(
        rival=own["b"].where(is_a, own["a"]),
        lead=100 * own["difference"].where(is_a, -own["difference"]),
        margin=100 * (own["difference"] - own["low"]).where(is_a, own["high"] - own["difference"]),
    ).sort_values("lead", ignore_index=True)
    won = own["lead"] > own["margin"]
    traces = []
    for name, rows, colour, symbol in (
        ("above 0", own[won], BLUE, "diamond"),
        ("holds 0", own[~won], GREY, "circle"),
    ):
        traces.append(
            {"type": "scatter", "mode": "markers", "name": name, "hoverinfo": "x"}
            | {"x": rows["lead"].tolist(), "y": rows.index.tolist()}
            | {"error_x": {"array": rows["margin"].tolist(), "color": colour}}
            | {"marker": {"color": colour, "symbol": symbol, "size": 11}}
        )
    return figure(
        traces,
        xaxis=axis(f"Lead of {as_text(leader)}, in points of {metric}", rangemode="tozero"),
        yaxis=named_rows(own["rival"].tolist()),
        shapes=[upright(0)],
        showlegend=True,
        height=130 + 38 * len(own),
    )
