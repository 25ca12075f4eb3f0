"""Cross-validation inside disjoint parts of a table, which shows how much a score can vary."""

import math
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from rolab.experiments.runner import EncodedData, Fitted, Fold, run_folds
from rolab.models._base import Classifier

FREEDOM = 18  # cuts × (parts − 1)
INNER_FOLDS = 5
PART_ROWS = 600  # a table has more than two parts only to save time, and none is then smaller


@dataclass(frozen=True)
class Parts:
    part: np.ndarray  # (cuts, rows): each row's part
    right: dict[str, np.ndarray]  # (cuts, rows), for each method that the parts can test


def cut_into_parts(y: np.ndarray, unit: np.ndarray, folds: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's part, and its fold among all parts' folds, as (cuts, rows).

    A unit is a row, or a group, which stays whole. Each class's units are spread evenly.
    """
    rng, n_units = np.random.default_rng([seed, len(y)]), unit.max() + 1
    n_parts = int(np.clip(min(len(y) // PART_ROWS, n_units // 4), 2, FREEDOM + 1))
    n_folds, classes = n_parts * min(folds, INNER_FOLDS), y[np.unique(unit, return_index=True)[1]]
    fold = np.empty((math.ceil(FREEDOM / (n_parts - 1)), n_units), dtype=int)
    for cut in fold:
        order = np.lexsort((rng.random(n_units), classes))
        cut[order] = (np.arange(n_units) + rng.integers(n_folds)) % n_folds
    return fold[:, unit] % n_parts, fold[:, unit]


def gives_one_answer(fitted: Fitted) -> bool:
    """For every row, held out or not: so it has learnt nothing."""
    if np.ptp(fitted.predicted) > 0:
        return False
    return bool((fitted.model._predict(fitted.training) == fitted.predicted[0]).all())


def can_be_tested(constant_on_whole: float, constant_on_parts: float) -> bool:
    """From the shares of its fits that give one answer. If a method learns on the whole table
    but not on a part, its score never varies between parts, and any lead would look certain."""
    return constant_on_parts - constant_on_whole <= 0.25


def run_parts(
    learners: Mapping[str, Classifier],
    data: EncodedData,
    part: np.ndarray,
    fold: np.ndarray,
    constant_on_whole: Mapping[str, float],
    seed: int,
    tick: Callable[[], None],
) -> Parts:
    splits = [
        (cut, np.flatnonzero((part[cut] == part[cut][test[0]]) & (fold[cut] != k)), test)
        for cut in range(len(part))
        for k in np.unique(fold[cut])
        for test in [np.flatnonzero(fold[cut] == k)]
    ]
    found = {}
    for name, learner in learners.items():
        right, is_constant = np.zeros(part.shape, dtype=bool), []
        for number, (cut, train, test) in enumerate(splits, start=1000):  # unlike the whole's
            # It worked on the whole table, so a part's complaints are about being small.
            with suppress(ValueError), warnings.catch_warnings(action="ignore"):
                for fitted in run_folds({name: learner}, data, [Fold(number, seed, train, test)] * bool(len(train))):
                    right[cut, test] = fitted.right
                    is_constant.append(gives_one_answer(fitted))
            tick()
        if len(is_constant) == len(splits) and can_be_tested(constant_on_whole[name], float(np.mean(is_constant))):
            found[name] = right
    return Parts(part, found)
