"""Signs that rows are not separate cases: neighbours that belong together, and copies.

Rows of one declared group are held out together, so they may be as alike as they please.
"""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

CLEARLY = 3  # standard errors

# The 1-NN that looks for a leak.
STRETCH = 1500  # rows of a large table that it looks at
FEWEST_OF_A_LABEL = 10  # among those rows
BLOCKS = 10  # of adjacent rows, which are held out together
LARGE_LOSS = 1 / 10  # of the rows: so many more mistakes matter
SMALL_LOSS = 1 / 30  # and so many do, if they double the error
TIMES_CHANCE = 2  # how much more often than by chance neighbours must share a label

# Columns that may say which rows belong together.
FEWEST_GROUPS = 8
LARGEST_GROUP = 1 / 5  # of the rows
MOST_COLUMNS = 20  # that are tried

# Copies.
FAR_FEWER = 4  # times as few unrepeated rows as in a shuffled table
VARIED = 0.4  # the share of a column's cells that a shuffle changes
MORE_ROWS = 1.2  # times as many distinct ones; a shuffle parts at least VARIED of true copies

# Near copies.
FEW_VALUES = 20  # a column with more is taken for a measurement
NEIGHBOURS = 10
JUMP = 4  # times as far away as the neighbour before
MANY_ROWS = 20_000
COLUMNS_SEARCHED = 20
COLUMNS_FOR_MANY_ROWS = 6  # the search's tree is quick in few columns


def leak_between(
    X: pd.DataFrame, y: pd.Series, labels: np.ndarray, groups: np.ndarray | None = None
) -> str:
    """Score a 1-NN on shuffled folds, and on folds that keep each label's rows together.

    Returns words for the two scores, if the second is clearly lower, and by enough to matter.
    """
    rng = np.random.default_rng(0)
    rows = _some_rows(labels)
    classes = y.cat.codes.to_numpy()[rows]
    distances = _distances(X, rows, groups, rng)

    def wrong(folds: np.ndarray) -> np.ndarray:
        nearest = np.where(folds[:, None] == folds, np.inf, distances).argmin(axis=1)
        return classes[nearest] != classes

    together = labels[rows]
    apart = together.copy()  # shuffled within each class, so the folds hold the same classes
    apart[classes.argsort(kind="stable")] = together[np.lexsort((rng.random(len(rows)), classes))]
    before, after = wrong(apart), wrong(together)
    loss = after.sum() - before.sum()
    is_clear = loss > CLEARLY * np.sqrt((before != after).sum())
    is_large = loss > LARGE_LOSS * len(rows)
    doubles_the_error = loss > before.sum() and loss > SMALL_LOSS * len(rows)
    if is_clear and (is_large or doubles_the_error):
        return f"A 1-NN's accuracy falls from {1 - before.mean():.0%} to {1 - after.mean():.0%}"
    return ""


def are_alike(X: pd.DataFrame, y: pd.Series, column: pd.Series, groups: np.ndarray | None) -> bool:
    """Has the nearest row of the same class the same label, far more often than by chance?"""
    labels = pd.factorize(column, use_na_sentinel=False)[0]
    rows = _some_rows(labels)
    classes = y.cat.codes.to_numpy()[rows]
    labels = labels[rows]
    distances = _distances(X, rows, groups, np.random.default_rng(0))
    np.fill_diagonal(distances, np.inf)
    is_option = (classes[:, None] == classes) & np.isfinite(distances)
    has_its_label = is_option & (labels[:, None] == labels)
    nearest = np.where(is_option, distances, np.inf).argmin(axis=1)
    found = has_its_label[np.arange(len(rows)), nearest].sum()
    expected = np.sum(has_its_label.sum(axis=1) / np.maximum(is_option.sum(axis=1), 1))
    luck = np.sqrt(2 * expected)  # two rows are often each other's nearest
    return bool(found > TIMES_CHANCE * expected and found > expected + CLEARLY * luck)


