"""Distances between points, without writing a large table's nominal columns out one-hot."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from rolab._checks import check_count, check_share
from rolab.models._plumbing.rows import HEIGHT, Rows


def distances(points: Any, centre: np.ndarray, columns: np.ndarray | None = None) -> np.ndarray:
    """From `centre` to each point, counting only the columns that are True, if any are given."""
    if isinstance(points, CodedPoints):
        return points.distances(centre, columns)
    return cdist(np.asarray(centre)[np.newaxis], points, w=columns)[0]


def points_of(
    rows: Rows, columns: np.ndarray | None, chosen: np.ndarray | None, *, may_be_coded: bool
) -> Any:
    """`rows.points`, in the `chosen` rows and the `columns` that are True. None means all."""
    if may_be_coded and not rows.is_small:
        return CodedPoints(rows, columns, chosen)
    points = rows.points if chosen is None else rows.points.take(chosen, axis=0)
    return points if columns is None else points.compress(columns, axis=1)


class CodedPoints:
    """Does all that our two oracles ask of the array of points, but from the codes."""

    def __init__(self, rows: Rows, columns: np.ndarray | None, chosen: np.ndarray | None) -> None:
        n_columns = len(rows.schema.feature_of_column)
        self.rows, self.chosen = rows, chosen
        self.columns = np.ones(n_columns, dtype=bool) if columns is None else columns

    def __len__(self) -> int:
        return len(self.rows if self.chosen is None else self.chosen)

    def __getitem__(self, index: Any) -> np.ndarray:
        positions = np.atleast_1d(index if self.chosen is None else self.chosen[index])
        points = self.rows.take(positions).points[:, self.columns]
        return points if np.ndim(index) else points[0]

    def distances(self, centre: np.ndarray, columns: np.ndarray | None) -> np.ndarray:
        rows, schema, n = self.rows, self.rows.schema, len(self.rows.numbers)
        place, counted = np.zeros((2, len(self.columns)))
        place[self.columns], counted[self.columns] = centre, 1 if columns is None else columns
        # Each declared value lies at its own squared distance from the centre, and so does a
        # missing value in each feature. A row's is the sum over the values that it has.
        c, shares = place[n:], rows.space.shares
        of_value = counted[n:] * ((schema.totals(c**2) - c**2) + (HEIGHT - c) ** 2)
        squared = rows.has_value @ of_value
        if rows.lacks_value is not None:
            of_missing = np.add.reduceat(counted[n:] * (HEIGHT * shares - c) ** 2, schema.starts)
            squared += rows.lacks_value @ of_missing
        if n:
            squared += cdist(place[None, :n], rows.scaled_numbers, "sqeuclidean", w=counted[:n])[0]
        return np.sqrt(squared if self.chosen is None else squared[self.chosen])


class SphereOptions:
    """The sphere's arguments, and the link between its features and the columns of the points."""

    k: int
    min_feature_share: float
    feature_of_column: Any = None  # the classifier fills this in

    def __post_init__(self) -> None:
        check_count("k", self.k)
        check_share("min_feature_share", self.min_feature_share)

    def _count_features(self, points: np.ndarray) -> int:
        features = self.feature_of_column
        return points.shape[1] if features is None else int(np.asarray(features).max()) + 1

    def _columns_of(self, features: np.ndarray) -> np.ndarray:
        return features if self.feature_of_column is None else features[self.feature_of_column]
