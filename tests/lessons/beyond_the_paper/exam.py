import numpy as np
from scipy.stats import binomtest, quantile_test


def interval(*given):
    *gains, _, candidate = given
    below = int(np.sum(np.array(gains) < candidate))
    ends = quantile_test(gains).confidence_interval()
    return [np.median(gains), *ends, candidate, below, binomtest(below, len(gains)).pvalue]


def strangeness(*given):
    rows, new = np.split(np.reshape(given, (6, 2)), [4])
    matrix = np.cov(rows.T, bias=True)
    stretches = [(matrix @ row)[0] / row[0] for row in new]
    qda = [row @ np.linalg.inv(matrix) @ row for row in new]
    return [*matrix[0], *stretches, *qda, *(new**2 / matrix.diagonal()).sum(axis=1)]


WORKING = {"06c.1": interval, "06c.2": strangeness}
