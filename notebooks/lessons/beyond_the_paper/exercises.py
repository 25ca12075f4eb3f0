"""Lesson 06c's exercises."""

import numpy as np

from rolab.course import Exercise


def median_interval(gains: np.ndarray, wins_needed: int) -> tuple[float, float]:
    ordered = np.sort(gains)
    return ordered[-wins_needed], ordered[wins_needed - 1]


def covariance(X: np.ndarray) -> np.ndarray:
    centred = X - X.mean(axis=0)
    return centred.T @ centred / len(X)


EXERCISES = {
    "median_interval": Exercise(
        median_interval,
        cases=[
            (np.array([1.0, 2, 3, 4, 7, 9]), 6),
            (np.array([4.0, 1, 7, 2, 3, 9]), 6),
            (np.array([5.0, -1, 0, 8, 2, 3, 13, 1, 4, 6]), 9),
            (np.array([0.125, -0.004, 0.031, 0.002, 0.046, 0.017]), 6),
        ],
        slips={
            "Sort the gains first.": lambda gains, w: (gains[-w], gains[w - 1]),
            "Give the low end first. It is the one that you count from the top.": (
                lambda gains, w: median_interval(gains, w)[::-1]
            ),
            "That is the whole range. With more sets, the interval leaves out the extremes.": (
                lambda gains, _: (gains.min(), gains.max())
            ),
        },
        hints=[
            "`ordered = np.sort(gains)` goes from the smallest gain to the largest.",
            "The w-th largest is `ordered[-w]`. The w-th smallest is `ordered[w - 1]`.",
        ],
    ),
    "covariance": Exercise(
        covariance,
        cases=[
            (np.array([[0.0, 0], [2, 4]]),),
            (np.array([[1.0, 5], [2, 3], [6, 1]]),),
            (np.array([[1.0, 0, 2], [0, 3, 1], [4, 1, 1], [3, 2, 0]]),),
        ],
        slips={
            "Subtract each column's mean first.": lambda X: X.T @ X / len(X),
            "You divide by n − 1, as `np.cov` does. Here, divide by n.": lambda X: np.cov(X.T),
            "You compare rows with rows. The matrix has a line and a column for each feature.": (
                lambda X: (X - X.mean(axis=0)) @ (X - X.mean(axis=0)).T / len(X)
            ),
        },
        hints=[
            "`centred = X - X.mean(axis=0)` subtracts each column's mean.",
            "`centred.T @ centred` adds up the products, for every pair of columns at once.",
        ],
    ),
}
