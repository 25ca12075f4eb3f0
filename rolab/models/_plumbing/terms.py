"""Numeric columns in the form that Naive Bayes adds up."""

from functools import cached_property

import numpy as np

from rolab.models._plumbing.arrays import FEW_CELLS, Arrays, times

FARTHEST = 1e100  # in training ranges; a value beyond it would overflow when squared
SAMPLE = 1000  # rows


class NumericTerms(Arrays):
    @cached_property
    def terms(self) -> np.ndarray:
        """(terms, rows): 1, then each numeric feature's x, then its x².

        x is centred and scaled, so that x² loses no digits, and is 0 where it is missing. If any
        is missing, each feature has a further term: 1 where it is present.
        """
        n, missing = len(self.numbers), np.isnan(self.numbers)
        has_holes = missing.any()
        terms = np.empty((1 + (3 if has_holes else 2) * n, len(self)))
        terms[0] = 1
        x = np.subtract(self.numbers, self.space.centre[:, None], out=terms[1 : 1 + n])
        x /= self.space.span[:, None]
        if has_holes:
            x[missing], terms[1 + 2 * n :] = 0, ~missing
        np.square(x.clip(-FARTHEST, FARTHEST, out=x), out=terms[1 + n : 1 + 2 * n])
        return terms

    @cached_property
    def extent(self) -> np.ndarray:
        """No x has a wider range than this."""
        x = self.terms[1 : 1 + len(self.numbers)]
        return np.maximum(x.max(axis=1), 0) - np.minimum(x.min(axis=1), 0)

    def fewest_values(self, weights: np.ndarray) -> np.ndarray:
        """Each numeric feature has at least so many distinct values in the rows with weight."""
        return self._one_row_of_each_value @ np.sign(weights[:: len(self) // SAMPLE + 1])

    @cached_property
    def _one_row_of_each_value(self) -> np.ndarray:
        sample = self.numbers[:, :: len(self) // SAMPLE + 1]
        order, marks = sample.argsort(axis=1), np.empty(sample.shape)
        is_new = np.diff(np.take_along_axis(sample, order, axis=1), prepend=-np.inf) > 0
        np.put_along_axis(marks, order, is_new, axis=1)
        return marks

    def class_sums(self, weights: np.ndarray) -> np.ndarray:
        """(3, classes, numeric features): Σwx, Σwx², and Σw over the values that are present."""
        if len(self.schema.classes) * self.terms.size <= FEW_CELLS:
            sums = times(self.is_class * weights, self.terms.T)
        else:
            sums = np.array([terms @ weights[rows] for rows, terms in self._terms_by_class])
        return sums.ravel()[self._place_of_sums]

    @cached_property
    def _place_of_sums(self) -> np.ndarray:
        n, n_terms = len(self.numbers), len(self.terms)
        term = 1 + np.arange(3 * n).reshape(3, 1, n)
        term[term >= n_terms] = 0  # with nothing missing, the line of ones serves every feature
        return term + n_terms * np.arange(len(self.schema.classes))[:, None]

    @cached_property
    def _terms_by_class(self) -> list[tuple[np.ndarray, np.ndarray]]:
        groups = ((self.y == c).nonzero()[0] for c in range(len(self.schema.classes)))
        return [(rows, self.terms.take(rows, axis=1)) for rows in groups]
