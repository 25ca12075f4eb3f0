"""Lesson 01c's exercises."""

from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.naive_bayes import MultinomialNB

from rolab.course.content import Exercise
from rolab.lessons._shared.pieces import fitted
from rolab.lessons.words.filters import messages, spam_filter


def bag_of_words(words: list[str], vocabulary: list[str]) -> np.ndarray:
    return np.array([words.count(word) for word in vocabulary])


def word_probabilities(X: np.ndarray) -> np.ndarray:
    counts = X.sum(axis=0) + 1
    return counts / counts.sum()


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


_X = np.array([[2, 1, 0], [1, 0, 0], [0, 1, 1], [0, 0, 2], [1, 1, 1]])
EXERCISES = {
    "bag_of_words": Exercise(
        bag_of_words,
        cases=[
            (words.split(), vocabulary.split())
            for words, vocabulary in [
                ("prize", "call prize"),
                ("free free call", "call free"),
                ("call me", "free call lunch"),
                ("called home", "call called me"),
                ("", "call free"),
            ]
        ],
        slips={
            "You only mark whether a word is there. Count how many times it occurs.": (
                lambda words, vocabulary: np.array([int(word in words) for word in vocabulary])
            ),
            "You give a number for each word of the message. Loop over `vocabulary`, so that every "
            "message gets the same columns.": lambda words, _: np.array([*map(words.count, words)]),
        },
        hints=[
            "`words.count(word)` says how many times one word is in the list.",
            "Do that for each word of `vocabulary`, in order, and put the counts in an array.",
        ],
    ),
    "word_probabilities": Exercise(
        word_probabilities,
        cases=[(np.array([[1, 0]]),), (_X[:2],), (_X[2:],), (_X,)],
        slips={
            "A word that this class never used gets 0. Add 1 to every word's count first.": (
                lambda X: X.sum(axis=0) / X.sum()
            ),
            "You added 1 to each word's count, so the total has grown too: by 1 for each word.": (
                lambda X: (X.sum(axis=0) + 1) / X.sum()
            ),
            "You divide by the number of messages. Divide by the total number of words.": (
                lambda X: (X.sum(axis=0) + 1) / (len(X) + X.shape[1])
            ),
            "Your probabilities do not add up to 1. V is the number of columns, `X.shape[1]`.": (
                lambda X: (X.sum(axis=0) + 1) / (X.sum() + len(X))
            ),
            "You add 1 in every message. Sum over the messages first, and then add 1.": (
                lambda X: (X + 1).sum(axis=0) / (X + 1).sum()
            ),
        },
        hints=[
            "`X.sum(axis=0)` gives each word's count over all of the messages.",
            "Add 1 to each count, and divide by the total of the new counts.",
        ],
    ),
    "MyMultinomialNB": Exercise(
        MyMultinomialNB,
        use=_use,
        cases=[
            (_X, np.array(["spam", "spam", "ham", "ham", "ham"]), np.array([[2, 0, 1], [0, 0, 0]])),
            (_X, np.array(list("abcab")), _X[:4]),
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
