"""MultiBoost (Webb, 2000)."""

from typing import Any

from numpy.random import Generator

from rolab.models._plumbing.booster import Rounds
from rolab.models._plumbing.view import View
from rolab.models._weka.boosting import is_useful
from rolab.models.boosting import AdaBoostM1
from rolab.models.wagging import wagging_weights


class MultiBoost(AdaBoostM1):
    """AdaBoost.M1 that starts each later sub-committee from Wagging's weights."""

    def __init__(
        self,
        estimator: Any = None,  # None means Naive Bayes
        *,
        n_estimators: int = 25,
        resample: bool = False,
        subcommittee_size: int = 5,
        random_state: Any = None,
    ) -> None:
        super().__init__(estimator, n_estimators=n_estimators, random_state=random_state)
        self.resample = resample
        self.subcommittee_size = subcommittee_size

    def _fit(self, view: View, rng: Generator) -> None:
        rounds: Rounds = []
        weights = view.weights
        while len(rounds) < self.n_estimators:
            size = min(self.subcommittee_size, self.n_estimators - len(rounds))
            rounds += self._boost(view, weights, size, rng)  # one sub-committee
            if not is_useful(rounds[-1].error):
                break
            if len(rounds) % self.subcommittee_size == 0:  # only the last can be shorter
                fresh = view.weights * wagging_weights(len(view.rows), rng)  # 1 × (−ln U)
                weights = fresh * view.weights.sum() / fresh.sum()  # they add up to n
        self._keep(rounds)
