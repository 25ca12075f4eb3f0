"""A large one-hot array, kept without its zeros. It changes no result, and only saves time.

Neighbouring nominal features are tied in bundles, and a row holds one combination of values for
each bundle. So a product with the array takes a step for each bundle, and not for each value.
"""

from functools import cached_property

import numpy as np
from scipy import sparse

MOST_COMBINATIONS = 256  # in a bundle of several features


class Bundles:
    """All combinations are numbered in one run. "Missing" is one more value of each feature."""

    def __init__(self, sizes: np.ndarray) -> None:
        """`sizes` says how many values each feature has."""
        n_features, counts = len(sizes), [1]  # of each bundle's combinations
        bundle, stride = np.empty((2, n_features), dtype=int)
        for j, options in enumerate(sizes + 1):
            if counts[-1] > 1 and counts[-1] * options > MOST_COMBINATIONS:
                counts.append(1)
            bundle[j], stride[j] = len(counts) - 1, counts[-1]
            counts[-1] *= options
        firsts = np.cumsum(counts) - counts
        self.n_combinations = sum(counts)
        # Within a bundle, a combination's number is Σ (code + 1) × stride, as with digits.
        self._strides = sparse.csr_array((stride.astype(float), (bundle, np.arange(n_features))))
        self._offsets = firsts + self._strides.sum(axis=1)

        # Every pair of a feature and a combination of its bundle, with the feature's code there.
        feature = np.arange(n_features).repeat(np.take(counts, bundle))
        within = np.arange(len(feature)) - feature.searchsorted(feature)
        code = within // stride[feature] % (sizes[feature] + 1) - 1
        combination = firsts[bundle[feature]] + within
        value = (sizes.cumsum() - sizes)[feature] + code
        self.holds = self._marks(combination[code >= 0], value[code >= 0], int(sizes.sum()))
        self.lacks = self._marks(combination[code < 0], feature[code < 0], n_features)
        self.held_by = self.holds.T

    def _marks(self, rows: np.ndarray, columns: np.ndarray, width: int) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(rows)), (rows, columns)), (self.n_combinations, width))

    def combinations(self, codes: np.ndarray) -> np.ndarray:
        """(rows, bundles), from codes as (rows, features)."""
        return ((self._strides @ codes.T).T + self._offsets).astype(np.int32, order="C")


class SparseOneHot:
    """Stands for (rows, values) in `left @ one_hot` and `left @ one_hot.T`."""

    __array_ufunc__ = None  # so that NumPy leaves those products to this class

    def __init__(self, bundles: Bundles, combinations: np.ndarray) -> None:
        n_rows, n_bundles = combinations.shape
        row_starts = np.arange(n_rows + 1, dtype=np.int32) * n_bundles
        parts = np.ones(combinations.size), combinations.ravel(), row_starts
        self.bundles = bundles
        self.rows = sparse.csr_array(parts, shape=(n_rows, bundles.n_combinations))

    @cached_property
    def _columns(self) -> sparse.csc_array:
        return self.rows.T

    def __rmatmul__(self, left: np.ndarray) -> np.ndarray:
        return (self.bundles.held_by @ (self._columns @ left.T)).T

    @property
    def T(self) -> "_Transposed":
        return _Transposed(self)

    def row_sums(self, of_value: np.ndarray, of_missing: np.ndarray) -> np.ndarray:
        """For each row, add a number for each value that it has, and each feature that it lacks."""
        return self.rows @ (self.bundles.holds @ of_value + self.bundles.lacks @ of_missing)


class _Transposed:
    __array_ufunc__ = None

    def __init__(self, one_hot: SparseOneHot) -> None:
        self.one_hot = one_hot

    def __rmatmul__(self, left: np.ndarray) -> np.ndarray:
        return (self.one_hot.rows @ (self.one_hot.bundles.holds @ left.T)).T
