"""Lesson 01's exercises."""

import numpy as np

from rolab.course import Exercise


def posterior(priors: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    scores = priors * likelihoods.prod(axis=1)
    return scores / scores.sum()


def laplace(counts: np.ndarray) -> np.ndarray:
    return (counts + 1) / (counts.sum() + len(counts))


def posterior_from_logs(log_scores: np.ndarray) -> np.ndarray:
    scores = np.exp(log_scores - log_scores.max())
    return scores / scores.sum()


def _shares(scores: np.ndarray) -> np.ndarray:
    return scores / scores.sum()


EXERCISES = {
    "posterior": Exercise(
        posterior,
        cases=[
            (np.array(priors), np.array(likelihoods))
            for priors, likelihoods in [
                ([0.5, 0.5], [[0.6], [0.2]]),
                ([0.8, 0.2], [[0.5], [0.5]]),
                ([0.6, 0.4], [[0.25, 0.5], [0.75, 1.0]]),
                ([0.2, 0.3, 0.5], [[0.1, 0.9, 0.4, 0.5], [0.7, 0.2, 0.3, 0.6], [0.5] * 4]),
            ]
        ],
        slips={
            "Those are the scores. Divide them by their sum, so that they add up to 1.": (
                lambda priors, likelihoods: priors * likelihoods.prod(axis=1)
            ),
            "The priors are missing: a common class should start ahead.": (
                lambda priors, likelihoods: _shares(likelihoods.prod(axis=1))
            ),
            "You add a class's likelihoods. Independent chances multiply.": (
                lambda priors, likelihoods: _shares(priors * likelihoods.sum(axis=1))
            ),
            "The prior goes in once, and you multiply it in once for every feature.": (
                lambda priors, likelihoods: _shares((priors[:, None] * likelihoods).prod(1))
            ),
        },
        hints=[
            "Row c of `likelihoods` belongs to class c. `likelihoods.prod(axis=1)` multiplies "
            "along each row.",
            "Multiply by the priors to get one score for each class, then divide by their sum.",
        ],
    ),
    "laplace": Exercise(
        laplace,
        cases=[(np.array(c),) for c in ([0, 4], [1, 1], [0, 0], [5, 0, 2], [9, 0, 0, 30])],
        slips={
            "Those are the raw shares, so a value that was never seen still gets 0.": _shares,
            "You added 1 to each count but nothing to the total, so the sum is above 1.": (
                lambda counts: (counts + 1) / counts.sum()
            ),
            "You added 1 to the total. Add 1 for each value.": (
                lambda counts: (counts + 1) / (counts.sum() + 1)
            ),
            "Adding 2 to the total is right only for a feature with two values.": (
                lambda counts: (counts + 1) / (counts.sum() + 2)
            ),
        },
        hints=[
            "Pretend that you saw each value once more than you did.",
            "The new counts are `counts + 1`. What is their total?",
        ],
    ),
    "posterior_from_logs": Exercise(
        posterior_from_logs,
        cases=[
            (np.array(log_scores, dtype=float),)
            for log_scores in (
                [0, 0],
                [-1, -2],
                [-1000, -1001],
                [-2000, 0],
                [0, -2000],
                [-5, -2000, -4],
                [800, 801],
            )
        ],
        slips={
            "Right on paper, but `np.exp(-1000)` is 0 to a computer, and 0 / 0 is nan. Shift "
            "the logs before you undo them.": lambda logs: _shares(np.exp(logs)),
            "You divide the logs themselves. Undo the log first, with `np.exp`.": _shares,
            "You shift by the smallest score, so a far better one overflows. Shift by the "
            "largest.": lambda logs: _shares(np.exp(logs - logs.min())),
            "You shift by the mean, so a score far above it overflows. Shift by the largest.": (
                lambda logs: _shares(np.exp(logs - logs.mean()))
            ),
            "You shift by the first score, so a far better one overflows. Shift by the largest.": (
                lambda logs: _shares(np.exp(logs - logs[0]))
            ),
            "Nearly: now divide by the sum, so that they add up to 1.": (
                lambda logs: np.exp(logs - logs.max())
            ),
        },
        hints=[
            "Subtracting one number from every log divides every score by the same amount, "
            "which leaves their shares alone.",
            "Subtract the largest log. The best score becomes exp(0) = 1, whatever the rest.",
        ],
    ),
}
