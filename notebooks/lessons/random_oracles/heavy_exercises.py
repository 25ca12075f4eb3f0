"""The oracle classifier and the ensemble that lesson 02 builds, and their checks."""

from copy import deepcopy
from functools import partial
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import MinMaxScaler

from lessons._shared.heavy_pieces import MyNaiveBayes, MyOracleEnsemble, new_member
from lessons._shared.model_checks import (
    Witness,
    arrays,
    averaging_ensemble,
    column,
    fitted,
    hold_against_rolab,
)
from lessons.random_oracles.exercises import answer_by_side
from rolab import LinearOracle, OracleClassifier, OracleEnsemble, load, toy
from rolab.course import Exercise, Fault


def train_sides(
    estimator: Any,
    X: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    side: np.ndarray,
    rng: np.random.Generator,
) -> list:
    sides = []
    for own in (weights * ~side, weights * side):
        if own.sum() == 0:  # an empty side borrows all rows
            own = weights
        sides.append(new_member(estimator, rng).fit(X, y, sample_weight=own))
    return sides


class MyOracleClassifier(ClassifierMixin, BaseEstimator):
    def __init__(self, estimator: Any, oracle: Any, random_state: int | None = None) -> None:
        self.estimator, self.oracle, self.random_state = estimator, oracle, random_state

    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: Any = None) -> Self:
        weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight)
        rng = np.random.default_rng(self.random_state)
        self.classes_, self.oracle_ = np.unique(y), deepcopy(self.oracle)
        self.scaler_ = MinMaxScaler().fit(X)
        points = self.scaler_.transform(X)
        self.oracle_.fit(points[weights > 0], rng)
        side = self.oracle_.side(points)
        self.sides_ = train_sides(self.estimator, X, y, weights, side, rng)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        side = self.oracle_.side(self.scaler_.transform(X))
        return answer_by_side(self.sides_, X, side)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def _weights_given(answer: Any, X: Any, y: Any, weights: Any, side: Any) -> dict[str, np.ndarray]:
    estimator = Witness()
    given = weights.copy()
    sides = answer(estimator, X, y, given, side, np.random.default_rng(0))
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise Fault("Return a list of two classifiers: the False side's, then the True side's.")
    if sides[0] is sides[1] or hasattr(estimator, "X_"):
        raise Fault("Each side needs a classifier of its own. Make each with `new_member`.")
    if not all(hasattr(each, "X_") for each in sides):
        raise Fault("`new_member` gives an untrained copy. Call its `fit` before you keep it.")
    if not all(np.array_equal(each.X_, X) for each in sides):
        raise Fault(
            "Each side's classifier must get all of `X`, so that both know every class. Leave "
            "rows out by giving them weight 0."
        )
    if not np.array_equal(given, weights):
        raise Fault("You change `weights`, which the other side still needs. Work on a copy.")
    return {"weights": np.array([each.weights_ for each in sides])}


def _trained_on(estimator: Any, X: Any, y: Any, rng: Any, *weights: Any) -> list:
    return [new_member(estimator, rng).fit(X, y, sample_weight=own) for own in weights]


class _Above:
    def __init__(self, cut: float) -> None:
        self.cut = cut
        self.points = np.empty(0)

    def fit(self, points: np.ndarray, rng: np.random.Generator) -> None:
        self.points = np.array(points)

    def side(self, points: np.ndarray) -> np.ndarray:
        return points[:, 0] > self.cut


def _use(answer: Any, X: Any, y: Any, sample_weight: Any, true_above: float, new_rows: Any) -> Any:
    model = answer(Witness(), _Above(true_above))
    model = fitted(model, X, y, "oracle_", "sides_", sample_weight=sample_weight)
    if len(set(map(id, model.sides_))) != 2 or hasattr(model.estimator, "X_"):
        raise Fault("Each side needs a classifier of its own. Make each with `new_member`.")
    # The check's own numbers are all above 1.
    if any(each.X_.size and each.X_.max() <= 1 for each in model.sides_):
        raise Fault(
            "You give the scaled `points` to the sides' classifiers. Only the oracle needs them. "
            "Train each side on `X` itself, and ask it about `X` too."
        )
    return {
        "points": model.oracle_.points,
        "rows": tuple(each.X_ for each in model.sides_),
        "weights": tuple(each.weights_ for each in model.sides_),
        "proba": model.predict_proba(new_rows),
    }


def _judge_classifier(answer: Any) -> str | None:
    for name in ("iris", "glass"):
        X, y = arrays(load(name))
        got = fitted(answer(MyNaiveBayes(), _Above(0.41)), X, y).predict(X)
        if not np.array_equal(got, OracleClassifier(oracle=_Above(0.41)).fit(X, y).predict(X)):
            return f"On `{name}`, with the same cut, `predict` differs from rolab's."
    first, again, other = (
        fitted(answer(Witness(), LinearOracle(), random_state=seed), X, y).oracle_.first_
        for seed in (0, 0, 1)
    )
    if not np.array_equal(first, again) or np.array_equal(first, other):
        return (
            "`random_state` must decide the oracle. Give the oracle's `fit` the `rng` made from it."
        )
    return None


