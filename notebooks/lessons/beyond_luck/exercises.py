"""Lesson 06b's exercises."""

import math
from collections.abc import Callable

import numpy as np

from lessons._shared.coins import at_most, two_tailed
from lessons._shared.pieces import my_sign_test, win_tie_loss
from rolab.course import Exercise


def wins_needed(n: int, alpha: float) -> int | None:
    for wins in range(n // 2, n + 1):
        if 2 * sum(math.comb(n, k) for k in range(wins, n + 1)) / 2**n <= alpha:
            return wins
    return None  # not even n wins would do


def _record(wins: int, ties: int, losses: int) -> tuple[np.ndarray, np.ndarray]:
    return np.repeat([0.9, 0.8, 0.7], [wins, ties, losses]), np.full(wins + ties + losses, 0.8)


def _on_record(p_value: Callable[[int, int, int], float]) -> Callable[..., float]:
    def slip(a: np.ndarray, b: np.ndarray) -> float:
        return p_value(*win_tie_loss(a, b))

    return slip


def _one_tail(wins: int, ties: int, losses: int) -> float:
    return at_most(min(wins, losses) + ties // 2, wins + losses + ties // 2 * 2)


def _judge_sign_test(answer: Callable[..., float]) -> str | None:
    rng = np.random.default_rng(0)
    for n in (35, 70, 100):
        a, b = rng.integers(4, size=(2, n)) / 4
        if not np.isclose(answer(a, b), my_sign_test(a, b)):
            return (
                f"It is right on small tables, and wrong on {n} data sets. NumPy's "
                "integers overflow at 2**63, so turn your counts into Python's with `int(...)`."
            )
    return None


def _first_below(p_value: Callable[[int, int], float]) -> Callable[[int, float], int]:
    return lambda n, alpha: next(w for w in range(n // 2, n + 1) if p_value(w, n) <= alpha)


EXERCISES = {
    "wins_needed": Exercise(
        wins_needed,
        cases=[(6, 0.05), (8, 0.05), (10, 0.05), (20, 0.01), (35, 0.05), (100, 0.05)],
        slips={
            "That counts one tail. Either method might have led, so double the chance.": (
                _first_below(lambda wins, n: at_most(n - wins, n))
            ),
            "Your tail leaves out `wins` itself. It must be `wins` or more.": (
                lambda n, alpha: (wins_needed(n, alpha) or 0) - 1
            ),
            "That is the chance of exactly so many wins. Add up that many or more.": (
                _first_below(lambda wins, n: 2 * math.comb(n, wins) / 2**n)
            ),
            "That is the most losses allowed. Return the fewest wins.": (
                lambda n, alpha: n - (wins_needed(n, alpha) or 0)
            ),
        },
        hints=[
            "The chance of exactly k heads in n flips is `math.comb(n, k) / 2**n`.",
            "The p-value of `wins` is twice the sum of those chances, for k from `wins` to n.",
            "Start at `n // 2`, and go up by one until the p-value is at most `alpha`.",
        ],
    ),
    "my_sign_test": Exercise(
        my_sign_test,
        cases=[
            *(_record(*r) for r in [(3, 0, 0), (0, 0, 3), (1, 0, 1), (4, 2, 0), (5, 3, 1)]),
            (np.array([0.1 + 0.2, 0.9, 0.9, 0.9]), np.array([0.3, 0.8, 0.8, 0.8])),
        ],
        judge=_judge_sign_test,
        is_piece=True,
        slips={
            "That is one tail. Either method might have led, so double it.": _on_record(_one_tail),
            "When the record is even, the two tails overlap. A p-value is at most 1.": (
                _on_record(lambda *record: 2 * _one_tail(*record))
            ),
            "You leave the ties out. Many books do, but the paper gives half to each side.": (
                _on_record(lambda wins, ties, losses: two_tailed(wins, losses))
            ),
            "You count from a's wins. Start from the leader's, whichever method that is.": (
                _on_record(lambda w, t, n: min(1, 2 * at_most(n + t // 2, w + n + t // 2 * 2)))
            ),
        },
        hints=[
            "Count the wins, ties and losses as in lesson 06. Add `ties // 2` to the wins and to "
            "the losses. Their sum is the number of flips.",
            "Add `math.comb(n, k) / 2**n` for k from the larger count to n. Double it, and cap it "
            "at 1.",
        ],
    ),
}
