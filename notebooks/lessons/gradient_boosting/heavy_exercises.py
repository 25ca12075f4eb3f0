"""Lesson 04c's exercises that need trees: one round, and then the whole model."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.tree import DecisionTreeRegressor

from lessons._shared.model_checks import column
from lessons.gradient_boosting.exercises import log_loss_residuals
from rolab.course import Exercise, Fault

Residuals = Callable[[np.ndarray, np.ndarray], np.ndarray]


def squared_error_residuals(y: np.ndarray, F: np.ndarray) -> np.ndarray:
    return y - F


def boosting_round(
    tree: Any, X: np.ndarray, residuals: np.ndarray, F: np.ndarray, learning_rate: float
) -> np.ndarray:
    tree.fit(X, residuals)
    return F + learning_rate * tree.predict(X)


class MyGradientBoosting(BaseEstimator):
    def __init__(
        self,
        find_residuals: Residuals,
        start: float = 0.0,
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        max_depth: int = 3,
    ) -> None:
        self.find_residuals = find_residuals
        self.start = start
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        F = np.full(len(X), self.start, dtype=float)
        self.trees_ = []
        for _ in range(self.n_estimators):
            tree = DecisionTreeRegressor(max_depth=self.max_depth, random_state=0)
            F = boosting_round(tree, X, self.find_residuals(y, F), F, self.learning_rate)
            self.trees_.append(tree)
        return self

    def staged_predict(self, X: np.ndarray) -> np.ndarray:
        steps = [self.learning_rate * tree.predict(X) for tree in self.trees_]
        return self.start + np.cumsum(steps, axis=0)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.staged_predict(X)[-1]


def _judge_round(answer: Callable[..., Any]) -> str | None:
    tree = DecisionTreeRegressor(max_depth=1)
    answer(tree, column(1, 2), np.array([-1.0, 1.0]), np.zeros(2), 1.0)
    if hasattr(tree, "tree_"):
        return None
    return "The numbers are right. But fit `tree` itself, and not a copy: the caller will keep it."


def _use(answer: Any, loss: str, settings: dict[str, Any], X: np.ndarray, y: np.ndarray) -> Any:
    model = answer(_RESIDUALS[loss], **settings)
    if model.fit(X, y) is not model:
        raise Fault("`fit` must end with `return self`, so that `.fit(X, y).predict(X)` works.")
    trees = getattr(model, "trees_", [])
    if len(trees) != settings["n_estimators"]:
        raise Fault("`self.trees_` must hold one tree for each of the `n_estimators` rounds.")
    if len(set(map(id, trees))) < len(trees):
        raise Fault("`trees_` holds one object many times. Make a new tree in each round.")
    stages = model.staged_predict(_NEW)
    if not isinstance(stages, np.ndarray):
        raise Fault("`staged_predict` must return a NumPy array, of (rounds, rows).")
    return {
        "first tree": trees[0].predict(X),
        "all trees": np.array([tree.predict(X) for tree in trees]),
        "stages": stages,
    }


def _settings(start: float, rounds: int, learning_rate: float, depth: int) -> dict[str, Any]:
    return {
        "start": start,
        "n_estimators": rounds,
        "learning_rate": learning_rate,
        "max_depth": depth,
    }


_RESIDUALS = {"squared error": squared_error_residuals, "log loss": log_loss_residuals}
_STUMP = DecisionTreeRegressor(max_depth=1)
_X = column(1, 2, 3, 4)
_Y = np.array([2.0, 4.0, 10.0, 16.0])
_NEW = column(0.7, 2.2, 3.1, 3.9, 6.5)
EXERCISES = {
    "boosting_round": Exercise(
        boosting_round,
        cases=[
            (_STUMP, _X, _Y - 8, np.full(4, 8.0), 1.0),
            (_STUMP, _X, _Y - 8, np.full(4, 8.0), 0.5),
            (_STUMP, _X, np.array([-1.0, 0.5, -0.5, 3.0]), np.array([3.0, 3.0, 9.0, 9.0]), 0.1),
        ],
        judge=_judge_round,
        slips={
            "Multiply the tree's prediction by `learning_rate`, before you add it.": (
                lambda tree, X, r, F, _: boosting_round(tree, X, r, F, 1)
            ),
            "That is only the step. Add it to `F`.": (
                lambda tree, X, r, F, rate: boosting_round(tree, X, r, 0 * F, rate)
            ),
            "That goes uphill. The residuals are already minus the slope, so add the step.": (
                lambda tree, X, r, F, rate: boosting_round(tree, X, r, F, -rate)
            ),
            "Add the tree's prediction, and not the residuals. A new row has no residual.": (
                lambda _tree, _X, r, F, rate: F + rate * r
            ),
            "The learning rate shrinks only the new tree. Leave the old `F` as it is.": (
                lambda tree, X, r, F, rate: boosting_round(tree, X, r, rate * F, rate)
            ),
        },
        hints=[
            "`tree.fit(X, residuals)` trains the tree, with the residuals in the place of `y`.",
            "The step is `learning_rate` times `tree.predict(X)`.",
        ],
    ),
    "MyGradientBoosting": Exercise(
        MyGradientBoosting,
        use=_use,
        cases=[
            ("squared error", _settings(8, 1, 1.0, 1), _X, _Y),
            ("squared error", _settings(8, 2, 1.0, 1), _X, _Y),
            ("squared error", _settings(8, 3, 0.3, 2), _X, _Y),
            ("log loss", _settings(0, 3, 0.7, 1), column(*range(6)), np.array([0, 0, 1, 1, 1, 0])),
        ],
        stages={
            "first tree": "The first tree is wrong. Give it the depth `self.max_depth`, and fit "
            "it to `self.find_residuals(y, F)`, whichever loss that is for.",
            "all trees": "Round 1 is right, and a later one is not. In each round, find the "
            "residuals afresh, and keep the new `F` that a step of `self.learning_rate` gives.",
            "stages": "`fit` is right here, and `staged_predict` is not. After each round, F is "
            "`self.start` plus `self.learning_rate` times the sum of the trees so far. The "
            "result has the shape (rounds, rows).",
        },
        is_piece=True,
        hints=[
            "A round: make a tree; find the residuals; `F = boosting_round(...)`; keep the tree.",
            "`staged_predict` repeats the additions of `fit` for other rows, and trains nothing.",
            "Stack the trees' predictions as (rounds, rows). `np.cumsum(..., axis=0)` gives their "
            "running totals.",
        ],
    ),
}
