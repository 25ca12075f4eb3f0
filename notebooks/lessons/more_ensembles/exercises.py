"""Lesson 04b's exercises."""

import numpy as np

from lessons._shared.draws import judged
from rolab.course import Exercise


def wagging_weights(n: int, rng: np.random.Generator) -> np.ndarray:
    return -np.log(rng.random(n))


def _judge_weights(draws: np.ndarray) -> str | None:
    n = draws.shape[1]
    if (draws < 0).all():
        return "Your weights are negative. The log of a number below 1 is, so put a minus in front."
    if not (draws > 0).all():
        return f"With n = {n} one weight was {draws.min():.3g}. Wagging's are all above 0."
    if not draws.std(axis=0).any():
        return None  # the same at every call, which the caller points out
    if np.allclose(draws.sum(axis=1), 1):
        return "Your weights add up to 1. They stand in for counts, so each should average 1."
    if draws.max() <= 1:
        return "No weight is above 1, so this looks like U itself. The weight is −log U."
    if abs(draws.mean() - 1) > 0.12:
        return (
            f"Your weights average {draws.mean():.2f}, and should average 1. "
            "Is it the natural logarithm, `np.log`?"
        )
    if (draws == draws[:, :1]).all():
        return "All the rows get the same weight. Draw a separate U for each."
    if n > 4 and abs(np.mean(draws > 2) - np.exp(-2)) > 0.02:
        return f"{np.mean(draws > 2):.1%} of your weights are above 2; with −log U, 13.5% are."
    return None


def label_chances(proba: np.ndarray) -> np.ndarray:
    inverse = 1 / proba
    return inverse / inverse.sum()


EXERCISES = {
    "wagging_weights": Exercise(
        wagging_weights,
        judge=judged(_judge_weights),
        hints=[
            "`rng.random(n)` gives n values of U, each uniform between 0 and 1.",
            "`np.log` is the natural logarithm, and works on a whole array. Mind the sign.",
        ],
    ),
    "label_chances": Exercise(
        label_chances,
        cases=[
            (np.array([0.8, 0.2]),),
            (np.array([0.5, 0.25, 0.25]),),
            (np.array([0.1, 0.6, 0.05, 0.25]),),
        ],
        slips={
            "Those are the right proportions. Divide by their sum, to make them chances.": (
                lambda p: 1 / p
            ),
            "1 − p agrees with 1 / p for two classes only. Start from 1 / p.": lambda p: 1 - p,
            "Those sum to 1, but are in proportion to 1 − p. Decorate uses 1 / p.": (
                lambda p: (1 - p) / (1 - p).sum()
            ),
            "Swapping the probabilities works for two classes only. Start from 1 / p.": (
                lambda p: p[::-1]
            ),
            "Those labels would agree with the ensemble. Decorate wants the opposite.": (
                lambda p: p
            ),
        },
        hints=[
            "`1 / proba` is large where the ensemble's probability is small.",
            "Chances must sum to 1, so divide by the sum.",
        ],
    ),
}
