"""Signs that rows are not separate cases: neighbours that belong together, and copies."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

STRETCH = 1500  # rows of a large table that the 1-NN looks at
FEWEST_GROUPS = 8


def leak_between(X: pd.DataFrame, y: pd.Series, labels: np.ndarray) -> str:
    """Score a 1-NN on shuffled folds, and on folds that keep each label's rows together.

    Words for the two scores, if the second is lower by three standard errors, and it matters: a
    tenth of the rows more are wrong, or a thirtieth if that doubles the error.
    """
    rng, rows = np.random.default_rng(0), np.argsort(labels, kind="stable")
    quota = np.maximum(np.bincount(labels) * STRETCH / len(y), 10)[labels[rows]]  # of each label
    rows = rows[pd.Series(rows).groupby(labels[rows]).cumcount() < quota][:STRETCH]
    classes, together, points = y.cat.codes.to_numpy()[rows], labels[rows], _points(X.iloc[rows])
    distances = (points**2).sum(axis=1) - 2 * points @ points.T + 1e-6 * rng.random(len(rows))

    def wrong(folds: np.ndarray) -> np.ndarray:
        nearest = np.where(folds[:, None] == folds, np.inf, distances).argmin(axis=1)
        return classes[nearest] != classes

    apart = together.copy()  # shuffled within each class, so the folds hold the same classes
    apart[classes.argsort(kind="stable")] = together[np.lexsort((rng.random(len(rows)), classes))]
    before, after = wrong(apart), wrong(together)
    loss, luck = after.sum() - before.sum(), np.sqrt((before != after).sum())
    if loss > 3 * luck and loss > np.clip(before.sum(), len(rows) / 30, len(rows) / 10):
        return f"A 1-NN's accuracy falls from {1 - before.mean():.0%} to {1 - after.mean():.0%}"
    return ""


def _points(X: pd.DataFrame) -> np.ndarray:
    """Numbers by rank, so that no outlier or unit matters. Two labels are half a range apart."""
    ranks = X.select_dtypes(float).rank(pct=True).fillna(0.5).to_numpy()
    codes = [pd.factorize(column)[0] for _, column in X.select_dtypes("category").items()]
    return np.hstack([ranks, *((c[:, None] == np.unique(c)) / np.sqrt(8) for c in codes)])


def leak_in_order(X: pd.DataFrame, y: pd.Series) -> str:
    """Between adjacent rows of the table, or of each class, as it may be sorted by class."""
    by_class, scale = y.groupby(y, observed=True), 10 * max(len(y) / STRETCH, 1)
    for place in np.arange(len(y)) / len(y), by_class.cumcount() / by_class.transform("size"):
        fold = np.asarray(scale * place, dtype=int)
        if leak := leak_between(X[fold < 10], y[fold < 10], fold[fold < 10]):
            return leak
    return ""


def may_be_groups(column: pd.Series) -> bool:
    """Labels or whole numbers that repeat, none of which holds much of the table."""
    sizes = column.value_counts().loc[lambda sizes: sizes > 0]
    is_label = column.dtype != float or not (column.dropna() % 1).any()
    return is_label and FEWEST_GROUPS <= len(sizes) < sizes.sum() and sizes.max() <= len(column) / 5


def leak_by_column(X: pd.DataFrame, y: pd.Series) -> tuple[Hashable, str] | None:
    """The finest column whose values mark out rows that a 1-NN knows each other by."""
    names = [name for name in X if may_be_groups(X[name])]
    for name in sorted(names, key=lambda name: (X[name].dtype == float, -X[name].nunique()))[:20]:
        labels = pd.factorize(X[name], use_na_sentinel=False)[0]
        # Likeness in the label itself, or in what follows from it, is no evidence.
        firsts = X.iloc[np.unique(labels, return_index=True)[1][labels]]
        others = [other for other in X if not firsts[other].array.equals(X[other].array)]
        if others and (leak := leak_between(X[others], y, labels)):
            return name, leak
    return None


def copied_rows(X: pd.DataFrame, y: pd.Series, groups: np.ndarray | None) -> np.ndarray:
    """Repeats of an earlier row that chance does not explain.

    Where rows repeat by chance, others differ from them in just one column; and they repeat
    nearly as often when each column is shuffled within their class.
    """
    rng = np.random.default_rng(0)
    codes = [pd.factorize(column, use_na_sentinel=False)[0] for _, column in X.items()]
    cells = np.array([rng.integers(2**63, size=code.max() + 1)[code] for code in codes])
    whole = np.bitwise_xor.reduce(cells)  # a number for each distinct row
    is_first = ~pd.Series(whole).duplicated().to_numpy()
    has_near_miss = np.any([_repeated((whole ^ each)[is_first]) for each in cells], axis=0)
    is_odd = np.isin(whole, whole[is_first][~has_near_miss])
    for rows in y.groupby(y, observed=True).indices.values():
        shuffled = np.bitwise_xor.reduce(rng.permuted(cells[:, rows], axis=1))
        single, by_chance = (np.mean(~_repeated(each)) for each in (whole[rows], shuffled))
        is_odd[rows] |= single < by_chance / 4
    table = pd.DataFrame({"row": whole, "class": y.to_numpy(), "group": groups})
    repeats = table.duplicated(["row", "class"]).to_numpy()
    # The rows of one declared group may be as alike as they please.
    return is_odd & repeats & (groups is None or ~table.duplicated().to_numpy())


def _repeated(numbers: np.ndarray) -> np.ndarray:
    return pd.Series(numbers).duplicated(keep=False).to_numpy()


def near_copies(X: pd.DataFrame) -> np.ndarray:
    """Rows in a tight clump: some neighbour is four times as far away as the one before it."""
    fine = [name for name in X.select_dtypes(float) if X[name].nunique() > 20]
    if len(fine) < 2:
        return np.zeros(len(X), dtype=bool)
    points = _points(X[fine[: 20 if len(X) < 20_000 else 6]])  # a tree is quick in few columns
    distances, _ = NearestNeighbors(n_neighbors=10).fit(points).kneighbors()
    before, after = distances[:, :-1], distances[:, 1:]
    return ((after > 4 * before) & (before > 0)).any(axis=1)
