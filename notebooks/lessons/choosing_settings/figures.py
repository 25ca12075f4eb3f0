"""Lesson 05b's pictures of scores."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons._shared.committees import roomy, rule, shares, side_by_side
from rolab.plots.theme import BLUE, GREEN, GREY, INK, ORANGE, RED, Spec, axis, figure, on_subplot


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


def errors_by_depth(errors: pd.DataFrame) -> go.Figure:
    """`errors` has a row for each depth, and the columns "bias", "variance" and "error"."""
    looks = [("bias", BLUE, "circle"), ("variance", ORANGE, "square"), ("error", INK, "diamond")]
    return figure(
        [series(errors.index, errors[name], name, *look) for name, *look in looks],
        xaxis=depth_axis(len(errors) - 1),
        yaxis=shares("share of the new rows", 0, 0.55),
        **roomy(360),
    )


def _star(x: float, y: float) -> Spec:
    star = dots([x], [y], "best on validation", RED, "star")
    return star | {"marker": star["marker"] | {"size": 16}}


def _records(validation: pd.Series) -> Spec:
    """A staircase that rises whenever a try beats all of those before it."""
    trace = series(validation.index, validation.cummax(), "best so far", BLUE, "circle")
    return trace | {"mode": "lines", "line": {"shape": "hv", "color": BLUE, "width": 1.5}}


def tries(scores: pd.DataFrame, now: int, *, opened: bool) -> go.Figure:
    """`scores` has a row for each try, from 1, and the columns "validation" and "sealed"."""
    validation = scores["validation"]
    best = int(validation.idxmax())
    traces = [
        _records(validation),
        dots(scores.index, validation, "a try", BLUE, "circle") | {"showlegend": False},
        _star(best, validation[best]),
        ring(now, validation[now], "this try"),
    ]
    averages = [rule(0, y=validation.mean())]
    on_the_right = on_subplot(1) | {"showlegend": False}
    if opened:
        sealed = scores["sealed"]
        traces.append(dots(scores.index, sealed, "a try", ORANGE, "triangle-up") | on_the_right)
        traces.append(_star(best, sealed[best]) | on_the_right)
        averages.append(rule(1, y=sealed.mean()))
    else:
        traces.append(dots([], [], "", ORANGE, "circle") | on_the_right)  # or no axes are drawn

    # Close round the usual scores, so that one point of luck is plain to see.
    shown = scores if opened else validation
    low = min(0.6, np.min(shown.to_numpy()) - 0.01)
    high = max(0.8, np.max(shown.to_numpy()) + 0.01)
    room = 20 * (1 + (len(scores) - 1) // 20)
    axes = axis("try", range=[0.2, room + 0.8], showgrid=False), shares("accuracy", low, high)
    titles = [
        "Validation rows (dotted: average)",
        "Sealed rows" if opened else "Sealed rows: not opened",
    ]
    return figure(traces, **side_by_side(titles, axes, axes) | roomy(380), shapes=averages)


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
        [f"Without outer fold {fold}: choose", "On each outer fold: score"],
        (depth_axis(len(inner) - 1), accuracy),
        (axis("outer fold", range=[0.5, folds + 0.5], dtick=1, showgrid=False), accuracy),
    )
    return figure(traces, **layout | roomy(380), shapes=[rule(1, x=fold, color=GREY)])
