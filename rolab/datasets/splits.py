"""Which rows each fold trains on and which it holds out."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold

from rolab._checks import check_count
from rolab.datasets.dataset import Dataset
from rolab.datasets.folds import WekaFolds

Split = tuple[np.ndarray, np.ndarray]  # the positions of the training rows, and of the test rows


def take_groups(data: Dataset, groups: Any) -> tuple[Dataset, np.ndarray | None]:
    """The data set, less the column if `groups` names one, and each row's group."""
    if groups is None:
        return data, None
    if np.ndim(groups) == 0 and isinstance(groups, Hashable):
        data, groups = data._take_out("groups", groups)
    elif np.shape(groups) != data.y.shape:
        raise ValueError(
            f"groups must be a column's name, or a label for each of the {len(data.y)} rows: "
            f"its shape is {np.shape(groups)}."
        )
    elif isinstance(groups, pd.Series) and not data._pairs_with(groups.index):
        raise ValueError(
            "groups and the table have different indexes: pass groups.loc[X.index] to pair the "
            "rows by label, or groups.to_numpy() to pair them by position."
        )
    labels = pd.Series(groups)
    if labels.isna().any():
        raise ValueError(f"groups has no label for {data._where(labels.isna())}.")
    if len({isinstance(label, str) for label in labels.unique()}) > 1:
        raise ValueError("groups mixes text and numbers: its labels must be all of one kind.")
    return data, labels.to_numpy()


def split_rows(X: Any, y: Any, folds: Any, seed: int, groups: np.ndarray | None) -> list[Split]:
    """`folds` is a number or a scikit-learn splitter. No row is tested twice; no group is split."""
    if isinstance(folds, str | type) or not hasattr(folds, "split"):
        folds = _usual_splitter(check_count("folds", folds, least=2), seed, groups)
    grouping = {} if groups is None else {"groups": groups}
    rows = np.arange(len(y))
    name = type(folds).__name__
    splits = [(rows[a], rows[b]) for a, b in folds.split(X, y, **grouping) if len(b)]
    if not splits or not all(len(train) for train, _ in splits):
        raise ValueError(f"folds: {name} leaves no rows to train on, or none to test.")
    times_tested = np.bincount(np.concatenate([test for _, test in splits]))
    if times_tested.max() > 1:
        raise ValueError(
            f"folds: {name} tests row {times_tested.argmax()} more than once, so it would have "
            "several predictions. Use a splitter whose test sets do not overlap, such as KFold."
        )
    unit, labels = (rows, rows) if groups is None else pd.factorize(groups)
    for train, test in splits:
        for both in unit[test][np.isin(unit[test], unit[train])][:1]:
            what = f"row {both}" if groups is None else f"the group {labels.tolist()[both]!r}"
            advice = "" if groups is None else " Give a number of folds, or GroupKFold."
            raise ValueError(f"folds: {name} both trains and tests on {what}.{advice}")
    return splits


def _usual_splitter(n_folds: int, seed: int, groups: np.ndarray | None) -> Any:
    if groups is None:
        return WekaFolds(n_folds, seed=seed)
    if (n_groups := len(pd.unique(groups))) < n_folds:
        raise ValueError(
            f"groups has {n_groups} different labels, too few for {n_folds} folds: each fold "
            "holds out whole groups."
        )
    return StratifiedGroupKFold(n_folds, shuffle=True, random_state=seed)
