"""What can make a comparison worthless, however good its arithmetic. Each doubt has its remedy.

A doubt goes only when its cause does. So the columns that are no features are looked at too:
dropping a patient's id does not make the visits independent.
"""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd

from rolab import _advice
from rolab.comparison import dependence
from rolab.comparison.alone import predicted_by
from rolab.datasets.dataset import Dataset
from rolab.datasets.reading.columns import ID_NAME, counts_the_rows, holds_dates
from rolab.datasets.summary import count, some
from rolab.datasets.times import time_order

ALL_ONE_DIGIT = re.compile(r"-?(\d)\1+\d?(\.\1+)?|-?9")  # 99, -999, 8888, 9998, 999.9
NAMES_A_CASE = re.compile(
    r"(subject|patient|participant|person|speaker|customer|client|user|household|family)"
    r"([\W_]?(no|nr|number|code|name))?",
    re.IGNORECASE,
)
FEW_VALUES = 20  # a column with more is taken for a measurement
SOME_REPEATS = 0.05  # of an id's rows
GIVEN_AWAY = 0.02  # a column's mistakes, as a share of the baseline's
option = partial(_advice.option, also_flag=True)


def doubts_about(
    data: Dataset, groups: np.ndarray | None = None, *, in_order: bool = False
) -> list[str]:
    """`groups` are held out together. Training `in_order`, only on the past, settles much too."""
    X, y = data.X, data.y
    copies = _copies(X, y, groups)
    leaks = [
        name for name in X if X.shape[1] > 1 and _gives_the_class(X[name][~copies], y[~copies])
    ]
    doubts = [] if groups is not None or in_order else [*_named_causes(data)]
    if where := _where(copies, y, of_all=0.05, of_one=0.25, fewest=4):
        doubts.append(_about_copies(where, has_groups=groups is not None))
    doubts += [_about_leak(X[name]) for name in leaks]
    if not (doubts or in_order):  # a known cause comes first
        doubts += _seen_in_a_column(data, groups, copies)
    if not (doubts or in_order) and groups is None:
        doubts += _seen_in_the_rows(X, y, copies)
    return doubts


def _copies(X: pd.DataFrame, y: pd.Series, groups: np.ndarray | None) -> np.ndarray:
    copies = dependence.copied_rows(X, y, groups)
    # An id, or a note of its source, can be all that tells a copy from the original.
    measurements = X.loc[:, X.nunique().between(FEW_VALUES + 1, len(X) - 1)]
    if 3 <= measurements.shape[1] < X.shape[1]:
        copies = copies | dependence.copied_rows(measurements, y, groups)
    return copies


def _named_causes(data: Dataset) -> Iterator[str]:
    """An id with repeats, or a sorted date, whether or not it is a feature."""
    for name, column in data._all_columns().items():
        labels = column.dropna()
        reader_dropped_it = name not in data.X and name not in data._dropped
        if column.dtype != float and holds_dates(list(map(str, labels.unique()))):
            with suppress(ValueError):
                steps = np.diff(time_order(labels))
                if steps.any() and ((steps >= 0).all() or (steps <= 0).all()):
                    yield (
                        f"The rows are sorted by “{name}”. Is this a time series? Then shuffled "
                        f"folds train on the future: use {option('time', name)}."
                    )
        elif dependence.may_be_groups(column) and (
            ID_NAME.fullmatch(str(name))
            or NAMES_A_CASE.fullmatch(str(name))
            or (reader_dropped_it and labels.duplicated().mean() >= SOME_REPEATS)
        ):
            yield f"“{name}” looks like an id, and it repeats. {_about_groups(column)}"


def _seen_in_a_column(data: Dataset, groups: np.ndarray | None, copies: np.ndarray) -> list[str]:
    """A counter of sorted rows, or labels whose rows belong together and are not held out so."""
    for name, column in data.X.select_dtypes(float).items():
        if counts_the_rows(column.to_numpy()) and dependence.comes_in_runs(data.y):
            return [
                f"The column “{name}” counts the rows, and the classes come in runs. So it tells a "
                f"model where a row stood in the table: drop it, with {option('drop', [name])}."
            ]
    distinct = (~data.X.duplicated() & ~copies).to_numpy()
    X, y, columns = data.X[distinct], data.y[distinct], data._all_columns()[distinct]
    groups = None if groups is None else groups[distinct]
    if found := dependence.leak_by_column(X, y, columns, groups):
        name, leak = found
        return [
            f"{leak} when the rows of each “{name}” are held out together. "
            + _about_groups(data._all_columns()[name])
        ]
    for name in dependence.possible_groups(columns.drop(columns=X.columns), groups):
        column = data._unused[name]
        if _gives_the_class(column, data.y) and dependence.are_alike(X, y, columns[name], groups):
            return [
                f"The rows of each “{name}” are alike, and share a class. {_about_groups(column)}"
            ]
    return []


