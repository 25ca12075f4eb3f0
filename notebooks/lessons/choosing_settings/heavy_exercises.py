"""The grid search that lesson 05b builds, and its check."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from lessons._shared.heavy_pieces import my_cross_predict
from lessons._shared.model_checks import fitted
from lessons.choosing_settings.exercises import grid
from rolab.course import Exercise


class MyGridSearch(ClassifierMixin, BaseEstimator):
    def __init__(self, make_model: Callable[..., Any], options: dict, n_folds: int = 3) -> None:
        self.make_model, self.options, self.n_folds = make_model, options, n_folds

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        settings, scores = grid(self.options), []
        for setting in settings:
            rng = np.random.default_rng(0)
            predicted = my_cross_predict(self.make_model(**setting), X, y, self.n_folds, rng)
            scores.append(np.mean(predicted == y))
        self.best_setting_, self.best_score_ = settings[np.argmax(scores)], max(scores)
        self.best_model_ = self.make_model(**self.best_setting_).fit(X, y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.best_model_.predict(X)


def _judge_search(answer: Any) -> str | None:
    """Search among models whose scores are known, and which tell what they were trained on."""
    X = np.arange(12.0)[:, None]
    y = np.array(list("ab" * 6))
    trained = []

    class Known(ClassifierMixin, BaseEstimator):
        def __init__(self, knows: int = 0) -> None:
            self.knows = knows

        def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
            self.rows_ = frozenset(X[:, 0].astype(int).tolist())
            trained.append((self.knows, self.rows_))
            return self

        def predict(self, X: np.ndarray) -> np.ndarray:
            """Right on its training rows, and on the table's first `knows`."""
            rows = X[:, 0].astype(int)
            return y[(rows + ~((rows < self.knows) | np.isin(rows, [*self.rows_]))) % 2]

    options = {"knows": [3, 9, 6]}
    search = fitted(answer(Known, options, 4), X, y, "best_setting_", "best_score_", "best_model_")
    folds = [{r for k, r in trained if k == knows and len(r) < 12} for knows in options["knows"]]
    if not any(folds):
        return "You score each setting on its training rows. Score it with `my_cross_predict`."
    if len(folds[0]) != 4:
        return "Each setting needs one cross-validation, with `self.n_folds` folds."
    if not folds[0] == folds[1] == folds[2]:
        return "The settings get different folds. Make `np.random.default_rng(0)` anew for each."
    if search.best_setting_ != {"knows": 9}:
        return (
            "Three settings score 0.25, 0.75 and 0.5, so `best_setting_` must be the second one's "
            f"dict, {{'knows': 9}}. Yours is {search.best_setting_!r}."
        )
    if not np.isclose(search.best_score_, 0.75):
        return "`best_score_` is the best setting's accuracy in cross-validation, from 0 to 1."
    if getattr(search.best_model_, "knows", None) != 9:
        return "`best_model_` has another setting. Make it anew, from `self.best_setting_`."
    if len(getattr(search.best_model_, "rows_", ())) != 12:
        return "At the end, fit `best_model_` on all of `X` and `y`."
    return None


EXERCISES = {
    "MyGridSearch": Exercise(
        MyGridSearch,
        judge=_judge_search,
        hints=[
            "Loop over `grid(self.options)`. `self.make_model(**setting)` is that setting's model.",
            "Keep each setting's `np.mean(predicted == y)` in a list. `np.argmax` finds the best.",
        ],
    ),
}
