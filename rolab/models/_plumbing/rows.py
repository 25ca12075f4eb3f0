"""A table as arrays, in the forms that Naive Bayes and the oracles work on."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from rolab.models._plumbing.schema import Table, rows_of
from rolab.models._plumbing.space import Space

FARTHEST = 1e100  # in training ranges; a value beyond it would overflow when squared
FEW_CLASSES = 4
FEW_CELLS = 100_000  # a table so small is quicker to work on with its codes written out one-hot
SAMPLE = 1000  # rows
HEIGHT = 1 / np.sqrt(2)  # of a one-hot column, so that two different values are 1 apart
NO_CLASSES = np.empty(0, int)
NOTHING = np.array(0.0)  # a sum over no columns


def times(by_class: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """by_class @ matrix. One class at a time is the quicker way unless both are large, and it
    rounds alike for all, so that two classes with the same figures tie exactly."""
    if len(by_class) <= FEW_CLASSES or matrix.size <= FEW_CELLS:
        return (by_class[:, None] @ matrix)[:, 0]
    return by_class @ matrix


class Rows:
    """Encoded rows. Each other form of them is worked out once, when it is first needed.

    Results that are (rows, classes) are laid out in memory a class at a time, because NumPy's
    sums and maxima over a few classes are then quick.
    """

    def __init__(
        self,
        space: Space,
        numbers: np.ndarray,  # (numeric features, rows), NaN where missing
        codes: np.ndarray,  # (rows, nominal features), −1 where missing
        y: np.ndarray = NO_CLASSES,  # class codes, if known
        given: Callable[[], Table] | None = None,  # fetches these rows as the user gave them
    ) -> None:
        self.space, self.schema, self.y, self._given = space, space.schema, y, given
        self.numbers, self.codes = numbers, codes
        self.last_answer: tuple[object, np.ndarray] = None, NO_CLASSES  # a model, and its choices
        self.is_small = len(codes) * self.schema.n_values <= FEW_CELLS

    @classmethod
    def of_columns(cls, space: Space, numbers: np.ndarray, codes: list[np.ndarray]) -> "Rows":
        """From (rows, numeric features), and each nominal feature's codes."""
        by_column = np.array(codes, dtype=np.int32).reshape(len(codes), len(numbers))
        return cls(space, numbers.T, np.ascontiguousarray(by_column.T))

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, chosen: np.ndarray) -> "Rows":
        parts = self.numbers.take(chosen, axis=1), self.codes[chosen]
        y = self.y[chosen] if len(self.y) else NO_CLASSES
        return Rows(self.space, *parts, y, lambda: rows_of(self.given, chosen))

    def placed_in(self, space: Space) -> "Rows":
        return Rows(space, self.numbers, self.codes, self.y, lambda: self.given)

    @property
    def values(self) -> np.ndarray:
        """(rows, features), as `Schema.encode` gives them."""
        values = np.empty((len(self), len(self.schema.names)))
        values[:, self.schema.numeric] = self.numbers.T
        values[:, self.schema.nominal] = np.where(self.codes < 0, np.nan, self.codes)
        return values

    @cached_property
    def given(self) -> Table:
        return self._given() if self._given else self.schema.like_given(self.values)

    # For Naive Bayes's numeric columns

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
    def is_class(self) -> np.ndarray:
        """(classes, rows): 1 in each row's own class."""
        return (self.y == np.arange(len(self.schema.classes))[:, None]).astype(float)

    @cached_property
    def _terms_by_class(self) -> list[tuple[np.ndarray, np.ndarray]]:
        groups = ((self.y == c).nonzero()[0] for c in range(len(self.schema.classes)))
        return [(rows, self.terms.take(rows, axis=1)) for rows in groups]

    # For its nominal columns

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

    # For oracles, and for other classifiers

    def one_hot(self, *, fill: bool = True) -> np.ndarray:
        """(rows, columns): the numbers, then a column for each declared value.

        A missing value is the training mean, or NaN if not `fill`.
        """
        schema, space, n = self.schema, self.space, len(self.numbers)
        columns = np.empty((len(self), n + schema.n_values))
        columns[:, :n] = self.filled_numbers() if fill else self.numbers.T
        columns[:, n:] = self.codes.repeat(schema.sizes, axis=1) == schema.code_of_value
        if (self.codes < 0).any():
            missing = (self.codes < 0).repeat(schema.sizes, axis=1)
            np.copyto(columns[:, n:], space.shares if fill else np.nan, where=missing)
        return columns

    def filled_numbers(self) -> np.ndarray:
        return np.where(np.isnan(self.numbers), self.space.means[:, None], self.numbers).T

    @cached_property
    def scaled_numbers(self) -> np.ndarray:
        """(rows, numeric features), in which the training rows fill [0, 1]."""
        unit = np.where(self.space.varies, self.space.span, np.inf)
        return np.ascontiguousarray((self.filled_numbers() - self.space.low) / unit)

    @cached_property
    def points(self) -> np.ndarray:
        """(rows, columns), in which plain Euclidean distance is the paper's distance."""
        points = self.scaled_numbers
        if self.schema.n_values:
            points = self.one_hot()
            points *= HEIGHT
            points[:, : len(self.numbers)] = self.scaled_numbers
        points.flags.writeable = False  # all members share them, and oracles may be users' own
        return points


class JoinedRows(Rows):
    """Two sets of rows, one after the other, which reuse the forms that each has worked out."""

    def __init__(self, first: Rows, second: Rows) -> None:
        numbers = np.concatenate([first.numbers, second.numbers], axis=1)
        codes, y = np.concatenate([first.codes, second.codes]), np.concatenate([first.y, second.y])
        super().__init__(first.space, numbers, codes, y)
        self.parts = first, second

    @cached_property
    def given(self) -> Table:
        both = [part.given for part in self.parts]
        return pd.concat(both, ignore_index=True) if self.schema.is_frame else np.vstack(both)

    @cached_property
    def extent(self) -> np.ndarray:
        return self.parts[0].extent + self.parts[1].extent

    def fewest_values(self, weights: np.ndarray) -> np.ndarray:
        return self.parts[0].fewest_values(weights[: len(self.parts[0])])

    @cached_property
    def points(self) -> np.ndarray:
        return np.concatenate([part.points for part in self.parts])

    def class_sums(self, weights: np.ndarray) -> np.ndarray:
        (first, second), n = self.parts, len(self.parts[0])
        return first.class_sums(weights[:n]) + second.class_sums(weights[n:])

    def value_counts(self, weights: np.ndarray) -> np.ndarray:
        (first, second), n = self.parts, len(self.parts[0])
        return first.value_counts(weights[:n]) + second.value_counts(weights[n:])
