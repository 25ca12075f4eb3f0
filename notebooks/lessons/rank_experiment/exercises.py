"""Lesson 06's exercises."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessons._shared.pieces import win_tie_loss
from rolab.course import Exercise


def average_ranks(scores: np.ndarray) -> np.ndarray:
    ranks = []
    for row in scores:
        ranks.append([1 + np.sum(row > s) + (np.sum(row == s) - 1) / 2 for s in row])
    return np.mean(ranks, axis=0)


def _ranked_by(rule: Callable[[np.ndarray, float], Any]) -> Callable[[np.ndarray], np.ndarray]:
    return lambda scores: np.mean([[rule(row, s) for s in row] for row in scores], axis=0)


EXERCISES = {
    "average_ranks": Exercise(
        average_ranks,
        is_piece=True,
        cases=[
            (np.array(scores),)
            for scores in (
                [[0.9, 0.8]],
                [[0.7, 0.9, 0.8]],
                [[0.9, 0.8, 0.8]],
                [[0.99, 0.5, 0.6], [0.7, 0.8, 0.75]],
                [[0.8, 0.8, 0.8, 0.6], [0.5, 0.9, 0.9, 0.7], [0.6, 0.7, 0.8, 0.9]],
            )
        ],
        slips={
            "Your ranks run backwards. The highest accuracy gets rank 1.": (
                lambda scores: average_ranks(-scores)
            ),
            "Your ranks start at 0. The best method has rank 1.": (
                lambda scores: average_ranks(scores) - 1
            ),
            "Tied methods all get the first of their ranks. Give them the mean of those ranks.": (
                _ranked_by(lambda row, s: 1 + np.sum(row > s))
            ),
            "Tied methods all get the last of their ranks. Give them the mean of those ranks.": (
                _ranked_by(lambda row, s: np.sum(row >= s))
            ),
            "Sorting breaks a tie by column order, which is unfair. Tied methods share a rank.": (
                lambda scores: np.mean((-scores).argsort(kind="stable").argsort() + 1, axis=0)
            ),
            "`argsort` tells which method has each rank. You need the rank of each method.": (
                lambda scores: np.mean((-scores).argsort(kind="stable") + 1, axis=0)
            ),
            "You ranked the mean accuracies. Rank within each data set first, then average.": (
                lambda scores: average_ranks(scores.mean(axis=0, keepdims=True))
            ),
        },
        hints=[
            "Take one row at a time. For a score `s`, `np.sum(row > s)` methods are ahead of it.",
            "If t methods share the score, itself included, they share t ranks. The "
            "mean of those is (t − 1) / 2 more than the first of them.",
            "Collect a list of ranks for each row, and finish with `np.mean(ranks, axis=0)`.",
        ],
    ),
    "win_tie_loss": Exercise(
        win_tie_loss,
        is_piece=True,
        cases=[
            (np.array(a), np.array(b))
            for a, b in (
                ([0.9], [0.8]),
                ([0.9, 0.7, 0.6], [0.8, 0.7, 0.5]),
                ([0.1 + 0.2], [0.3]),
                ([0.3, 0.5, 0.6], [0.1 + 0.2, 0.7, 0.8]),
                ([0.900001, 0.5], [0.9, 0.5]),
            )
        ],
        slips={
            "In floating point, 0.1 + 0.2 is a hair above 0.3. Within 1e-12, it is a tie.": (
                lambda a, b: (np.sum(a > b), np.sum(a == b), np.sum(a < b))
            ),
            "That is b's record. Count the wins of `a`.": lambda a, b: win_tie_loss(b, a),
            "The order is wins, ties, losses.": (
                lambda a, b: tuple(win_tie_loss(a, b)[i] for i in (0, 2, 1))
            ),
            "A tie is being counted as a win or a loss too. The three must add up to `len(a)`.": (
                lambda a, b: (np.sum(a > b), np.sum(abs(a - b) <= 1e-12), np.sum(a < b))
            ),
            "Your ties are too generous: `np.isclose` allows about 1e-5. Allow only 1e-12.": (
                lambda a, b: win_tie_loss(np.asarray(np.where(np.isclose(a, b), b, a)), b)
            ),
        },
        hints=[
            "Work with `a - b`. A win is a difference above `1e-12`, not merely above 0.",
            "Count the wins and the losses. Whatever is left over is a tie.",
        ],
    ),
}
