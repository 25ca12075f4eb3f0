"""The whole test that lesson 07 builds, and its check."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.stats import norm

from lessons._shared.coins import at_most, two_tailed
from lessons._shared.heavy_pieces import my_mcnemar
from rolab import stats
from rolab.course import Exercise

ENOUGH_FOR_Z = 25  # disagreements


def _by_z(only_a: int, only_b: int) -> float:
    return 2 * norm.sf(stats.mcnemar_z(only_a, only_b))


def _case(only_a: int, only_b: int, both: int = 0, neither: int = 0) -> tuple[np.ndarray, ...]:
    rows = ["xxy"] * only_a + ["xyx"] * only_b + ["xxx"] * both + ["xyz"] * neither
    return tuple(np.array([list(row) for row in rows]).T)


def _on_counts(p_value: Callable[[int, int], float]) -> Callable[..., float]:
    def slip(truth: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
        table = stats.agreement(truth, a, b)
        return p_value(table.only_a, table.only_b)

    return slip


def _one_tail(only_a: int, only_b: int) -> float:
    if only_a + only_b < ENOUGH_FOR_Z:
        return at_most(min(only_a, only_b), only_a + only_b)
    return _by_z(only_a, only_b) / 2


def _judge(answer: Any) -> str | None:
    for n in (30, 100, 1000):
        truth, a, b = np.random.default_rng(n).choice(list("xyz"), size=(3, n))
        is_few = stats.agreement(truth, a, b).disagreements < ENOUGH_FOR_Z
        ours = stats.mcnemar(truth, a, b, "exact" if is_few else "corrected")
        if not np.isclose(answer(truth, a, b), ours.p_value):
            return f"On {n} rows of three classes, it differs from rolab's {ours.p_value:.4g}."
    return None


EXERCISES = {
    "my_mcnemar": Exercise(
        my_mcnemar,
        cases=[
            *(_case(3, 0), _case(0, 3), _case(1, 1), _case(0, 0, both=2), _case(3, 0, neither=1)),
            *(_case(1, 7, both=30), _case(8, 16), _case(8, 17), _case(15, 15)),
        ],
        slips={
            "That is one tail. Either classifier might have led, so double it.": (
                _on_counts(_one_tail)
            ),
            "With equal counts the two tails overlap. A p-value is at most 1.": (
                _on_counts(lambda a, b: 2 * _one_tail(a, b))
            ),
            "You use z even for a few disagreements. Under 25, use the exact binomial test.": (
                _on_counts(_by_z)
            ),
            "The exact test is never wrong, but this task asks for z from 25 disagreements up.": (
                _on_counts(two_tailed)
            ),
        },
        judge=_judge,
        is_piece=True,
        hints=[
            "Get `only_a` and `only_b` from your `four_counts`. Their sum is n.",
            "If n is under 25, one tail is the sum of `math.comb(n, k) / 2**n` for k from the "
            "larger count to n. Otherwise it is `norm.sf(z_score(only_a, only_b))`.",
            "Double the tail, and cap it at 1.",
        ],
    )
}
