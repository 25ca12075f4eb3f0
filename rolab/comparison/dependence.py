"""Signs that rows are not separate cases: neighbours that belong together, and copies.

Rows of one declared group are held out together, so they may be as alike as they please.
"""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

STRETCH = 1500  # rows of a large table that the 1-NN looks at
FEWEST_GROUPS = 8
MOST_COLUMNS = 20  # that are tried as groups
CLEARLY = 3  # standard errors
VARIED = 0.4  # the share of a column's cells that a shuffle changes
MORE_ROWS = 1.2  # times as many distinct ones; a shuffle parts at least VARIED of true copies


def leak_between(
    X: pd.DataFrame, y: pd.Series, labels: np.ndarray, groups: np.ndarray | None = None
) -> str:
    """Score a 1-NN on shuffled folds, and on folds that keep each label's rows together.

    Words for the two scores, if the second is clearly lower, and it matters: a tenth of the rows
    more are wrong, or a thirtieth if that doubles the error.
    """
    rng, rows = np.random.default_rng(0), _some_rows(labels)
    classes, together = y.cat.codes.to_numpy()[rows], labels[rows]
    distances = _distances(X, rows, groups, rng)

    def wrong(folds: np.ndarray) -> np.ndarray:
        nearest = np.where(folds[:, None] == folds, np.inf, distances).argmin(axis=1)
        return classes[nearest] != classes

    apart = together.copy()  # shuffled within each class, so the folds hold the same classes
    apart[classes.argsort(kind="stable")] = together[np.lexsort((rng.random(len(rows)), classes))]
    before, after = wrong(apart), wrong(together)
    loss = after.sum() - before.sum()
    luck = np.sqrt((before != after).sum())
    if loss > CLEARLY * luck and loss > np.clip(before.sum(), len(rows) / 30, len(rows) / 10):
        return f"A 1-NN's accuracy falls from {1 - before.mean():.0%} to {1 - after.mean():.0%}"
    return ""


def are_alike(X: pd.DataFrame, y: pd.Series, column: pd.Series, groups: np.ndarray | None) -> bool:
    """Has the nearest row of the same class the same label, twice as often as by chance?"""
    labels = pd.factorize(column, use_na_sentinel=False)[0]
    rows = _some_rows(labels)
    classes, labels = y.cat.codes.to_numpy()[rows], labels[rows]
    distances = _distances(X, rows, groups, np.random.default_rng(0))
    np.fill_diagonal(distances, np.inf)
    is_option = (classes[:, None] == classes) & np.isfinite(distances)
    has_its_label = is_option & (labels[:, None] == labels)
    nearest = np.where(is_option, distances, np.inf).argmin(axis=1)
    found = has_its_label[np.arange(len(rows)), nearest].sum()
    expected = np.sum(has_its_label.sum(axis=1) / np.maximum(is_option.sum(axis=1), 1))
    luck = np.sqrt(2 * expected)  # two rows are often each other's nearest
    return bool(found > 2 * expected and found > expected + CLEARLY * luck)


def _some_rows(labels: np.ndarray) -> np.ndarray:
    """At most STRETCH rows, with ten or more of each label that is taken."""
    rows = np.argsort(labels, kind="stable")
    quota = np.maximum(np.bincount(labels) * STRETCH / len(labels), 10)[labels[rows]]
    return rows[pd.Series(rows).groupby(labels[rows]).cumcount() < quota][:STRETCH]


def _distances(
    X: pd.DataFrame, rows: np.ndarray, groups: np.ndarray | None, rng: np.random.Generator
) -> np.ndarray:
    """Each row of this ranks the neighbours of one of the `rows`. Ties are broken at random."""
    points = _points(X.iloc[rows])
    distances = (points**2).sum(axis=1) - 2 * points @ points.T + 1e-6 * rng.random(len(rows))
    if groups is not None:
        group = pd.factorize(groups[rows])[0]
        distances[group[:, None] == group] = np.inf
    return distances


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


def possible_groups(columns: pd.DataFrame, groups: np.ndarray | None) -> list[Hashable]:
    """The finest first, and labels before numbers. None lies wholly within the declared groups."""
    names: list[Hashable] = [name for name in columns if may_be_groups(columns[name])]
    if groups is not None:
        spans = pd.Series(groups, columns.index).groupby
        names = [name for name in names if spans(columns[name], observed=True).nunique().max() > 1]
    names.sort(key=lambda name: (columns[name].dtype == float, -columns[name].nunique()))
    return names[:MOST_COLUMNS]


def leak_by_column(
    X: pd.DataFrame, y: pd.Series, columns: pd.DataFrame, groups: np.ndarray | None
) -> tuple[Hashable, str] | None:
    """The finest of the `columns` whose values mark out rows that a 1-NN knows each other by."""
    for name in possible_groups(columns, groups):
        labels = pd.factorize(columns[name], use_na_sentinel=False)[0]
        # Likeness in the label itself, or in what follows from it, is no evidence.
        firsts = X.iloc[np.unique(labels, return_index=True)[1][labels]]
        others = [other for other in X if not firsts[other].array.equals(X[other].array)]
        if others and (leak := leak_between(X[others], y, labels, groups)):
            return name, leak
    return None


def comes_in_runs(y: pd.Series) -> bool:
    """Is a row's class clearly more often that of the row before than chance would have it?"""
    classes, steps = y.cat.codes.to_numpy(), len(y) - 1
    chance = np.sum(y.value_counts(normalize=True) ** 2)
    luck = np.sqrt(steps * chance * (1 - chance))
    return bool(np.sum(classes[1:] == classes[:-1]) > steps * chance + CLEARLY * luck)


def copied_rows(X: pd.DataFrame, y: pd.Series, groups: np.ndarray | None) -> np.ndarray:
    """Repeats of an earlier row that chance does not explain.

    Where rows repeat by chance, others differ from them in just one column; and they repeat
    nearly as often when columns are shuffled within their class.
    """
    rng = np.random.default_rng(0)
    codes = [pd.factorize(column, use_na_sentinel=False)[0] for _, column in X.items()]
    cells = np.array([rng.integers(2**63, size=code.max() + 1)[code] for code in codes])
    whole = np.bitwise_xor.reduce(cells)  # a number for each distinct row
    is_first = ~pd.Series(whole).duplicated().to_numpy()
    has_near_miss = np.any([_repeated((whole ^ each)[is_first]) for each in cells], axis=0)
    is_odd = np.isin(whole, whole[is_first][~has_near_miss])
    for rows in y.groupby(y, observed=True).indices.values():
        is_odd[rows] |= _shuffling_parts_them(cells[:, rows], rng)
    table = pd.DataFrame({"row": whole, "class": y.to_numpy(), "group": groups})
    repeats = table.duplicated(["row", "class"]).to_numpy()
    return is_odd & repeats & (groups is None or ~table.duplicated().to_numpy())


def _shuffling_parts_them(cells: np.ndarray, rng: np.random.Generator) -> bool:
    """Shuffling all columns also parts rows that repeat only because some columns go together.

    So shuffling any one varied column must part them too, as it does true copies.
    """
    whole, shuffled = np.bitwise_xor.reduce(cells), rng.permuted(cells, axis=1)
    single = np.mean(~_repeated(whole))
    if single >= np.mean(~_repeated(np.bitwise_xor.reduce(shuffled))) / 4:
        return False
    return all(
        len(np.unique(whole ^ old ^ new)) > MORE_ROWS * len(np.unique(whole))
        for old, new in zip(cells, shuffled, strict=True)
        if np.mean(old != new) > VARIED
    )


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
