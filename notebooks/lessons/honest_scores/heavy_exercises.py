"""The cross-validation that lesson 01b builds, and its check."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.model_selection import PredefinedSplit

from lessons._shared.draws import UNUSED_SHUFFLE, draws_from_rng
from lessons._shared.heavy_pieces import MyNaiveBayes, my_cross_predict
from rolab import Dataset, cross_predict
from rolab.course import Exercise, Fault


def _watched(answer: Callable[..., Any], y: np.ndarray, n_folds: int, seed: int) -> np.ndarray:
    """Run it on a table whose one feature tells the rows apart. Returns each row's fold."""
    X = np.random.default_rng(0).permutation(len(y))[:, None] + 0.0
    row_of, fold = np.argsort(X[:, 0]), np.full(len(y), -1)
    folds: dict[bytes, int] = {}  # by the rows that were held out

    class Watched(MyNaiveBayes):
        def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: Any = None) -> Self:
            self.seen_ = row_of[np.asarray(X)[:, 0].astype(int)]
            return super().fit(X, y)

        def predict(self, X: np.ndarray) -> np.ndarray:
            if not hasattr(self, "seen_"):
                raise Fault("You ask a model that is not trained. Call `fit` on the clone first.")
            test = row_of[np.asarray(X)[:, 0].astype(int)]
            if np.isin(test, self.seen_).any():
                raise Fault("A model is asked about rows that it trained on. Hold them out.")
            fold[test] = folds.setdefault(np.sort(self.seen_).tobytes(), len(folds))
            return super().predict(np.asarray(X))

    model = Watched()
    setting = f"With y = {' '.join(y)} and {n_folds} folds"
    got = answer(model, X.copy(), y.copy(), n_folds, np.random.default_rng(seed))
    if hasattr(model, "seen_"):
        raise Fault("You fit `model` itself. Fit `clone(model)`, so that each fold starts afresh.")
    if fold.min() < 0 or fold.max() + 1 != n_folds:
        raise Fault(f"{setting}, each fold must be predicted once, and every row be in one fold.")
    if list(folds) != [np.flatnonzero(fold != number).tobytes() for number in range(n_folds)]:
        raise Fault("Train each model on all of the rows outside its fold, each once.")
    counts = np.array([np.bincount(fold[y == c], minlength=n_folds) for c in np.unique(y)])
    if np.ptp(counts, axis=1).max() > 1:
        raise Fault(
            f"{setting}, the folds get {counts[np.ptp(counts, axis=1).argmax()]} rows of one "
            "class. That is not stratified: shuffle each class separately, and give its rows "
            "to the folds in turn."
        )
    if np.ptp(counts.sum(axis=0)) > 1:
        raise Fault(
            f"{setting}, the folds have {counts.sum(axis=0)} rows. Do not start again at the first "
            "fold for each class: go on from where the last class stopped."
        )
    ours = cross_predict({"NB": MyNaiveBayes()}, Dataset(X, y), folds=PredefinedSplit(fold))
    expected = ours.predictions["NB"].to_numpy(dtype=str)
    if not isinstance(got, np.ndarray) or not np.array_equal(got, expected):
        raise Fault(
            f"The folds are right. {setting}, rolab gets {expected} from them, and you return "
            f"{got!r}. Return an array with each row's predicted class at that row's own place. "
            "`np.empty_like(y)` makes one that has room for the names."
        )
    return fold


def _judge(answer: Callable[..., Any]) -> str | None:
    names = np.array(["no", "yes", "maybe"])
    for counts, n_folds in (([3, 3], 3), ([4, 4], 3), ([12, 7, 5], 4), ([31, 22, 13], 10)):
        y = np.random.default_rng(1).permutation(np.repeat(names[: len(counts)], counts))
        first, again, other = (_watched(answer, y, n_folds, seed) for seed in (0, 0, 1))
    if not np.array_equal(first, again):
        return "The same `rng` gave different folds. Shuffle with `rng`, and not with `np.random`."
    if np.array_equal(first, other):
        X = np.arange(len(y))[:, None] + 0.0
        if draws_from_rng(lambda rng: answer(MyNaiveBayes(), X, y, n_folds, rng)):
            return UNUSED_SHUFFLE
        return "Every `rng` gives the same folds. Shuffle each class with `rng.permutation`."
    return None


EXERCISES = {
    "my_cross_predict": Exercise(
        my_cross_predict,
        judge=_judge,
        is_piece=True,
        hints=[
            "`np.flatnonzero(y == c)` lists the rows of class c, and `rng.permutation` shuffles "
            "them. Join the classes' lists into one `order` with `np.concatenate`.",
            "`fold[order] = np.arange(len(y)) % n_folds` gives them out in turn. `fold` is an "
            "array with a place for each row.",
            "Start with `predicted = np.empty_like(y)`. For each fold, `test = fold == number`; "
            "fit a clone on `X[~test]`, and store its answers in `predicted[test]`.",
        ],
    )
}
