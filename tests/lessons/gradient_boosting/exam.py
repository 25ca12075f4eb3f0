import numpy as np
from scipy.special import expit


def _one_round(*given):
    *y, rate = given
    start = np.mean(y)
    leaves = np.array([np.mean(y[:2]), np.mean(y[2:])]) - start
    said = start + rate * leaves
    return [start, *leaves, *said, *(y - np.repeat(said, 2))]


def _one_leaf(of_b, of_a):
    residuals = [expit(-of_b), -expit(of_a)]
    return [expit(of_b), expit(of_a), *residuals, np.mean(residuals)]


def _absolute_error(y=5, step=0.01):
    return [(abs(y - F) - abs(y - F - step)) / step for F in (y - 2, y + 2)]


WORKING = {"04c.1": _one_round, "04c.2": _one_leaf, "04c.3": _absolute_error}
