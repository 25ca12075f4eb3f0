"""Weka rounds a value to a multiple of h, and takes the normal curve's area over that bin."""

import numpy as np
from scipy.special import ndtr as cdf

from rolab.models._data import Data


class BinnedCurves:
    """`means` and `deviations` are (classes, numeric columns). h is this model's own mean gap."""

    def __init__(self, data: Data, W: np.ndarray) -> None:
        seen = W.any(axis=0)
        numbers, y, W = data.numbers[seen], data.y[seen], W[:, seen]
        # The gaps are added one by one, as Weka adds them: the last digit of h decides the bin
        # of a value that lies exactly between two.
        gaps = np.nan_to_num(np.diff(np.sort(numbers.T), prepend=np.nan))
        n_gaps = np.count_nonzero(gaps, axis=1)
        self.h = np.where(n_gaps > 0, gaps.cumsum(axis=1)[:, -1] / np.maximum(n_gaps, 1), 0.01)

        x = np.rint(numbers / self.h) * self.h
        present, x = ~np.isnan(x), np.nan_to_num(x)
        count = W @ present
        count[count == 0] = 1
        self.means = W @ x / count
        variance = W @ (present * (x - self.means[y]) ** 2) / count
        self.deviations = np.maximum(np.sqrt(variance), self.h / 6)

    def log_likelihood(self, data: Data) -> np.ndarray:
        """(classes, rows)"""
        total = np.zeros((len(self.means), len(data)))
        for j, x in enumerate(data.numbers.T):
            h, mean, deviation = self.h[j], self.means[:, [j]], self.deviations[:, [j]]
            offset = np.rint(x / h) * h - mean
            area = cdf((offset + h / 2) / deviation) - cdf((offset - h / 2) / deviation)
            total += np.where(np.isnan(x), 0, np.log(np.maximum(area, 1e-75)))
        return total
