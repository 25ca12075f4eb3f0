"""Lesson 07's questions."""

import numpy as np

from lessons.mcnemar.panels import chance_of_a_verdict
from rolab import stats
from rolab.course import Answer, Question, Scale

_P_MOVES = ("It falls: more rows, more evidence", "It does not move", "It rises: the lead shrinks")


def _easy_rows() -> Answer:
    few, many = (
        stats.mcnemar_from_counts(both=both, only_a=1, only_b=7, neither=12, method="exact")
        for both in (80, 10_080)
    )
    return Answer(
        _P_MOVES[1 + int(np.sign(many.p_value - few.p_value))],
        f"It is {few.p_value:.4f} before and {many.p_value:.4f} after. B's lead in accuracy falls "
        f"from {-100 * few.difference:.0f} points to {-100 * many.difference:.2f}, but the same "
        "eight rows still go 1 to 7. A row that both get right cannot say which is better.",
    )


def _two_points() -> Answer:
    chance = chance_of_a_verdict(400, 0.02, 0.1)
    return Answer(
        round(100 * chance),
        f"So {1 - chance:.0%} of such experiments end in “no difference was shown”, although A is "
        "truly better. We expect 24 rows to go to A and 16 to B, and luck alone often does that.",
    )


QUESTIONS = {
    "easy-rows": Question(
        "On 100 rows, only A is right on 1 and only B on 7. Now add 10,000 rows that both get "
        "right. What happens to the p-value?",
        _P_MOVES,
        _easy_rows,
    ),
    "two-points": Question(
        "A is truly 2 points more accurate than B, and on 10% of rows just one of them is right. "
        "We draw a test set of 400 rows. How often will the exact test give p ≤ 0.05?",
        Scale(0, 100, "%"),
        _two_points,
    ),
}
