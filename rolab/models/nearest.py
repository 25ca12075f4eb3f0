"""The nearest neighbour (1-NN), the second member of the 2015 paper's stack."""

import numpy as np
from numpy.random import Generator

from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.neighbours import Neighbours
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View


class NearestNeighbour(Classifier):
    """All training rows at the smallest distance vote. On nominal data there are often many."""

    def _fit(self, view: View, rng: Generator) -> None:
        self._neighbours = Neighbours(view)
        self._ballots = view.class_weights()  # (classes, training rows)

    def _proba(self, rows: Rows) -> np.ndarray:
        # As in Weka, each class starts with 1 / n of a vote, so that none is ever ruled out.
        votes = np.full((len(rows), len(self.classes_)), 1 / self._ballots.sum())
        for batch, is_nearest in self._neighbours.of(rows):  # (some of the rows, training rows)
            votes[batch] += is_nearest @ self._ballots.T
        return votes / votes.sum(axis=1, keepdims=True)
