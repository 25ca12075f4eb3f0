"""The figures of lesson 01d."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.special import expit

from lessons._shared.regions import DASHED, framed
from lessons.logistic_regression.descent import LONG_RUN, MARKS, MIXED, SEPARABLE, loss
from rolab.plots.theme import (
    BLUE,
    GREEN,
    GREY,
    INK,
    RED,
    Spec,
    axis,
    class_marker,
    figure,
    on_subplot,
    subplots,
)

MARKS_AXIS = axis("exclamation marks, x", range=[-0.5, 4.5], tickvals=MARKS.tolist())
SPAM_AXIS = axis("P(spam)", range=[-0.08, 1.08], tickvals=[0, 0.25, 0.5, 0.75, 1])


def _line(x: object, y: object, name: str, colour: str, subplot: int = 0, **line: object) -> Spec:
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name}
    return trace | {"line": {"color": colour, **line}, **on_subplot(subplot)}


def marked_curve(curve: pd.Series, marked: pd.Series, x_axis: Spec, y_axis: Spec) -> go.Figure:
    """A curve, with its height written at a few places. Each Series has x as its index."""
    dots = {"type": "scatter", "mode": "markers+text", "x": marked.index.to_numpy()}
    dots |= {"y": marked.to_numpy(), "marker": {"color": INK, "size": 9}, "name": ""}
    dots |= {"text": [f"{height:.3g}" for height in marked], "textposition": "top left"}
    traces = [_line(curve.index.to_numpy(), curve.to_numpy(), "", BLUE), dots]
    return figure(traces, xaxis=x_axis, yaxis=y_axis, showlegend=False, height=300)


def _messages_and_curve(labels: tuple[int, ...], a: float, b: float) -> list[Spec]:
    x = np.linspace(-0.5, 4.5, 151)
    traces = [_line(x, expit(a + b * x), "the model's P(spam)", GREEN)]
    for code, name in enumerate(["ham (y = 0)", "spam (y = 1)"]):
        own = MARKS[np.array(labels) == code]
        dots = {"type": "scatter", "mode": "markers", "x": own, "y": [code] * len(own)}
        traces.append(dots | {"name": name, "marker": class_marker(code, size=13)})
    return traces


def fit_by_hand(a: float, b: float) -> go.Figure:
    x: list[float | None] = []
    y: list[float | None] = []
    for marks, label in zip(MARKS.tolist(), MIXED, strict=True):
        x += [marks, marks, None]
        y += [label, expit(a + b * marks), None]
    misses = _line(x, y, "probability given to the wrong class", GREY, dash="dot")
    traces = [misses, *_messages_and_curve(MIXED, a, b)]
    return figure(traces, xaxis=MARKS_AXIS, yaxis=SPAM_AXIS, **framed(350))


def _valley() -> Spec:
    """The log loss over the plane of coefficient and intercept, as contour lines."""
    b, a = np.linspace(-1.5, 5.5, 71), np.linspace(-6, 1, 71)
    heights = loss(MIXED, a[:, None], b[None, :])
    # Lines at equal ratios of the loss show both the flat floor and the steep sides.
    levels = {"start": np.log(0.5), "end": np.log(6), "size": 0.25, "coloring": "none"}
    trace: Spec = {"type": "contour", "x": b, "y": a, "z": np.log(heights), "contours": levels}
    return trace | {
        "line": {"color": GREY, "width": 0.7},
        "name": "equal loss",
        "hoverinfo": "skip",
    }


def descent(steps: pd.DataFrame, lowest: pd.Series, most_steps: int) -> go.Figure:
    """`steps` has a, b and loss after each step so far. `lowest` has them at the best place."""
    dotted = {"mode": "lines+markers", "marker": {"size": 4}}
    walk = _line(steps["b"].to_numpy(), steps["a"].to_numpy(), "the steps", BLUE, width=1)
    losses = _line(steps.index.to_numpy(), steps["loss"].to_numpy(), "", BLUE, 1, width=1)
    best: Spec = {"type": "scatter", "mode": "markers", "x": [lowest["b"]], "y": [lowest["a"]]}
    best |= {"marker": {"symbol": "star", "size": 13, "color": RED}, "name": "lowest loss"}
    floor = _line([0, most_steps], [lowest["loss"]] * 2, "", RED, 1, dash=DASHED, width=1)
    unlisted = {"showlegend": False}
    axes = [
        (axis("coefficient b", range=[-1.5, 5.5]), axis("intercept a", range=[-6, 1])),
        (axis("step", range=[-2, most_steps + 2]), axis("log loss", **_log_range(0.45, 3.2))),
    ]
    for each in axes[0]:
        each["showgrid"] = False
    axes[1][1]["tickvals"] = [0.5, 0.7, 1, 2, 3]
    return figure(
        [_valley(), walk | dotted, best, floor | unlisted, losses | dotted | unlisted],
        **subplots(["The valley, from above", "The loss after each step"], axes),
        **framed(380),
    )


def _log_range(low: float, high: float) -> Spec:
    return {"type": "log", "range": np.log10([low, high]).tolist()}


def long_run(steps: pd.DataFrame) -> go.Figure:
    """The curve after the last of the `steps`, and the coefficient on the way there."""
    last = steps.iloc[-1]
    shown = np.unique(np.geomspace(1, len(steps) - 1, 80).round().astype(int))
    growth = _line(shown, steps["b"].to_numpy()[shown], "coefficient", INK, 1)
    step_axis = axis("step", tickvals=[1, *LONG_RUN], **_log_range(1, 1.5 * LONG_RUN[-1]))
    axes = [(MARKS_AXIS, SPAM_AXIS), (step_axis, axis("coefficient b", range=[0, 9]))]
    return figure(
        [*_messages_and_curve(SEPARABLE, last["a"], last["b"]), growth],
        **subplots(["The curve now", "The coefficient so far"], axes),
        **framed(360),
    )


def calibration(groups: pd.DataFrame) -> go.Figure:
    """`groups` has the mean of `claims` and of `is_right`, and the `rows`, for each group."""
    sizes = 7 + 30 * np.sqrt(groups["rows"] / groups["rows"].sum())
    dots: Spec = {"type": "scatter", "mode": "markers", "name": "a group of rows (larger for more)"}
    dots |= {"x": groups["claims"].to_numpy(), "y": groups["is_right"].to_numpy()}
    dots |= {"marker": {"color": BLUE, "size": sizes.to_numpy()}, "text": groups["rows"].tolist()}
    dots |= {"hovertemplate": "%{text} rows: claims %{x:.1%}, right on %{y:.1%}<extra></extra>"}
    x_axis = axis("probability given to the predicted class", range=[0.47, 1.05], tickformat=".0%")
    return figure(
        [_line([0.5, 1], [0.5, 1], "perfect calibration", INK, dash=DASHED), dots],
        xaxis=x_axis | {"domain": [0.15, 0.85]},
        yaxis=axis("share predicted rightly", range=[-0.05, 1.1], tickformat=".0%"),
        **framed(380),
    )
