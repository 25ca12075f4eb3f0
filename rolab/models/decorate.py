"""Decorate (Melville and Mooney, 2005)."""

import numpy as np
from numpy.random import Generator

from rolab.models._plumbing.classifier import TINY
from rolab.models._plumbing.inventor import Inventor, draw_one_each
from rolab.models._plumbing.members import train
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View
from rolab.models.naive_bayes import laplace
from rolab.models.probabilities import average


def label_chances(proba: np.ndarray) -> np.ndarray:
    """In each row, chances ∝ 1 / p: the least believed class is the likeliest."""
    inverse = 1 / np.maximum(proba, TINY)  # TINY is 1e-300: a tree may give a class 0
    return inverse / inverse.sum(axis=1, keepdims=True)


class Decorate(Inventor):
    """Members learn from real rows, and from made-up ones that contradict the others."""

    def _fit(self, view: View, rng: Generator) -> None:
        self._columns = IndependentColumns(view)
        self.members_ = [train(self.estimator, view, rng)]
        total = self.members_[0]._proba(view.rows)  # the members' probabilities, summed
        error = view.error_of(total)
        self._trials = [(error, True)]  # each trial's error, and whether it was kept
        wanted = self.n_estimators
        while len(self.members_) < wanted and len(self._trials) < 2 * wanted:
            artificial = self._artificial_rows(rng)
            candidate = train(self.estimator, view.extended(artificial), rng)  # step 3
            new_total = total + candidate._proba(view.rows)
            new_error = view.error_of(new_total)
            self._trials.append((new_error, new_error <= error))
            if new_error <= error:  # step 4
                self.members_.append(candidate)
                total, error = new_total, new_error

    def _artificial_rows(self, rng: Generator) -> Rows:
        rows = self._columns.draw(rng)  # step 1
        chances = label_chances(self._proba(rows))
        rows.y = draw_one_each(chances, len(rows), rng)  # step 2
        return rows

    def _proba(self, rows: Rows) -> np.ndarray:
        return average(member._proba(rows) for member in self.members_)


class IndependentColumns:
    """Each column's own distribution, whatever the class and the other columns."""

    def __init__(self, view: View) -> None:
        self.space, self.n_rows = view.rows.space, len(view.seen)
        self.mean, self.deviation = view.means_and_deviations()  # of the numeric columns
        self.shares = [laplace(counts) for counts in view.counts_by_column()]  # of the nominal

    def draw(self, rng: Generator) -> Rows:
        noise = rng.standard_normal((len(self.mean), self.n_rows)).T  # (rows, numeric columns)
        codes = [draw_one_each(shares, self.n_rows, rng) for shares in self.shares]
        return Rows.of_columns(self.space, self.mean + self.deviation * noise, codes)
