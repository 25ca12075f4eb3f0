"""A table's columns: their names, kinds and declared values. No training row is needed for this."""

from collections.abc import Hashable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rolab.datasets.dataset import default_names
from rolab.datasets.reading.spelling import tidy

Table: TypeAlias = pd.DataFrame | np.ndarray


class Schema:
    """Turns a table into one float array, with a code for each nominal value, and back."""

    def __init__(self, table: Table, classes: np.ndarray, given: Table) -> None:
        """`table` is a float array or a feature table, and `given` is what the user passed."""
        self.classes = classes
        self.names = np.array(default_names(table.shape[1]), dtype=object)
        self.categories: list[Any] = [None] * table.shape[1]  # None for a numeric feature
        if isinstance(table, pd.DataFrame):
            self.names = table.columns.to_numpy(dtype=object)
            self.categories = [getattr(kind, "categories", None) for kind in table.dtypes]
        self.is_frame = isinstance(given, pd.DataFrame)
        self.dtypes: Any = list(given.dtypes) if isinstance(given, pd.DataFrame) else given.dtype
        self.numeric = np.flatnonzero([declared is None for declared in self.categories])
        self.nominal = np.flatnonzero([declared is not None for declared in self.categories])
        self.sizes = np.array([max(len(self.categories[j]), 1) for j in self.nominal], dtype=int)

    @property
    def has_only_flags(self) -> bool:
        """scikit-learn takes a frame of numbers and booleans as it is."""
        return self.is_frame and {str(self.dtypes[j]) for j in self.nominal} == {"bool"}

    def encode(self, table: Table) -> np.ndarray:
        """(rows, features), with NaN for a value that is missing or was never declared."""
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

    def decode(self, values: np.ndarray) -> pd.DataFrame:
        """Floats and Categoricals, as in a Dataset."""
        columns = zip(self.names, self.categories, values.T, strict=True)
        return pd.DataFrame({name: _decoded(x, declared) for name, declared, x in columns})

    def like_given(self, values: np.ndarray) -> Table:
        """Artificial rows, in the form and the dtypes of the user's own."""
        frame = self.decode(values)
        dtypes = self.dtypes if self.is_frame else [self.dtypes] * len(self.names)
        for j, dtype in enumerate(dtypes):
            if dtype.kind in "iu":
                limits = np.iinfo(dtype.type)
                frame.isetitem(j, frame.iloc[:, j].round().clip(limits.min, limits.max))
        if self.is_frame:
            return frame.astype(dict(zip(self.names, dtypes, strict=True)))
        return frame.to_numpy(dtype=self.dtypes)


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
    spellings: dict[Any, list[Any]] = {}
    for value in code_of:
        spellings.setdefault(_plain(value), []).append(value)
    codes: list[float] = []
    for value in found:
        if kinds and isinstance(value, str) not in kinds:  # 1 and "1" would silently never match
            raise ValueError(
                f"Column {name!r} held values such as {next(iter(code_of))!r} in training, but now "
                f"it holds {'text' if isinstance(value, str) else 'numbers'}: convert it."
            )
        meant = [value] if value in code_of else spellings.get(_plain(value), [])
        if len(meant) > 1:
            raise ValueError(
                f"Column {name!r} holds {value!r}, which could be any of {meant} from training: "
                "spell it as one of them, or declare it in a Categorical before you fit."
            )
        codes.append(code_of[meant[0]] if meant else np.nan)
    return np.array([*codes, np.nan])[positions]


def _plain(value: Any) -> Any:
    """A label, whatever its letter case, spacing and way of writing accents."""
    return tidy(value).casefold() if isinstance(value, str) else value


def _decoded(x: np.ndarray, declared: pd.Index | None) -> Any:
    if declared is None:
        return x
    return pd.Categorical.from_codes(np.where(x < len(declared), x, -1).astype(int), declared)
