"""When Weka's boosting stops, and how it samples."""

from typing import Any

from numpy.random import Generator

from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.members import train
from rolab.models._plumbing.view import View
from rolab.models.bagging import bootstrap_counts

NEGLIGIBLE = 1e-6  # an error this close to 0 or 0.5 has reached it
MOST_DRAWS = 10


def is_useful(error: float) -> bool:
    return NEGLIGIBLE <= error <= 0.5 - NEGLIGIBLE


def train_on_sample(estimator: Any, view: View, rng: Generator) -> Classifier:
    """Train on a sample drawn by the weights. Draw again while the member makes no mistake."""
    for _ in range(MOST_DRAWS):
        member = train(estimator, view.reweighted(bootstrap_counts(view.weights, rng)), rng)
        wrong = member._predict(view.rows) != view.rows.y
        if view.weights @ wrong >= NEGLIGIBLE * view.weights.sum():
            break
    return member
