"""The panels of lesson 07."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binom, norm

from lessons._shared.coins import two_tailed
from lessons.mcnemar import figures
from rolab import stats
from rolab.panels import Panel, Picture, controls, show

__all__ = ["bars_and_curve", "intervals", "power", "two_by_two"]

MOST_DISAGREEMENTS = 30  # on either side
TEST_ROWS = [25, 50, 100, 200, 400, 800, 1600, 3200, 6400]


def two_by_two() -> Panel:
    """The table of right and wrong, the null distribution, and the exact p-value."""

    def draw(only_a: int, only_b: int, both: int) -> Picture:
        cells: dict[str, Any] = {"both": both, "only_a": only_a, "only_b": only_b, "neither": 12}
        exact = stats.mcnemar_from_counts(**cells, method="exact")
        a, b = ((both + only) / exact.n_rows for only in (only_a, only_b))
        return Picture(
            figures.null_distribution(exact, widest=MOST_DISAGREEMENTS),
            f"A gets {a:.2%} right and B {b:.2%}. The coloured bars add up to the exact "
            f"p-value, {exact.p_value:.3g}.",
            f"import rolab\n\ncells = {cells}\n"
            'test = rolab.stats.mcnemar_from_counts(**cells, method="exact")\n'
            'print(f"{test.p_value:.3g}")',
        )

    both = {f"{n:,}": n for n in (0, 20, 80, 300, 1000, 10_000)}
    counts = [*range(11), 13, 15, 18, 22, 26, MOST_DISAGREEMENTS]
    return Panel(
        "The sign test on the disagreements",
        draw,
        {
            "only_a": controls.slider("Only A right", 0, MOST_DISAGREEMENTS, 1),
            "only_b": controls.slider("Only B right", 0, MOST_DISAGREEMENTS, 7),
            "both": controls.steps("Both right", both, 80),
        },
        recorded={"only_a": counts, "only_b": counts, "both": [10_000]},
    )


def bars_and_curve() -> Panel:
    """The continuity correction, for 1 row against 7."""
    only_a, only_b = 1, 7
    n = only_a + only_b
    lead = only_b - only_a

    def draw(from_edge: bool) -> Picture:
        start = lead - 1 if from_edge else lead
        z = start / n**0.5
        return Picture(
            figures.shaded_tails(n, lead, start),
            f"The shading starts at ±{start}, which is {z:.2f} standard deviations. Its area gives "
            f"p = {2 * norm.sf(z):.3f}. "
            f"The coloured bars add up to {two_tailed(only_a, only_b):.3f}.",
            f"from scipy.stats import norm\n\nz = {start} / {n} ** 0.5\n"
            'print(f"{z:.2f}", f"{2 * norm.sf(z):.3f}")',
        )

    edge = controls.toggle("Start at the edge of the bar")
    return Panel("A curve in place of the bars", draw, {"from_edge": edge})


def chance_of_a_verdict(n_rows: int, lead: float, disagree: float) -> float:
    """The chance that the exact test gives p ≤ 0.05, when A's true accuracy is `lead` above B's."""
    flips = np.arange(n_rows + 1)
    flips = flips[binom.pmf(flips, n_rows, disagree) > 1e-12]
    most = binom.ppf(0.025, flips, 0.5)  # the most rows that the loser may win, or one too many
    most -= 2 * binom.cdf(most, flips, 0.5) > 0.05
    to_a = (1 + lead / disagree) / 2
    either_way = binom.cdf(most, flips, to_a) + binom.cdf(most, flips, 1 - to_a)
    return float(binom.pmf(flips, n_rows, disagree) @ either_way)


def power() -> Panel:
    """How often the exact test finds a true difference, against the size of the test set."""

    def draw(lead: int, disagree: int) -> Picture:
        chances = [chance_of_a_verdict(n, lead / 100, disagree / 100) for n in TEST_ROWS]
        listed = ", ".join(f"{chances[i]:.0%} with {TEST_ROWS[i]:,}" for i in (2, 4, 6, 8))
        meaning = "this is the power" if lead else "each of these is a Type I error"
        unit = "point" if lead == 1 else "points"
        return Picture(
            figures.power_curve(TEST_ROWS, chances),
            f"The chance of a significant result, by the number of test rows: {listed}. "
            f"A's true lead is {lead} {unit}, so {meaning}.",
            "from lessons.mcnemar.panels import chance_of_a_verdict\n\n"
            f'print(f"{{chance_of_a_verdict(400, {lead / 100}, {disagree / 100}):.0%}}")',
        )

    knobs = {
        "lead": controls.slider("A's true lead, in points", 0, 8, 2),
        "disagree": controls.steps("Rows that just one gets right, in %", [10, 20, 30, 40], 10),
    }
    return Panel("Would the test notice?", draw, knobs)


def intervals(truth: np.ndarray, said: pd.DataFrame) -> Panel:
    """Each other column's lead over NB, with its interval."""
    tests = {name: stats.mcnemar(truth, said[name], said["NB"]) for name in said.columns.drop("NB")}
    listed = "; ".join(
        f"{name}, {100 * test.interval[0]:+.1f} to {100 * test.interval[1]:+.1f}"
        for name, test in tests.items()
    )
    caption = f"Each line is a 95% interval, in points: {listed}."
    return show(figures.lead_intervals(tests), caption=caption, title="How large could it be?")
