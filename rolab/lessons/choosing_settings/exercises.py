"""Lesson 05b's exercises."""

from collections.abc import Callable
from itertools import product
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from rolab.course.content import Exercise, Fault
from rolab.lessons._shared.pieces import fitted
from rolab.lessons.honest_scores.pieces import my_cross_predict


def three_way_split(n: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    order = rng.permutation(n)
    half, quarter = n // 2, n // 4
    return order[:half], order[half : half + quarter], order[half + quarter :]


def grid(options: dict[str, list]) -> list[dict[str, Any]]:
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]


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


def _judge_split(answer: Callable[..., Any]) -> str | None:
    for n in (4, 7, 50):
        parts = answer(n, np.random.default_rng(0))
        if not isinstance(parts, tuple | list) or len(parts) != 3:
            return "Return three arrays of row numbers: training, validation and test."
        rows = np.concatenate(parts)
        if len(set(rows)) < len(rows):
            return f"With {n} rows, you use a row twice. Shuffle once, and cut that one order."
        if set(rows) != set(range(n)):
            return f"With {n} rows, each of 0 to {n - 1} must be in one part. You give {rows}."
        if (sizes := [*map(len, parts)])[:2] != [n // 2, n // 4]:
            return f"With {n} rows, your parts have {sizes}. The first two need n // 2 and n // 4."
    first, again, other = (set(answer(50, np.random.default_rng(seed))[0]) for seed in (0, 0, 1))
    if first != again:
        return "The same `rng` gave two splits. Shuffle with `rng`, and not with `np.random`."
    if first == other:
        return "You do not shuffle. A file may be sorted by class, so use `rng.permutation`."
    return None


def _in_any_order(answer: Callable[..., Any], options: dict[str, list]) -> list[str]:
    settings = answer(options)
    if not isinstance(settings, list) or not all(isinstance(each, dict) for each in settings):
        raise Fault("Return a list of dicts, such as `[{'depth': 1}, {'depth': 2}]`.")
    return sorted(", ".join(f"{k}={v}" for k, v in sorted(each.items())) for each in settings)


def _judge_search(answer: Any) -> str | None:
    """Search among models whose scores are known, and which tell what they were trained on."""
    X, y, trained = np.arange(12.0)[:, None], np.array(list("ab" * 6)), []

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
    "three_way_split": Exercise(
        three_way_split,
        judge=_judge_split,
        hints=[
            "`order = rng.permutation(n)` holds the row numbers, shuffled.",
            "The training rows are `order[: n // 2]`. The next `n // 4` are for validation.",
        ],
    ),
    "grid": Exercise(
        grid,
        use=_in_any_order,
        cases=[
            ({"depth": [1, 2]},),
            ({"depth": [1, 2], "members": [5, 25]},),
            ({"depth": [0, 1, 2], "members": [5], "seed": [3, 4]},),
        ],
        slips={
            "You pair the first values, and then the second values. Use `product`, and not "
            "`zip`, to get every combination.": lambda options: [
                dict(zip(options, values, strict=True))
                for values in zip(*options.values(), strict=False)
            ],
            "Each of your dicts sets only one name. A setting has a value for every name.": (
                lambda options: [{name: value} for name in options for value in options[name]]
            ),
        },
        hints=[
            "`product(*options.values())` gives each combination of values, as a tuple.",
            "`dict(zip(options, values))` puts the names back on one such tuple.",
        ],
    ),
    "MyGridSearch": Exercise(
        MyGridSearch,
        judge=_judge_search,
        hints=[
            "Loop over `grid(self.options)`. `self.make_model(**setting)` is that setting's model.",
            "Keep each setting's `np.mean(predicted == y)` in a list. `np.argmax` finds the best.",
        ],
    ),
}
