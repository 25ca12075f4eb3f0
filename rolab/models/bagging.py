"""Bagging (Breiman, 1996)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models._data import Data
from rolab.models._members import Ensemble, train


def bootstrap_counts(weights: np.ndarray, rng: Generator) -> np.ndarray:
    """Draw n times from the n rows, with replacement. How often did each row come up?"""
    n = np.count_nonzero(weights)  # a row of weight 0 is not there
    chances = weights / weights.sum()  # 1/n for each row, if the weights are equal
    return rng.multinomial(n, chances)  # makes the n draws, and counts them


def average(member_proba: Iterable[np.ndarray]) -> np.ndarray:
    """The mean of the members' probabilities, each of them (rows, classes)."""
    total, n_members = np.zeros(1), 0
    for proba in member_proba:  # one at a time, so that they need not all be in memory
        total, n_members = total + proba, n_members + 1
    return total / n_members


class Bagging(Ensemble):
    """Each member learns from its own bootstrap sample, and they all have an equal say."""

    def __init__(
        self, estimator: Any = None, *, n_estimators: int = 25, random_state: Any = None
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.random_state = random_state

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        samples = [bootstrap_counts(weights, rng) for _ in range(self.n_estimators)]
        self.members_ = [train(self.estimator, data, counts, rng) for counts in samples]
        self.weights_ = np.array(samples)  # (members, rows), kept for you to look at

    def _proba(self, data: Data) -> np.ndarray:
        return average(member._proba(data) for member in self.members_)
