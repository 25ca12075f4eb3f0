"""The nearest neighbour (1-NN), the second member of the 2015 paper's stack."""

import numpy as np
from numpy.random import Generator
from sklearn.utils import gen_batches

from rolab.models._base import Classifier
from rolab.models._data import FARTHEST, Data

SAME_DISTANCE = 1e-9  # so that rounding never decides who is nearest
MOST_DISTANCES = 2_000_000  # held in memory at once


class NearestNeighbour(Classifier):
    """All training rows at the smallest distance vote. On nominal data there are often many."""

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        self._points = data.dense_points
        self._ballots = data.in_class * weights  # (classes, training rows)
        lengths = np.einsum("rc,rc->r", self._points, self._points)
        self._squared_lengths = np.where(weights > 0, lengths, np.inf)  # weight 0 is no row

    def _proba(self, data: Data) -> np.ndarray:
        used = data.dense_points.any(axis=0)  # a one-hot column is mostly 0
        known, new = self._points[:, used], data.dense_points[:, used].clip(-FARTHEST, FARTHEST)
        # As in Weka, each class starts with 1 / n of a vote, so that none is ever ruled out.
        votes = np.full((len(data), len(self.classes_)), 1 / self._ballots.sum())
        for batch in gen_batches(len(data), MOST_DISTANCES // len(known) + 1):
            # |a − b|² = |a|² − 2 a·b + |b|², and the last term is the same for every neighbour a
            squared = self._squared_lengths - 2 * (new[batch] @ known.T)
            is_nearest = squared <= squared.min(axis=1, keepdims=True) + SAME_DISTANCE
            votes[batch] += is_nearest @ self._ballots.T
        return votes / votes.sum(axis=1, keepdims=True)
