"""Training the classifier of one side of an oracle, which may have too few rows for it."""

import traceback
from typing import Any

import numpy as np
from numpy.random import Generator
from sklearn.dummy import DummyClassifier

from rolab.models._base import Classifier
from rolab.models._data import Data
from rolab.models._members import train
from rolab.models._outermost import Sides, current_sides
from rolab.models.naive_bayes import NaiveBayes


def train_on_part(
    estimator: Any, data: Data, part: np.ndarray, weights: np.ndarray, rng: Generator
) -> Classifier:
    """Raises a ValueError if it cannot be done. `part` is `weights`, with 0 on the other side."""
    n_rows = np.count_nonzero(part)
    if n_rows == 0:
        raise ValueError("This side has no rows.")
    if estimator is None or type(estimator) is NaiveBayes:  # one row is enough for it
        return train(estimator, data, part, rng)

    sides = current_sides()
    if sides is None or n_rows == np.count_nonzero(weights):
        sides = Sides()  # nobody reads this: learning from all rows shows nothing
    sides.total += 1
    learner = type(estimator).__name__
    try:
        model = train(estimator, data, part, rng)
        model._proba(data.take(np.flatnonzero(part)[:1]))  # k-NN fails only when it is asked
    except ValueError as error:
        traceback.clear_frames(error.__traceback__)  # or each error would keep a copy of the rows
        sides.errors[learner].append(error)
        raise
    is_spared = isinstance(getattr(model, "estimator_", None), DummyClassifier)  # by one class
    if not is_spared:
        sides.could_learn.add(learner)
    return model
