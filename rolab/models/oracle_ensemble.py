"""The L-Ensemble and the S-Ensemble (Rodríguez and Kuncheva, 2007)."""

from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models._plumbing.ensemble import Ensemble
from rolab.models._plumbing.members import train
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View
from rolab.models.oracle_classifier import OracleClassifier
from rolab.models.probabilities import average


class OracleEnsemble(Ensemble):
    """Every member sees all of the data. They differ only in the oracles they draw."""

    def __init__(
        self,
        estimator: Any = None,  # None means Naive Bayes
        *,
        oracle: Any = "spherical",
        n_estimators: int = 25,
        random_state: Any = None,
    ) -> None:
        super().__init__(estimator, n_estimators=n_estimators, random_state=random_state)
        self.oracle = oracle

    def _fit(self, view: View, rng: Generator) -> None:
        base = OracleClassifier(self.estimator, oracle=self.oracle)
        self.members_ = [train(base, view, rng) for _ in range(self.n_estimators)]

    def _proba(self, rows: Rows) -> np.ndarray:
        return average(member._proba(rows) for member in self.members_)