def _some_rows(labels: np.ndarray) -> np.ndarray:
    """At most STRETCH rows, with several of each label that is taken."""
    rows = np.argsort(labels, kind="stable")
    quotas = np.maximum(np.bincount(labels) * STRETCH / len(labels), FEWEST_OF_A_LABEL)
    place_in_label = pd.Series(rows).groupby(labels[rows]).cumcount()
    return rows[place_in_label < quotas[labels[rows]]][:STRETCH]


def _distances(
    X: pd.DataFrame, rows: np.ndarray, groups: np.ndarray | None, rng: np.random.Generator
) -> np.ndarray:
    """Each row of this ranks the neighbours of one of the `rows`. Ties are broken at random."""
    points = _points(X.iloc[rows])
    distances = (points**2).sum(axis=1) - 2 * points @ points.T  # |a − b|², less |a|²
    distances += 1e-6 * rng.random(len(rows))
    if groups is not None:
        group = pd.factorize(groups[rows])[0]
        distances[group[:, None] == group] = np.inf
    return distances


def _points(X: pd.DataFrame) -> np.ndarray:
    """Numbers by rank, so that no outlier or unit matters. Two labels are half a range apart."""
    ranks = X.select_dtypes(float).rank(pct=True).fillna(0.5).to_numpy()
    codes = [pd.factorize(column)[0] for _, column in X.select_dtypes("category").items()]
    one_hots = [code[:, None] == np.unique(code) for code in codes]
    return np.hstack([ranks, *(one_hot / np.sqrt(8) for one_hot in one_hots)])


def leak_in_order(X: pd.DataFrame, y: pd.Series) -> str:
    """Between adjacent rows of the table, or of each class, as it may be sorted by class."""
    by_class = y.groupby(y, observed=True)
    place_in_table = np.arange(len(y)) / len(y)
    place_in_class = by_class.cumcount() / by_class.transform("size")
    n_blocks = BLOCKS * max(len(y) / STRETCH, 1)  # of a large table, only the first are used
    for place in (place_in_table, place_in_class):
        block = np.asarray(n_blocks * place, dtype=int)
        is_used = block < BLOCKS
        if leak := leak_between(X[is_used], y[is_used], block[is_used]):
            return leak
    return ""


def may_be_groups(column: pd.Series) -> bool:
    """Labels or whole numbers that repeat, none of which holds much of the table."""
    if column.dtype == float and (column.dropna() % 1).any():
        return False
    sizes = column.value_counts().loc[lambda sizes: sizes > 0]
    repeats = len(sizes) < sizes.sum()
    return repeats and len(sizes) >= FEWEST_GROUPS and sizes.max() <= LARGEST_GROUP * len(column)


def possible_groups(columns: pd.DataFrame, groups: np.ndarray | None) -> list[Hashable]:
    """The finest first, and labels before numbers. None lies wholly within the declared groups."""
    names: list[Hashable] = [name for name in columns if may_be_groups(columns[name])]
    if groups is not None:
        group = pd.Series(groups, columns.index)
        names = [name for name in names if _spans_groups(columns[name], group)]
    names.sort(key=lambda name: (columns[name].dtype == float, -columns[name].nunique()))
    return names[:MOST_COLUMNS]


def _spans_groups(column: pd.Series, group: pd.Series) -> bool:
    return group.groupby(column, observed=True).nunique().max() > 1


def leak_by_column(
    X: pd.DataFrame, y: pd.Series, columns: pd.DataFrame, groups: np.ndarray | None
) -> tuple[Hashable, str] | None:
    """The finest of the `columns` whose values mark out rows that a 1-NN knows each other by."""
    for name in possible_groups(columns, groups):
        labels = pd.factorize(columns[name], use_na_sentinel=False)[0]
        # Likeness in the label itself, or in what follows from it, is no evidence.
        _, first_of_label = np.unique(labels, return_index=True)
        firsts = X.iloc[first_of_label[labels]]
        others = [other for other in X if not firsts[other].array.equals(X[other].array)]
        if others and (leak := leak_between(X[others], y, labels, groups)):
            return name, leak
    return None


