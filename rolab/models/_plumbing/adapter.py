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

from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.schema import Table
from rolab.models._plumbing.view import View


class Adapter(Classifier):
    """After fitting, `estimator_` is the user's estimator, and its attributes show through."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "feature_names_in_" or "estimator_" not in vars(self):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.estimator_, name)

    def _fit(self, view: View, rng: Generator) -> None:
        self.estimator_ = _seeded_copy(self.estimator, rng)
        self._reads_tables = reads_tables(self.estimator)
        self._keeps_nan = allows_nan(self.estimator)
        chosen, weighting = self._rows_and_weights(view, rng)
        rows, labels = view.rows.take(chosen), self.classes_[view.rows.y[chosen]]
        if (labels == labels[0]).all() and not isinstance(self.estimator, Classifier):
            # One class is routine on an oracle's side, and many classifiers refuse it.
            self.estimator_ = DummyClassifier()
        self.estimator_.fit(self._input(rows), labels, **weighting)
        known = getattr(self.estimator_, "classes_", None)
        self._known = self._positions(np.unique(labels) if known is None else known)

    def _proba(self, rows: Rows) -> np.ndarray:
        if not hasattr(self.estimator_, "predict_proba"):
            return self._votes(rows)
        given = np.asarray(self.estimator_.predict_proba(self._input(rows)))
        if given.shape != (len(rows), len(self._known)):
            raise ValueError(
                f"{type(self.estimator).__name__}.predict_proba gave shape {given.shape} for "
                f"{len(rows)} rows, after training on {len(self._known)} classes."
            )
        proba = np.zeros((len(rows), len(self.classes_)), order="F")
        proba[:, self._known] = given
        return proba

    def _predict(self, rows: Rows) -> np.ndarray:
        named = self._positions(self.estimator_.predict(self._input(rows)))
        if len(named) != len(rows):
            name = type(self.estimator).__name__
            raise ValueError(f"{name}.predict gave {len(named)} classes for {len(rows)} rows.")
        return named

    def _decides_otherwise(self) -> bool:
        return True

    def _votes(self, rows: Rows) -> np.ndarray:
        return np.eye(len(self.classes_))[self._predict(rows)]

    def _positions(self, labels: Any) -> np.ndarray:
        positions, found = pd.factorize(np.ravel(labels), use_na_sentinel=False)
        code_of = {label: code for code, label in enumerate(self.classes_.tolist())}
        for label in found.tolist():
            if label not in code_of:
                name = type(self.estimator).__name__
                raise ValueError(f"{name} gave the class {label!r}, which is not in y.")
        return np.array([code_of[label] for label in found.tolist()], dtype=int)[positions]

    def _input(self, rows: Rows) -> Table:
        """Always a copy, which the estimator may change."""
        if not self._reads_tables:
            table, feature_of_column = self._as_numbers(rows)
            return table[:, self._features[feature_of_column]]
        if isinstance(rows.given, pd.DataFrame):
            return rows.given.loc[:, self._features].copy()
        return rows.given[:, self._features]

    def _as_numbers(self, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        """(rows, columns), and the feature that each column comes from."""
        schema = rows.schema
        if not schema.has_only_flags:
            return rows.one_hot(fill=not self._keeps_nan), schema.feature_of_column
        table = pd.DataFrame(rows.given).to_numpy(dtype=float, na_value=np.nan, copy=True)
        if not self._keeps_nan:
            table[:, schema.numeric] = rows.filled_numbers()
            flags = table[:, schema.nominal]
            shares_true = rows.space.shares[schema.starts + schema.sizes - 1]
            table[:, schema.nominal] = np.where(np.isnan(flags), shares_true, flags)
        return table, np.arange(table.shape[1])

    def _rows_and_weights(self, view: View, rng: Generator) -> tuple[np.ndarray, dict[str, Any]]:
        chosen = view.seen
        weights = view.weights[chosen]
        if (weights == 1).all():
            return chosen, {}
        if has_fit_parameter(self.estimator_, "sample_weight"):
            return chosen, {"sample_weight": weights}
        if (weights % 1).any():  # otherwise they are a sample already
            weights = rng.multinomial(len(weights), weights / weights.sum())
        return chosen.repeat(weights.astype(int)), {}


class Voter(Adapter):
    """A member whose `predict` was rewritten and whose `predict_proba` was not. An ensemble that
    averaged its probabilities would ignore the new code, so its choice gets probability 1."""

    def _proba(self, rows: Rows) -> np.ndarray:
        return self._votes(rows)


class Baseline(Adapter):
    """A scikit-learn classifier that takes any table. `scaled` standardises the columns for it."""

    def __init__(self, estimator: Any, *, scaled: bool = False) -> None:
        self.estimator = estimator
        self.scaled = scaled

    def _fit(self, view: View, rng: Generator) -> None:
        self._keeps_nan = allows_nan(self.estimator)
        table, _ = super()._as_numbers(view.rows.take(view.seen))
        self._empty = np.isnan(table).all(axis=0)  # gradient boosting refuses such a column
        if self.scaled:
            scaler = StandardScaler().set_output(transform="default")
            self._scaler = scaler.fit(table, sample_weight=view.weights[view.seen])
        super()._fit(view, rng)

    def _as_numbers(self, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        table, feature_of_column = super()._as_numbers(rows)
        table[:, self._empty] = 0
        return self._scaler.transform(table) if self.scaled else table, feature_of_column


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
