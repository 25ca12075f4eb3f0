"""The panels of lesson 04c."""

from lessons.gradient_boosting.classes import two_classes
from lessons.gradient_boosting.evidence import real_sets
from lessons.gradient_boosting.slopes import downhill, two_losses
from lessons.gradient_boosting.wave import learning_rate, leftovers, regression_tree, wave

__all__ = [
    "downhill",
    "learning_rate",
    "leftovers",
    "real_sets",
    "regression_tree",
    "two_classes",
    "two_losses",
    "wave",
]
