"""Encoded rows, and their forms for oracles and for other classifiers."""

from functools import cached_property

import numpy as np
import pandas as pd

from rolab.models._plumbing.arrays import NO_CLASSES
from rolab.models._plumbing.codes import NominalCodes
from rolab.models._plumbing.schema import Table, rows_of
from rolab.models._plumbing.space import Space
from rolab.models._plumbing.terms import NumericTerms

HEIGHT = 1 / np.sqrt(2)  # of a one-hot column, so that two different values are 1 apart
MOST_ONE_HOT_CELLS = 125_000_000  # 1 GB, and a method holds a few copies


class Rows(NumericTerms, NominalCodes):
    """Each form of the rows is worked out once, when it is first needed."""

    @classmethod
    def of_columns(cls, space: Space, numbers: np.ndarray, codes: list[np.ndarray]) -> "Rows":
        """From (rows, numeric features), and each nominal feature's codes."""
        by_column = np.array(codes, dtype=np.int32).reshape(len(codes), len(numbers))
        return cls(space, numbers.T, np.ascontiguousarray(by_column.T))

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

    def one_hot(self, *, fill: bool = True) -> np.ndarray:
        """(rows, columns): the numbers, then a column for each declared value.

        A missing value is the training mean, or NaN if not `fill`.
        """
        schema, space, n = self.schema, self.space, len(self.numbers)
        if len(self) * schema.n_values > MOST_ONE_HOT_CELLS:
            widest = np.flatnonzero(schema.sizes >= schema.sizes.max() / 4)[:5]
            listed = [f"{schema.names[schema.nominal[j]]!r} ({schema.sizes[j]:,})" for j in widest]
            raise ValueError(
                f"This method needs a column for each value of {', '.join(listed)}, which for "
                f"{len(self):,} rows would take {len(self) * schema.n_values / 1.25e8:.1f} GB. "
                "Drop those columns or merge their rare values, or keep to rolab.METHODS."
            )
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
