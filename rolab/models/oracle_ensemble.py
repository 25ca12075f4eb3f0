"""The L-Ensemble and the S-Ensemble (Rodríguez and Kuncheva, 2007)."""

from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models._data import Data
from rolab.models._members import Ensemble, train
from rolab.models.bagging import average
from rolab.models.oracle_classifier import OracleClassifier


class OracleEnsemble(Ensemble):
    """Every member sees all of the data. They differ only in the oracles they draw."""

    def __init__(
        self,
        estimator: Any = None,
        *,
        oracle: Any = "spherical",
        n_estimators: int = 25,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.oracle = oracle
        self.n_estimators = n_estimators
        self.random_state = random_state

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        base = OracleClassifier(self.estimator, oracle=self.oracle)
        self.members_ = [train(base, data, weights, rng) for _ in range(self.n_estimators)]

    def _proba(self, data: Data) -> np.ndarray:
        return average(member._proba(data) for member in self.members_)
