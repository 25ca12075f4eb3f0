"""NB and 1-NN for two classes, written to make hundreds of fits to one small table at once.

`train` and `test` are (fits, rows), and say which rows each fit learns from and is scored on.
Each learner returns an array of that shape, which is True where a test row was predicted right.
"""

import numpy as np

NEIGHBOURS = 40  # a fit trains on at least 45% of the rows, so one of these is all but sure to do


def naive_bayes(X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> np.ndarray:
    fit, row = np.nonzero(test)
    log_scores = []
    for c in (0, 1):
        own = (train & (y == c)).astype(float)
        count = own.sum(axis=1, keepdims=True)
        mean = own @ X / count
        variance = own @ X**2 / count - mean**2
        terms = np.log(variance)[fit] + (X[row] - mean[fit]) ** 2 / variance[fit]
        log_scores.append(np.log(count[fit, 0]) - terms.sum(axis=1) / 2)
    right = np.zeros_like(test)
    right[fit, row] = (log_scores[1] > log_scores[0]) == y[row]
    return right


def nearest(X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> np.ndarray:
    fit, row = np.nonzero(test)
    distances = sum((column[:, None] - column) ** 2 for column in X.T)
    candidates = np.argsort(distances, axis=1)[row, :NEIGHBOURS]
    first_known = train[fit[:, None], candidates].argmax(axis=1)
    neighbour = candidates[np.arange(len(row)), first_known]
    right = np.zeros_like(test)
    right[fit, row] = y[neighbour] == y[row]
    return right


LEARNERS = {"NB": naive_bayes, "1-NN": nearest}
