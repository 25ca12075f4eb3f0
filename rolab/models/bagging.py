"""Bagging (Breiman, 1996)."""

import numpy as np
from numpy.random import Generator

from rolab.models._plumbing.ensemble import Ensemble
from rolab.models._plumbing.members import train
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View
from rolab.models.probabilities import average


def bootstrap_counts(weights: np.ndarray, rng: Generator) -> np.ndarray:
    """Draw n times from the n rows, with replacement. How often did each row come up?"""
    n = np.count_nonzero(weights)  # a row of weight 0 is not there
    chances = weights / weights.sum()  # 1/n for each row, if the weights are equal
    return rng.multinomial(n, chances)  # makes the n draws, and counts them


class Bagging(Ensemble):
    """Each member learns from its own bootstrap sample, and they all have an equal say."""

    def _fit(self, view: View, rng: Generator) -> None:
        samples = [bootstrap_counts(view.weights, rng) for _ in range(self.n_estimators)]
        views = [view.reweighted(counts) for counts in samples]
        self.members_ = [train(self.estimator, each, rng) for each in views]
        self.weights_ = np.array(samples)  # (members, rows), kept for you to look at

    def _proba(self, rows: Rows) -> np.ndarray:
        return average(member._proba(rows) for member in self.members_)