def _seen_in_the_rows(X: pd.DataFrame, y: pd.Series, copies: np.ndarray) -> list[str]:
    if leak := dependence.leak_in_order(X, y):
        return [
            f"{leak} when adjacent rows are held out together. Do they belong together, or is the "
            f"table only sorted? If they are in order of time, use {option('time', True)}. If they "
            f"come in groups, name the column that says so with {option('groups')}."
        ]
    distinct = ~X.duplicated() & ~copies
    if where := _where(dependence.near_copies(X[distinct]), y[distinct], of_all=0.6, of_one=0.6):
        return [
            f"{where} have near copies, as repeated measurements of one case do. Add a column "
            f"that says which belong together, and name it with {option('groups')}."
        ]
    return []


def _about_copies(where: str, *, has_groups: bool) -> str:
    remedy = f"give the copies one label in a new column and name that with {option('groups')}"
    if has_groups:
        remedy = "put all copies of a row in the same group"
    return (
        f"{where} repeat an earlier row's values. If they are copies of one case, a model is "
        f"tested on what it has seen. Keep one of each, or {remedy}."
    )


def _about_leak(column: pd.Series) -> str:
    name: Hashable = column.name
    found = f"The column “{name}” alone gives the class of nearly every row."
    cause = "filled in after the class was known, or does it count the rows of a sorted table?"
    remedy = f"Then drop it, with {option('drop', [name])}."
    if dependence.may_be_groups(column) and column.nunique() <= len(column) / 2:
        return f"{found} {_about_groups(column)} Or was it {cause} {remedy}"
    return f"{found} Was it {cause} {remedy}"


def _about_groups(column: pd.Series) -> str:
    return (
        f"Do the rows come in these {column.nunique():,} groups? Then a model can know a test row "
        "by others of its group, even without this column, and will do worse on new groups: use "
        f"{option('groups', column.name)}."
    )


def _where(marked: np.ndarray, y: pd.Series, of_all: float, of_one: float, fewest: int = 20) -> str:
    """Words for the marked rows, if they are this large a share of all rows or of one class."""
    by_class = pd.Series(marked, y.index).groupby(y, observed=True).agg(["sum", "mean"])
    worst = by_class[(by_class["sum"] >= fewest) & (by_class["mean"] >= of_one)]
    if 0 < len(worst) < len(by_class):
        labels = some(f"“{label}”" for label in worst.index)
        return f"{count(marked.sum(), 'row')}, {worst['sum'].sum():,} of them in class {labels},"
    is_many = marked.sum() >= fewest and marked.mean() >= of_all
    return count(marked.sum(), "row") if is_many else ""


def _gives_the_class(column: pd.Series, y: pd.Series) -> bool:
    """Is its error, alone, at most 2% of the baseline's? Or so where it is filled in?"""
    filled = column.notna()
    if 0.5 < filled.mean() < 1 and _gives_the_class(column[filled], y[filled]):
        return True
    mistakes = len(y) - y.value_counts().max()
    if mistakes < 10:
        return False
    values, classes = pd.factorize(column, use_na_sentinel=False)[0], y.cat.codes.to_numpy()
    pairs = pd.DataFrame({"value": values, "class": classes}).value_counts()
    commonest = pairs.groupby(level="value").max()
    right = commonest[commonest > 1].sum()  # by looking the value up; one row shows nothing
    if column.dtype == float:  # or by a few thresholds
        right = max(right, np.sum(predicted_by(column, classes, np.ones(len(y), bool)) == classes))
    return bool(len(y) - right <= GIVEN_AWAY * mistakes)


def stray_codes(X: pd.DataFrame) -> Iterator[str]:
    """Up to three values far outside the range of the rest: less far, if they look like codes."""
    columns_with: dict[str, list[str]] = {}
    for name, column in X.select_dtypes(float).items():
        values = np.unique(column.dropna())
        by_distance = (
            values[np.argsort(-abs(values - np.median(values)))] if len(values) else values
        )
        for n in range(1, min(4, len(values) - 1)):
            rest, texts = by_distance[n:], [f"{value:.15g}" for value in by_distance[:n]]
            far = min(abs(rest - value).min() for value in by_distance[:n]) / np.ptp(rest)
            is_code = all(map(ALL_ONE_DIGIT.fullmatch, texts))
            if far > 3 and is_code or far > 20 and len(rest) >= 10:
                for text in texts:
                    columns_with.setdefault(text, []).append(f"“{name}”")
    for text, names in columns_with.items():
        mark = " Write it with the file's own decimal mark." if "." in text else ""
        yield (
            f"The value {text} in {some(dict.fromkeys(names))} lies far from all the others, and "
            "can ruin a mean. If it stands for “not known”, read the file with "
            f"{option('missing', [text])}.{mark}"
        )
