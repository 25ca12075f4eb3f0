"""Rows as the arrays that the algorithms use. Each is made once, when it is first needed.

This is the only file in which a table's size matters: a large one-hot array is kept sparse.
Most arrays lie in memory a column at a time, which is what products and sums over them like.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from rolab.models._encoding import Encoding
from rolab.models._schema import Table, rows_of
from rolab.models._sparse import SparseOneHot

FARTHEST = 1e100  # a number further from its centre would overflow when squared
HEIGHT = 1 / np.sqrt(2)  # of a one-hot column in `points`, so that two values are 1 apart
SPARSE_FROM = 100_000  # one-hot cells
MOST_DENSE_CELLS = 125_000_000  # 1 GB, and a method holds a few copies
UNLABELLED = np.empty(0, dtype=int)


class Data:
    def __init__(
        self,
        encoding: Encoding,
        values: np.ndarray,  # (rows, the table's features), as `Schema.encode` gives them
        y: np.ndarray = UNLABELLED,  # (rows,): each row's class, as a position in the classes
        given: Callable[[], Table] | None = None,  # fetches these rows as the user gave them
    ) -> None:
        self.encoding, self.values, self.y = encoding, np.asfortranarray(values), y
        self.centre, self.least_variance = encoding.scales.centre, encoding.scales.least_variance
        self.is_narrow = encoding.scales.is_narrow
        self.column_totals = encoding.totals
        self.feature_of_column = encoding.feature_of_column
        self._given = given
        self._is_sparse = len(values) * encoding.n_values >= SPARSE_FROM

    @classmethod
    def of_columns(cls, encoding: Encoding, x: np.ndarray, codes: list[np.ndarray]) -> "Data":
        """Artificial rows, from their `x` and each nominal feature's codes."""
        values = np.zeros((len(encoding.schema.names), len(x)))
        values[encoding.numeric] = (encoding.scales.centre + encoding.scales.unit * x).T
        for j, column in zip(encoding.nominal, codes, strict=True):
            values[j] = column
        return cls(encoding, values.T)

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def in_class(self) -> np.ndarray:
        """(classes, rows): 1 in each row's own class."""
        return (self.y == np.arange(len(self.encoding.schema.classes))[:, None]).astype(float)

    @cached_property
    def numbers(self) -> np.ndarray:
        """(rows, numeric features), as given: NaN where missing."""
        return self.values.T[self.encoding.numeric].T

    @cached_property
    def powers(self) -> np.ndarray:
        """(rows, 3 × numeric features): `is_present`, `x` and `x_squared`, side by side.

        x is the number less its centre, so that x² loses no digits. All three are 0 where the
        number is missing, and in a column that is constant in training.
        """
        scales, powers = self.encoding.scales, np.empty((3, *self.numbers.T.shape))
        is_present, x, x_squared = powers.transpose(0, 2, 1)
        np.subtract(self.numbers, scales.centre, out=x)
        x /= scales.unit
        is_absent = np.isnan(x) | np.isinf(scales.span)
        np.copyto(x, 0, where=is_absent)
        is_present[:] = ~is_absent
        np.square(x.clip(-FARTHEST, FARTHEST, out=x), out=x_squared)
        return powers.reshape(-1, len(self)).T

    @property
    def is_present(self) -> np.ndarray:
        return self.powers[:, : len(self.centre)]

    @property
    def x(self) -> np.ndarray:
        return self.powers[:, len(self.centre) : 2 * len(self.centre)]

    @property
    def x_squared(self) -> np.ndarray:
        return self.powers[:, 2 * len(self.centre) :]

    @cached_property
    def codes(self) -> np.ndarray:
        """(rows, nominal features): each value's position among those declared; −1 if missing."""
        codes = self.values.T[self.encoding.nominal]
        return np.fmax(codes, -1, out=codes).T

    @cached_property
    def one_hot(self) -> Any:
        """(rows, declared values): 1 for each value that the row has."""
        if self._is_sparse:
            return SparseOneHot(self.encoding.bundles, self._combinations)
        return self._written_out()

    def _written_out(self) -> np.ndarray:
        repeated = self.codes.T.astype(np.int32).repeat(self.encoding.sizes, axis=0).T
        return (repeated == self.encoding.code_of_value).astype(float)

    @cached_property
    def _combinations(self) -> np.ndarray:
        return self.encoding.bundles.combinations(self.codes)

    def with_narrow_as_nominal(self) -> "Data":
        """For its `one_hot`, which also has a column for each value of each narrow feature."""
        return self._counted if self.encoding.steps else self

    @cached_property
    def _counted(self) -> "Data":
        values = self.values.copy(order="F")
        for j, known in self.encoding.steps.items():
            nearest = np.searchsorted(known[:-1] + np.diff(known) / 2, values[:, j])
            values[:, j] = np.where(np.isnan(values[:, j]), np.nan, nearest)
        return Data(self.encoding.counted, values)

    def by_column(self, of_values: np.ndarray) -> list[np.ndarray]:
        """From a number for each declared value, an array for each nominal feature."""
        return np.split(of_values, self.encoding.starts)[1:]

    def dense_one_hot(self, *, fill: bool = True) -> np.ndarray:
        """A missing value is the training mean of its columns, or NaN if not `fill`."""
        encoding = self.encoding
        if len(self) * encoding.n_values > MOST_DENSE_CELLS:
            sizes = pd.Series(encoding.sizes, encoding.schema.names[encoding.nominal])
            widest = sizes[sizes >= sizes.max() / 4].head().items()
            listed = ", ".join(f"{name!r} ({size:,})" for name, size in widest)
            raise ValueError(
                f"This method needs a column for each value of {listed}, which for "
                f"{len(self):,} rows would take {len(self) * encoding.n_values / 1.25e8:.1f} GB. "
                "Drop those columns or merge their rare values, or keep to rolab.METHODS."
            )
        one_hot = self._written_out() if self._is_sparse else self.one_hot
        if self.codes.min(initial=0) == 0:
            return one_hot
        is_missing = (self.codes.T < 0).repeat(encoding.sizes, axis=0).T
        return np.where(is_missing, encoding.shares if fill else np.nan, one_hot)

    @cached_property
    def points(self) -> Any:
        """(rows, columns), in which plain Euclidean distance is the paper's distance."""
        return SparsePoints(self, np.arange(len(self))) if self._is_sparse else self.dense_points

    @cached_property
    def dense_points(self) -> np.ndarray:
        """The numbers, scaled so that the training rows fill [0, 1]; then the one-hot columns."""
        points = self.scaled_numbers
        if self.encoding.n_values:
            points = np.concatenate([points, HEIGHT * self.dense_one_hot()], axis=1)
        points.flags.writeable = False  # all members share them
        return points

    @cached_property
    def scaled_numbers(self) -> np.ndarray:
        scales = self.encoding.scales
        return (self.filled_numbers() - scales.low) / scales.span

    def filled_numbers(self) -> np.ndarray:
        """A missing number is the training mean."""
        is_missing, mean = np.isnan(self.numbers), self.encoding.scales.mean
        return np.where(is_missing, mean, self.numbers) if is_missing.any() else self.numbers

    @cached_property
    def given(self) -> Table:
        return self._given() if self._given else self.encoding.schema.like_given(self.values)

    def take(self, rows: np.ndarray) -> "Data":
        y = self.y[rows] if len(self.y) else self.y
        return Data(self.encoding, self.values[rows], y, lambda: rows_of(self.given, rows))

    def encoded_by(self, encoding: Encoding) -> "Data":
        """The same rows, for a member with features or training rows of its own."""
        is_same = encoding is self.encoding
        return self if is_same else Data(encoding, self.values, self.y, lambda: self.given)

    def with_features(self, is_kept: np.ndarray) -> "Data":
        return self.encoded_by(self.encoding.only(self.encoding.features[is_kept]))

    def as_training_set(self, weights: np.ndarray) -> "Data":
        """With centres, ranges and floors that no other row has swayed."""
        encoding = Encoding(self.encoding.schema, self.values, weights)
        return self.encoded_by(encoding.only(self.encoding.features))

    def followed_by(self, more: "Data") -> "Data":
        def given() -> Table:
            parts: list[Any] = [self.given, more.given]
            is_frame = self.encoding.schema.is_frame
            return pd.concat(parts, ignore_index=True) if is_frame else np.vstack(parts)

        values, y = np.concatenate([self.values, more.values]), np.concatenate([self.y, more.y])
        both = Data(self.encoding, values, y, given)
        reusable = ["_combinations"] if both._is_sparse else ["one_hot", "dense_points"]
        for name in vars(self).keys() & ["powers", *reusable]:  # quicker than making them anew
            setattr(both, name, np.concatenate([getattr(self, name), getattr(more, name)]))
        return both


