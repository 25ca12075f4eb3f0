"""Lesson 06c's exercises."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from rolab import stats
from rolab.course.content import Exercise
from rolab.lessons.beyond_the_paper.study import scores

CLAIM = """
claim = {
    "better": "Depth chosen",
    "worse": "Gradient boosting",
    "tests": 2,
    "median_gain": -0.0,
    "adjusted_p": 1.00,
    "shown": False,
}
"""
KEYS = ("better", "worse", "tests", "median_gain", "adjusted_p", "shown")


def median_interval(gains: np.ndarray, wins_needed: int) -> tuple[float, float]:
    ordered = np.sort(gains)
    return ordered[-wins_needed], ordered[wins_needed - 1]


def covariance(X: np.ndarray) -> np.ndarray:
    centred = X - X.mean(axis=0)
    return centred.T @ centred / len(X)


def _is_near(given: Any, expected: float, within: float) -> bool:
    return isinstance(given, Real) and abs(float(given) - expected) <= within


def _judge_claim(claim: Any) -> str | None:
    if not isinstance(claim, Mapping) or not claim.keys() >= set(KEYS):
        return f"The claim must be a dict with the keys {', '.join(KEYS)}."
    if len(blank := [key for key in KEYS if claim[key] is ...]) == len(KEYS):
        raise NotImplementedError
    if blank:
        return f"Still to fill in: {', '.join(blank)}."
    table, pair, tests = 100 * scores(), [claim["better"], claim["worse"]], claim["tests"]
    if pair[0] == pair[1] or not all(name in list(table) for name in pair):
        return "`better` and `worse` must be two different names from `scores.columns`."
    if not isinstance(tests, int | np.integer) or tests < 1:
        return "`tests` is the number of pairs that you looked at, this one included."
    a, b = (table[name] for name in pair)
    if not _is_near(claim["median_gain"], (a - b).median(), 0.051):
        return (
            "`median_gain` is in points. Subtract first, `better` minus `worse` on each set, and "
            "then take the median of those differences."
        )
    test = stats.sign_test(a, b)
    adjusted = min(1, tests * test.p_value)
    if not _is_near(claim["adjusted_p"], adjusted, 0.0051):
        return "`adjusted_p` is the sign test's p-value times `tests`, but at most 1."
    if claim["shown"] != (adjusted <= 0.05 and test.wins > test.losses):
        return "`shown` is True just when `better` has more wins, and `adjusted_p` is at most 0.05."
    return None


EXERCISES = {
    "median_interval": Exercise(
        median_interval,
        cases=[
            (np.array([1.0, 2, 3, 4, 7, 9]), 6),
            (np.array([4.0, 1, 7, 2, 3, 9]), 6),
            (np.array([5.0, -1, 0, 8, 2, 3, 13, 1, 4, 6]), 9),
        ],
        slips={
            "Sort the gains first.": lambda gains, w: (gains[-w], gains[w - 1]),
            "Give the low end first. It is the one that you count from the top.": (
                lambda gains, w: median_interval(gains, w)[::-1]
            ),
            "That is the whole range. With more sets, the interval leaves out the extremes.": (
                lambda gains, _: (gains.min(), gains.max())
            ),
        },
        hints=[
            "`ordered = np.sort(gains)` goes from the smallest gain to the largest.",
            "The w-th largest is `ordered[-w]`. The w-th smallest is `ordered[w - 1]`.",
        ],
    ),
    "covariance": Exercise(
        covariance,
        cases=[
            (np.array([[0.0, 0], [2, 4]]),),
            (np.array([[1.0, 5], [2, 3], [6, 1]]),),
            (np.array([[1.0, 0, 2], [0, 3, 1], [4, 1, 1], [3, 2, 0]]),),
        ],
        slips={
            "Subtract each column's mean first.": lambda X: X.T @ X / len(X),
            "You divide by n − 1, as `np.cov` does. Here, divide by n.": lambda X: np.cov(X.T),
            "You compare rows with rows. The matrix has a line and a column for each feature.": (
                lambda X: (X - X.mean(axis=0)) @ (X - X.mean(axis=0)).T / len(X)
            ),
        },
        hints=[
            "`centred = X - X.mean(axis=0)` subtracts each column's mean.",
            "`centred.T @ centred` adds up the products, for every pair of columns at once.",
        ],
    ),
    "claim": Exercise(
        CLAIM,
        judge=_judge_claim,
        hints=[
            "With `a` and `b` for the two columns of `scores`, the gain is `(a - b).median()`.",
            "`stats.sign_test(a, b)` has `.p_value`, `.wins` and `.losses`.",
        ],
    ),
}
