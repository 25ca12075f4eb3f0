"""The whole classifier that lesson 01 builds, and its check."""

from typing import Any, Self

import numpy as np
from scipy.special import softmax
from scipy.stats import rankdata
from sklearn.base import BaseEstimator, ClassifierMixin

from lessons._shared.heavy_pieces import MyNaiveBayes
from lessons._shared.model_checks import column, curved_arrays, fitted
from lessons.naive_bayes.exercises import laplace, log_score_table
from rolab import NaiveBayes
from rolab.course import Exercise


class MyGaussianNB(ClassifierMixin, BaseEstimator):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_, counts = np.unique(y, return_counts=True)
        self.prior_ = laplace(counts)
        self.means_ = np.array([X[y == c].mean(axis=0) for c in self.classes_])
        self.variances_ = np.array([X[y == c].var(axis=0) for c in self.classes_])
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        log_scores = log_score_table(X, self.prior_, self.means_, self.variances_)
        return softmax(log_scores, axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


_LEARNT = ("prior_", "means_", "variances_")


def _use_plain(answer: Any, X: np.ndarray, y: np.ndarray, new_rows: Any) -> Any:
    return _results(fitted(answer(), X, y, *_LEARNT), new_rows)


def _use(answer: Any, X: np.ndarray, y: np.ndarray, sample_weight: Any, new_rows: Any) -> Any:
    return _results(fitted(answer(), X, y, *_LEARNT, sample_weight=sample_weight), new_rows)


def _results(model: Any, new_rows: np.ndarray) -> dict[str, Any]:
    results = {name: getattr(model, name) for name in _LEARNT}
    return results | {"proba": model.predict_proba(new_rows), "said": model.predict(new_rows)}


def _judge(answer: Any) -> str | None:
    for name in ("iris", "glass", "ionosphere"):
        X, y = curved_arrays(name)
        X = rankdata(X, "dense", axis=0) / 10
        weights = 1 + np.random.default_rng(0).poisson(size=len(y))
        got, expected = (
            model.fit(X, y, sample_weight=weights).predict_proba(X)
            for model in (answer(), NaiveBayes())
        )
        if not np.allclose(got, expected, atol=1e-6):
            return (
                f"It is right on the small tables, but on `{name}` its probabilities differ from "
                "rolab's. With many features a product underflows, so add logs."
            )
    return None


# Wherever the floor applies, here and in `_judge`, a column's steps are equal. So the check does
# not depend on which typical step `least_variance` takes: an answer saved with the mean passes.
_WIDE = np.hstack([column(1, 4, 7, 10, 13), column(1, 3, 0, 3, 2)])
_X = column(1, 3, 4, 7, 10)
_Y = np.array(list("aabbb"))
_NEW = column(2, 4)
_PREDICTING = {
    "proba": "`fit` is right here, and `predict_proba` is not. A class's log score is its log "
    "prior plus, for each feature, both terms of log p. Your `log_score_table` gives "
    "those. Then `softmax(..., axis=1)`.",
    "said": "`predict` must give the classes' names. Leave it as it was written.",
}
EXERCISES = {
    "MyGaussianNB": Exercise(
        MyGaussianNB,
        use=_use_plain,
        cases=[(_X, _Y, _NEW), (_WIDE, np.array(list("bbaaa")), np.array([[3.0, 1], [900, 2]]))],
        stages={
            "prior_": "`prior_` is wrong. Count each class's rows, and use Laplace's rule.",
            "means_": "`means_` is wrong. Its row for class c is `X[y == c].mean(axis=0)`.",
            "variances_": "`variances_` is wrong. Its row for class c is `X[y == c].var(axis=0)`, "
            "which divides by the number of rows, and takes no square root.",
            **_PREDICTING,
        },
        hints=[
            "Loop over `self.classes_`. `X[y == c]` holds the rows of class c, and "
            "`np.sum(y == c)` counts them.",
            "`predict_proba` needs two lines. The first is "
            "`log_scores = log_score_table(X, self.prior_, self.means_, self.variances_)`.",
        ],
    ),
    "MyNaiveBayes": Exercise(
        MyNaiveBayes,
        use=_use,
        cases=[
            (_X, _Y, None, _NEW),
            (_X, _Y, [3, 1, 1, 0.5, 2], _NEW),
            (column(1, 1, 4, 7), np.array(list("bbaa")), None, _NEW),
            (_X, _Y, np.array([1, 0, 1, 1, 0]), _NEW),
            (_X, _Y, np.array([0, 0, 1, 1, 1]), _NEW),
            (_WIDE, np.array(list("abcbc")), None, np.array([[3.0, 1], [90, 2]])),
        ],
        stages={
            "prior_": "`prior_` is wrong. A class's count is the sum of its rows' weights, and "
            "Laplace's rule then adds 1 to each count.",
            "means_": "`means_` is wrong. It has a line for each class: `np.average(X, axis=0, "
            "weights=...)` with that class's weights. A class with no weight uses all rows.",
            "variances_": "`variances_` is wrong. It is the weighted mean of (x − μ)², with no "
            "square root. Then raise it to `least_variance` of all rows whose weight is above 0.",
            **_PREDICTING,
        },
        judge=_judge,
        is_piece=True,
        hints=[
            "Loop over `self.classes_`. `own = weights * (y == c)` keeps the weights of class c, "
            "and is 0 elsewhere. Its sum is the class's count.",
            "`np.average(X, axis=0, weights=own)` is the class's line of `means_`. The same call "
            "on `(X - mean) ** 2` is its line of `variances_`.",
            "The solution repeats `predict_proba` and `predict`. Your class inherits them.",
        ],
    ),
}