def distances(points: Any, centre: np.ndarray, columns: np.ndarray | None = None) -> np.ndarray:
    """From `centre` to each point, counting only the columns that are True, if any are given."""
    if isinstance(points, SparsePoints):
        return points.distances(centre, np.ones(len(centre)) if columns is None else columns)
    return cdist(np.asarray(centre)[np.newaxis], points, w=columns)[0]


class SparsePoints:
    """Stands for `data.dense_points[rows]` before our two oracles, without writing it out."""

    def __init__(self, data: Data, rows: np.ndarray) -> None:
        self.data, self.rows = data, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        """A mask gives sparse points again. A position, or a few, gives plain arrays."""
        if np.asarray(index).dtype == bool:
            return SparsePoints(self.data, self.rows[index])
        points = self.data.take(np.atleast_1d(self.rows[index])).dense_points
        return points if np.ndim(index) else points[0]

    def distances(self, centre: np.ndarray, columns: np.ndarray) -> np.ndarray:
        data, encoding, n = self.data, self.data.encoding, len(self.data.centre)
        # Each declared value lies at its own squared distance from the centre, and so does a
        # missing value in each feature. A row's is the sum over the values that it has.
        c, counted = centre[n:], columns[n:]
        of_value = counted * ((encoding.totals(c**2) - c**2) + (HEIGHT - c) ** 2)
        of_missing = np.add.reduceat(counted * (HEIGHT * encoding.shares - c) ** 2, encoding.starts)
        squared = data.one_hot.row_sums(of_value, of_missing)
        if n:
            squared += distances(data.scaled_numbers, centre[:n], columns[:n]) ** 2
        return np.sqrt(squared[self.rows])
