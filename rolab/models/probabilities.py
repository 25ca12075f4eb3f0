"""From log scores to probabilities, and from many members' probabilities to one."""

from collections.abc import Iterable

import numpy as np


def posterior_from_logs(log_scores: np.ndarray) -> np.ndarray:
    """Probabilities that add up to 1 in each row. Both arrays are (rows, classes)."""
    odds = np.exp(log_scores - log_scores.max(axis=1, keepdims=True))  # the best gets 1
    return odds / odds.sum(axis=1, keepdims=True)


def average(member_proba: Iterable[np.ndarray]) -> np.ndarray:
    """The mean of the members' probabilities, each of them (rows, classes)."""
    total, n_members = np.zeros(1), 0
    for proba in member_proba:  # one at a time, so that they need not all be in memory
        total, n_members = total + proba, n_members + 1
    return total / n_members
