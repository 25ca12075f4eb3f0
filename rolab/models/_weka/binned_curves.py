"""Weka rounds a value to a multiple of h, and takes the normal curve's area over that bin."""

import numpy as np
from scipy.special import ndtr as normal_cdf

from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View


class BinnedCurves:
    """`mean` and `deviation` are (classes, numeric columns), in the columns' own units."""

    def __init__(self, view: View) -> None:
        numbers, y = view.rows.numbers[:, view.seen], view.rows.y[view.seen]
        self.columns = np.flatnonzero(view.features[view.rows.space.schema.numeric])
        # The gaps are added one by one, as Weka adds them: the last digit of h decides the bin
        # of a value that lies exactly between two.
        gaps = np.nan_to_num(np.diff(np.sort(numbers), prepend=np.nan))
        n_gaps = np.count_nonzero(gaps, axis=1)
        self.h = np.where(n_gaps > 0, gaps.cumsum(axis=1)[:, -1] / np.maximum(n_gaps, 1), 0.01)

        x = np.rint(numbers.T / self.h) * self.h  # (rows, columns)
        present, x = ~np.isnan(x), np.nan_to_num(x)
        class_weights = view.class_weights()[:, view.seen]
        count = class_weights @ present
        count[count == 0] = 1
        self.mean = class_weights @ x / count
        variance = class_weights @ (present * (x - self.mean[y]) ** 2) / count
        self.deviation = np.maximum(np.sqrt(variance), self.h / 6)

    def log_likelihood(self, rows: Rows) -> np.ndarray:
        """(rows, classes)"""
        total = np.zeros((len(self.mean), len(rows)))
        for j in self.columns.tolist():
            total += self.log_area(j, rows.numbers[j])
        return total.T

    def log_area(self, j: int, x: np.ndarray) -> np.ndarray:
        """log P(x's bin | class) in column j, as (classes, rows)."""
        h, mean, deviation = self.h[j], self.mean[:, [j]], self.deviation[:, [j]]
        offset = np.rint(x / h) * h - mean
        area = normal_cdf((offset + h / 2) / deviation) - normal_cdf((offset - h / 2) / deviation)
        return np.where(np.isnan(x), 0, np.log(np.maximum(area, 1e-75)))
