"""Naive Bayes: P(class | row) ∝ P(class) · Π P(value | class), over the values that are present."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from sklearn.utils import gen_batches

from rolab.models._base import Classifier
from rolab.models._data import Data
from rolab.models._weka.binned_curves import BinnedCurves


def laplace(counts: np.ndarray, smoothing: float = 1.0) -> np.ndarray:
    """(n_v + λ) / (n + V λ), where λ is `smoothing`."""
    counts = counts + smoothing
    return counts / counts.sum()


def posterior_from_logs(log_scores: np.ndarray) -> np.ndarray:
    """Probabilities that add up to 1 in each row. Both arrays are (rows, classes)."""
    odds = np.exp(log_scores - log_scores.max(axis=1, keepdims=True))  # the best gets 1
    return odds / odds.sum(axis=1, keepdims=True)


class NaiveBayes(Classifier):
    """Takes the columns to be independent, once the class is known."""

    def __init__(self, *, numeric: str = "density", smoothing: float = 1.0) -> None:
        self.numeric = numeric  # "weka" copies the rounding of the papers' program
        self.smoothing = smoothing

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        W = data.in_class * weights  # (classes, rows): a row's weight, in its own class
        self._log_prior = np.log(laplace(W.sum(axis=1), self.smoothing))  # log P(class)

        nominal = self._nominal(data)
        counts = W @ nominal.one_hot + self.smoothing  # (classes, values): n_v + λ
        totals = nominal.column_totals(counts)
        self._log_p = np.log(counts / totals)  # log P(value | class)

        curves = NormalCurves if self.numeric == "density" else BinnedCurves
        self._curves: Any = curves(data, W)  # for the numeric columns

    def _joint_log_likelihood(self, data: Data) -> np.ndarray:
        """log P(class) + Σ log P(value | class), as (rows, classes)."""
        total = self._curves.log_likelihood(data)  # (classes, rows), the numeric columns
        if self._log_p.size:  # there are nominal columns too
            total += self._log_p @ self._nominal(data).one_hot.T
        total += self._log_prior[:, np.newaxis]
        return total.T

    def _proba(self, data: Data) -> np.ndarray:
        return posterior_from_logs(self._joint_log_likelihood(data))

    def _nominal(self, data: Data) -> Data:
        """A narrow column, such as one of 0s and 1s, varies too little for a curve."""
        return data.with_narrow_as_nominal() if self.numeric == "density" else data

    def evidence(self, X: Any) -> pd.DataFrame:
        """The sum behind one row's prediction: log P(class), then each log P(value | class)."""
        row, schema = self._encode(X), self._encoding.schema
        if len(row) != 1:
            raise ValueError(f"evidence explains one row, such as X.iloc[[0]], not {len(row)}.")
        terms, features = [self._log_prior], np.arange(self.n_features_in_)
        for batch in gen_batches(len(features), 200):  # the row, with one value at a time
            values = np.where(features[batch, np.newaxis] == features, row.values, np.nan)
            alone = Data(row.encoding, values)
            terms.append(self._joint_log_likelihood(alone) - self._log_prior)
        return pd.DataFrame(np.vstack(terms), ["prior", *schema.names], self.classes_)

    @property
    def priors_(self) -> pd.Series:
        return pd.Series(np.exp(self._log_prior), self.classes_)

    @property
    def means_(self) -> pd.DataFrame:
        if isinstance(self._curves, BinnedCurves):
            return self._by_class_and_column(self._curves.means)
        scales = self._encoding.scales
        return self._by_class_and_column(scales.centre + scales.unit * self._curves.mean)

    @property
    def deviations_(self) -> pd.DataFrame:
        if isinstance(self._curves, BinnedCurves):
            return self._by_class_and_column(self._curves.deviations)
        return self._by_class_and_column(self._encoding.scales.unit * self._curves.variance**0.5)

    def _by_class_and_column(self, figures: np.ndarray) -> pd.DataFrame:
        names = self._encoding.schema.names[self._encoding.numeric]
        return pd.DataFrame(figures, self.classes_, list(names))


class NormalCurves:
    """p(x | class): a normal curve for each class and numeric column."""

    def __init__(self, data: Data, W: np.ndarray) -> None:
        sums = (W @ data.powers).reshape(len(W), 3, -1).swapaxes(0, 1)  # cut into thirds
        n, sum_x, sum_squares = sums  # (classes, numeric columns), as are all that follow
        if not n.all():  # a class with no value takes the sums of all classes together
            n, sum_x, sum_squares = np.where(n > 0, sums, sums.sum(axis=1, keepdims=True))
            n[n == 0] = 1  # no class has a value, so all get the same curve

        self.mean = sum_x / n  # of x, so the class's real mean is data.centre + self.mean
        variance = sum_squares / n - self.mean**2
        # A float has about 16 digits, so a variance below this may be only rounding error.
        rounding = 1e-12 * self.mean**2
        self.variance = np.maximum(variance, data.least_variance + rounding)

        # log p = −½ log(2πσ²) − (x − μ)² / (2σ²), multiplied out, is a + b x + c x².
        c = -0.5 / self.variance
        b = self.mean / self.variance
        a = -0.5 * np.log(2 * np.pi * self.variance) + c * self.mean**2
        abc = np.where(data.is_narrow, 0, [a, b, c])  # a narrow column uses no curve
        self.abc = np.concatenate(abc, axis=1)  # side by side, as in data.powers

    def log_likelihood(self, data: Data) -> np.ndarray:
        """(classes, rows): the sum of log p over the numbers that are present."""
        return self.abc @ data.powers.T