def _judge_ensemble(answer: Any) -> str | None:
    make = partial(answer, MyNaiveBayes(), LinearOracle())
    X, y = arrays(toy("moons", n_rows=40))
    for member in fitted(make(random_state=0), X, y, "members_").members_:
        if not hasattr(member, "oracle_") or getattr(member, "random_state", 0) is None:
            return (
                "Each member must be an oracle classifier with a seed of its own. Build one "
                "`MyOracleClassifier(self.estimator, self.oracle)`, and give that to `new_member`."
            )
    averaging_ensemble(make, X, y)
    ours = OracleEnsemble(oracle="linear", random_state=0)
    hold_against_rolab(make(random_state=0), ours, ("figure-1", "rings"))
    return None


_X = column(10, 20, 30, 40, 50)
_Y = np.array(list("abbaa"))
_SIDE = np.array([False, False, False, True, True])
EXERCISES = {
    "train_sides": Exercise(
        train_sides,
        use=_weights_given,
        cases=[
            (_X, _Y, np.ones(5), _SIDE),
            (_X, _Y, np.array([2, 0, 0.5, 3, 1]), _SIDE),
            (_X, _Y, np.array([2, 0, 0.5, 3, 1]), np.full(5, True)),
            (_X, _Y, np.array([2.0, 1, 1, 0, 0]), _SIDE),
        ],
        slips={
            "The sides are swapped: the False side's classifier comes first.": (
                lambda model, X, y, weights, side, rng: train_sides(
                    model, X, y, weights, ~side, rng
                )
            ),
            "A side with no weight at all has nothing to learn from. Give it all of `weights`.": (
                lambda model, X, y, weights, side, rng: _trained_on(
                    model, X, y, rng, weights * ~side, weights * side
                )
            ),
            "With no weights, both classifiers learn from every row. Pass `sample_weight`.": (
                lambda model, X, y, weights, side, rng: _trained_on(model, X, y, rng, None, None)
            ),
            "Both classifiers learn from every row. Give the other side's rows weight 0.": (
                lambda model, X, y, weights, side, rng: _trained_on(
                    model, X, y, rng, weights, weights
                )
            ),
        },
        stages={
            "weights": "The sides' weights are wrong. Each side keeps its own rows' weights, and "
            "has 0 for the others. If its weights then add up to 0, it takes all of `weights`."
        },
        hints=[
            "True counts as 1 and False as 0. So the two sets of weights are `weights * ~side` "
            "and `weights * side`.",
            "Loop over those two. If one has a `.sum()` of 0, use `weights` in its place. Then "
            "call `new_member(estimator, rng).fit(X, y, sample_weight=...)`.",
        ],
    ),
    "MyOracleClassifier": Exercise(
        MyOracleClassifier,
        use=_use,
        cases=[
            (_X, _Y, None, 0.6, column(10, 50)),
            (_X, _Y, [2, 0, 1, 3, 1], 0.6, column(10, 50)),
            (_X, _Y, None, 0.6, column(35, 45, 90)),
            (_X, _Y, None, 1.5, column(10, 90)),
        ],
        stages={
            "points": "The oracle was drawn from the wrong points. Give `self.oracle_.fit` the "
            "scaled rows, and only those whose weight is above 0.",
            "rows": "Each side's classifier must get all of `X`, unscaled, so that both know "
            "every class. Leave rows out by giving them weight 0.",
            "weights": "The sides' weights are wrong. `sides_[0]` is for False and `sides_[1]` "
            "for True. Each keeps its own rows' weights, and has 0 for the others. A side with no "
            "weight at all takes every row's.",
            "proba": "`fit` is right here, and `predict_proba` is not. Scale the new rows with "
            "the training rows' `scaler_`, and give each row its own side's probabilities.",
        },
        judge=_judge_classifier,
        is_piece=True,
        hints=[
            "`points = self.scaler_.transform(X)`. Fit the oracle on `points[weights > 0]`, and "
            "then ask it for the side of all `points`.",
            "`train_sides(self.estimator, X, y, weights, side, rng)` gives `self.sides_`.",
            "In `predict_proba`, scale `X` and ask the oracle for the sides, but do not fit it "
            "again. Then call `answer_by_side`.",
        ],
    ),
    "MyOracleEnsemble": Exercise(
        MyOracleEnsemble,
        judge=_judge_ensemble,
        is_piece=True,
        hints=[
            "One member is `MyOracleClassifier(self.estimator, self.oracle)`. `new_member` copies "
            "it, and gives the copy its own seed, so that it draws its own oracle.",
            "`np.mean` of a list of tables, with `axis=0`, is the table of their means.",
        ],
    ),
}
