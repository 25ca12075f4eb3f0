"""What can make a comparison worthless, however good its arithmetic. Each doubt has its remedy.

A doubt goes only when its cause does. So the columns that are no features are looked at too:
dropping a patient's id does not make the visits independent.
"""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolab import _advice
from rolab.comparison import dependence
from rolab.comparison.alone import predicted_by
from rolab.datasets.dataset import Dataset
from rolab.datasets.reading.columns import ID_NAME, counts_the_rows, holds_dates
from rolab.datasets.summary import count, some
from rolab.datasets.times import time_order

NAMES_A_CASE = re.compile(
    r"(subject|patient|participant|person|speaker|customer|client|user|household|family)"
    r"([\W_]?(no|nr|number|code|name))?",
    re.IGNORECASE,
)
FEWEST_MEASUREMENTS = 3  # in which two rows must agree to be copies, whatever their other columns
SOME_REPEATS = 0.05  # of an id's rows
GIVEN_AWAY = 0.02  # a column's mistakes, as a share of the baseline's
FEWEST_MISTAKES = 10  # of the baseline, for that share to mean anything
MOSTLY_FILLED = 0.5  # of a column's cells
option = partial(_advice.option, also_flag=True)


class Enough(NamedTuple):
    """How many rows must show a sign, for it to raise a doubt."""

    share_of_all: float
    share_of_a_class: float
    rows: int


ENOUGH_COPIES = Enough(share_of_all=0.05, share_of_a_class=0.25, rows=4)
ENOUGH_NEAR_COPIES = Enough(share_of_all=0.6, share_of_a_class=0.6, rows=20)


def doubts_about(
    data: Dataset, groups: np.ndarray | None = None, *, in_order: bool = False
) -> list[str]:
    """`groups` are held out together. Training `in_order`, only on the past, settles much too."""
    X, y = data.X, data.y
    copies = _copies(X, y, groups)
    is_declared = groups is not None or in_order
    doubts = [] if is_declared else list(_named_causes(data))
    if where := _where(copies, y, ENOUGH_COPIES):
        doubts.append(_about_copies(where, has_groups=groups is not None))
    if X.shape[1] > 1:
        leaks = [name for name in X if _gives_the_class(X[name][~copies], y[~copies])]
        doubts += [_about_leak(X[name]) for name in leaks]
    if doubts or in_order:  # a known cause comes first
        return doubts
    doubts = _seen_in_a_column(data, groups, copies)
    if doubts or is_declared:
        return doubts
    return _seen_in_the_rows(X, y, copies)


def _copies(X: pd.DataFrame, y: pd.Series, groups: np.ndarray | None) -> np.ndarray:
    copies = dependence.copied_rows(X, y, groups)
    # An id, or a note of its source, can be all that tells a copy from the original.
    measurements = X.loc[:, X.nunique().between(dependence.FEW_VALUES + 1, len(X) - 1)]
    if FEWEST_MEASUREMENTS <= measurements.shape[1] < X.shape[1]:
        copies = copies | dependence.copied_rows(measurements, y, groups)
    return copies


def _named_causes(data: Dataset) -> Iterator[str]:
    """An id with repeats, or a sorted date, whether or not it is a feature."""
    for name, column in data._all_columns().items():
        labels = column.dropna()
        if column.dtype != float and holds_dates(list(map(str, labels.unique()))):
            if _is_sorted_in_time(labels):
                yield (
                    f"The rows are sorted by “{name}”. Is this a time series? Then shuffled "
                    f"folds train on the future: use {option('time', name)}."
                )
        elif dependence.may_be_groups(column) and _looks_like_an_id(labels, data):
            yield f"“{name}” looks like an id, and it repeats. {_about_groups(column)}"


def _is_sorted_in_time(dates: pd.Series) -> bool:
    with suppress(ValueError):  # their order cannot be told
        steps = np.diff(time_order(dates))
        return bool(steps.any() and ((steps >= 0).all() or (steps <= 0).all()))
    return False


def _looks_like_an_id(labels: pd.Series, data: Dataset) -> bool:
    name = labels.name
    if ID_NAME.fullmatch(str(name)) or NAMES_A_CASE.fullmatch(str(name)):
        return True
    reader_dropped_it = name not in data.X and name not in data._dropped
    return reader_dropped_it and labels.duplicated().mean() >= SOME_REPEATS


def _seen_in_a_column(data: Dataset, groups: np.ndarray | None, copies: np.ndarray) -> list[str]:
    """A counter of sorted rows, or labels whose rows belong together and are not held out so."""
    for name, column in data.X.select_dtypes(float).items():
        if counts_the_rows(column.to_numpy()) and dependence.comes_in_runs(data.y):
            return [
                f"The column “{name}” counts the rows, and the classes come in runs. So it tells a "
                f"model where a row stood in the table: drop it, with {option('drop', [name])}."
            ]
    distinct = (~data.X.duplicated() & ~copies).to_numpy()
    X, y = data.X[distinct], data.y[distinct]
    whole_columns = data._all_columns()
    columns = whole_columns[distinct]
    groups = None if groups is None else groups[distinct]
    if found := dependence.leak_by_column(X, y, columns, groups):
        name, leak = found
        return [
            f"{leak} when the rows of each “{name}” are held out together. "
            + _about_groups(whole_columns[name])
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
    if where := _where(dependence.near_copies(X[distinct]), y[distinct], ENOUGH_NEAR_COPIES):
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


def _where(marked: np.ndarray, y: pd.Series, enough: Enough) -> str:
    """Words for the marked rows, if there are enough of them in all, or in one class."""
    rows = count(marked.sum(), "row")
    by_class = pd.Series(marked, y.index).groupby(y, observed=True).agg(["sum", "mean"])
    is_hit = (by_class["sum"] >= enough.rows) & (by_class["mean"] >= enough.share_of_a_class)
    if is_hit.any() and not is_hit.all():
        labels = some(f"“{label}”" for label in by_class.index[is_hit])
        return f"{rows}, {by_class['sum'][is_hit].sum():,} of them in class {labels},"
    if marked.sum() >= enough.rows and marked.mean() >= enough.share_of_all:
        return rows
    return ""


def _gives_the_class(column: pd.Series, y: pd.Series) -> bool:
    """Does it alone predict the class almost perfectly? Or so where it is filled in?"""
    filled = column.notna()
    if MOSTLY_FILLED < filled.mean() < 1 and _gives_the_class(column[filled], y[filled]):
        return True
    mistakes = len(y) - y.value_counts().max()
    if mistakes < FEWEST_MISTAKES:
        return False
    values = pd.factorize(column, use_na_sentinel=False)[0]
    classes = y.cat.codes.to_numpy()
    pairs = pd.DataFrame({"value": values, "class": classes}).value_counts()
    commonest = pairs.groupby(level="value").max()
    right = commonest[commonest > 1].sum()  # by looking the value up; one row shows nothing
    if column.dtype == float:  # or by a few thresholds
        right = max(right, np.sum(predicted_by(column, classes, np.ones(len(y), bool)) == classes))
    return bool(len(y) - right <= GIVEN_AWAY * mistakes)
