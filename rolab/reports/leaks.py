"""What can make a comparison worthless, however good its arithmetic. Each warning has a remedy."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from rolab._shell import flag
from rolab.datasets.dataset import Dataset
from rolab.datasets.summary import count, some
from rolab.reports.likeness import copied_rows, grouping_column, near_copies

ALL_ONE_DIGIT = re.compile(r"-?(\d)\1+\d?(\.\1+)?|-?9")  # 99, -999, 8888, 9998, 999.9


def warnings_about(data: Dataset, groups: np.ndarray | None = None) -> list[str]:
    X, y = data.X, data.y
    # Rows of one declared group may be as alike as they please.
    apart = np.ones(len(y), dtype=bool) if groups is None else ~pd.Series(groups).duplicated()
    copies = copied_rows(X, y, groups)
    # An id, or a note of its source, can be all that tells a copy from the original.
    measurements = X.loc[:, X.nunique().between(21, len(X) - 1)]
    if 3 <= measurements.shape[1] < X.shape[1]:
        copies = copies | copied_rows(measurements, y, groups)
    distinct = apart & ~X.duplicated() & ~copies
    grouping = grouping_column(X[apart], y[apart])
    found = [
        *(_about_groups(X[grouping]) if grouping is not None else []),
        *_giveaways(X[~copies].drop(columns=[grouping] * (grouping is not None)), y[~copies]),
        *_stray_codes(X),
    ]
    if grouping is None and (where := _where(copies, y, 0.05, 0.25, fewest=4)):
        found.append(
            f"{where} repeat an earlier row's values. If they are copies of one case, a "
            "model is tested on what it has seen. Keep one of each, or give the copies one label "
            "in a new column and name that with groups= (--groups in the shell)."
        )
    elif grouping is None and (where := _where(near_copies(X[distinct]), y[distinct], 0.6, 0.6)):
        found.append(
            f"{where} have near copies, as repeated measurements of one case do. Add a column "
            "that says which belong together, and name it with groups= (--groups in the shell)."
        )
    return found


def _where(marked: np.ndarray, y: pd.Series, of_all: float, of_one: float, fewest: int = 20) -> str:
    """Words for the marked rows, if they are this large a share of all rows or of one class."""
    by_class = pd.Series(marked, y.index).groupby(y, observed=True).agg(["sum", "mean"])
    worst = by_class[(by_class["sum"] >= fewest) & (by_class["mean"] >= of_one)]
    if 0 < len(worst) < len(by_class):
        labels = some(f"“{label}”" for label in worst.index)
        return f"{count(marked.sum(), 'row')}, {worst['sum'].sum():,} of them in class {labels},"
    is_many = marked.sum() >= fewest and marked.mean() >= of_all
    return count(marked.sum(), "row") if is_many else ""


def _about_groups(column: pd.Series) -> Iterator[str]:
    yield (
        f"The rows seem to come in {column.nunique():,} groups, by “{column.name}”. A model can "
        "then know a test row by others of its group, and will do worse on new groups. "
        f"Pass groups={column.name!r} ({flag('groups', column.name)} in the shell)."
    )


def _giveaways(X: pd.DataFrame, y: pd.Series) -> Iterator[str]:
    for name, column in X.items() if X.shape[1] > 1 else ():
        filled = column.notna()
        is_patchy = 0.5 < filled.mean() < 1
        if _gives_the_class(column, y) or is_patchy and _gives_the_class(column[filled], y[filled]):
            may_be_groups = y.nunique() < column.nunique() <= len(y) / 2
            yield (
                f"The column “{name}” alone gives the class of nearly every row. If it was filled "
                "in after the class was known, or counts the rows of a sorted table, read the "
                f"file with drop={[name]} ({flag('drop', name)} in the shell)."
                + " If it says which rows belong together, name it with groups= (--groups) instead."
                * may_be_groups
            )


def _gives_the_class(column: pd.Series, y: pd.Series) -> bool:
    """Does it alone do away with 98% of the baseline's mistakes?"""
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


def _stray_codes(X: pd.DataFrame) -> Iterator[str]:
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
            f"missing={[text]} ({flag('missing', text)} in the shell)."
            + " Write it with the file's own decimal mark."
            * ("." in text)
        )
