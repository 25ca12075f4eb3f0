"""What students might answer in lesson 02, and what its questions must reveal."""

import math
import random
import statistics

import numpy as np
from sklearn.base import clone

import rolab
from lessons._shared import heavy_pieces
from lessons._shared.heavy_pieces import new_member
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


def trains_with_where(estimator, X, y, weights, side, rng):
    masked = (np.where(side == s, weights, 0) for s in (False, True))
    return tuple(clone(estimator).fit(X, y, w if w.any() else weights) for w in masked)


def trains_true_side_first(estimator, X, y, weights, side, rng):
    sides = []
    for rows in (side, np.logical_not(side)):
        own = [w if is_own or not weights[rows].any() else 0 for w, is_own in np.c_[weights, rows]]
        sides.insert(0, new_member(estimator, rng).fit(X, y, sample_weight=own))
    return sides


def answers_row_by_row(sides, X, side):
    return [sides[int(s)].predict_proba(x[None])[0] for x, s in zip(X, side, strict=True)]


def answers_by_overwriting(sides, X, side):
    proba = sides[0].predict_proba(X)
    proba[side] = sides[1].predict_proba(X)[side]
    return proba


def asks_an_empty_side(sides, X, side):
    proba = sides[0].predict_proba(X)
    proba[side] = sides[1].predict_proba(X[side])
    return proba


REVEALS = {
    "blind-cuts": (85, 100),
    "whole-and-parts": "Above even the best",
    "nothing-to-mend": "It stays within",
    "noise-columns": (55, 70),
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
        "train_sides",
        ("(weights * ~side, weights * side)", "(1 * ~side, 1 * side)", "its own rows' weights"),
        ("(weights * ~side, weights * side)", "(weights * side, weights * ~side)", "swapped"),
        ("own.sum() == 0", "False", "nothing to learn from"),
        ("new_member(estimator, rng)", "estimator", "a classifier of its own"),
        (".fit(X, y, sample_weight=own)", ".fit(X[own > 0], y[own > 0])", "all of `X`"),
        (".fit(X, y, sample_weight=own)", ".fit(X, y)", "from every row"),
        (".fit(X, y, sample_weight=own)", "", "untrained copy"),
        ("return sides", "weights[side] = 0; return sides", "Work on a copy"),
        ("return sides", "return sides[0]", "a list of two"),
    ),
    "answer_by_side": [
        (lambda sides, X, side: answers_row_by_row(sides[::-1], X, side), "swapped"),
        (lambda sides, X, side: np.mean([m.predict_proba(X) for m in sides], 0), "the mean"),
        (lambda sides, X, side: np.where(side, *(m.predict_proba(X) for m in sides[::-1])), "None"),
        (asks_an_empty_side, "no rows at all"),
    ],
    **with_slips(
        "MyOracleClassifier",
        ("points[weights > 0]", "X", "wrong points"),
        ("y, weights, side", "y, np.ones(len(y)), side", "its own rows' weights"),
        ("self.estimator, X, y", "self.estimator, points, y", "the scaled `points`"),
        ("side(self.scaler_.transform(X))", "side(X)", "Scale the new rows"),
        (
            "side(self.scaler_.transform(X))",
            "side(self.scaler_.fit_transform(X))",
            "training rows'",
        ),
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
    "train_sides": [trains_with_where, trains_true_side_first],
    "answer_by_side": [answers_row_by_row, answers_by_overwriting],
    "MyOracleClassifier": [heavy_pieces.MyOracleClassifier],  # it calls neither of the two above
}
