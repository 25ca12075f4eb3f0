"""What every model inherits: scikit-learn's `fit` and `predict`, around its own algorithm."""

from typing import Any, Self

import numpy as np
from numpy.random import Generator
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from rolab._underflow import underflow_allowed
from rolab.models._checks import CHECKS, check_new_rows, check_random_state, check_training
from rolab.models._data import Data
from rolab.models._outermost import at_work

TINY = 1e-300  # stands in for 0 under a logarithm or a division


class Classifier(ClassifierMixin, BaseEstimator):
    """A model writes `_fit` and `_proba`."""

    @at_work()
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._check_options()
        data, weights = check_training(X, y, sample_weight)
        return self._learn(data, weights, check_random_state(getattr(self, "random_state", None)))

    @underflow_allowed()
    def predict_proba(self, X: Any) -> np.ndarray:
        """(rows, classes), with the classes in the order of `classes_`."""
        return self._proba(self._encode(X))

    @underflow_allowed()
    def predict(self, X: Any) -> np.ndarray:
        if getattr(self.predict_proba, "__func__", None) is Classifier.predict_proba:
            best = self._predict(self._encode(X))
        else:  # a user has rewritten it
            best = np.asarray(self.predict_proba(X)).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        raise NotImplementedError

    def _proba(self, data: Data) -> np.ndarray:
        raise NotImplementedError

    def _joint_log_likelihood(self, data: Data) -> np.ndarray:
        """(rows, classes). Log probabilities will do: they differ by one number in each row."""
        return np.log(np.maximum(self._proba(data), TINY))

    def _predict(self, data: Data) -> np.ndarray:
        """Each row's class, as a position in `classes_`."""
        return self._joint_log_likelihood(data).argmax(axis=1)

    def _trained(self, data: Data, weights: np.ndarray, rng: Generator) -> Self:
        """A fitted copy of this model."""
        model = object.__new__(type(self))
        model.__dict__.update(vars(self))  # copy.copy goes through scikit-learn's slow hooks
        return model._learn(data, weights.astype(float, copy=False), rng)

    def _learn(self, data: Data, weights: np.ndarray, rng: Generator) -> Self:
        self._encoding, schema = data.encoding, data.encoding.schema
        self.classes_, self.n_features_in_ = schema.classes, len(schema.names)
        self.__dict__.pop("feature_names_in_", None)
        if schema.is_frame:
            self.feature_names_in_ = schema.names
        self._fit(data, weights, rng)
        return self

    def _encode(self, X: Any) -> Data:
        check_is_fitted(self, "_encoding")
        return check_new_rows(X, self._encoding, type(self).__name__)

    def _check_options(self) -> None:
        """Refuse an argument that makes no sense. Those that a user's subclass adds are its own."""
        ours: Any = next(c for c in type(self).__mro__ if c.__module__.startswith("rolab.models."))
        for name in ours._get_param_names():
            if name in CHECKS and hasattr(self, name):
                CHECKS[name](name, getattr(self, name))
