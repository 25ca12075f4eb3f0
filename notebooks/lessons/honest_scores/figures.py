"""The figures of lesson 01b."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.stats import binom
from sklearn.metrics import roc_curve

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
    translucent,
    upright,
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


def roc_of_pairs(sick: list[float], well: list[float]) -> go.Figure:
    """The ROC curve over a box for each pair. Both lists hold P(sick), from high to low."""
    width = 1 / len(well)
    height = 1 / len(sick)
    boxes = []
    labels = []
    for row, column in np.ndindex(len(sick), len(well)):
        is_in_order = sick[row] > well[column]
        box: Spec = {"type": "rect", "layer": "below", "line": {"color": GREY, "width": 1}}
        box |= {"x0": column * width, "x1": (column + 1) * width}
        box |= {"y0": row * height, "y1": (row + 1) * height}
        boxes.append(box | {"fillcolor": translucent(BLUE if is_in_order else ORANGE, 0.2)})
        order = "right order" if is_in_order else "wrong order"
        text = f"sick {sick[row]},<br>well {well[column]}<br><b>{order}</b>"
        labels.append({"text": text, "x": (column + 0.5) * width, "y": (row + 0.5) * height})
    is_sick = [True] * len(sick) + [False] * len(well)
    x, y, _ = roc_curve(is_sick, sick + well, drop_intermediate=False)
    path: Spec = {"type": "scatter", "mode": "lines+markers", "x": x, "y": y, "hoverinfo": "x+y"}
    path |= {"line": {"color": INK, "width": 4}, "marker": {"size": 10}}
    path |= {"name": "the pen's path", "showlegend": True}
    scale = SHARE | {"showgrid": False}
    across = {"domain": [0.2, 0.8], "tickvals": np.linspace(0, 1, len(well) + 1)}
    return figure(
        [path],
        xaxis=axis("share of the well who are called sick", **scale, **across),
        yaxis=axis("share of the sick who are called sick", **scale, dtick=height),
        shapes=boxes,
        annotations=labels,
        **framed(380),
    )


def chances_of_scores(truth: float, sizes: list[int]) -> go.Figure:
    """For each size of test set, the chance of every possible accuracy."""
    traces = []
    lines = []
    for subplot, n in enumerate(sizes):
        right = np.arange(n + 1)
        bars: Spec = {"type": "bar", "x": right / n, "y": binom.pmf(right, n, truth)}
        bars |= {"marker": {"color": BLUE}, "width": 0.02, "hoverinfo": "x+y"}
        traces.append(bars | on_subplot(subplot))
        place = on_subplot(subplot)
        lines.append(upright(truth) | {"xref": place["xaxis"], "yref": f"{place['yaxis']} domain"})
    axes = (axis("score on the test set", **SHARE), axis("chance", **SHARE | {"range": [0, 0.27]}))
    titles = [f"{n} test rows" for n in sizes]
    layout = subplots(titles, [axes] * len(sizes), gap=(0.11, 0))
    return figure(traces, shapes=lines, showlegend=False, **layout, **framed(320))


def band_of_scores(
    truths: np.ndarray, reach: np.ndarray, seen: float, ends: list[float]
) -> go.Figure:
    """The scores within `reach` of each truth, and where the score `seen` is one of them."""
    line: Spec = {"type": "scatter", "mode": "lines", "hoverinfo": "skip"}
    edge = np.concatenate([truths - reach, np.minimum(truths + reach, 1)[::-1]])
    band = line | {"x": np.concatenate([truths, truths[::-1]]), "y": edge, "fill": "toself"}
    band |= {"fillcolor": translucent(BLUE, 0.2), "line": {"width": 0}, "name": "usual scores"}
    score = line | {"x": truths[[0, -1]], "y": [seen] * 2, "name": "our score"}
    score |= {"line": {"color": INK, "dash": DASHED, "width": 1}}
    kept = line | {"x": ends, "y": [seen] * 2, "name": "the values that we keep"}
    kept |= {"line": {"color": RED, "width": 6}}
    return figure(
        [band, score, kept],
        xaxis=axis("possible true accuracy", range=[0.6, 1.01], tickformat=".0%"),
        yaxis=axis("score on the test set", range=[0.45, 1.02], tickformat=".0%"),
        **framed(360),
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
