"""A random oracle with one classifier for each of its sides."""

import numpy as np
from numpy.random import Generator

from rolab.models._plumbing.members import TooFewRows, train, train_on_part
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.split import SplitClassifier
from rolab.models._plumbing.view import View


class OracleClassifier(SplitClassifier):
    """An oracle splits the rows in two, and each side has a classifier of its own.

    `estimator` is that kind of classifier: Naive Bayes, unless you give another.
    `oracle` is "spherical", "linear", "mixed" (either, by a coin toss) or your own.
    """

    def _fit(self, view: View, rng: Generator) -> None:
        self.oracle_ = self._new_oracle(view.features, rng)
        self.oracle_.fit(self._training_points(view), rng)  # it is not given the classes
        side = self._ask_oracle(view.rows)  # True or False, for each row
        self.sides_ = []
        for on_this_side in (~side, side):
            try:
                model = train_on_part(self.estimator, view.only(on_this_side), rng)
            except TooFewRows:
                model = train(self.estimator, view, rng)  # all rows, from both sides
            self.sides_.append(model)

    def _scores(self, rows: Rows) -> np.ndarray:
        """Each row gets the scores of its own side's classifier, as (rows, classes)."""
        if_false, if_true = self.sides_
        side = self._ask_oracle(rows)[:, np.newaxis]  # (rows, 1): the same for every class
        return np.where(side, if_true._scores(rows), if_false._scores(rows))
