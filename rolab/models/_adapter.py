"""Runs a user's estimator as written, on the user's own rows, wherever one of ours could stand."""

from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from rolab.models._base import Classifier
from rolab.models._data import Data
from rolab.models._outermost import at_work
from rolab.models._schema import Table


class Adapter(Classifier):
    """After fitting, `estimator_` is the user's estimator, and its attributes show through."""

    votes = False  # give probability 1 to the class that it predicts

    def __init__(self, estimator: Any, *, votes: bool = False) -> None:
        self.estimator = estimator
        self.votes = votes

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "feature_names_in_" or "estimator_" not in vars(self):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.estimator_, name)

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        self.estimator_ = _seeded_copy(self.estimator, rng)
        self._reads_tables = reads_tables(self.estimator)
        self._keeps_nan = allows_nan(self.estimator)
        rows = np.flatnonzero(weights)
        takes_weights = has_fit_parameter(self.estimator_, "sample_weight")
        if not takes_weights:  # it gets a sample drawn by them, unless they are one already
            counts = weights[rows]
            if (counts % 1).any():
                counts = rng.multinomial(len(rows), counts / counts.sum())
            rows = rows.repeat(counts.astype(int))
        if np.ptp(data.y[rows]) == 0 and not isinstance(self.estimator, Classifier):
            # One class is routine on an oracle's side, and many classifiers refuse it.
            self.estimator_ = DummyClassifier()
        try:
            self._fit_on(data.take(rows), weights[rows] if takes_weights else None)
        except ValueError:
            # A setting such as class_prior may need every class. As scikit-learn's Bagging does,
            # show it those that this member lacks, with weight 0.
            classes, first = np.unique(data.y, return_index=True)
            lost = first[~np.isin(classes, data.y[rows])]
            if not (takes_weights and len(lost)):
                raise
            rows = np.concatenate([rows, lost])
            self._fit_on(data.take(rows), weights[rows])

    def _fit_on(self, data: Data, weights: np.ndarray | None) -> None:
        labels = self.classes_[data.y]
        weighting = {} if weights is None or (weights == 1).all() else {"sample_weight": weights}
        self.estimator_.fit(self._input(data), labels, **weighting)
        known = getattr(self.estimator_, "classes_", None)
        self._known = self._positions(np.unique(labels) if known is None else known)

    @at_work()
    def _proba(self, data: Data) -> np.ndarray:
        if self.votes or not hasattr(self.estimator_, "predict_proba"):
            return np.eye(len(self.classes_))[self._predict(data)]
        given = np.asarray(self.estimator_.predict_proba(self._input(data)))
        if given.shape != (len(data), len(self._known)):
            raise ValueError(
                f"{type(self.estimator).__name__}.predict_proba gave shape {given.shape} for "
                f"{len(data)} rows, after training on {len(self._known)} classes."
            )
        proba = np.zeros((len(data), len(self.classes_)), order="F")
        proba[:, self._known] = given
        return proba

    @at_work()
    def _predict(self, data: Data) -> np.ndarray:
        named = self._positions(self.estimator_.predict(self._input(data)))
        if len(named) != len(data):
            name = type(self.estimator).__name__
            raise ValueError(f"{name}.predict gave {len(named)} classes for {len(data)} rows.")
        return named

    def _positions(self, labels: Any) -> np.ndarray:
        labels = np.ravel(labels).astype(object)
        positions = pd.Index(self.classes_, dtype=object).get_indexer(labels)
        for label in labels[positions < 0][:1]:
            name = type(self.estimator).__name__
            raise ValueError(f"{name} gave the class {label!r}, which is not in y.")
        return positions

    def _input(self, data: Data) -> Table:
        """Always a copy, which the estimator may change."""
        if not self._reads_tables:
            return self._as_numbers(data)
        if isinstance(data.given, pd.DataFrame):
            return data.given.iloc[:, data.encoding.features].copy()
        return data.given[:, data.encoding.features]

    def _as_numbers(self, data: Data) -> np.ndarray:
        """The numeric columns, then the nominal ones one-hot; booleans alone stay in place."""
        encoding, fill = data.encoding, not self._keeps_nan
        numbers = data.filled_numbers() if fill else data.numbers
        one_hot = data.dense_one_hot(fill=fill)
        if not encoding.schema.has_only_flags:
            return np.ascontiguousarray(np.hstack([numbers, one_hot]))
        table = pd.DataFrame(data.given).to_numpy(dtype=float, na_value=np.nan, copy=True)
        flags, last = table[:, encoding.nominal], encoding.starts + encoding.sizes - 1
        table[:, encoding.numeric] = numbers
        table[:, encoding.nominal] = np.where(np.isnan(flags), one_hot[:, last], flags)
        return table[:, encoding.features]


class Baseline(Adapter):
    """A scikit-learn classifier that takes any table. `scaled` standardises the columns for it."""

    def __init__(self, estimator: Any, *, scaled: bool = False) -> None:
        self.estimator = estimator
        self.scaled = scaled

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        self._keeps_nan, rows = allows_nan(self.estimator), np.flatnonzero(weights)
        table = super()._as_numbers(data.take(rows))
        self._empty = np.isnan(table).all(axis=0)  # gradient boosting refuses such a column
        if self.scaled:
            scaler = StandardScaler().set_output(transform="default")
            self._scaler = scaler.fit(table, sample_weight=weights[rows])
        super()._fit(data, weights, rng)

    def _as_numbers(self, data: Data) -> np.ndarray:
        table = super()._as_numbers(data)
        table[:, self._empty] = 0
        return self._scaler.transform(table) if self.scaled else table


def reads_tables(estimator: Any) -> bool:
    """A Pipeline prepares its own input, as our models do, and as anything round them does."""
    if isinstance(estimator, Pipeline | Classifier):
        return True
    return any(isinstance(part, Pipeline | Classifier) for part in estimator.get_params().values())


def allows_nan(estimator: Any) -> bool:
    is_bare = hasattr(estimator, "__sklearn_tags__") and not isinstance(estimator, Pipeline)
    return is_bare and get_tags(estimator).input_tags.allow_nan


def _seeded_copy(estimator: Any, rng: Generator) -> Any:
    """An unfitted copy, with a seed from `rng` wherever the user left none."""
    if isinstance(estimator, Classifier):  # a student's __init__ need not suit `clone`
        copy = deepcopy(estimator)
        if getattr(copy, "random_state", 0) is None:
            copy.random_state = int(rng.integers(2**31 - 1))
        return copy
    copy = clone(estimator)
    unseeded = [k for k, v in copy.get_params().items() if k.endswith("random_state") and v is None]
    if unseeded:
        copy.set_params(**{key: int(rng.integers(2**31 - 1)) for key in unseeded})
    return copy
