"""What the training rows fix: each numeric column's range, and where a missing value goes."""

import numpy as np

from rolab.models._plumbing.schema import Schema


class Space:
    def __init__(self, schema: Schema, numbers: np.ndarray, codes: np.ndarray) -> None:
        self.schema = schema
        ordered = np.sort(numbers.T, axis=0)  # NaN sorts last
        known = np.count_nonzero(~np.isnan(ordered), axis=0)
        ordered, columns = np.nan_to_num(ordered, copy=False), np.arange(len(known))
        self.low, high = ordered[0].copy(), ordered[known - 1, columns]
        self.varies = high > self.low
        self.span = np.where(self.varies, high - self.low, 1.0)
        self.centre = ordered[known // 2, columns]  # the median, which an outlier cannot drag
        self.means = (ordered / np.maximum(known, 1)).sum(axis=0)
        counts = np.bincount((codes + schema.starts)[codes >= 0], minlength=schema.n_values)
        self.shares = counts / np.maximum(schema.totals(counts), 1)
