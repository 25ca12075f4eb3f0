"""Wagging (Bauer and Kohavi, 1999), with the weights of Webb (2000)."""

from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models._data import Data
from rolab.models._members import Ensemble, train
from rolab.models.bagging import average


def wagging_weights(n: int, rng: Generator) -> np.ndarray:
    """−log U for each of n rows: 1 on average, and never 0."""
    return rng.standard_exponential(n)  # the name of the distribution of −log U


class Wagging(Ensemble):
    """Each member sees every row, with a random weight."""

    def __init__(
        self, estimator: Any = None, *, n_estimators: int = 25, random_state: Any = None
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.random_state = random_state

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        n = len(data)
        draws = [weights * wagging_weights(n, rng) for _ in range(self.n_estimators)]
        self.members_ = [train(self.estimator, data, each, rng) for each in draws]
        self.weights_ = np.array(draws)  # (members, rows)

    def _proba(self, data: Data) -> np.ndarray:
        return average(member._proba(data) for member in self.members_)
