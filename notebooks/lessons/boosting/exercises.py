"""Lesson 04's exercises."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rolab.course import Exercise


def reweight(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    error = weights[wrong].sum() / weights.sum()
    raised = np.where(wrong, weights * (1 - error) / error, weights)
    return raised * len(weights) / raised.sum()


def vote(error: float) -> float:
    return np.log((1 - error) / error)


def _odds(weights: np.ndarray, wrong: np.ndarray) -> float:
    return weights[~wrong].sum() / weights[wrong].sum()


def _raised(weights: np.ndarray, rows: np.ndarray, factor: float) -> np.ndarray:
    return np.where(rows, weights * factor, weights)


def _to_n(weights: np.ndarray) -> np.ndarray:
    return weights / weights.mean()


def _judge_reweight(answer: Callable[..., Any]) -> str | None:
    if isinstance(answer(np.ones(3), np.arange(3) == 0), np.ndarray):
        return None
    return (
        "The numbers are right. Return them as a NumPy array, with `np.array(...)`: they are the "
        "next round's `weights`, and `weights[wrong]` works only on an array."
    )


EXERCISES = {
    "reweight": Exercise(
        reweight,
        cases=[
            (np.ones(3), np.array([True, False, False])),
            (np.array([2.0, 1.0, 0.5, 0.5]), np.array([False, False, True, False])),
            (np.array([0.2, 1.8, 0.7, 1.5, 0.8]), np.array([True, False, True, False, True])),
        ],
        judge=_judge_reweight,
        slips={
            "The mistakes have the right factor. Now rescale, so that the weights sum to n.": (
                lambda w, wrong: _raised(w, wrong, _odds(w, wrong))
            ),
            "Your weights sum to 1. Here they stand in for counts, so they must sum to n.": (
                lambda w, wrong: reweight(w, wrong) / len(w)
            ),
            "The mistakes get lighter, and should get heavier: multiply them by (1 − e) / e.": (
                lambda w, wrong: _to_n(_raised(w, ~wrong, _odds(w, wrong)))
            ),
            "Your e counts the wrong rows. It must be their share of the weight.": (
                lambda w, wrong: _to_n(_raised(w, wrong, 1 / wrong.mean() - 1))
            ),
            "You forget the old weights. Multiply them, so that earlier rounds still count.": (
                lambda w, wrong: _to_n(np.where(wrong, _odds(w, wrong), 1))
            ),
            "Your e is the mistakes' total weight. Divide it by the weight of all the rows.": (
                lambda w, wrong: _to_n(_raised(w, wrong, 1 / w[wrong].sum() - 1))
            ),
        },
        hints=[
            "`weights[wrong]` picks out the mistakes. Their sum, over the sum of all, is e.",
            "`np.where(wrong, a, b)` takes `a` for the mistakes and `b` for the rest.",
            "To make an array sum to n, divide it by its sum and multiply by n.",
        ],
    ),
    "vote": Exercise(
        vote,
        cases=[(0.2,), (0.5,), (0.01,), (0.45,)],
        slips={
            "The sign is wrong: a good member must get a positive vote. Turn the ratio over.": (
                lambda e: -vote(e)
            ),
            "That is the factor for the weights. The vote is its logarithm.": (
                lambda e: (1 - e) / e
            ),
            "Use the natural logarithm, `np.log`, not base 10.": lambda e: vote(e) / np.log(10),
            "Use the natural logarithm, `np.log`, not base 2.": lambda e: vote(e) / np.log(2),
            "Some books halve every vote. That picks the same winner, but ours has no ½.": (
                lambda e: vote(e) / 2
            ),
            "That is the accuracy, by which a coin would get a say. Its vote must be 0.": (
                lambda e: 1 - e
            ),
        },
        hints=[
            "A member is right (1 − e) / e times as often as it is wrong: those are its odds.",
            "The vote is the natural logarithm of those odds, `np.log`.",
        ],
    ),
}
