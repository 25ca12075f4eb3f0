"""Lesson 07's exercises."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from rolab.course import Exercise


def four_counts(truth: np.ndarray, a: np.ndarray, b: np.ndarray) -> tuple[int, int, int, int]:
    a_right, b_right = a == truth, b == truth
    both = np.sum(a_right & b_right)
    only_a = np.sum(a_right & ~b_right)
    only_b = np.sum(~a_right & b_right)
    neither = np.sum(~a_right & ~b_right)
    return both, only_a, only_b, neither


def z_score(only_a: int, only_b: int) -> float:
    if only_a + only_b == 0:
        return 0.0
    return max(abs(only_a - only_b) - 1, 0) / np.sqrt(only_a + only_b)


def _reordered(*order: int) -> Callable[..., tuple[int, ...]]:
    return lambda truth, a, b: tuple(four_counts(truth, a, b)[i] for i in order)


def _neither_agreeing(truth: np.ndarray, a: np.ndarray, b: np.ndarray) -> tuple[int, ...]:
    return (*four_counts(truth, a, b)[:3], np.sum((a == b) & (a != truth)))


def _judge_no_disagreements(answer: Callable[[int, int], float]) -> str | None:
    with suppress(ZeroDivisionError), np.errstate(all="ignore"):
        if answer(0, 0) == 0:
            return None
    return "One case is left. With no disagreements there is no evidence: z_score(0, 0) must be 0."


EXERCISES = {
    "four_counts": Exercise(
        four_counts,
        cases=[
            tuple(np.array(list(labels)) for labels in case)
            for case in [
                ("x", "x", "x"),
                ("x", "x", "y"),
                ("x", "y", "z"),
                ("xxyyz", "xyyzx", "xxxyy"),
                ("xyzxyzxyzx", "xyzxyxyzxy", "xyzyzzzzxx"),
            ]
        ],
        slips={
            "only_a and only_b are swapped: only_a counts the rows that A gets right.": (
                _reordered(0, 2, 1, 3)
            ),
            "You have counted mistakes. `both` is the rows that both get right.": (
                _reordered(3, 2, 1, 0)
            ),
            "With three classes, both can be wrong without agreeing. Compare each with the "
            "truth, not with the other.": _neither_agreeing,
            "only_a must leave out the rows that B gets right too, and so must only_b for A.": (
                lambda truth, a, b: (
                    four_counts(truth, a, b)[0],
                    np.sum(a == truth),
                    np.sum(b == truth),
                    four_counts(truth, a, b)[3],
                )
            ),
        },
        hints=[
            "Start with two arrays of True and False: `a == truth` and `b == truth`.",
            "On such arrays `&` is 'and', `~` is 'not', and `np.sum` counts the Trues.",
        ],
    ),
    "z_score": Exercise(
        z_score,
        cases=[(7, 1), (1, 7), (2, 2), (0, 1), (5, 142)],
        judge=_judge_no_disagreements,
        slips={
            "The continuity correction is missing: take 1 off the lead.": (
                lambda a, b: abs(a - b) / np.sqrt(a + b)
            ),
            "With equal counts the formula goes negative. Return 0 there.": (
                lambda a, b: (abs(a - b) - 1) / np.sqrt(a + b)
            ),
            "It should not matter who is ahead: take the absolute value of the lead.": (
                lambda a, b: max(a - b - 1, 0) / np.sqrt(a + b)
            ),
            "Divide by the square root of the number of disagreements.": (
                lambda a, b: z_score(a, b) / np.sqrt(a + b)
            ),
            "That is z squared, the χ² form of the test. Take its square root.": (
                lambda a, b: z_score(a, b) ** 2
            ),
        },
        hints=[
            "The top is `abs(only_a - only_b) - 1`, but never less than 0: use `max`.",
            "With no disagreements the bottom is 0. Deal with that first, and return 0.",
        ],
    ),
}
