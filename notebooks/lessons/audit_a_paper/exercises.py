"""Lesson 07b's exercises."""

import numpy as np

from rolab.course import Exercise


def holm(p: np.ndarray) -> np.ndarray:
    adjusted = np.empty(len(p))
    largest = 0.0
    for done, i in enumerate(np.argsort(p)):
        largest = max(largest, (len(p) - done) * p[i])
        adjusted[i] = min(largest, 1.0)
    return adjusted


def _multiplied(p: np.ndarray) -> np.ndarray:
    return p * (len(p) - np.argsort(np.argsort(p)))


def _uncapped(p: np.ndarray) -> np.ndarray:
    return np.array([_multiplied(p)[p <= value].max() for value in p])


EXERCISES = {
    "holm": Exercise(
        holm,
        cases=[
            (np.array(p),)
            for p in [
                [0.03],
                [0.01, 0.04],
                [0.04, 0.01],
                [0.02, 0.03],
                [0.6, 0.7],
                [0.03, 0.04, 0.01],
                [0.2, 0.001, 0.04, 0.9, 0.041],
            ]
        ],
        slips={
            "That is Bonferroni's correction. Holm multiplies only the smallest by m, the "
            "next by m − 1, and so on.": lambda p: np.minimum(len(p) * p, 1),
            "The numbers are right, but sorted. Put each back where its p-value came from.": (
                lambda p: np.sort(holm(p))
            ),
            "A larger p-value has overtaken a smaller one. Carry the largest adjusted value "
            "so far along with you.": lambda p: np.minimum(_multiplied(p), 1),
            "A p-value cannot be more than 1: cap it.": _uncapped,
            "The p-values do not come sorted: find their order with `np.argsort`.": (
                lambda p: np.minimum(np.maximum.accumulate(p * np.arange(len(p), 0, -1)), 1)
            ),
        },
        hints=[
            "`np.argsort(p)` gives the positions of the p-values, from the smallest up.",
            "Loop with `for done, i in enumerate(np.argsort(p))`: the multiplier of `p[i]` is "
            "`len(p) - done`. Keep the largest product so far, and store it at position `i`.",
        ],
    ),
}
