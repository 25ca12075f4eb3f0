"""A table of features with a class for each row."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from rolab._advice import option
from rolab.datasets.summary import summary_html, summary_text

MAX_CLASSES = 100  # past this, undeclared classes are most likely a measurement or an id
ENOUGH_LABELS = 10  # in a column, to tell a few new ones from another way of writing them all
MOSTLY_REPEATS = 0.5  # the share of rows whose label another has too; far less in a column of ids
NUMBERS = {"floating", "integer", "mixed-integer-float", "decimal", "empty"}
TIMES = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "time", "period"}


@dataclass(frozen=True)
class FileStyle:
    """How a data set's file was written and read, so that a file of new rows can be read alike."""

    names: list[str]  # of all its columns
    has_header: bool
    separator: str  # empty for a workbook or an ARFF file
    encoding: str | None
    decimal_marks: set[str]
    missing: list[str]
    numeric: set[str]  # the columns in which a word is a missing number
    units: dict[str, str]


class Dataset:
    """Features `X` (a DataFrame) and classes `y` (a Series), with one row for each example.

    A numeric column is float, a nominal one is Categorical, and a missing value is NaN. `y` is
    Categorical. Declared categories keep their order, used or not; text and booleans become
    nominal. `notes` say what was dropped, merged or taken as missing on the way here.
    """

    _given = pd.DataFrame()
    _was_array = False
    _unused = pd.DataFrame()  # the file's columns that are no features, such as ids and dates
    _dropped: frozenset[str] = frozenset()  # those of them that only the user left out
    _file: FileStyle | None = None
    _lines: pd.Series | None = None  # each row's place in its file
    _kept_empty: tuple[Any, ...] = ()  # classes with no row that a cross-validation still learns

    def __init__(self, X: Any, y: Any, name: str = "mine", *, notes: Iterable[str] = ()) -> None:
        frame = _as_frame(X)
        classes = _as_series(y)
        if len(frame) != len(classes):
            raise ValueError(f"X has {len(frame)} rows but y has {len(classes)} values.")
        both_indexed = isinstance(X, pd.DataFrame | pd.Series) and isinstance(
            y, pd.DataFrame | pd.Series
        )
        if both_indexed and not frame.index.equals(classes.index):
            raise ValueError(
                "X and y have different indexes: pass y.loc[X.index] to pair the rows by label, "
                "or y.to_numpy() to pair them by position."
            )
        self.X = feature_table(frame)
        self.y = pd.Series(
            _classes(classes), name="class" if classes.name is None else classes.name
        )
        self.name = str(name)
        self.notes = (notes,) if isinstance(notes, str) else tuple(notes)
        self._was_array = _is_array(X)
        self._given = frame.infer_objects().copy() if isinstance(X, list | tuple) else frame.copy()

    def _as_given(self) -> pd.DataFrame | np.ndarray:
        """X in the form and the dtypes in which it came, but with any edits made to `.X` since."""
        given = self._given
        table = self.X.copy()
        if table.index.equals(pd.RangeIndex(len(given))):
            table.index = given.index
        for name in table.columns.intersection(given.columns):
            if given[name].dtype != table[name].dtype:
                table[name] = _restored(table[name], given[name])
        return table.to_numpy() if self._was_array else table

    def _where(self, marked: pd.Series) -> str:
        """The first marked row, for a message."""
        row = marked.argmax()
        lines = self._lines
        return f"row {row}" if lines is None else f"{lines.name} {lines.iloc[row]}"

    def _all_columns(self) -> pd.DataFrame:
        """The features, and the file's columns that the reader made no features of."""
        return self.X.join(self._unused.drop(columns=self.X.columns, errors="ignore"))

    def _take_out(self, role: str, column: Any) -> tuple["Dataset", pd.Series]:
        """The data set without a column that has another role, and that column."""
        if column not in (columns := self._all_columns()):
            raise ValueError(f"{option(role)} names {column!r}, which is no column of {self.name}.")
        if list(self.X) == [column]:
            raise ValueError(f"Without the column {column!r}, {self.name} has no features.")
        rest = copy(self)
        rest.X, rest._unused = (
            t.drop(columns=[column], errors="ignore") for t in (self.X, self._unused)
        )
        return rest, columns[column]

    def _pairs_with(self, index: pd.Index) -> bool:
        """Is a Series with this index in the order of these rows, however its labels are meant?"""
        given = self._given.index
        if self._was_array or index.equals(given):
            return True
        return index.equals(self.X.index) and not (len(given) and given.isin(index).all())

    def __repr__(self) -> str:
        return summary_text(self.name, self.X, self.y, self.notes)

    def _repr_html_(self) -> str:
        return summary_html(self.name, self.X, self.y, self.notes)


