"""The classifier that lesson 01d builds, and its check."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from lessons._shared.model_checks import column, fitted
from lessons.logistic_regression.exercises import ROWS, log_loss_gradient, sigmoid
from rolab.course import Exercise, Fault


class MyLogisticRegression(ClassifierMixin, BaseEstimator):
    def __init__(
        self, penalty: float = 0.01, learning_rate: float = 0.5, n_steps: int = 1000
    ) -> None:
        self.penalty = penalty
        self.learning_rate = learning_rate
        self.n_steps = n_steps

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        y = np.where(y == self.classes_[1], 1, 0)
        self.intercept_ = 0.0
        self.coef_ = np.zeros(X.shape[1])
        for _ in range(self.n_steps):
            p = sigmoid(self.intercept_ + X @ self.coef_)
            slopes = log_loss_gradient(X, y, p) + self.penalty * self.coef_
            self.coef_ -= self.learning_rate * slopes
            self.intercept_ -= self.learning_rate * np.mean(p - y)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        p = sigmoid(self.intercept_ + X @ self.coef_)
        return np.column_stack([1 - p, p])

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def _learnt(model: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The intercept, and then the coefficients."""
    model = fitted(model, X, y, "intercept_", "coef_")
    return np.append(model.intercept_, model.coef_)


def _use(answer: Any, X: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    """Each stage needs one more part of the answer to be right."""
    results = {
        "one step": _learnt(answer(penalty=0, learning_rate=1, n_steps=1), X, y),
        "half a step": _learnt(answer(penalty=0, learning_rate=0.5, n_steps=1), X, y),
        "three steps": _learnt(answer(penalty=0, learning_rate=0.5, n_steps=3), X, y),
        "penalty": _learnt(answer(penalty=0.3, learning_rate=0.5, n_steps=3), X, y),
    }
    model = fitted(answer(n_steps=20), X, y)
    proba = model.predict_proba(X)
    if np.shape(proba) != (len(X), 2):
        raise Fault(
            "`predict_proba` must give a row for each row of `X`, and a column for each class: "
            "`np.column_stack([1 - p, p])`."
        )
    return results | {"proba": proba, "said": model.predict(X)}


_SHOWN = " Below are the intercept and then the coefficients."

EXERCISES = {
    "MyLogisticRegression": Exercise(
        MyLogisticRegression,
        use=_use,
        cases=[
            (column(0, 1, 2, 3, 4), np.array(["ham", "ham", "spam", "ham", "spam"])),
            (ROWS, np.array(["b", "a", "b"])),
        ],
        stages={
            "one step": "The first step is wrong, at a learning rate of 1 with no penalty. Start "
            "from 0, and subtract each slope, the intercept's too. Find all of the slopes from "
            f"the same `p`.{_SHOWN}",
            "half a step": "The first step is right at a learning rate of 1, but not at 0.5. "
            f"Multiply every slope by `self.learning_rate`, the intercept's too.{_SHOWN}",
            "three steps": "One step is right, but three are not. Take `self.n_steps` steps, and "
            f"work out `p` again in each, from the new intercept and coefficients.{_SHOWN}",
            "penalty": "It is right with no penalty, but not with a penalty of 0.3. Add "
            "`self.penalty * self.coef_` to the coefficients' slopes before the step, and nothing "
            f"to the intercept's slope.{_SHOWN}",
            "proba": "`fit` is right here, and `predict_proba` is not. `p` is the sigmoid of the "
            "intercept plus `X @ self.coef_`. The columns are `1 - p` and then `p`.",
            "said": "`predict` must give the classes' names. Leave it as it was written.",
        },
        hints=[
            "In each step, start with `p = sigmoid(self.intercept_ + X @ self.coef_)`.",
            "The coefficients' slopes are `log_loss_gradient(X, y, p) + self.penalty * "
            "self.coef_`, and the intercept's slope is `np.mean(p - y)`. From each number, "
            "subtract `self.learning_rate` times its slope.",
        ],
    ),
}
