"""What the training rows fix, once for all members: centres, ranges, fills and variance floors."""

from copy import copy
from typing import NamedTuple

import numpy as np

from rolab.models._schema import Schema

ORDINARY = 1e20  # a column in steps above this, or below its inverse, is rescaled to fit a float


class Scales(NamedTuple):
    """Each has an entry for each numeric feature."""

    centre: np.ndarray  # the median, which an outlier cannot drag
    unit: np.ndarray  # 1, but for a column whose squares would overflow or vanish
    least_variance: np.ndarray  # h² / 12, in that unit
    mean: np.ndarray
    low: np.ndarray
    span: np.ndarray  # infinite if the column is constant, so that it adds to no distance


class Encoding:
    """`features`, `numeric` and `nominal` are positions in the user's table.

    The nominal features' declared values are numbered in one run: the j-th feature's are the
    `sizes[j]` from `starts[j]`. `shares` says how common each is.
    """

    def __init__(self, schema: Schema, values: np.ndarray) -> None:
        """`values` are the training rows, as `schema.encode` gives them."""
        self.schema, self.scales = schema, _scales(values[:, schema.numeric])
        self._lay_out(np.arange(values.shape[1]), schema.numeric, schema.nominal, schema.sizes)
        places = values[:, self.nominal] + self.starts
        counts = np.bincount(places[places >= 0].astype(int), minlength=self.n_values)
        self.shares = counts / np.maximum(self.totals(counts), 1)

    def only(self, features: np.ndarray) -> "Encoding":
        """For a member that sees some of the features."""
        is_kept = np.zeros(len(self.schema.names), dtype=bool)
        is_kept[features] = True
        numeric, nominal, narrow = is_kept[self.numeric], is_kept[self.nominal], copy(self)
        narrow._lay_out(features, self.numeric[numeric], self.nominal[nominal], self.sizes[nominal])
        narrow.scales = Scales(*(each[numeric] for each in self.scales))
        narrow.shares = self.shares[nominal.repeat(self.sizes)]
        return narrow

    def _lay_out(
        self, features: np.ndarray, numeric: np.ndarray, nominal: np.ndarray, sizes: np.ndarray
    ) -> None:
        self.features, self.numeric, self.nominal, self.sizes = features, numeric, nominal, sizes
        self.starts, self.n_values = (sizes.cumsum() - sizes).astype(np.int32), int(sizes.sum())
        self.code_of_value = np.arange(self.n_values, dtype=np.int32) - self.starts.repeat(sizes)
        columns = np.concatenate([numeric, nominal.repeat(sizes)])
        self.feature_of_column = features.searchsorted(columns)

    def totals(self, counts: np.ndarray) -> np.ndarray:
        """Beside each declared value's count, the total over its feature's values."""
        return np.add.reduceat(counts, self.starts, axis=-1).repeat(self.sizes, axis=-1)


def _middle(ordered: np.ndarray) -> np.ndarray:
    """The median of each sorted column, leaving out NaN; of two middle values, the lower."""
    known = np.count_nonzero(~np.isnan(ordered), axis=0)
    return ordered[(known - 1) // 2, np.arange(len(known))]


def _scales(numbers: np.ndarray) -> Scales:
    ordered = np.sort(numbers, axis=0)
    gaps = np.diff(ordered, axis=0, append=np.nan)
    h = _middle(np.sort(np.where(gaps > 0, gaps, np.nan), axis=0))  # NaN for a constant column
    unit = np.where((h > ORDINARY) | (h < 1 / ORDINARY), h, 1.0)
    least_variance = np.fmax(h / unit, 1 / ORDINARY) ** 2 / 12
    known = np.maximum(np.count_nonzero(~np.isnan(ordered), axis=0), 1)
    mean, low = np.nansum(ordered / known, axis=0), np.nan_to_num(ordered[0])
    span = np.where(h > 0, np.fmax.reduce(ordered, axis=0) - low, np.inf)
    return Scales(_middle(ordered), unit, least_variance, mean, low, span)
