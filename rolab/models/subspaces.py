"""Random Subspaces (Ho, 1998)."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models._plumbing.ensemble import Ensemble
from rolab.models._plumbing.members import train
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View
from rolab.models.probabilities import average


class RandomSubspaces(Ensemble):
    """Each member sees a random share of the features. `features_` is (members, features)."""

    def __init__(
        self,
        estimator: Any = None,  # None means Naive Bayes
        *,
        n_estimators: int = 25,
        feature_share: float = 0.5,
        random_state: Any = None,
    ) -> None:
        super().__init__(estimator, n_estimators=n_estimators, random_state=random_state)
        self.feature_share = feature_share

    def _fit(self, view: View, rng: Generator) -> None:
        available = np.flatnonzero(view.features)
        size = max(math.floor(round(self.feature_share * len(available), 9) + 0.5), 1)  # half up
        self.features_ = np.zeros((self.n_estimators, len(view.features)), dtype=bool)
        for features in self.features_:
            features[rng.permutation(available)[:size]] = True
        self.members_ = [train(self.estimator, view.restricted(f), rng) for f in self.features_]

    def _proba(self, rows: Rows) -> np.ndarray:
        return average(member._proba(rows) for member in self.members_)
