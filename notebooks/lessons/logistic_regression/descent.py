"""Five made-up messages with one feature, and gradient descent on them."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

MARKS = np.arange(5)
"""How many exclamation marks each message has."""

MIXED = (0, 0, 1, 0, 1)
SEPARABLE = (0, 0, 0, 1, 1)
LONG_RUN = [10, 100, 1000, 10_000]


def loss(labels: tuple[int, ...], a: np.ndarray | float, b: np.ndarray | float) -> np.ndarray:
    """The log loss at an intercept and a coefficient, or at each pair in two arrays."""
    z = np.expand_dims(a, -1) + np.multiply.outer(b, MARKS)
    # This form never takes the log of a probability that has been rounded to 0.
    return np.mean(np.logaddexp(0, z) - np.array(labels) * z, axis=-1)


@cache
def path(labels: tuple[int, ...], rate: float, n_steps: int, penalty: float = 0) -> pd.DataFrame:
    """The intercept `a`, the coefficient `b` and the log `loss` after 0, 1, 2, … steps."""
    a, b = np.zeros(n_steps + 1), np.zeros(n_steps + 1)
    for step in range(n_steps):
        excess = expit(a[step] + b[step] * MARKS) - labels
        a[step + 1] = a[step] - rate * excess.sum() / len(MARKS)
        b[step + 1] = b[step] - rate * (excess @ MARKS / len(MARKS) + penalty * b[step])
    return pd.DataFrame({"a": a, "b": b, "loss": loss(labels, a, b)})


def separable_path(penalty: float) -> pd.DataFrame:
    return path(SEPARABLE, 0.5, LONG_RUN[-1], penalty)
