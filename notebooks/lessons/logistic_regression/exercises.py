"""Lesson 01d's exercises."""

import numpy as np

from rolab.course import Exercise


def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


def mean_log_loss(y: np.ndarray, p: np.ndarray) -> float:
    of_true_class = np.where(y == 1, p, 1 - p)
    return float(-np.mean(np.log(of_true_class)))


def log_loss_gradient(X: np.ndarray, y: np.ndarray, p: np.ndarray) -> np.ndarray:
    return X.T @ (p - y) / len(y)


ROWS = np.array([[1.0, 0.0], [2.0, -1.0], [0.0, 3.0]])
LABELS = np.array([1, 0, 0])
CHANCES = np.array([0.75, 0.6, 0.1])

EXERCISES = {
    "sigmoid": Exercise(
        sigmoid,
        cases=[(np.array([0.0]),), (np.array([1.0]),), (np.array([-3.0, 0.5, 8.0]),)],
        slips={
            "Your curve falls as z grows, so it is the other class's probability. Check the sign "
            "inside `np.exp`.": lambda z: 1 / (1 + np.exp(z)),
            "Those are the odds. A probability is odds / (1 + odds).": np.exp,
            "Python divides before it adds. Put brackets round `1 + np.exp(-z)`.": (
                lambda z: 1 + np.exp(-z)
            ),
        },
        hints=[
            "`np.exp` works on a whole array at once, so you need no loop.",
            "Divide 1 by the whole of `1 + np.exp(-z)`.",
        ],
    ),
    "mean_log_loss": Exercise(
        mean_log_loss,
        cases=[
            (np.array([1]), np.array([0.5])),
            (np.array([0]), np.array([0.2])),
            (LABELS, CHANCES),
        ],
        slips={
            "That is the mean log likelihood. The loss is minus that, so that lower is better.": (
                lambda y, p: -mean_log_loss(y, p)
            ),
            "That is the sum over the rows. Take the mean.": (
                lambda y, p: len(y) * mean_log_loss(y, p)
            ),
            "You use `p` for every row. Where y is 0, the true class has probability `1 - p`.": (
                lambda y, p: -np.mean(np.log(p))
            ),
            "Your rows with y = 0 cost nothing. Each of them should cost `-np.log(1 - p)`.": (
                lambda y, p: -np.mean(y * np.log(p))
            ),
            "Your logs have base 2. Use the natural log, `np.log`.": (
                lambda y, p: mean_log_loss(y, p) / np.log(2)
            ),
        },
        hints=[
            "`np.where(y == 1, p, 1 - p)` is the probability that each row's true class got.",
            "Take the log of each, then the mean, and then change the sign.",
        ],
    ),
    "log_loss_gradient": Exercise(
        log_loss_gradient,
        cases=[
            (np.array([[2.0]]), np.array([1]), np.array([0.25])),
            (ROWS[:, :1], LABELS, CHANCES),
            (ROWS, LABELS, CHANCES),
        ],
        slips={
            "Your signs are reversed. The gradient points uphill: it uses `p - y`, not `y - p`.": (
                lambda X, y, p: -log_loss_gradient(X, y, p)
            ),
            "That is the sum over the rows. The loss is a mean, so divide by the number of rows.": (
                lambda X, y, p: X.T @ (p - y)
            ),
            "That is one number for the whole table. Take a mean for each column, with `axis=0`.": (
                lambda X, y, p: np.mean(X * (p - y)[:, None])
            ),
            "That is the intercept's slope. For a coefficient, first multiply each row's `p - y` "
            "by its feature.": lambda X, y, p: np.mean(p - y),
        },
        hints=[
            "For column j, the slope is `np.mean((p - y) * X[:, j])`.",
            "Do that for each column, and put the slopes in an array. Or let `X.T @ (p - y)` add "
            "up all of the columns at once, and divide by the number of rows.",
        ],
    ),
}
