"""The oracle classifier and the ensemble that lesson 02 builds, and their checks."""

from functools import partial
from typing import Any

import numpy as np

from lessons._shared.heavy_pieces import MyNaiveBayes, MyOracleClassifier, MyOracleEnsemble
from lessons._shared.model_checks import (
    Witness,
    arrays,
    averaging_ensemble,
    column,
    fitted,
    hold_against_rolab,
)
from rolab import LinearOracle, OracleClassifier, OracleEnsemble, load, toy
from rolab.course import Exercise, Fault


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
    if any(
        each.X_.size and each.X_.max() <= 1 for each in model.sides_
    ):  # the check's own numbers are larger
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
EXERCISES = {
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
            "The two sets of weights are `weights * ~side` and `weights * side`. For each, call "
            "`new_member(self.estimator, rng).fit(X, y, sample_weight=...)`.",
            "`np.where(side[:, None], if_true, if_false)` takes each row from one of two tables.",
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
