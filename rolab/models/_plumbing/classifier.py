"""What every model inherits: scikit-learn's `fit` and `predict`, around its own algorithm."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.random import Generator
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from rolab.models._plumbing.checks import check_new_rows, check_training
from rolab.models._plumbing.options import CHECKS, check_random_state
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.space import Space
from rolab.models._plumbing.view import View
from rolab.models.probabilities import posterior_from_logs

TINY = 1e-300  # stands in for a probability of 0 under a logarithm or a division


class Classifier(ClassifierMixin, BaseEstimator):
    """A model writes `_fit`, and either `_scores` or `_proba`."""

    space_: Space

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._check_options()
        view = check_training(X, y, sample_weight)
        rng = check_random_state(getattr(self, "random_state", None))
        self.__dict__.pop("feature_names_in_", None)
        if isinstance(X, pd.DataFrame):
            self.feature_names_in_ = X.columns.to_numpy(dtype=object)
        return self._learn(view, rng)

    def predict_proba(self, X: Any) -> np.ndarray:
        """(rows, classes), with the classes in the order of `classes_`."""
        return self._proba(self._encode(X))

    def predict(self, X: Any) -> np.ndarray:
        is_overridden = type(self).predict_proba is not Classifier.predict_proba
        if hasattr(self, "space_") and self._decides_otherwise() and not is_overridden:
            best = self._predict(self._encode(X))
        else:
            best = np.asarray(self.predict_proba(X)).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _fit(self, view: View, rng: Generator) -> None:
        raise NotImplementedError

    def _scores(self, rows: Rows) -> np.ndarray:
        """(rows, classes): log probabilities, give or take a constant for each row."""
        return np.log(np.maximum(self._proba(rows), TINY))

    def _proba(self, rows: Rows) -> np.ndarray:
        return posterior_from_logs(self._scores(rows))

    def _predict(self, rows: Rows) -> np.ndarray:
        """Each row's class, as a position in `classes_`."""
        if rows.last_answer[0] is not self:  # boosting by sampling asks twice
            rows.last_answer = self, self._scores(rows).argmax(axis=1)
        return rows.last_answer[1]

    def _decides_otherwise(self) -> bool:
        """Has a user's own `predict` the last word? It need not name the most probable class."""
        return False

    def _trained(self, view: View, rng: Generator) -> Self:
        """A fitted copy of this model."""
        model = object.__new__(type(self))
        model.__dict__.update(vars(self))  # copy.copy goes through scikit-learn's slow hooks
        return model._learn(view, rng)

    def _learn(self, view: View, rng: Generator) -> Self:
        self.space_, self._features = view.rows.space, view.features
        self.classes_, self.n_features_in_ = self.space_.schema.classes, len(view.features)
        self._fit(view, rng)
        return self

    def _encode(self, X: Any) -> Rows:
        check_is_fitted(self, "space_")
        by_name = hasattr(self, "feature_names_in_")
        return check_new_rows(X, self.space_, by_name=by_name, model=type(self).__name__)

    def _check_options(self) -> None:
        """Refuse an argument that makes no sense. Those that a user's subclass adds are its own."""
        ours: Any = next(c for c in type(self).__mro__ if c.__module__.startswith("rolab.models."))
        for name in ours._get_param_names():
            if name in CHECKS and hasattr(self, name):
                CHECKS[name](name, getattr(self, name))
