"""Putting rows in order of time, and folds that train only on the past."""

import warnings
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from rolab._advice import option
from rolab.datasets.dataset import Dataset
from rolab.datasets.splits import Split


def take_time(data: Dataset, time: Any) -> tuple[Dataset, np.ndarray]:
    """The data set, less the column if `time` names one, and each row's rank in time."""
    if time is True:
        return data, np.arange(len(data.y))
    data, column = data._take_out("time", time)
    if column.isna().any():
        raise ValueError(f"Column {time!r} has no time for {data._where(column.isna())}.")
    return data, time_order(column)


def time_order(column: pd.Series) -> np.ndarray:
    """Ranks of numbers or dates. If 01/02 can be read two ways, the one that is sorted counts."""
    if column.dtype == float or column.cat.ordered:
        return pd.factorize(column, sort=True)[0]
    text = column.astype(str)
    orders = []
    with suppress(ValueError):
        return pd.factorize(pd.to_numeric(text), sort=True)[0]
    with suppress(ValueError):
        return pd.factorize(pd.to_datetime(text, format="ISO8601", utc=True), sort=True)[0]
    for day_first in (False, True):
        with suppress(ValueError), warnings.catch_warnings(action="ignore"):
            dates = pd.to_datetime(text, dayfirst=day_first, utc=True)
            orders.append(pd.factorize(dates, sort=True)[0])
    in_order = [each for each in orders if (np.diff(each) >= 0).all() or (np.diff(each) <= 0).all()]
    if len({tuple(each) for each in in_order or orders}) != 1:
        raise ValueError(
            f"Column {column.name!r} does not hold numbers, or dates that can be read in just one "
            f"way. Write them as 2027-02-01, or sort the rows and use {option('time', True)}."
        )
    return (in_order or orders)[0]


def forward_splits(order: np.ndarray, n_folds: int) -> list[Split]:
    """Cut time into n_folds + 1 stretches. Each but the first is tested, on all that is earlier."""
    earlier = np.searchsorted(np.sort(order), order)  # rows of one moment stay together
    stretch = earlier * (n_folds + 1) // len(order)
    tested = np.unique(stretch)[1:]
    if not len(tested):
        raise ValueError("Nearly all rows have the same time, so there is no past to train on.")
    return [(np.flatnonzero(stretch < k), np.flatnonzero(stretch == k)) for k in tested]
