"""The power of the two-tailed sign test at 0.05, and its picture."""

from typing import Any

import numpy as np
from scipy.stats import binom

from lessons._shared.regions import framed
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import (
    BLUE,
    GREY,
    RED,
    Spec,
    axis,
    class_fill,
    figure,
    on_subplot,
    subplots,
    translucent,
    upright,
)

ONE_TAIL = 0.025
ENOUGH_POWER = 0.8
SIZES = np.arange(6, 61)
MOST_SETS = 1000


def _most_wins_by_luck(n: Any) -> Any:
    """The largest number of wins that is not yet significant."""
    return binom.isf(ONE_TAIL, n, 0.5)


def power_with(n: Any, q: float) -> Any:
    """The chance that a method which wins a set with chance q is shown better, on n sets."""
    return binom.sf(_most_wins_by_luck(n), n, q)


def sets_needed(q: float) -> int:
    sizes = np.arange(1, MOST_SETS)
    return int(sizes[power_with(sizes, q) >= ENOUGH_POWER][0])


def _bars(n: int, q: float, name: str, marker: Spec) -> Spec:
    wins = np.arange(n + 1)
    shape = {"x": wins / n, "y": binom.pmf(wins, n, q), "width": 0.85 / n}
    return {"type": "bar", **shape, "name": name, "marker": marker, "hoverinfo": "y"}


def power() -> Panel:
    def draw(n: int, q: float) -> Picture:
        needed = int(_most_wins_by_luck(n)) + 1
        curve = {"x": SIZES, "y": power_with(SIZES, q), "line": {"color": BLUE}}
        here = {"x": [n], "y": [power_with(n, q)], "marker": {"color": RED, "size": 12}}
        right = {"type": "scatter", "showlegend": False, "hoverinfo": "x+y", **on_subplot(1)}
        traces = [
            _bars(n, 0.5, "equal oracles", {"color": translucent(GREY, 0.6)}),
            _bars(n, q, "yours is better", class_fill(1) | {"opacity": 0.8}),
            right | curve | {"mode": "lines"},
            right | here | {"mode": "markers"},
        ]
        shares = {"range": [-0.08, 1.08], "tickformat": ".0%"}
        axes = [
            (axis("share of the sets that you win", **shares), axis("chance", range=[0, 0.55])),
            (axis("data sets", range=[4, 62]), axis("power", range=[0, 1.03], tickformat=".0%")),
        ]
        layout = subplots(["What may happen", "The power, for each number of sets"], axes)
        line = upright((needed - 0.5) / n)
        return Picture(
            figure(traces, **layout, **framed(380), barmode="overlay", shapes=[line]),
            f"With {n} sets you need {needed} wins: the bars to the right of the dashed line. "
            f"The striped bars there add up to {power_with(n, q):.0%}. That is the power.",
            "from rolab import stats\nfrom scipy.stats import binom\n\n"
            f"needed = stats.wins_needed({n})\n"
            f'print(f"{{binom.sf(needed - 1, {n}, {q:.2f}):.0%}}")',
        )

    knobs = {
        "n": controls.slider("Data sets, N", int(SIZES[0]), int(SIZES[-1]), 20),
        "q": controls.steps("Chance of a win, q", [0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9], 0.7),
    }
    return Panel("Would the sign test notice?", draw, knobs)
