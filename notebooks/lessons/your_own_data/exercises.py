"""Lesson 08's exercises on the costs of mistakes."""

import numpy as np

from rolab.course import Exercise


def cost_threshold(cost_fp: float, cost_fn: float) -> float:
    return cost_fp / (cost_fp + cost_fn)


def mean_cost(
    is_positive: np.ndarray, called_positive: np.ndarray, cost_fp: float, cost_fn: float
) -> float:
    false_positives = np.sum(called_positive & ~is_positive)
    false_negatives = np.sum(~called_positive & is_positive)
    return (cost_fp * false_positives + cost_fn * false_negatives) / len(is_positive)


def _flags(digits: str) -> np.ndarray:
    return np.array([digit == "1" for digit in digits])


EXERCISES = {
    "cost_threshold": Exercise(
        cost_threshold,
        cases=[(1, 1), (1, 2), (7, 2), (0.5, 30)],
        slips={
            "The two costs have changed places. If a false negative is the costly mistake, "
            "we should call more rows positive, so the threshold must fall.": (
                lambda cost_fp, cost_fn: cost_fn / (cost_fp + cost_fn)
            ),
            "That is a threshold for the odds, p / (1 − p). For p itself, divide by the sum of "
            "the two costs.": lambda cost_fp, cost_fn: cost_fp / cost_fn,
        },
        hints=[
            "With equal costs the threshold must be a half.",
            "It is the share that the false positive has in the sum of the two costs.",
        ],
    ),
    "mean_cost": Exercise(
        mean_cost,
        cases=[
            (_flags("10"), _flags("00"), 1, 5),
            (_flags("100"), _flags("110"), 2, 5),
            (_flags("1110000"), _flags("1001110"), 1.5, 4),
        ],
        slips={
            "The two costs have changed places. A false negative is a positive row that was "
            "not called positive.": lambda truth, called, fp, fn: mean_cost(truth, called, fn, fp),
            "That is the total cost. Divide it by the number of rows.": (
                lambda truth, called, fp, fn: len(truth) * mean_cost(truth, called, fp, fn)
            ),
            "That is the cost for each mistake. Divide by all of the rows, right or wrong.": (
                lambda truth, called, fp, fn: (
                    mean_cost(truth, called, fp, fn) / np.mean(truth != called)
                )
            ),
        },
        hints=[
            "`called_positive & ~is_positive` is True for each false positive.",
            "Count each kind of mistake, multiply each count by its cost, and add.",
        ],
    ),
}
