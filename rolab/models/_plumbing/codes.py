"""Counting and looking up nominal values by their codes. Only a small table's are written out."""

from functools import cached_property

import numpy as np
from scipy import sparse

from rolab.models._plumbing.arrays import FEW_CLASSES, NOTHING, Arrays, times


class NominalCodes(Arrays):
    @cached_property
    def has_value(self) -> sparse.csr_array:
        """(rows, declared values). Being sparse, it stores no more than a code for each cell."""
        places = np.maximum(self.codes, 0) + self.schema.starts
        row_starts = np.arange(len(self) + 1, dtype=np.int32) * self.codes.shape[1]
        parts = (self.codes >= 0).ravel().astype(float), places.ravel(), row_starts
        return sparse.csr_array(parts, shape=(len(self), self.schema.n_values))

    @cached_property
    def lacks_value(self) -> sparse.csr_array | None:
        """(rows, nominal features), or None if no value is missing."""
        return sparse.csr_array(self.codes < 0, dtype=float) if self.codes.min() < 0 else None

    def value_counts(self, weights: np.ndarray) -> np.ndarray:
        """(classes, declared values)"""
        if self.is_small:
            return times(self.is_class * weights, self._written_out.T)
        return (self._has_class_and_value @ weights).reshape(-1, self.schema.n_values)

    @cached_property
    def _has_class_and_value(self) -> sparse.csc_array:
        has, n_values = self.has_value, self.schema.n_values
        places = has.indices.reshape(len(self), -1) + (self.y * n_values).astype(np.int32)[:, None]
        shape = len(self.schema.classes) * n_values, len(self)
        return sparse.csc_array((has.data, places.ravel(), has.indptr), shape=shape)

    def look_up_and_add(self, table: np.ndarray) -> np.ndarray:
        """From (classes, declared values) to (rows, classes): the sum over a row's own values."""
        if not table.size:
            return NOTHING
        if self.is_small:
            return times(table, self._written_out).T
        if len(table) <= FEW_CLASSES:  # scipy too is then quicker one class at a time
            return np.array([self.has_value @ line for line in table]).T
        return np.asfortranarray(self.has_value @ table.T)

    @cached_property
    def _written_out(self) -> np.ndarray:
        """(declared values, rows)"""
        codes = self.codes.T.repeat(self.schema.sizes, axis=0)
        return (codes == self.schema.code_of_value[:, None]).astype(float)
