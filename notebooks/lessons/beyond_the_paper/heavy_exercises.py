"""Lesson 06c's claim, which is held against the stored study."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from lessons.beyond_the_paper.study import scores
from rolab import stats
from rolab.course import Exercise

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
TESTED = [{"Depth chosen", "S-Ensemble"}, {"Depth chosen", "Forest"}]  # by the lesson itself


def _is_near(given: Any, expected: float, within: float) -> bool:
    return isinstance(given, Real) and abs(float(given) - expected) <= within


def _judge_claim(claim: Any) -> str | None:
    if not isinstance(claim, Mapping) or not claim.keys() >= set(KEYS):
        return f"The claim must be a dict with the keys {', '.join(KEYS)}."
    if len(blank := [key for key in KEYS if claim[key] is ...]) == len(KEYS):
        raise NotImplementedError
    if blank:
        return f"Still to fill in: {', '.join(blank)}."
    table = 100 * scores()
    pair = [claim["better"], claim["worse"]]
    tests = claim["tests"]
    if pair[0] == pair[1] or not all(name in list(table) for name in pair):
        return "`better` and `worse` must be two different names from `scores.columns`."
    if set(pair) in TESTED:
        return "The lesson has tested that pair already, and you have seen how. Choose another."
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
    "claim": Exercise(
        CLAIM,
        judge=_judge_claim,
        hints=[
            "With `a` and `b` for the two columns of `scores`, the gain is `(a - b).median()`.",
            "`stats.sign_test(a, b)` has `.p_value`, `.wins` and `.losses`.",
        ],
    ),
}
