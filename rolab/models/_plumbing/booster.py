"""Boosting's arguments, and the notes that it leaves for a lesson to show."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.ensemble import Ensemble
from rolab.models._plumbing.rows import Rows
from rolab.models._weka.boosting import NEGLIGIBLE, is_useful
from rolab.models.probabilities import posterior_from_logs


@dataclass(frozen=True)
class Round:
    member: Classifier
    weights: np.ndarray
    error: float


Rounds = list[Round]


class Booster(Ensemble):
    """For each member that was kept: `weights_` (members, rows) before its round, its weighted
    error in `errors_` and its say in `votes_`. `stop_reason_` says in words why training ended."""

    votes_: np.ndarray

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 25,
        resample: bool = False,
        random_state: Any = None,
    ) -> None:
        super().__init__(estimator, n_estimators=n_estimators, random_state=random_state)
        self.resample = resample

    def _take_notes(self, kept: Rounds, rounds: Rounds) -> None:
        self.weights_ = np.array([each.weights for each in kept])
        self.errors_ = np.array([each.error for each in kept])
        error = rounds[-1].error
        if is_useful(error):
            self.stop_reason_ = f"All {len(rounds)} rounds were run."
        else:
            why = "no mistake is left to learn from" if error < NEGLIGIBLE else "at least 0.5"
            self.stop_reason_ = f"Stopped in round {len(rounds)}: error {error:.3f}, {why}."

    def _decides_otherwise(self) -> bool:
        return len(self.members_) == 1 and self.members_[0]._decides_otherwise()

    def _predict(self, rows: Rows) -> np.ndarray:
        is_lone = len(self.members_) == 1
        return self.members_[0]._predict(rows) if is_lone else super()._predict(rows)

    def _staged_proba(self, rows: Rows) -> np.ndarray:
        named = np.array([member._predict(rows) for member in self.members_])
        votes = (named[:, :, None] == np.arange(len(self.classes_))) * self.votes_[:, None, None]
        later = map(posterior_from_logs, votes.cumsum(axis=0)[1:])
        return np.array([self.members_[0]._proba(rows), *later])
