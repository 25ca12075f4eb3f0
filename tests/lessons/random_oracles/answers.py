"""What students might answer in lesson 02, and what its questions must reveal."""

import math
import random
import statistics

import numpy as np

import rolab
from tests.lessons.slips import with_slips


class Slanted:
    def fit(self, points, rng):
        self.direction = rng.normal(size=points.shape[1])
        self.level = np.median(points @ self.direction)

    def side(self, points):
        return np.array([point @ self.direction > self.level for point in points])


class MedianOfTheColumn:
    def fit(self, points, rng):
        self.column = rng.integers(points.shape[1])
        self.level = np.median(points[:, self.column])

    def side(self, points):
        return points[:, self.column] > self.level


class DecidesLate(Slanted):
    def side(self, points):
        return points @ self.direction > np.median(points @ self.direction)


class NeverRandom(Slanted):
    def fit(self, points, rng):
        super().fit(points, np.random.default_rng(0))


class OwnDice(Slanted):
    def fit(self, points, rng):
        super().fit(points, np.random.default_rng(random.getrandbits(64)))


class GivesNumbers(Slanted):
    def side(self, points):
        return points @ self.direction


class FarAway(Slanted):
    def side(self, points):
        return points @ self.direction > 100


class OnlyTwoColumns(Slanted):
    def fit(self, points, rng):
        self.direction = rng.normal(size=2)
        self.level = np.median(points @ self.direction)


REVEALS = {
    "blind-cuts": (85, 100),
    "whole-and-parts": "Above even the best",
    "nothing-to-mend": "It stays within",
}
WRONG = {
    "linear_side": [
        (lambda p, a, b: ((p - a) ** 2).sum(1) < ((p - b) ** 2).sum(1), "tie"),
        (lambda p, a, b: ((p - a) ** 2).sum() <= ((p - b) ** 2).sum(), "axis=1"),
        (lambda p, a, b: abs(p - a).sum(1) <= abs(p - b).sum(1), "city-block"),
    ],
    "sphere_radius": [
        (lambda c, others: statistics.mean(math.dist(c, o) for o in others), "median"),
        (lambda c, others: np.median(((others - c) ** 2).sum(1)), "square root"),
    ],
    "MyOracle": [
        (DecidesLate, "Make every choice in `fit`"),
        (NeverRandom, "same cut"),
        (OwnDice, "Draw from `rng`"),
        (GivesNumbers, "True or False"),
        (FarAway, "one side"),
        (OnlyTwoColumns, "ValueError"),
        (Slanted(), "no brackets"),
    ],
    **with_slips(
        "MyOracleClassifier",
        ("points[weights > 0]", "X", "wrong points"),
        ("(weights * ~side, weights * side)", "(1 * ~side, 1 * side)", "its own rows' weights"),
        ("new_member(self.estimator, rng)", "self.estimator", "a classifier of its own"),
        (".fit(X, y, sample_weight=own)", ".fit(points, y, own)", "the scaled `points`"),
        (".fit(X, y, sample_weight=own)", "", "`sides_` is not trained"),
        ("side(self.scaler_.transform(X))", "side(X)", "Scale the new rows"),
        ("model.predict_proba(X) for", "model.predict_proba(X[:0]) for", "no rows at all"),
    ),
    **with_slips(
        "MyOracleEnsemble",
        ("new_member(pair, rng)", "pair.set_params(random_state=1)", "one object many times"),
        ("new_member(pair, rng)", "deepcopy(pair)", "a seed of its own"),
        ("new_member(pair, rng)", "new_member(self.estimator, rng)", "an oracle classifier"),
        ("rng).fit(X, y)", "rng)", "`members_` is not trained"),
        ("np.mean(", "np.sum(", "must be the mean"),
    ),
}
RIGHT = {
    "linear_side": [lambda p, a, b: (p - (a + b) / 2) @ (a - b) >= 0],
    "sphere_radius": [lambda c, others: statistics.median(math.dist(c, o) for o in others)],
    "MyOracle": [Slanted, MedianOfTheColumn, rolab.LinearOracle, rolab.SphericalOracle],
}
