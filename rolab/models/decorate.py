"""Decorate (Melville and Mooney, 2005)."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from sklearn.utils.validation import check_is_fitted

from rolab._underflow import underflow_allowed
from rolab.datasets.dataset import Dataset
from rolab.models._base import TINY
from rolab.models._checks import check_random_state
from rolab.models._data import Data
from rolab.models._members import Ensemble, train
from rolab.models.bagging import average
from rolab.models.boosting import weighted_error


def label_chances(proba: np.ndarray) -> np.ndarray:
    """In each row, chances ∝ 1 / p: the least believed class is the likeliest."""
    inverse = 1 / np.maximum(proba, TINY)  # a tree may give a class 0
    return inverse / inverse.sum(axis=1, keepdims=True)


def draw_one_each(chances: np.ndarray, n_rows: int, rng: Generator) -> np.ndarray:
    """A position for each row. `chances` is (rows, options), or (1, options) for all."""
    thresholds = chances.T[:-1].cumsum(axis=0)  # they cut [0, 1] into a piece for each
    return (thresholds < rng.random(n_rows)).sum(axis=0)  # the piece that is hit


class Marginals:
    """Each column's own distribution, whatever the class and the other columns."""

    def __init__(self, data: Data, weights: np.ndarray) -> None:
        self.n_rows = int(np.count_nonzero(weights))
        self.encoding = data.encoding  # the columns' names, centres and so on
        n = np.maximum(weights @ data.is_present, TINY)  # TINY is 1e-300: n may be 0
        self.mean = weights @ data.x / n  # of x, which is centred
        variance = weights @ data.x_squared / n - self.mean**2
        self.deviation = np.sqrt(np.maximum(variance, 0))  # rounding can take it below 0
        counts = weights @ data.one_hot + 1  # Laplace's rule
        shares = counts / data.column_totals(counts)
        self.shares = data.by_column(shares)  # cut into one array for each nominal column

    def draw(self, rng: Generator) -> Data:
        noise = rng.standard_normal((len(self.mean), self.n_rows)).T
        x = self.mean + self.deviation * noise  # (rows, numeric columns)
        # For each nominal column: each new row's value, as a position among its values.
        codes = [draw_one_each(each[np.newaxis], self.n_rows, rng) for each in self.shares]
        return Data.of_columns(self.encoding, x, codes)  # adds the centres back to x


class Decorate(Ensemble):
    """Members learn from real rows, and from artificial ones that contradict the rest."""

    def __init__(
        self, estimator: Any = None, *, n_estimators: int = 25, random_state: Any = None
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.random_state = random_state

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        self._marginals = Marginals(data, weights)
        average_weight = weights[weights > 0].mean()  # for each artificial row
        all_weights = np.append(weights, np.full(self._marginals.n_rows, average_weight))

        self.members_ = [train(self.estimator, data, weights, rng)]
        total = self.members_[0]._proba(data)  # the members' probabilities, summed
        error = weighted_error(weights, total.argmax(axis=1) != data.y)
        self._trials = [(error, True)]  # each trial's error, and whether it was kept
        wanted = self.n_estimators  # it gives up after twice as many trials
        while len(self.members_) < wanted and len(self._trials) < 2 * wanted:
            artificial = self._artificial_rows(rng)
            all_rows = data.followed_by(artificial)  # a new `data`, with both
            candidate = train(self.estimator, all_rows, all_weights, rng)  # step 3
            new_total = total + candidate._proba(data)
            new_error = weighted_error(weights, new_total.argmax(axis=1) != data.y)
            self._trials.append((new_error, new_error <= error))
            if new_error <= error:  # step 4
                self.members_.append(candidate)
                total, error = new_total, new_error

    def _artificial_rows(self, rng: Generator) -> Data:
        artificial = self._marginals.draw(rng)  # step 1
        chances = label_chances(self._proba(artificial))
        artificial.y = draw_one_each(chances, len(artificial), rng)  # step 2
        return artificial

    def _proba(self, data: Data) -> np.ndarray:
        return average(member._proba(data) for member in self.members_)

    @property
    def trials_(self) -> pd.DataFrame:
        """A row for each candidate: the training error with it, and whether it was kept."""
        return pd.DataFrame(self._trials, columns=["error", "kept"])

    @property
    def stop_reason_(self) -> str:
        refused = len(self._trials) - len(self.members_)
        return f"{refused} of {len(self._trials)} candidates raised the training error."

    @underflow_allowed()
    def artificial_rows(self, *, random_state: Any = None) -> Dataset:
        """A fresh draw of the rows, with their labels, that one more trial would train on."""
        check_is_fitted(self)
        drawn = self._artificial_rows(check_random_state(random_state))
        X = self._encoding.schema.decode(drawn.values).iloc[:, self._encoding.features]
        return Dataset(X, pd.Categorical.from_codes(drawn.y, self.classes_), name="artificial")
