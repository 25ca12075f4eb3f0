"""What the ensembles share: their arguments, and ways to look at their members."""

from typing import Any

import numpy as np

from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.members import WithMembers
from rolab.models._plumbing.rows import Rows


class Ensemble(WithMembers):
    """`estimator=None` is NaiveBayes(). After `fit`, `members_` holds the fitted members."""

    members_: list[Classifier]

    def __init__(
        self, estimator: Any = None, *, n_estimators: int = 25, random_state: Any = None
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.random_state = random_state

    def member_proba(self, X: Any) -> np.ndarray:
        """(members, rows, classes): what each member says on its own."""
        return self._member_proba(self._encode(X))

    def staged_proba(self, X: Any) -> np.ndarray:
        """(members, rows, classes): what the first 1, 2, 3, … members say together."""
        return self._staged_proba(self._encode(X))

    def _member_proba(self, rows: Rows) -> np.ndarray:
        return np.array([member._proba(rows).T for member in self.members_]).transpose(0, 2, 1)

    def _staged_proba(self, rows: Rows) -> np.ndarray:
        totals = self._member_proba(rows).cumsum(axis=0)
        return totals / np.arange(1, len(totals) + 1)[:, None, None]
