"""Finds each row's nearest training rows, a batch at a time so that memory stays small."""

from collections.abc import Iterator

import numpy as np
from sklearn.utils import gen_batches

from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.terms import FARTHEST
from rolab.models._plumbing.view import View

SAME_DISTANCE = 1e-9  # so that rounding never decides who is nearest
MOST_DISTANCES = 2_000_000  # held in memory at once


class Neighbours:
    def __init__(self, view: View) -> None:
        self.points = view.rows.points  # (training rows, columns)
        self.columns = view.features[view.rows.space.schema.feature_of_column]
        lengths = np.einsum("rc,rc,c->r", self.points, self.points, self.columns.astype(float))
        self.squared_lengths = np.where(view.weights > 0, lengths, np.inf)  # weight 0 is no row

    def of(self, rows: Rows) -> Iterator[tuple[slice, np.ndarray]]:
        """Each batch of rows, with (batch, training rows): True at the smallest distance."""
        used = self.columns & rows.points.any(axis=0)  # a one-hot column is mostly 0
        known, new = self.points[:, used], rows.points[:, used].clip(-FARTHEST, FARTHEST)
        for batch in gen_batches(len(rows), MOST_DISTANCES // len(known) + 1):
            # |a − b|² = |a|² − 2 a·b + |b|², and the last term is the same for every neighbour a
            squared = self.squared_lengths - 2 * (new[batch] @ known.T)
            yield batch, squared <= squared.min(axis=1, keepdims=True) + SAME_DISTANCE
