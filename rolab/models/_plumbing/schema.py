"""Column kinds and category codes: all that may be fixed before a table is split into folds."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rolab.datasets.dataset import default_names

Table: TypeAlias = pd.DataFrame | np.ndarray


class Schema:
    """Turns a table into one float array, with a code for each nominal value, and back.

    The declared values of all nominal features are numbered in one run: feature j's are the
    `sizes[j]` from `starts[j]`.
    """

    def __init__(
        self,
        names: Sequence[Hashable],
        categories: Sequence[pd.Index | None],  # None for a numeric feature
        classes: np.ndarray,
        given: Table,
    ) -> None:
        self.names, self.categories, self.classes = list(names), list(categories), classes
        self.is_frame = isinstance(given, pd.DataFrame)
        self.dtypes: Any = list(given.dtypes) if isinstance(given, pd.DataFrame) else given.dtype
        self.numeric = np.flatnonzero([declared is None for declared in categories])
        self.nominal = np.flatnonzero([declared is not None for declared in categories])
        # scikit-learn takes a table of numbers and booleans as it is.
        self.has_only_flags = self.is_frame and {str(self.dtypes[j]) for j in self.nominal} == {
            "bool"
        }
        self.sizes = np.array([max(len(c), 1) for c in categories if c is not None], dtype=int)
        self.starts = (np.cumsum(self.sizes) - self.sizes).astype(np.int32)
        self.n_values = int(self.sizes.sum())
        self.code_of_value = np.arange(self.n_values, dtype=np.int32) - self.starts.repeat(
            self.sizes
        )
        self.feature_of_value = self.nominal.repeat(self.sizes)
        self.feature_of_column = np.concatenate([self.numeric, self.feature_of_value])

    @classmethod
    def of(cls, table: Table, classes: np.ndarray, given: Table) -> "Schema":
        """`table` is a float array or a feature table, and `given` is what the user passed."""
        if isinstance(table, np.ndarray):
            return cls(default_names(table.shape[1]), [None] * table.shape[1], classes, given)
        categories = [getattr(kind, "categories", None) for kind in table.dtypes]
        return cls(list(table.columns), categories, classes, given)

    def encode(self, table: Table) -> np.ndarray:
        """(rows, features). A value that was never declared counts as missing."""
        if isinstance(table, np.ndarray):
            if not len(self.nominal):
                return table
            table = pd.DataFrame(table, columns=self.names)
        values = np.empty(table.shape)
        for j, (_, column) in enumerate(table.items()):
            declared, name = self.categories[j], self.names[j]
            values[:, j] = (
                _numbers(column, name) if declared is None else _codes(column, declared, name)
            )
        return values

    def apart(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Encoded rows as `Rows` holds them: the numbers, and the codes."""
        codes = np.fmax(values.take(self.nominal, axis=1), -1).astype(np.int32)
        return np.ascontiguousarray(values.T[self.numeric]), codes

    def decode(self, values: np.ndarray) -> pd.DataFrame:
        """Floats and Categoricals, as in a Dataset."""
        columns = zip(self.names, self.categories, values.T, strict=True)
        return pd.DataFrame({name: _decoded(x, declared) for name, declared, x in columns})

    def like_given(self, values: np.ndarray) -> Table:
        """Made-up rows, in the form and the dtypes of the user's own."""
        frame = self.decode(values)
        dtypes = self.dtypes if self.is_frame else [self.dtypes] * len(self.names)
        for j, dtype in enumerate(dtypes):
            if dtype.kind in "iu":
                limits = np.iinfo(dtype.type)
                frame.isetitem(j, frame.iloc[:, j].round().clip(limits.min, limits.max))
        if self.is_frame:
            return frame.astype(dict(zip(self.names, dtypes, strict=True)))
        return frame.to_numpy(dtype=self.dtypes)

    def totals(self, counts: np.ndarray) -> np.ndarray:
        """Beside each declared value's count, the total over its feature's values."""
        return np.add.reduceat(counts, self.starts, axis=-1).repeat(self.sizes, axis=-1)


def rows_of(table: Table, rows: np.ndarray) -> Table:
    return table.iloc[rows] if isinstance(table, pd.DataFrame) else table[rows]


def _numbers(column: pd.Series, name: Hashable) -> np.ndarray:
    try:
        return column.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError):
        raise ValueError(
            f"Column {name!r} held numbers in training, but now it holds text."
        ) from None


def _codes(column: pd.Series, declared: pd.Index, name: Hashable) -> np.ndarray:
    positions, found = pd.factorize(column)
    code_of = {value: code for code, value in enumerate(declared)}
    kinds = {isinstance(value, str) for value in code_of}
    for value in found:  # 1 and "1" would silently never match
        if kinds and isinstance(value, str) not in kinds:
            raise ValueError(
                f"Column {name!r} held values such as {next(iter(code_of))!r} in training, but now "
                f"it holds {'text' if isinstance(value, str) else 'numbers'}: convert it."
            )
    return np.array([*(code_of.get(value, np.nan) for value in found), np.nan])[positions]


def _decoded(x: np.ndarray, declared: pd.Index | None) -> Any:
    if declared is None:
        return x
    return pd.Categorical.from_codes(np.where(x < len(declared), x, -1).astype(int), declared)
