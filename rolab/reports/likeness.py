"""Rows that are too alike to be separate cases: copies, near copies, and members of one group."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.neighbors import NearestNeighbors

SAMPLE = 300  # rows whose nearest neighbour is looked for
FEWEST_GROUPS = 8
BY_CHANCE = 1e-6


def copied_rows(X: pd.DataFrame, y: pd.Series, groups: np.ndarray | None) -> np.ndarray:
    """Repeats of an earlier row. Where rows repeat by chance, others differ in just one column."""
    rng = np.random.default_rng(0)
    codes = [pd.factorize(column, use_na_sentinel=False)[0] for _, column in X.items()]
    parts = [rng.integers(2**63, size=code.max() + 1)[code] for code in codes]
    whole = np.bitwise_xor.reduce(parts)  # a number for each distinct row
    is_first = ~pd.Series(whole).duplicated().to_numpy()
    has_near_miss = np.zeros(is_first.sum(), dtype=bool)
    for part in parts:
        has_near_miss |= pd.Series((whole ^ part)[is_first]).duplicated(keep=False).to_numpy()
    rows = pd.DataFrame({"features": whole, "class": y.to_numpy()})
    repeats = rows.duplicated()
    if groups is not None:
        repeats &= ~rows.assign(group=groups).duplicated()
    return repeats.to_numpy() & np.isin(whole, whole[is_first][~has_near_miss])


def near_copies(X: pd.DataFrame) -> np.ndarray:
    """Rows in a tight clump: some neighbour is four times as far away as the one before it."""
    fine = [name for name in X.select_dtypes(float) if X[name].nunique() > 20]
    if len(fine) < 2:
        return np.zeros(len(X), dtype=bool)
    points = X[fine].rank(pct=True).fillna(0.5).to_numpy()
    points = points[:, :20] if len(X) < 20_000 else points[:, :6]  # a tree is quick in few columns
    distances, _ = NearestNeighbors(n_neighbors=10).fit(points).kneighbors()
    before, after = distances[:, :-1], distances[:, 1:]
    return ((after > 4 * before) & (before > 0)).any(axis=1)


def grouping_column(X: pd.DataFrame, y: pd.Series) -> Hashable | None:
    """The column whose many values mark out rows of one class, or rows that are alike."""
    ranks = X.select_dtypes(float).rank(pct=True).fillna(0.5)
    candidates = {
        name: pd.factorize(column)[0]
        for name, column in X.items()
        if FEWEST_GROUPS <= column.nunique() <= 0.8 * column.count()
        and column.count() >= 0.85 * len(X)
        and (column.dtype != float or _may_be_labels(column, ranks))
    }
    if not candidates:
        return None
    sample = np.random.default_rng(0).permutation(len(X))[:SAMPLE]
    distances: Any = sum(_gaps(column, sample) for _, column in X.items())
    distances[distances == 0] = np.inf  # a row itself, and its copies
    found = []
    for name, label in candidates.items():
        # Likeness in the label itself, or in what follows from it, is no evidence.
        firsts = X.iloc[np.unique(label, return_index=True)[1][pd.factorize(label, sort=True)[0]]]
        follows = [other for other in X if firsts[other].array.equals(X[other].array)]
        nearest = (distances - sum(_gaps(X[other], sample) for other in follows)).argmin(axis=1)
        are_alike = len(follows) < X.shape[1] and _share_a_label(X[name], label, y, sample, nearest)
        if are_alike or _share_a_class(label, y):
            found.append(name)
    # A patient's age marks their rows out too, but less finely than their id.
    return max(found, key=lambda name: candidates[name].max(), default=None)


def _may_be_labels(column: pd.Series, ranks: pd.DataFrame) -> bool:
    """Whole numbers, unless all are round or they go with several columns, as measurements do."""
    if (column.dropna() % 1 != 0).any() or (column.dropna() % 10 == 0).all():
        return False
    centred = (ranks - ranks.mean()).to_numpy()
    own, lengths = centred[:, ranks.columns.get_loc(column.name)], np.linalg.norm(centred, axis=0)
    return bool(np.sum(abs(own @ centred) > 0.7 * np.linalg.norm(own) * lengths) < 4)


def _gaps(column: pd.Series, sample: np.ndarray) -> np.ndarray:
    """(sample, rows): how far apart the rows are in this column, from 0 to 1."""
    if column.dtype != float:
        codes = column.cat.codes.to_numpy()
        return (codes[sample, None] != codes).astype(np.float32) / 2
    ranks = column.rank(pct=True).fillna(0.5).to_numpy(np.float32)
    return abs(ranks[sample, None] - ranks)


def _share_a_label(
    column: pd.Series, label: np.ndarray, y: pd.Series, sample: np.ndarray, nearest: np.ndarray
) -> bool:
    """Does the row most like another have its very label far too often?"""
    known = label[sample] >= 0
    sample, nearest = sample[known], nearest[known]
    is_same = label[sample] == label[nearest]
    sizes = pd.Series(label).groupby([y.cat.codes.to_numpy(), label]).transform("size") - 1
    chance = np.mean(sizes / np.maximum(y.map(y.value_counts()).to_numpy(int) - 1, 1))
    # A measurement's neighbours often have the next value too. A label's have any other.
    order = pd.Series(column.to_numpy() if column.dtype == float else label).rank(method="dense")
    is_next = abs(order.to_numpy()[sample] - order.to_numpy()[nearest]) == 1
    too_often = is_same.sum() > 4 * (is_next.sum() + chance * len(sample))
    is_luck = binom.sf(is_same.sum() - 1, len(sample), chance) > BY_CHANCE
    return bool(too_often and not is_luck and is_same.mean() >= 0.1)


def _share_a_class(label: np.ndarray, y: pd.Series) -> bool:
    """Are there many small groups, nearly every one of a single class?"""
    rows = pd.DataFrame({"label": label, "y": y.cat.codes.to_numpy()})[label >= 0]
    by_group = rows.groupby("label").y.agg(["nunique", "size", "first"])
    shares = y.value_counts(normalize=True).to_numpy()
    several = by_group[by_group["size"] > 1]
    chance = np.mean((shares ** several["size"].to_numpy()[:, None]).sum(axis=1))
    pure = (several["nunique"] == 1).sum()
    is_luck = binom.sf(pure - 1, len(several), min(chance, 1)) > BY_CHANCE
    is_small = len(by_group) > 4 * y.nunique() and by_group["size"].max() < 0.1 * len(y)
    return bool(is_small and not is_luck and pure >= 0.98 * len(several))
