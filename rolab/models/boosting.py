"""AdaBoost.M1 (Freund and Schapire, 1997)."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models._base import Classifier
from rolab.models._data import Data
from rolab.models._members import Ensemble, train
from rolab.models.bagging import bootstrap_counts
from rolab.models.naive_bayes import posterior_from_logs

NEGLIGIBLE = 1e-6


def weighted_error(weights: np.ndarray, wrong: np.ndarray) -> float:
    """e, the share of the weight that lies on the mistakes."""
    return weights @ wrong / weights.sum()  # @ multiplies pairs and adds up; True is 1


def reweight(weights: np.ndarray, wrong: np.ndarray, n: float) -> np.ndarray:
    """The next round's weights. They add up to n, with half of that on the mistakes."""
    error = weighted_error(weights, wrong)
    heavier = np.where(wrong, weights * (1 - error) / error, weights)
    return heavier * n / heavier.sum()


def vote(error: float) -> float:
    """log((1 − e) / e)"""
    return math.log((1 - error) / error)


def is_useful(error: float) -> bool:
    """Is it between 0 and 0.5? As in Weka, within NEGLIGIBLE (1e-6) of either is not."""
    return NEGLIGIBLE <= error <= 0.5 - NEGLIGIBLE


class AdaBoostM1(Ensemble):
    """Each member leans towards the rows that the one before it got wrong."""

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 25,
        resample: bool = False,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.resample = resample
        self.random_state = random_state

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        members, history, errors = [], [weights], []  # history has each round's weights
        for _ in range(self.n_estimators):
            member, wrong = self._one_round(data, history[-1], rng)  # step 1
            members.append(member)
            errors.append(weighted_error(history[-1], wrong))  # step 2
            if not is_useful(errors[-1]):
                break
            history.append(self._next_weights(history, wrong, rng))  # steps 3 and 4

        votes = [vote(error) for error in errors if is_useful(error)]
        self.votes_ = np.array(votes or [1.0])  # if round 1 failed, it decides alone
        kept = len(self.votes_)
        self.members_, self.errors_ = members[:kept], np.array(errors[:kept])
        self.weights_ = np.array(history[:kept])
        self.stop_reason_ = why_it_stopped(errors)  # in words, for you to read

    def _one_round(
        self, data: Data, weights: np.ndarray, rng: Generator
    ) -> tuple[Classifier, np.ndarray]:
        """A new member, and a True for each row that it gets wrong."""
        for _ in range(10 if self.resample else 1):  # as in Weka, at most 10 samples
            given = bootstrap_counts(weights, rng) if self.resample else weights
            member = train(self.estimator, data, given, rng)
            wrong = member._predict(data) != data.y
            if weighted_error(weights, wrong) >= NEGLIGIBLE:  # if not, try another sample
                break
        return member, wrong

    def _next_weights(
        self, history: list[np.ndarray], wrong: np.ndarray, rng: Generator
    ) -> np.ndarray:
        return reweight(history[-1], wrong, n=history[0].sum())

    def _proba(self, data: Data) -> np.ndarray:
        if len(self.members_) == 1:
            return self.members_[0]._proba(data)
        totals = np.zeros((len(data), len(self.classes_)))
        for member, its_vote in zip(self.members_, self.votes_, strict=True):
            named = member._predict(data)  # a class's number, for each row
            totals[np.arange(len(data)), named] += its_vote  # to each row's named class
        return posterior_from_logs(totals)  # the largest total is the most probable

    def _predict(self, data: Data) -> np.ndarray:
        is_lone = len(self.members_) == 1
        return self.members_[0]._predict(data) if is_lone else super()._predict(data)

    def _staged_proba(self, data: Data) -> np.ndarray:
        named = np.array([member._predict(data) for member in self.members_])
        votes = (named[:, :, None] == np.arange(len(self.classes_))) * self.votes_[:, None, None]
        later = map(posterior_from_logs, votes.cumsum(axis=0)[1:])
        return np.array([self.members_[0]._proba(data), *later])


def why_it_stopped(errors: list[float]) -> str:
    if is_useful(errors[-1]):
        return f"All {len(errors)} rounds were run."
    why = "no mistake is left to learn from" if errors[-1] < NEGLIGIBLE else "at least 0.5"
    return f"Stopped in round {len(errors)}: error {errors[-1]:.3f}, {why}."
