"""Random Subspaces (Ho, 1998)."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models._data import Data
from rolab.models._members import Ensemble, train
from rolab.models.bagging import average


class RandomSubspaces(Ensemble):
    """Each member sees a random share of the features. `features_` is (members, features)."""

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 25,
        feature_share: float = 0.5,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.feature_share = feature_share
        self.random_state = random_state

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        n = len(data.encoding.features)
        size = max(math.floor(round(self.feature_share * n, 9) + 0.5), 1)  # rounded half up
        self.features_ = np.zeros((self.n_estimators, n), dtype=bool)
        for features in self.features_:
            features[rng.permutation(n)[:size]] = True
        narrowed = (data.with_features(features) for features in self.features_)
        self.members_ = [train(self.estimator, each, weights, rng) for each in narrowed]

    def _proba(self, data: Data) -> np.ndarray:
        """Each member is asked about its own features alone."""
        return average(each._proba(data.encoded_by(each._encoding)) for each in self.members_)
