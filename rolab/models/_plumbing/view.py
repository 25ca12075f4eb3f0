"""What one member sees, and the weighted counts and means that it can ask for."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rolab.models._plumbing.rows import JoinedRows, Rows
from rolab.models._plumbing.schema import Schema, Table
from rolab.models._plumbing.space import Space


@dataclass(slots=True)
class View:
    """An ensemble method is a rule for making its members' views."""

    rows: Rows
    weights: np.ndarray  # (rows,): weight 2 is the row twice, weight 0 is no row
    features: np.ndarray  # (features,): True for those that the member may use

    def reweighted(self, weights: np.ndarray) -> "View":
        return View(self.rows, weights.astype(float, copy=False), self.features)

    def only(self, rows: np.ndarray) -> "View":
        """Weight 0 for every row that is False."""
        return self.reweighted(self.weights * rows)

    def restricted(self, features: np.ndarray) -> "View":
        return View(self.rows, self.weights, features)

    def extended(self, extra: Rows) -> "View":
        """This view with more rows, each as heavy as an average row of its own."""
        average = self.weights.sum() / np.count_nonzero(self.weights)
        weights = np.concatenate([self.weights, np.full(len(extra), average)])
        return View(JoinedRows(self.rows, extra), weights, self.features)

    def subset(self, chosen: np.ndarray) -> "View":
        """Some rows as a training set of their own: the others do not even sway the ranges."""
        rows = self.rows.take(chosen)
        rows.space = Space(rows.schema, rows.numbers, rows.codes)
        return View(rows, self.weights[chosen], self.features)

    @property
    def seen(self) -> np.ndarray:
        """The positions of the rows that have any weight."""
        return (self.weights > 0).nonzero()[0]

    def error_of(self, proba: np.ndarray) -> float:
        """The share of the weight on rows whose most probable class is not their own."""
        wrong = proba.argmax(axis=1) != self.rows.y
        return float(self.weights @ wrong / self.weights.sum())

    def class_weights(self) -> np.ndarray:
        """(classes, rows): each row's weight, in its own class."""
        return self.rows.is_class * self.weights

    def class_counts(self) -> np.ndarray:
        return np.bincount(self.rows.y, self.weights, len(self.rows.schema.classes))

    def value_counts(self) -> np.ndarray:
        """(classes, declared values). A feature that this member may not use counts as missing."""
        schema = self.rows.schema
        if not schema.n_values:
            return np.empty((len(schema.classes), 0))
        return self.rows.value_counts(self.weights) * self.features[schema.feature_of_value]

    def sum_within_each_feature(self, counts: np.ndarray) -> np.ndarray:
        return self.rows.schema.totals(counts) if counts.size else counts

    def counts_by_column(self) -> list[np.ndarray]:
        """For each nominal feature, the count of each of its values in all classes together."""
        return np.split(self.weights @ self.rows.has_value, self.rows.schema.starts)[1:]

    def class_means(self) -> tuple[np.ndarray, np.ndarray]:
        """Of x and of x², as (classes, numeric features), in the units of `Rows.terms`.

        A class with no value in a column takes the figures of all classes together.
        """
        if not len(self.rows.numbers):
            return (np.empty((len(self.rows.schema.classes), 0)),) * 2
        sums = self.rows.class_sums(self.weights)
        if np.count_nonzero(sums[2]) < sums[2].size:
            sums = np.where(sums[2], sums, sums.sum(axis=1, keepdims=True))
            sums[2][sums[2] == 0] = 1
        return sums[0] / sums[2], sums[1] / sums[2]

    def means_and_deviations(self) -> tuple[np.ndarray, np.ndarray]:
        """Of each numeric feature over all classes, in its own units. NaN if it has no value."""
        space = self.rows.space
        sum_x, sum_squares, count = self.rows.class_sums(self.weights).sum(axis=1)
        count = np.where(count > 0, count, np.nan)
        mean = sum_x / count
        variance = np.maximum(sum_squares / count - mean**2, 0)
        return space.centre + space.span * mean, space.span * np.sqrt(variance)


def training_view(
    schema: Schema,
    values: np.ndarray,
    y: np.ndarray,
    given: Callable[[], Table],
    weights: np.ndarray | None = None,
) -> View:
    """The whole of a training set. Everything that a model learns comes from here."""
    numbers, codes = schema.apart(values)
    rows = Rows(Space(schema, numbers, codes), numbers, codes, y, given)
    weights = np.ones(len(y)) if weights is None else weights
    return View(rows, weights, np.ones(len(schema.names), dtype=bool))
