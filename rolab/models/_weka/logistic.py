"""Weka's logistic model, the top of the 2015 paper's stack.

It minimises −Σ log P(true class) + 1e-8 Σ w², on standardised inputs, with the last class's score
held at 0. With so little penalty these details decide the result, and scikit-learn's model, which
gives every class its own weights, does not reproduce the paper.
"""

import numpy as np
from scipy.linalg import block_diag
from scipy.special import log_softmax

from rolab.models._base import Classifier
from rolab.models._data import Data

RIDGE = 1e-8
MOST_STEPS = 200
MOST_WEIGHTS = 2000  # Newton's method solves this many equations at every step
CONVERGED = 1e-9  # what one more step would take off the loss


class Logistic(Classifier):
    """For numbers with none missing, such as probabilities. `coef_` is (classes − 1, inputs)."""

    def _fit(self, data: Data, weights: np.ndarray, rng: np.random.Generator) -> None:
        values = data.values
        self._mean = np.average(values, axis=0, weights=weights)
        deviation = np.sqrt(weights @ (values - self._mean) ** 2 / max(weights.sum() - 1, 1))
        self._deviation = np.where(deviation > 1e-12, deviation, 1.0)
        x = self._inputs(data)  # (inputs, rows)
        is_class = data.in_class > 0
        ridge = np.r_[0, np.full(len(x) - 1, RIDGE)]  # the intercept goes free

        def loss(coef: np.ndarray) -> float:
            return np.sum(ridge * coef**2) - log_proba(coef, x).T[is_class.T] @ weights

        coef = np.zeros((len(self.classes_) - 1, len(x)))
        if coef.size > MOST_WEIGHTS:
            raise ValueError(
                f"{len(self.classes_)} classes are too many for Stacking's usual final model: "
                "pass final_estimator=LogisticRegression()."
            )
        for _ in range(MOST_STEPS):  # Newton's method, halving any step that overshoots
            p = np.exp(log_proba(coef, x))[:-1]
            slope = ((p - is_class[:-1]) * weights) @ x.T + 2 * ridge * coef
            step = np.linalg.solve(curvature(p, x, weights), slope.ravel()).reshape(coef.shape)
            before = loss(coef)
            while np.sum(slope * step) > CONVERGED and loss(coef - step) > before:
                step /= 2
            if np.sum(slope * step) <= CONVERGED:
                break
            coef = coef - step
        self.coef_ = coef

    def _proba(self, data: Data) -> np.ndarray:
        return np.exp(log_proba(self.coef_, self._inputs(data))).T

    def _inputs(self, data: Data) -> np.ndarray:
        return np.vstack([np.ones(len(data)), ((data.values - self._mean) / self._deviation).T])


def log_proba(coef: np.ndarray, x: np.ndarray) -> np.ndarray:
    """(classes, rows)"""
    return log_softmax(np.vstack([coef @ x, np.zeros(x.shape[1])]), axis=0)


def curvature(p: np.ndarray, x: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The loss's second derivatives. The block of classes j and k is Σ pⱼ (δⱼₖ − pₖ) x xᵀ."""
    px = p[:, None] * x * np.sqrt(weights)  # (classes − 1, inputs, rows)
    flat = px.reshape(-1, x.shape[1])
    same_class = block_diag(*(px @ (x * np.sqrt(weights)).T))
    return same_class - flat @ flat.T + 2 * RIDGE * np.eye(len(flat))
