"""The classifier that lesson 01c builds, and its check."""

from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.naive_bayes import MultinomialNB

from lessons._shared.model_checks import fitted
from lessons.words.exercises import COUNTS, word_probabilities
from lessons.words.filters import messages, spam_filter
from rolab.course import Exercise


class MyMultinomialNB(ClassifierMixin, BaseEstimator):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        self.prior_ = np.array([np.mean(y == c) for c in self.classes_])
        self.word_p_ = np.array([word_probabilities(X[y == c]) for c in self.classes_])
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        log_scores = np.log(self.prior_) + X @ np.log(self.word_p_).T
        return softmax(log_scores, axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def _use(answer: Any, X: np.ndarray, y: np.ndarray, new_rows: np.ndarray) -> dict[str, Any]:
    model = fitted(answer(), X, y, "prior_", "word_p_")
    learnt = {"prior_": model.prior_, "word_p_": model.word_p_}
    return learnt | {"proba": model.predict_proba(new_rows), "said": model.predict(new_rows)}


def _judge(answer: Any) -> str | None:
    train, _ = messages()
    X = spam_filter()[0].transform(train.text[:200])
    X, y = X[:, np.flatnonzero(X.sum(axis=0))].toarray(), train.label[:200].to_numpy(dtype=str)
    new = np.vstack([X[:5], X[:50].sum(axis=0)])
    got, expected = (model.fit(X, y).predict_proba(new) for model in (answer(), MultinomialNB()))
    if not np.allclose(got, expected, atol=1e-6):
        return (
            "It is right on the small tables, but on a long message it differs from "
            "scikit-learn's. A product of many probabilities rounds to 0, so add their logs."
        )
    return None


EXERCISES = {
    "MyMultinomialNB": Exercise(
        MyMultinomialNB,
        use=_use,
        cases=[
            (
                COUNTS,
                np.array(["spam", "spam", "ham", "ham", "ham"]),
                np.array([[2, 0, 1], [0, 0, 0]]),
            ),
            (COUNTS, np.array(list("abcab")), COUNTS[:4]),
        ],
        stages={
            "prior_": "`prior_` is wrong. It is each class's share of the messages, with no "
            "smoothing, in the order of `classes_`.",
            "word_p_": "`word_p_` is wrong. It has a row for each class: `word_probabilities` of "
            "that class's messages, `X[y == c]`.",
            "proba": "`fit` is right here, and `predict_proba` is not. A class's log score is its "
            "log prior, plus each word's count times the log of its probability.",
            "said": "`predict` must give the classes' names. Leave it as it was written.",
        },
        judge=_judge,
        hints=[
            "Loop over `self.classes_`. `np.mean(y == c)` is the prior of class c, and "
            "`word_probabilities(X[y == c])` is its row of `word_p_`.",
            "`X @ np.log(self.word_p_).T` has a row for each message and a column for each class. "
            "Add the log priors, and call `softmax(..., axis=1)`.",
        ],
    ),
}
