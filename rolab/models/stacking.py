"""Stacking (Wolpert, 1992)."""

import numpy as np
from numpy.random import Generator

from rolab.datasets.folds import WekaFolds
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.stack import Stack
from rolab.models._plumbing.view import View

INNER_FOLDS = 10


class Stacking(Stack):
    """A final model learns how far to trust each of several different classifiers.

    `estimators` is a list of (name, classifier), or a dict. By default, NB and 1-NN stand
    under a logistic model. That model has next to no penalty, and can overfit a few
    hundred rows: `final_estimator=LogisticRegression()` is the steadier choice there.
    """

    def _fit(self, view: View, rng: Generator) -> None:
        view, seed = self._prepare(view), int(rng.integers(2**31))
        y = view.rows.y
        if (y == y[0]).all():  # there is nothing to learn
            self.members_ = []
            return
        # On its own training rows, a member that memorises would look perfect. So the
        # final model learns from what the members say about rows that they have not seen.
        opinions = self._blank_opinions(len(y))  # (rows, the members' probabilities)
        for seen, unseen in WekaFolds(min(INNER_FOLDS, len(y)), seed=seed).split(y, y):
            members = self._train_members(view.subset(seen), seed)
            opinions[unseen] = self._opinions(members, view.rows.take(unseen))
        self._final = self._train_final(opinions, view, seed)
        self.members_ = self._train_members(view, seed)  # once more, on all rows

    def _proba(self, rows: Rows) -> np.ndarray:
        if not self.members_:
            return self._sure_of_the_only_class(rows)
        return self._ask_final(self._opinions(self.members_, rows))
