"""The arithmetic behind Naive Bayes's normal curves, in the units of `Rows.terms`."""

import numpy as np

from rolab.models._plumbing.arrays import NOTHING, times
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View

LEAST_VARIANCE = 1e-40  # in squared training ranges; it only keeps a division finite


class Parabolas:
    """top − (x − centre)² / divisor, for each (class, numeric feature). Other `columns` give 0.

    Multiplied out, each is a + b x + c x², so their sum over a row is one matrix product.
    """

    def __init__(
        self, *, top: np.ndarray, centre: np.ndarray, divisor: np.ndarray, columns: np.ndarray
    ) -> None:
        self.top, self.centre, self.divisor, self.columns = top, centre, divisor, columns
        steepness = columns / divisor
        slope = centre * steepness
        a = top * columns - centre * slope
        self._coefficients = np.concatenate(
            [a.sum(axis=1, keepdims=True), slope + slope, -steepness, a], axis=1
        )

    def evaluate_and_add(self, rows: Rows) -> np.ndarray:
        """(rows, classes). A missing value adds nothing."""
        if not self.columns.size:
            return NOTHING
        terms, coefficients = rows.terms, self._coefficients
        if len(terms) == coefficients.shape[1]:  # each a counts only where its x is present
            return times(coefficients[:, 1:], terms[1:]).T
        return times(coefficients[:, : len(terms)], terms).T


def widen_narrow_curves(variance: np.ndarray, view: View) -> tuple[np.ndarray, np.ndarray]:
    """The variances, each at least h² / 12, and which columns vary and may be used.

    h is the mean gap between a column's distinct values, and h² / 12 the noise of rounding to it.
    """
    rows = view.rows
    usable = view.features[rows.schema.numeric]
    if not usable.size:
        return variance, usable
    # There are at least so many gaps, so h is at most so wide. Where even that lies below every
    # class's variance, it serves as well as h, which takes a sort to find.
    gaps = rows.fewest_values(view.weights) - 1
    noise = (rows.extent / np.maximum(gaps, 1)) ** 2 / 12
    unsure = ((gaps < 1) | (np.minimum.reduce(variance) < noise)).nonzero()[0]
    if len(unsure):
        ordered = rows.numbers.take(unsure, axis=0).compress(view.weights > 0, axis=1)
        ordered.sort()  # NaN sorts last, and is greater than nothing
        gaps = (ordered[:, 1:] > ordered[:, :-1]).sum(axis=1)
        span = (np.fmax.reduce(ordered, axis=1) - ordered[:, 0]) / rows.space.span[unsure]
        noise[unsure] = (span / np.maximum(gaps, 1)) ** 2 / 12  # NaN if the column has no value
    return np.maximum(variance, np.fmax(noise, LEAST_VARIANCE)), usable & (noise > 0)
