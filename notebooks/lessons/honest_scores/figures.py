"""The figures of lesson 01b."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons._shared.regions import DASHED, framed
from lessons._shared.tables import cell_texts, table_axes, tile
from rolab.plots.theme import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    Spec,
    as_text,
    axis,
    class_fill,
    figure,
    on_subplot,
    subplots,
)

SHARE: Spec = {"range": [-0.03, 1.03], "tickformat": ".0%", "hoverformat": ".1%"}


def folds_and_errors(make_up: pd.DataFrame, errors: pd.DataFrame) -> go.Figure:
    """Both tables have a row for each fold: its rows of each class, and its two error rates."""
    folds = np.arange(1, len(errors) + 1)
    traces: list[Spec] = [
        {"type": "bar", "x": folds, "y": make_up[label].to_numpy(), "name": as_text(label)}
        | {"marker": class_fill(code)}
        for code, label in enumerate(make_up)
    ]
    for name, colour, symbol in zip(errors, (PINK, INK), ("square", "x"), strict=True):
        dots = {"type": "scatter", "mode": "markers", "x": folds, "y": errors[name].to_numpy()}
        marker = {"color": colour, "symbol": symbol, "size": 10}
        traces.append(
            {**dots, "name": name.removesuffix(" error"), "marker": marker, **on_subplot(1)}
        )
    top = 0.4 if errors.max(axis=None) <= 0.4 else 1
    fold = {"dtick": 1, "range": [0.4, len(folds) + 0.6]}
    axes = [
        (axis("fold", **fold), axis("rows")),
        (
            axis("fold held out", **fold),
            axis("error", range=[-0.04 * top, 1.04 * top], tickformat=".0%"),
        ),
    ]
    titles = ["What is in each fold", "Error with that fold held out"]
    return figure(traces, barmode="stack", **subplots(titles, axes, gap=(0.11, 0)), **framed(380))


def matrix_and_curve(
    counts: list[int], across: np.ndarray, up: np.ndarray, now: dict[str, float]
) -> go.Figure:
    """The four counts, row by row, beside a curve over all thresholds. `now` names its axes."""
    names = ("true positives", "false negatives", "false positives", "true negatives")
    x, y = [0, 1, 0, 1], [0, 0, 1, 1]
    cells = [f"{name}<br><b>{count:,}</b>" for name, count in zip(names, counts, strict=True)]
    line: Spec = {"type": "scatter", "x": across, "y": up}
    line |= {"mode": "lines", "line": {"color": GREY}, "name": "all thresholds"}
    (x_title, x_now), (y_title, y_now) = now.items()
    dot: Spec = {"type": "scatter", "mode": "markers", "x": [x_now], "y": [y_now]}
    dot |= {"marker": {"color": RED, "size": 13, "symbol": "diamond"}, "name": "this threshold"}
    axes = [
        table_axes(["called sick", "called well"], ["sick", "well"]),
        (axis(x_title, **SHARE), axis(y_title, **SHARE)),
    ]
    layout = framed(380)
    layout["margin"] |= {"l": 70, "t": 35}
    return figure(
        [cell_texts(x, y, cells), line | on_subplot(1), dot | on_subplot(1)],
        shapes=[*map(tile, x, y, (BLUE, ORANGE, ORANGE, BLUE))],
        **subplots(["", ""], axes, gap=(0.13, 0)),
        **layout,
    )


def intervals(seen: np.ndarray, low: np.ndarray, high: np.ndarray, truth: float) -> go.Figure:
    """One upright interval for each test set, across the line of the true accuracy."""
    covers = (low <= truth) & (truth <= high)
    traces = []
    for name, rows, colour, symbol in (
        ("contains it", covers, BLUE, "circle"),
        ("misses it", ~covers, RED, "x"),
    ):
        bars = {"array": (high - seen)[rows], "arrayminus": (seen - low)[rows], "symmetric": False}
        traces.append(
            {"type": "scatter", "mode": "markers", "x": 1 + np.flatnonzero(rows), "y": seen[rows]}
            | {"error_y": bars | {"color": colour, "width": 0}, "name": name, "showlegend": True}
            | {"marker": {"color": colour, "symbol": symbol, "size": 6}, "hoverinfo": "y"}
        )
    ends = [0, len(seen) + 1]
    level = {"type": "scatter", "mode": "lines", "x": ends, "y": [truth] * 2}
    traces.append(level | {"name": "true accuracy", "line": {"color": INK, "dash": DASHED}})
    scale = {"range": [0.1, 1.12], "tickformat": ".0%", "tickvals": [0.2, 0.4, 0.6, 0.8, 1]}
    return figure(
        traces, xaxis=axis("test set", range=ends), yaxis=axis("accuracy", **scale), **framed(380)
    )


def reliability(bins: pd.DataFrame) -> go.Figure:
    """`bins` has a row for each range of claims: its mean claim, share right and rows."""
    diagonal: Spec = {"type": "scatter", "mode": "lines", "x": [0, 1], "y": [0, 1]}
    diagonal |= {"line": {"color": INK, "dash": DASHED}, "name": "perfect calibration"}
    sizes = 7 + 30 * np.sqrt(bins["rows"] / bins["rows"].sum())
    dots = {"type": "scatter", "x": bins["claim"].to_numpy(), "y": bins["right"].to_numpy()}
    dots |= {"mode": "lines+markers", "marker": {"color": BLUE, "size": sizes.to_numpy()}}
    dots |= {"name": "a group of rows (larger for more)", "text": bins["rows"].tolist()}
    dots |= {"hovertemplate": "%{text} rows: claims %{x:.1%}, right on %{y:.1%}<extra></extra>"}
    wide = SHARE | {"range": [-0.05, 1.08]}
    return figure(
        [diagonal, dots],
        xaxis=axis("probability given to the predicted class", domain=[0.2, 0.8], **wide),
        yaxis=axis("share predicted rightly", **wide),
        **framed(400),
    )
