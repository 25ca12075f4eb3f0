"""Lesson 04c's exercises that need only NumPy."""

from itertools import pairwise

import numpy as np

from rolab.course import Exercise


def best_round(losses: np.ndarray, patience: int) -> int:
    best = 0
    for now, loss in enumerate(losses):
        if loss < losses[best]:
            best = now
        if now - best == patience:
            break
    return best + 1


def log_loss_residuals(y: np.ndarray, F: np.ndarray) -> np.ndarray:
    p = 1 / (1 + np.exp(-F))
    return y - p


def _before_the_first_rise(losses: np.ndarray, _patience: int) -> int:
    rises = (done for done, (old, new) in enumerate(pairwise(losses), start=1) if new >= old)
    return next(rises, len(losses))


def _sigmoid(F: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-F))


EXERCISES = {
    "best_round": Exercise(
        best_round,
        cases=[
            (np.array([0.5, 0.4, 0.45]), 1),
            (np.array([0.5, 0.4, 0.3]), 2),
            (np.array([0.5, 0.4, 0.45]), 5),
            (np.array([0.5, 0.6, 0.4, 0.45, 0.5, 0.1]), 2),
            (np.array([0.5, 0.4, 0.4, 0.4, 0.1]), 2),
            (np.array([0.3, 0.6, 0.5, 0.4, 0.2]), 3),
            (np.array([0.3, 0.6, 0.5, 0.2]), 1),
            (np.array([2.5, 2.6, 2.4, 2.45, 2.3, 2.35]), 2),
        ],
        slips={
            "That is a place in the array. Rounds are counted from 1, so add 1.": (
                lambda losses, patience: best_round(losses, patience) - 1
            ),
            "That is the best round of all. Once patience has run out, no later round is seen.": (
                lambda losses, _: np.argmin(losses) + 1
            ),
            "You stop at the first round with no new best. Wait for `patience` of them in a row.": (
                _before_the_first_rise
            ),
            "You return the round in which you stop. Return the best round up to then.": (
                lambda losses, patience: min(best_round(losses, patience) + patience, len(losses))
            ),
            "You wait one round too long. Stop as soon as `patience` rounds bring no new best.": (
                lambda losses, patience: best_round(losses, patience + 1)
            ),
            "A loss that only equals the best is no new best. Compare with `<`.": (
                lambda losses, patience: best_round(
                    losses - 1e-9 * np.arange(len(losses)), patience
                )
            ),
        },
        hints=[
            "Go through the losses in order, and remember the place of the lowest so far.",
            "Compare each loss with the lowest so far, and not with the one just before it.",
            "The place now, minus the place of the best, is how long you have waited.",
        ],
    ),
    "log_loss_residuals": Exercise(
        log_loss_residuals,
        cases=[
            (np.array([1]), np.array([0.0])),
            (np.array([1, 0]), np.array([1.0, 1.0])),
            (np.array([0, 1, 0, 1]), np.array([-2.5, -0.3, 4.0, 6.0])),
        ],
        slips={
            "That is the slope, p − y, which points uphill. The residual is minus the slope.": (
                lambda y, F: _sigmoid(F) - y
            ),
            "`F` holds log-odds. Turn them into probabilities with the sigmoid first.": (
                lambda y, F: y - F
            ),
            "Your p is the probability of class `a`. The sigmoid has exp(−F) in it.": (
                lambda y, F: y - _sigmoid(-F)
            ),
            "Keep the sign. It tells the tree whether to raise the log-odds or to lower them.": (
                lambda y, F: np.abs(y - _sigmoid(F))
            ),
            "Subtract the probability, and not the predicted class.": lambda y, F: y - (F > 0),
        },
        hints=[
            "The sigmoid turns log-odds into a probability: p = 1 / (1 + exp(−F)).",
            "A residual is the truth minus the prediction. Here the prediction is p.",
        ],
    ),
}
