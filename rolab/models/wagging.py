"""Wagging (Bauer and Kohavi, 1999), with the weights of Webb (2000)."""

import numpy as np
from numpy.random import Generator

from rolab.models._plumbing.ensemble import Ensemble
from rolab.models._plumbing.members import train
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View
from rolab.models.probabilities import average


def wagging_weights(n: int, rng: Generator) -> np.ndarray:
    """−ln U for each of n rows: 1 on average, and never 0."""
    return rng.standard_exponential(n)  # the name of the distribution of −ln U


class Wagging(Ensemble):
    """Each member sees every row, with a random weight. `weights_` is (members, rows)."""

    def _fit(self, view: View, rng: Generator) -> None:
        n = len(view.rows)
        draws = [view.weights * wagging_weights(n, rng) for _ in range(self.n_estimators)]
        views = [view.reweighted(weights) for weights in draws]
        self.members_ = [train(self.estimator, each, rng) for each in views]
        self.weights_ = np.array(draws)

    def _proba(self, rows: Rows) -> np.ndarray:
        return average(member._proba(rows) for member in self.members_)
