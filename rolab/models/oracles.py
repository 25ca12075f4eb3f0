"""Random oracles: each splits the space in two, without a glance at the labels.

An oracle is any object with `fit(points, rng)` and `side(points)`. `points` is a float array,
(rows, columns), in which plain Euclidean distance is the paper's distance.
"""

import math
from dataclasses import dataclass
from statistics import median
from typing import Self

import numpy as np
from numpy.random import Generator

from rolab._checks import check_count, check_share
from rolab.models._data import distances

JUST_OVER_1 = 1 + 1e-9  # equal distances are common on nominal data


def linear_side(points: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """True for each point that is at least as near to `first` as to `second`."""
    # JUST_OVER_1 is 1 + 1e-9, so that rounding never decides between equal distances.
    return distances(points, first) <= distances(points, second) * JUST_OVER_1


@dataclass(eq=False)
class LinearOracle:
    """Two training rows that differ. A row goes to the nearer one: True for the first."""

    def fit(self, points: np.ndarray, rng: Generator) -> Self:
        self.first_ = points[rng.integers(len(points))].copy()
        self.second_ = points[rng.integers(len(points))].copy()
        if (self.second_ == self.first_).all():  # draw again, from the rows that differ
            others = np.flatnonzero(distances(points, self.first_) > 0)
            if len(others) > 0:  # if all rows are alike, they all go to one side
                self.second_ = points[rng.choice(others)].copy()
        return self

    def side(self, points: np.ndarray) -> np.ndarray:
        return linear_side(points, self.first_, self.second_)


def sphere_radius(centre: np.ndarray, others: np.ndarray) -> float:
    """The median of the distances from `centre` to the rows of `others`."""
    return median(distances(others, centre).tolist())


@dataclass(eq=False, kw_only=True)
class SphericalOracle:
    """A sphere round a training row, in some random features: True for inside."""

    k: int = 7
    min_feature_share: float = 0.5
    feature_of_column = None  # the classifier fills this in

    def __post_init__(self) -> None:
        check_count("k", self.k)  # these two refuse a setting that makes no sense
        check_share("min_feature_share", self.min_feature_share)

    def fit(self, points: np.ndarray, rng: Generator) -> Self:
        feature_of_column = self.feature_of_column
        if feature_of_column is None:  # then each column is a feature
            feature_of_column = np.arange(points.shape[1])
        n_features = int(np.max(feature_of_column)) + 1
        # Round up, after removing floating-point error: 0.07 * 100 is 7.000000000000001.
        fewest = math.ceil(round(self.min_feature_share * n_features, 9))
        tickets = rng.permutation(n_features)  # 0, 1, 2, … shuffled: one for each
        size = rng.integers(fewest, n_features + 1)  # from fewest to n_features
        chosen = tickets < size
        self.columns_ = chosen[feature_of_column]  # True for a chosen feature's columns

        drawn = points[rng.integers(len(points), size=1 + self.k)]  # a row may repeat
        self.centre_, self.others_ = drawn[0], drawn[1:]
        others = self.others_[:, self.columns_]
        self.radius_ = sphere_radius(self.centre_[self.columns_], others)
        return self

    def side(self, points: np.ndarray) -> np.ndarray:
        return distances(points, self.centre_, self.columns_) <= self.radius_ * JUST_OVER_1
