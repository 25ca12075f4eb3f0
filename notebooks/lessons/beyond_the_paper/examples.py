"""Lesson 06c's two small examples, drawn: an interval for a median, and a tilted cloud."""

import numpy as np
import plotly.graph_objects as go

from lessons._shared.coins import two_tailed
from lessons._shared.committees import roomy, rule
from rolab.panels import Panel, Picture, controls, show
from rolab.plots.theme import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    RED,
    Spec,
    axis,
    class_fill,
    figure,
    on_subplot,
    subplots,
)

LEVEL = 0.05
GAINS = np.array([-2, -1, 1, 2, 3, 4, 5, 6, 8, 13])
CANDIDATES = np.arange(-2.5, 15)  # halves, so that none ties with a gain
CLOUD = np.array([[3, 1], [1, 3], [-1, -3], [-3, -1]])
NEW_ROWS = {"P": (2, 2), "Q": (2, -2)}


def _p_value(candidate: float) -> float:
    return two_tailed(int(np.sum(candidate < GAINS)), int(np.sum(candidate > GAINS)))


def _gains_over_p_values(candidate: float) -> go.Figure:
    dots = {"type": "scatter", "mode": "markers", "x": GAINS.tolist(), "y": [0] * len(GAINS)}
    traces: list[Spec] = [
        dots | {"name": "one set's gain", "marker": {"color": INK, "size": 12}, "hoverinfo": "x"}
    ]
    p = np.array([_p_value(each) for each in CANDIDATES])
    verdicts = {"kept": p > LEVEL, f"rejected: p is at most {LEVEL} (dotted)": p <= LEVEL}
    for index, (name, chosen) in enumerate(verdicts.items()):
        bars = {"type": "bar", "x": CANDIDATES[chosen].tolist(), "y": p[chosen].tolist()}
        look = {"name": name, "marker": class_fill(index), "width": 0.94, "yhoverformat": ".3f"}
        traces.append(bars | look | on_subplot(1))
    across = {"range": [-3, 15], "dtick": 1, "showgrid": False}
    ticks = {"type": "log", "range": [-3, 0.1], "tickvals": [0.002, 0.01, LEVEL, 0.2, 1]}
    axes = [
        (across, {"range": [-1, 1], "visible": False, "domain": [0.82, 1]}),
        (
            axis("candidate for the true median, in points", **across),
            axis("p-value (log scale)", domain=[0, 0.68], **ticks),
        ),
    ]
    lines = [rule(row, x=candidate, color=RED, dash="dash", width=2) for row in (0, 1)]
    return figure(
        traces,
        **subplots(["the ten gains", ""], axes, columns=1),
        shapes=[*lines, rule(1, y=LEVEL, color=INK)],
        barmode="overlay",
        **roomy(410),
    )


def candidates() -> Panel:
    """The sign test on each value that the true median of ten gains might have."""

    def draw(candidate: float) -> Picture:
        p = _p_value(candidate)
        below = np.sum(candidate > GAINS)
        return Picture(
            _gains_over_p_values(candidate),
            f"This candidate has {below} of the gains below it, and {len(GAINS) - below} above. "
            f"The sign test gives p = {p:.3f}, so it is {'kept' if p > LEVEL else 'rejected'}.",
            f"import rolab\n\ngains = {GAINS.tolist()}\n"
            f"test = rolab.stats.sign_test(gains, [{candidate}] * len(gains))\n"
            'print(test.losses, test.wins, f"{test.p_value:.3f}")',
        )

    slider = controls.steps("Candidate", CANDIDATES.tolist(), 8.5)
    return Panel("Which medians could be true?", draw, {"candidate": slider})


def _rings(matrix: np.ndarray) -> Spec:
    """The places that a Gaussian with this covariance matrix puts at D = 1, and at D = 2."""
    angles = np.linspace(0, 2 * np.pi, 100)
    ring = np.linalg.cholesky(matrix) @ np.array([np.cos(angles), np.sin(angles)])
    x, y = ([*values, None, *(2 * values)] for values in ring)
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip"}
    return trace | {"name": "equally likely places", "line": {"color": GREY, "width": 1.5}}


def _marks(rows: np.ndarray, name: str, colour: str, symbol: str) -> Spec:
    x, y = rows.T.tolist()
    trace = {"type": "scatter", "mode": "markers", "x": x, "y": y, "hoverinfo": "x+y"}
    return trace | {"name": name, "marker": {"color": colour, "symbol": symbol, "size": 11}}


def tilted_cloud() -> Panel:
    """One class as NB sees it, and as a Gaussian with the whole covariance matrix sees it."""
    whole = np.cov(CLOUD.T, bias=True)
    views = {"NB: each feature alone": np.diag(whole.diagonal()), "with the tilt": whole}
    rows = _marks(CLOUD, "the class's rows", BLUE, "circle")
    new = _marks(np.array([*NEW_ROWS.values()]), "new rows", ORANGE, "diamond")
    new |= {"mode": "markers+text", "text": [*NEW_ROWS], "textposition": "middle right"}
    traces, axes = [], []
    for index, matrix in enumerate(views.values()):
        place = on_subplot(index)
        traces += [
            part | place | {"showlegend": index == 0} for part in (_rings(matrix), rows, new)
        ]
        square = {"range": [-5, 5], "dtick": 2, "constrain": "domain"}
        axes.append((axis("x1", **square), axis("x2", **square, scaleanchor=place["xaxis"])))
    return show(
        figure(traces, **subplots(list(views), axes), **roomy(400)),
        title="Along the cloud, or across it?",
        caption="Each ring joins places that the model finds equally likely. NB cannot tell P "
        "from Q. With the tilt, P is on the inner ring, and Q is on the outer one.",
    )
