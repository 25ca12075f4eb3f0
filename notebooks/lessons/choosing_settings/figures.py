"""Lesson 05b's pictures of scores."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons._shared.committees import roomy, rule, shares, side_by_side
from rolab.plots.theme import BLUE, GREEN, GREY, INK, ORANGE, Spec, axis, figure, on_subplot


def series(x: Iterable[float], y: Iterable[float], name: str, colour: str, symbol: str) -> Spec:
    trace = {"type": "scatter", "mode": "lines+markers", "x": list(x), "y": list(y), "name": name}
    return trace | {"marker": {"color": colour, "symbol": symbol, "size": 8}, "showlegend": True}


def dots(x: Iterable[float], y: Iterable[float], name: str, colour: str, symbol: str) -> Spec:
    return series(x, y, name, colour, symbol) | {"mode": "markers"}


def ring(x: float, y: float, name: str) -> Spec:
    marker = {"color": INK, "symbol": "circle-open", "size": 18, "line": {"width": 2}}
    return dots([x], [y], name, INK, "") | {"marker": marker}


def depth_axis(deepest: int) -> Spec:
    return axis("depth", range=[-0.4, deepest + 0.4], dtick=1, showgrid=False, fixedrange=True)


def tries(scores: pd.DataFrame, now: int, *, opened: bool) -> go.Figure:
    """`scores` has a row for each try, from 1, and the columns "validation" and "sealed"."""
    traces = [dots(scores.index, scores["validation"], "validation rows", BLUE, "circle")]
    if opened:
        traces.append(dots(scores.index, scores["sealed"], "sealed rows", ORANGE, "triangle-up"))
    traces.append(ring(now, scores["validation"][now], "the setting on show"))
    room = 20 * (1 + len(scores) // 20)
    return figure(
        traces,
        xaxis=axis("try", range=[0, room + 0.5], showgrid=False),
        yaxis=shares("accuracy", 0.45, 0.9),
        shapes=[rule(0, x=float(scores["validation"].idxmax()))],
        **roomy(380),
    )


def best_scores(one: np.ndarray, best: np.ndarray) -> go.Figure:
    """The chance of each count of right rows, for one try and for the best try."""
    accuracy = np.linspace(0, 1, len(one))
    shown = accuracy >= 0.4
    curves = [
        series(accuracy[shown], one[shown], "one try", BLUE, "circle"),
        series(accuracy[shown], best[shown], "the best try", ORANGE, "triangle-up"),
    ]
    return figure(
        [curve | {"marker": curve["marker"] | {"size": 5}} for curve in curves],
        xaxis=shares("accuracy on the validation rows", 0.39, 1.02),
        yaxis=axis(
            "chance of that score", tickformat=".0%", range=[0, 0.7 if len(one) < 99 else 0.35]
        ),
        shapes=[rule(0, x=float(accuracy @ one))],
        **roomy(380),
    )


def inner_and_outer(inner: pd.Series, outer: list[float], fold: int, folds: int) -> go.Figure:
    """Left, one outer fold's scores by depth. Right, the outer folds that have been scored."""
    chosen = int(inner.idxmax())
    done = range(1, len(outer) + 1)
    traces = [
        series(inner.index, inner, "inner score", BLUE, "circle"),
        ring(chosen, inner[chosen], "chosen"),
        dots(done, outer, "outer score", GREEN, "diamond") | on_subplot(1),
    ]
    accuracy = shares("accuracy", 0.3, 1)
    layout = side_by_side(
        [f"Without outer fold {fold}: choose", "On each outer fold: test"],
        (depth_axis(len(inner) - 1), accuracy),
        (axis("outer fold", range=[0.5, folds + 0.5], dtick=1, showgrid=False), accuracy),
    )
    return figure(traces, **layout | roomy(380), shapes=[rule(1, x=fold, color=GREY)])
