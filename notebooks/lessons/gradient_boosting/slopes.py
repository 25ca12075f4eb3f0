"""The pictures of one row's loss, and of its slope."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lessons._shared import committees as parts
from lessons._shared.regions import key
from lessons.gradient_boosting.exercises import log_loss_residuals
from rolab.panels import Panel, Picture, controls, show
from rolab.plots.theme import BLUE, GREY, INK, ORANGE, RED, Spec, axis, figure


@dataclass(frozen=True)
class RowLoss:
    """One row's loss as a function of F, and how to draw it."""

    loss: Callable[[np.ndarray], np.ndarray]
    residual: Callable[[np.ndarray], np.ndarray]
    code: str
    f_means: str
    low: float
    high: float
    opening: float
    slider_step: float


LOSSES = {
    "squared error": RowLoss(
        loss=lambda F: (16 - F) ** 2 / 2,
        residual=lambda F: 16 - F,
        code="(16 - F) ** 2 / 2",
        f_means="F, the prediction for a row whose y is 16",
        low=6,
        high=26,
        opening=8,
        slider_step=1.0,
    ),
    "log loss": RowLoss(
        loss=lambda F: np.log(1 + np.exp(-F)),
        residual=lambda F: log_loss_residuals(np.ones_like(F), F),
        code="-np.log(1 / (1 + np.exp(-F)))",
        f_means="F, the log-odds of b, for a row of class b",
        low=-4,
        high=4,
        opening=0,
        slider_step=0.5,
    ),
}


def downhill(name: str) -> Panel:
    """The loss of one row, with its slope and its residual at any F."""
    row = LOSSES[name]
    along = np.linspace(row.low, row.high, 101)
    top = row.loss(along).max()
    layout = parts.roomy(380) | {
        "xaxis": axis(row.f_means, range=[row.low - 0.2, row.high + 0.2]),
        "yaxis": axis("the row's loss", range=[-0.06 * top, 1.06 * top]),
    }

    def draw(at: float) -> Picture:
        F = np.array(at)
        loss = float(row.loss(F))
        residual = float(row.residual(F))
        ends = {"x0": row.low, "x1": row.high}
        ends |= {"y0": loss - residual * (row.low - at), "y1": loss - residual * (row.high - at)}
        dashes = {"color": GREY, "dash": "dash"}
        head = "triangle-right" if residual > 0 else "triangle-left"
        arrow: Spec = {"x": [at, at + residual], "y": [loss, loss], "mode": "lines+markers"}
        arrow |= {"marker": {"symbol": ["circle", head], "size": 12, "color": [INK, RED]}}
        traces = [
            key("loss") | {"x": along, "y": row.loss(along)},
            key("slope", **dashes),
            key("residual", color=RED, width=3) | arrow,
        ]
        return Picture(
            figure(traces, **layout, shapes=[{"type": "line", **ends, "line": dashes}]),
            f"At F = {at:g}, the loss is {loss:.2f} and its slope is {-residual:z.2f}. The "
            f"residual is {residual:z.2f}.",
            f"import numpy as np\n\ndef loss(F):\n    return {row.code}\n\n"
            f"slope = (loss({at:g} + 1e-6) - loss({at:g})) / 1e-6\n"
            'print(f"{slope:z.2f}")',
        )

    slider = controls.slider(
        "F", row.low, row.high, row.opening, step=row.slider_step, readout=".1f"
    )
    return Panel(f"Downhill on the {name}", draw, {"at": slider})


def two_losses() -> Panel:
    """How large a row's residual is, by its margin, under each of the two losses for classes."""
    margins = np.linspace(-4, 4, 81)
    by_log_loss = log_loss_residuals(np.ones_like(margins), margins)
    traces = [
        key("exponential loss", color=ORANGE, dash="dash") | {"y": np.exp(-margins / 2) / 2},
        key("log loss", color=BLUE) | {"y": by_log_loss},
    ]
    drawn = figure(
        [trace | {"x": margins} for trace in traces],
        xaxis=axis("margin: badly wrong on the left, safely right on the right"),
        yaxis=axis("size of the residual", rangemode="tozero"),
        **parts.roomy(340),
    )
    caption = "The larger its residual, the harder a row pulls on the next member."
    return show(drawn, caption=caption, title="How hard a row pulls")