def feature_table(X: Any) -> pd.DataFrame:
    """X with every column float or Categorical. The models check their input with this too."""
    return pd.DataFrame({label: _feature(column) for label, column in _as_frame(X).items()})


def _restored(now: pd.Series, old: pd.Series) -> pd.Series:
    """A column of `.X` in the dtype that it came in, if that can hold what it holds now."""
    if pd.Series(_feature(old), old.index).equals(now):
        return old
    with suppress(TypeError, ValueError):
        converted = now.astype(object).astype(old.dtype)
        present = now.notna()
        same_holes = converted.notna().equals(present)
        if same_holes and converted[present].tolist() == now[present].tolist():
            return converted
    return now


def default_names(n_columns: int) -> list[str]:
    return [f"x{j + 1}" for j in range(n_columns)]


def _is_array(X: Any) -> bool:
    """Anything whose columns have no names."""
    is_records = isinstance(X, list) and X and all(isinstance(row, Mapping) for row in X)
    return not (is_records or isinstance(X, pd.DataFrame | pd.Series | Mapping))


def _as_frame(X: Any) -> pd.DataFrame:
    if not _is_array(X):
        frame = pd.DataFrame(dict(X) if isinstance(X, Mapping) else X)
    else:
        cells = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
        if cells.ndim != 2:
            raise ValueError("X must be a dense table: a DataFrame, or rows of equal length.")
        frame = pd.DataFrame(cells, columns=default_names(cells.shape[1]))
    if frame.empty:
        raise ValueError(f"X is empty: it has {len(frame)} rows and {frame.shape[1]} columns.")
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(f"X has more than one column named {twice!r}: give each its own name.")
    return frame


def _as_series(y: Any) -> pd.Series:
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        return y.iloc[:, 0]
    if isinstance(y, np.ndarray) and y.shape[1:] == (1,):
        y = y[:, 0]
    if not isinstance(y, list | tuple | range) and getattr(y, "ndim", 0) != 1:
        raise ValueError("y must be one column that holds each row's class.")
    return pd.Series(y)


def _feature(column: pd.Series) -> np.ndarray | pd.Categorical:
    where = f"Column {column.name!r}"
    if _is_numeric(column):
        return _finite(column, where)
    return _nominal(column, where)


def _classes(y: pd.Series) -> pd.Categorical:
    missing = y.index[y.isna()]
    if len(missing):
        raise ValueError(
            f"y has no class for {len(missing)} of its rows, first for row {missing[0]}: "
            "leave those rows out."
        )
    if not _is_numeric(y):
        return _nominal(y, "y")
    numbers = _finite(y, "y")
    distinct = len(np.unique(numbers))
    if distinct > MAX_CLASSES or (numbers % 1).any():
        raise ValueError(
            f"y looks like a measurement, not a class ({distinct} different numbers): group it "
            "with pandas.cut, or pass pandas.Categorical(y) if each number is a class."
        )
    return pd.Categorical(y.tolist())


def _is_numeric(column: pd.Series) -> bool:
    if column.dtype == object:
        return infer_dtype(column.dropna()) in NUMBERS
    return column.dtype.kind in "iuf"


def _finite(column: pd.Series, where: str) -> np.ndarray:
    numbers = column.to_numpy(dtype=float, na_value=np.nan)
    if np.isinf(numbers).any():
        row = column.index[np.isinf(numbers)][0]
        raise ValueError(f"{where} is infinite in row {row}: use a number, or NaN for missing.")
    return numbers


def _nominal(column: pd.Series, where: str) -> pd.Categorical:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return pd.Categorical(column)
    present = column.dropna()
    holds = infer_dtype(present)
    if holds in TIMES:
        raise ValueError(
            f"{where} holds dates or times: turn them into numbers (such as days since the "
            "first) or into text (such as the month), or leave the column out."
        )
    if holds not in {"string", "boolean", "empty"}:
        kinds = " and ".join(sorted({type(value).__name__ for value in present}))
        raise ValueError(f"{where} holds {kinds} values: it must be all numbers or all text.")
    return pd.Categorical(column.to_numpy(dtype=object, na_value=np.nan))
