"""MultiBoost (Webb, 2000)."""

from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models.boosting import AdaBoostM1
from rolab.models.wagging import wagging_weights


class MultiBoost(AdaBoostM1):
    """AdaBoost.M1 that starts each later sub-committee from Wagging's weights."""

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 25,
        resample: bool = False,
        subcommittee_size: int = 5,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.resample = resample
        self.subcommittee_size = subcommittee_size
        self.random_state = random_state

    def _next_weights(
        self, history: list[np.ndarray], wrong: np.ndarray, rng: Generator
    ) -> np.ndarray:
        if len(history) % self.subcommittee_size > 0:  # this sub-committee goes on
            return super()._next_weights(history, wrong, rng)  # as in AdaBoost.M1
        first = history[0]
        fresh = first * wagging_weights(len(first), rng)  # −log U, for each row
        return fresh * first.sum() / fresh.sum()  # they add up to n
