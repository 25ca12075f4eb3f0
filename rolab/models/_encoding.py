"""What the training rows fix, once for all members: centres, ranges, fills and variance floors."""

from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rolab.datasets.dataset import MOSTLY_REPEATS
from rolab.models._schema import Schema
from rolab.models._sparse import Bundles

ORDINARY = 1e20  # a column in steps above this, or below its inverse, is rescaled to fit a float
NARROW = 1 / 3 - 1e-9  # of h², less a little so that rounding never decides


class Scales(NamedTuple):
    """Each has an entry for each numeric feature."""

    centre: np.ndarray  # the median, which an outlier cannot drag
    unit: np.ndarray  # 1, but for a column whose squares would overflow or vanish
    least_variance: np.ndarray  # h² / 12, in that unit
    is_narrow: np.ndarray  # its variance is under h² / 3: it has too few steps for a curve
    mean: np.ndarray
    low: np.ndarray
    span: np.ndarray  # infinite if the column is constant, so that it adds to no distance


class Encoding:
    """`features`, `numeric` and `nominal` are positions in the user's table.

    The nominal features' declared values are numbered in one run: the j-th feature's are the
    `sizes[j]` from `starts[j]`. `shares` says how common each is. `steps` has the training values
    of each narrow feature, by its position.
    """

    def __init__(self, schema: Schema, values: np.ndarray, weights: np.ndarray | None = None):
        """`values` are the training rows, as `schema.encode` gives them."""
        weights = np.ones(len(values)) if weights is None else weights
        self.schema = schema
        self.scales = _scales(values[:, schema.numeric], weights)
        narrow = schema.numeric[self.scales.is_narrow]
        self.steps = {j: np.unique(values[~np.isnan(values[:, j]), j]) for j in narrow.tolist()}
        self._lay_out(np.arange(values.shape[1]), schema.numeric, schema.nominal, schema.sizes)
        places = values[:, self.nominal] + self.starts
        counts = np.bincount(places[places >= 0].astype(int), minlength=self.n_values)
        self.shares = counts / np.maximum(self.totals(counts), 1)
        in_repeats = np.add.reduceat(self.shares * (counts > 1), self.starts)
        self.labels_repeat = in_repeats > MOSTLY_REPEATS

    def only(self, features: np.ndarray) -> "Encoding":
        """For a member that sees some of the features."""
        is_kept = np.zeros(len(self.schema.names), dtype=bool)
        is_kept[features] = True
        numeric, nominal = is_kept[self.numeric], is_kept[self.nominal]
        fewer = copy(self)
        fewer._lay_out(features, self.numeric[numeric], self.nominal[nominal], self.sizes[nominal])
        fewer.scales = Scales(*(each[numeric] for each in self.scales))
        fewer.shares = self.shares[nominal.repeat(self.sizes)]
        fewer.labels_repeat = self.labels_repeat[nominal]
        fewer.steps = {j: known for j, known in self.steps.items() if is_kept[j]}
        return fewer

    @cached_property
    def counted(self) -> "Encoding":
        """Just the features whose values NB counts: the nominal ones, and then the narrow ones."""
        counted = self.only(self.nominal)
        nominal = np.append(self.nominal, list(self.steps)).astype(int)
        sizes = np.append(self.sizes, [len(known) for known in self.steps.values()]).astype(int)
        counted._lay_out(np.sort(nominal), counted.numeric, nominal, sizes)
        return counted

    @cached_property
    def bundles(self) -> Bundles:
        return Bundles(self.sizes)

    def _lay_out(
        self, features: np.ndarray, numeric: np.ndarray, nominal: np.ndarray, sizes: np.ndarray
    ) -> None:
        self.features, self.numeric, self.nominal, self.sizes = features, numeric, nominal, sizes
        self.starts, self.n_values = (sizes.cumsum() - sizes).astype(np.int32), int(sizes.sum())
        self.code_of_value = np.arange(self.n_values, dtype=np.int32) - self.starts.repeat(sizes)
        columns = np.concatenate([numeric, nominal.repeat(sizes)])
        self.feature_of_column = features.searchsorted(columns)
        for copied in ("counted", "bundles"):  # from the encoding that this is a copy of
            vars(self).pop(copied, None)

    def totals(self, counts: np.ndarray) -> np.ndarray:
        """Beside each declared value's count, the total over its feature's values."""
        return np.add.reduceat(counts, self.starts, axis=-1).repeat(self.sizes, axis=-1)


def _middle(ordered: np.ndarray) -> np.ndarray:
    """The median of each sorted column, leaving out NaN; of two middle values, the lower."""
    known = np.count_nonzero(~np.isnan(ordered), axis=0)
    return ordered[(known - 1) // 2, np.arange(len(known))]


def _scales(numbers: np.ndarray, weights: np.ndarray) -> Scales:
    ordered = np.sort(numbers, axis=0)
    centre = _middle(ordered)
    gaps = np.diff(ordered, axis=0, append=np.nan)
    h = _middle(np.sort(np.where(gaps > 0, gaps, np.nan), axis=0))  # NaN for a constant column
    unit = np.where((h > ORDINARY) | (h < 1 / ORDINARY), h, 1.0)
    least_variance = np.fmax(h / unit, 1 / ORDINARY) ** 2 / 12
    is_narrow = (h > 0) & (_variance_in_steps(numbers - centre, h, weights) < NARROW)
    known = np.maximum(np.count_nonzero(~np.isnan(ordered), axis=0), 1)
    mean, low = np.nansum(ordered / known, axis=0), np.nan_to_num(ordered[0])
    span = np.where(h > 0, np.fmax.reduce(ordered, axis=0) - low, np.inf)
    return Scales(centre, unit, least_variance, is_narrow, mean, low, span)


def _variance_in_steps(x: np.ndarray, h: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of x / h in each column, leaving out NaN."""
    is_present = ~np.isnan(x)
    steps = np.nan_to_num(x.clip(-ORDINARY * h, ORDINARY * h) / h, copy=False)
    n = np.where(is_present.any(axis=0), weights @ is_present, 1)
    return weights @ steps**2 / n - (weights @ steps / n) ** 2