def comes_in_runs(y: pd.Series) -> bool:
    """Is a row's class clearly more often that of the row before than chance would have it?"""
    classes = y.cat.codes.to_numpy()
    steps = len(y) - 1
    chance = np.sum(y.value_counts(normalize=True) ** 2)
    luck = np.sqrt(steps * chance * (1 - chance))
    return bool(np.sum(classes[1:] == classes[:-1]) > steps * chance + CLEARLY * luck)


def copied_rows(X: pd.DataFrame, y: pd.Series, groups: np.ndarray | None) -> np.ndarray:
    """Repeats of an earlier row that chance does not explain.

    Where rows repeat by chance, others differ from them in just one column; and they repeat
    nearly as often when columns are shuffled within their class.
    """
    rng = np.random.default_rng(0)
    cells = _cell_keys(X, rng)
    keys = _row_keys(cells)
    is_first = ~pd.Series(keys).duplicated().to_numpy()
    less_one_column = [keys ^ column for column in cells]
    has_near_miss = np.any([_repeated(each[is_first]) for each in less_one_column], axis=0)
    is_unexplained = np.isin(keys, keys[is_first][~has_near_miss])
    for rows in y.groupby(y, observed=True).indices.values():
        is_unexplained[rows] |= _shuffling_parts_them(cells[:, rows], rng)

    table = pd.DataFrame({"row": keys, "class": y.to_numpy(), "group": groups})
    repeats = table.duplicated(["row", "class"]).to_numpy()
    if groups is not None:
        repeats = repeats & ~table.duplicated().to_numpy()  # within a group they do no harm
    return is_unexplained & repeats


def _cell_keys(X: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    """(columns, rows): a random number for each distinct value of each column."""
    codes = [pd.factorize(column, use_na_sentinel=False)[0] for _, column in X.items()]
    return np.array([rng.integers(2**63, size=code.max() + 1)[code] for code in codes])


def _row_keys(cells: np.ndarray) -> np.ndarray:
    """A number for each distinct row. `keys ^ column` takes a column out of it, or puts one in."""
    return np.bitwise_xor.reduce(cells)


def _shuffling_parts_them(cells: np.ndarray, rng: np.random.Generator) -> bool:
    """Shuffling all columns also parts rows that repeat only because some columns go together.

    So shuffling any one varied column must part them too, as it does true copies.
    """
    keys = _row_keys(cells)
    shuffled = rng.permuted(cells, axis=1)
    unrepeated = np.mean(~_repeated(keys))
    unrepeated_by_chance = np.mean(~_repeated(_row_keys(shuffled)))
    if unrepeated >= unrepeated_by_chance / FAR_FEWER:
        return False
    return all(
        len(np.unique(keys ^ old ^ new)) > MORE_ROWS * len(np.unique(keys))
        for old, new in zip(cells, shuffled, strict=True)
        if np.mean(old != new) > VARIED
    )


def _repeated(numbers: np.ndarray) -> np.ndarray:
    return pd.Series(numbers).duplicated(keep=False).to_numpy()


def near_copies(X: pd.DataFrame) -> np.ndarray:
    """Rows in a tight clump: some neighbour is much farther away than the one before it."""
    measurements = [name for name in X.select_dtypes(float) if X[name].nunique() > FEW_VALUES]
    if len(measurements) < 2:
        return np.zeros(len(X), dtype=bool)
    n_columns = COLUMNS_SEARCHED if len(X) < MANY_ROWS else COLUMNS_FOR_MANY_ROWS
    points = _points(X[measurements[:n_columns]])
    distances, _ = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(points).kneighbors()
    nearer, farther = distances[:, :-1], distances[:, 1:]
    return ((farther > JUMP * nearer) & (nearer > 0)).any(axis=1)
