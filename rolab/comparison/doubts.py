"""What can make a comparison worthless, however good its arithmetic. Each doubt has its remedy."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from rolab import _advice
from rolab.comparison import dependence
from rolab.datasets.dataset import Dataset
from rolab.datasets.reading.columns import ID_NAME, holds_dates
from rolab.datasets.summary import count, some
from rolab.datasets.times import time_order

ALL_ONE_DIGIT = re.compile(r"-?(\d)\1+\d?(\.\1+)?|-?9")  # 99, -999, 8888, 9998, 999.9
option = partial(_advice.option, also_flag=True)


def doubts_about(
    data: Dataset, groups: np.ndarray | None = None, *, in_order: bool = False
) -> list[str]:
    """Groups settle which rows go together. So does training `in_order`, only on the past."""
    X, y = data.X, data.y
    copies = dependence.copied_rows(X, y, groups)
    # An id, or a note of its source, can be all that tells a copy from the original.
    measurements = X.loc[:, X.nunique().between(21, len(X) - 1)]
    if 3 <= measurements.shape[1] < X.shape[1]:
        copies = copies | dependence.copied_rows(measurements, y, groups)
    related = [] if groups is not None or in_order else [*_named_causes(data)]
    leaks = [
        name for name in X if X.shape[1] > 1 and _gives_the_class(X[name][~copies], y[~copies])
    ]
    if where := _where(copies, y, 0.05, 0.25, fewest=4):
        related.append(
            f"{where} repeat an earlier row's values. If they are copies of one case, a model is "
            "tested on what it has seen. Keep one of each, or give the copies one label in a new "
            f"column and name that with {option('groups')}."
        )
    elif groups is None and not (in_order or related or leaks):  # a known cause comes first
        related += _seen_in_the_rows(X, y, copies)
    return related + [
        f"The column “{name}” alone gives the class of nearly every row. Was it filled in after "
        "the class was known, or does it count the rows of a sorted table? Then drop it, with "
        f"{option('drop', [name])}."
        + f" If it says which rows belong together, use {option('groups', name)}."
        * (dependence.FEWEST_GROUPS <= X[name].nunique() <= len(X) / 2)
        for name in leaks
    ]


def _named_causes(data: Dataset) -> Iterator[str]:
    """An id with repeats, or a sorted date, whether or not the reader kept it as a feature."""
    for name, column in data._all_columns().items():
        labels = column.dropna()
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
            or (name not in data.X and labels.duplicated().mean() >= 0.05)
        ):
            yield f"“{name}” looks like an id, and it repeats. {_about_groups(column)}"


def _seen_in_the_rows(X: pd.DataFrame, y: pd.Series, copies: np.ndarray) -> list[str]:
    distinct = ~X.duplicated() & ~copies
    if found := dependence.leak_by_column(X[distinct], y[distinct]):
        name, leak = found
        return [
            f"{leak} when the rows of each “{name}” are held out together. {_about_groups(X[name])}"
        ]
    if leak := dependence.leak_in_order(X, y):
        return [
            f"{leak} when adjacent rows are held out together. Do they belong together, or is the "
            f"table only sorted? If they are in order of time, use {option('time', True)}. If they "
            f"come in groups, name the column that says so with {option('groups')}."
        ]
    if where := _where(dependence.near_copies(X[distinct]), y[distinct], 0.6, 0.6):
        return [
            f"{where} have near copies, as repeated measurements of one case do. Add a column "
            f"that says which belong together, and name it with {option('groups')}."
        ]
    return []


def _about_groups(column: pd.Series) -> str:
    return (
        f"Do the rows come in these {column.nunique():,} groups? Then a model can know a test row "
        "by others of its group, and will do worse on new groups: use "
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
    values, classes = pd.factorize(column, use_na_sentinel=False)[0], y.cat.codes
    pairs = pd.DataFrame({"value": values, "class": classes}).value_counts()
    commonest = pairs.groupby(level="value").max()
    right = commonest[commonest > 1].sum()  # by looking the value up; one row shows nothing
    if column.dtype == float and column.notna().any():  # or by a few thresholds
        ranks = column.rank().to_frame("rank")
        tree = DecisionTreeClassifier(max_leaf_nodes=y.nunique() + 1, random_state=0)
        right = max(right, np.sum(tree.fit(ranks, classes).predict(ranks) == classes))
    return bool(len(y) - right <= 0.02 * mistakes)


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
        yield (
            f"The value {text} in {some(dict.fromkeys(names))} lies far from all the others, and "
            "can ruin a mean. If it stands for “not known”, read the file with "
            f"{option('missing', [text])}."
            + " Write it with the file's own decimal mark."
            * ("." in text)
        )
