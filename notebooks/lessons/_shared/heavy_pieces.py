"""The reference versions of the pieces that need scikit-learn or SciPy."""

import math
from copy import deepcopy
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from scipy.stats import norm
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.preprocessing import MinMaxScaler

__all__ = [
    "MyAdaBoost",
    "MyBagging",
    "MyNaiveBayes",
    "MyOracleClassifier",
    "MyOracleEnsemble",
    "my_cross_predict",
    "my_mcnemar",
]


def new_member(estimator: Any, rng: np.random.Generator) -> Any:
    """An untrained copy of `estimator`, with a seed of its own if it takes one."""
    member = clone(estimator)
    if "random_state" in member.get_params():
        member.set_params(random_state=int(rng.integers(2**31)))
    return member


def least_variance(X: np.ndarray) -> np.ndarray:
    """h² / 12 for each column, where h is the median step between its distinct values."""
    steps = [np.sort(np.diff(np.unique(column))) for column in X.T]
    return np.array([s[(len(s) - 1) // 2] ** 2 / 12 if len(s) else 1.0 for s in steps])


class MyNaiveBayes(ClassifierMixin, BaseEstimator):
    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: Any = None) -> Self:
        weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight)
        self.classes_ = np.unique(y)
        counts, means, variances = [], [], []
        for c in self.classes_:
            own = weights * (y == c)
            counts.append(own.sum())
            if own.sum() == 0:  # no row of its own, so it borrows them all
                own = weights
            means.append(np.average(X, axis=0, weights=own))
            variances.append(np.average((X - means[-1]) ** 2, axis=0, weights=own))
        self.prior_ = (np.array(counts) + 1) / (sum(counts) + len(counts))
        self.means_ = np.array(means)
        self.variances_ = np.maximum(variances, least_variance(X[weights > 0]))
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        scores = []
        for prior, mean, variance in zip(self.prior_, self.means_, self.variances_, strict=True):
            log_p = -np.log(2 * np.pi * variance) / 2 - (X - mean) ** 2 / (2 * variance)
            scores.append(np.log(prior) + log_p.sum(axis=1))
        return softmax(np.column_stack(scores), axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def my_cross_predict(
    model: Any, X: np.ndarray, y: np.ndarray, n_folds: int, rng: np.random.Generator
) -> np.ndarray:
    by_class = [rng.permutation(np.flatnonzero(y == c)) for c in np.unique(y)]
    fold = np.empty(len(y), dtype=int)
    fold[np.concatenate(by_class)] = np.arange(len(y)) % n_folds

    predicted = np.empty_like(y)
    for number in range(n_folds):
        test = fold == number
        trained = clone(model).fit(X[~test], y[~test])
        predicted[test] = trained.predict(X[test])
    return predicted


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
        side = np.asarray(self.oracle_.side(points))
        self.sides_ = []
        for own in (weights * ~side, weights * side):
            own = own if own.sum() > 0 else weights  # an empty side borrows all rows
            self.sides_.append(new_member(self.estimator, rng).fit(X, y, sample_weight=own))
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        side = np.asarray(self.oracle_.side(self.scaler_.transform(X)))
        if_false, if_true = (model.predict_proba(X) for model in self.sides_)
        return np.where(side[:, None], if_true, if_false)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class MyOracleEnsemble(ClassifierMixin, BaseEstimator):
    def __init__(
        self, estimator: Any, oracle: Any, n_estimators: int = 25, random_state: int | None = None
    ) -> None:
        self.estimator, self.oracle = estimator, oracle
        self.n_estimators, self.random_state = n_estimators, random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        rng = np.random.default_rng(self.random_state)
        self.classes_ = np.unique(y)
        pair = MyOracleClassifier(self.estimator, self.oracle)
        self.members_ = [new_member(pair, rng).fit(X, y) for _ in range(self.n_estimators)]
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return np.mean([member.predict_proba(X) for member in self.members_], axis=0)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class MyBagging(ClassifierMixin, BaseEstimator):
    def __init__(
        self, estimator: Any, n_estimators: int = 25, random_state: int | None = None
    ) -> None:
        self.estimator, self.n_estimators, self.random_state = estimator, n_estimators, random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        rng = np.random.default_rng(self.random_state)
        self.classes_, self.members_ = np.unique(y), []
        for _ in range(self.n_estimators):
            counts = np.bincount(rng.integers(len(y), size=len(y)), minlength=len(y))
            self.members_.append(new_member(self.estimator, rng).fit(X, y, sample_weight=counts))
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return np.mean([member.predict_proba(X) for member in self.members_], axis=0)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class MyAdaBoost(ClassifierMixin, BaseEstimator):
    def __init__(
        self, estimator: Any, n_estimators: int = 25, random_state: int | None = None
    ) -> None:
        self.estimator, self.n_estimators, self.random_state = estimator, n_estimators, random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        rng, weights = np.random.default_rng(self.random_state), np.ones(len(y))
        self.classes_, self.members_, self.votes_ = np.unique(y), [], []
        for _ in range(self.n_estimators):
            member = new_member(self.estimator, rng).fit(X, y, sample_weight=weights)
            wrong = member.predict(X) != y
            error = weights[wrong].sum() / weights.sum()
            if not 1e-6 < error < 0.5 - 1e-6:
                break
            self.members_.append(member)
            self.votes_.append(np.log((1 - error) / error))
            weights = np.where(wrong, weights * (1 - error) / error, weights)
            weights *= len(y) / weights.sum()
        if not self.members_:  # it stopped in round 1, so that member decides alone
            self.members_, self.votes_ = [member], [1.0]
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        totals = np.zeros((len(X), len(self.classes_)))
        for member, vote in zip(self.members_, self.votes_, strict=True):
            totals += vote * (member.predict(X)[:, None] == self.classes_)
        return self.classes_[totals.argmax(axis=1)]


def my_mcnemar(truth: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
    only_a = int(np.sum((a == truth) & (b != truth)))
    only_b = int(np.sum((a != truth) & (b == truth)))
    n = only_a + only_b
    if n < 25:
        leader = max(only_a, only_b)
        one_tail = sum(math.comb(n, k) for k in range(leader, n + 1)) / 2**n
    else:
        z = max(abs(only_a - only_b) - 1, 0) / math.sqrt(n)
        one_tail = norm.sf(z)
    return min(2 * one_tail, 1.0)
