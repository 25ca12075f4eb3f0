"""Cross-validation inside disjoint parts of a table, which shows how much a score can vary."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from rolab.experiments.runner import EncodedData, Fitted, Fold, run_folds
from rolab.models._base import Classifier

FREEDOM = 10  # cuts × (parts − 1) is about this
# A table has more than two parts only to save time, and none is then smaller than this.
PART_ROWS, PART_GROUPS, MOST_PARTS = 400, 10, 10


@dataclass(frozen=True)
class Parts:
    """Several random cuts of one table. Each array is (cuts, rows)."""

    part: np.ndarray
    fold: np.ndarray  # no two parts of a cut share a fold's number
    right: dict[str, np.ndarray] = field(default_factory=dict)  # of each method that can be tested

    @classmethod
    def cut(cls, y: np.ndarray, unit: np.ndarray, folds: int, seed: int) -> "Parts":
        """A unit is a row, or a group, which stays whole. Each class's units are spread evenly."""
        rng, n_units = np.random.default_rng([seed, len(y)]), unit.max() + 1
        n_parts = np.clip(min(len(y) // PART_ROWS, n_units // PART_GROUPS), 2, MOST_PARTS)
        n_folds = (
            n_parts * folds
        )  # with fewer than the whole has, a stump's score varies too little
        classes = y[np.unique(unit, return_index=True)[1]]
        fold = np.empty((round(FREEDOM / (n_parts - 1)), n_units), dtype=int)
        for cut in fold:
            order = np.lexsort((rng.random(n_units), classes))
            cut[order] = (np.arange(n_units) + rng.integers(n_folds)) % n_folds
        return cls(fold[:, unit] % n_parts, fold[:, unit])

    def folds(self, seed: int) -> Iterator[tuple[int, Fold]]:
        for cut, (part, fold) in enumerate(zip(self.part, self.fold, strict=True)):
            for k, first in zip(*np.unique(fold, return_index=True), strict=True):
                train = np.flatnonzero((part == part[first]) & (fold != k))
                yield cut, Fold(1000 * (cut + 1) + k, seed, train, np.flatnonzero(fold == k))

    def run(
        self, name: str, learner: Classifier, data: EncodedData, seed: int, tick: Callable[[], None]
    ) -> tuple[np.ndarray, float]:
        """Who is right, and the share of fits with one answer: NaN if a part is too small."""
        right, is_constant = np.zeros(self.part.shape, dtype=bool), []
        for cut, fold in self.folds(seed):
            if not len(fold.train):
                return right, np.nan
            try:  # it worked on the whole table, so its complaints are of having few rows
                with warnings.catch_warnings(action="ignore"):
                    [fitted] = run_folds({name: learner}, data, [fold])
                    right[cut, fold.test] = fitted.right
                    is_constant.append(gives_one_answer(fitted))
            except ValueError:
                return right, np.nan
            tick()
        return right, float(np.mean(is_constant))

    def scores(self, name: str, weights: np.ndarray) -> np.ndarray:
        """(cuts, parts)"""
        cuts = zip(self.part, self.right[name], strict=True)
        return np.array([np.bincount(p, weights * r) / np.bincount(p, weights) for p, r in cuts])


def gives_one_answer(fitted: Fitted) -> bool:
    """For every row, held out or not: so it has learnt nothing."""
    if np.ptp(fitted.predicted) > 0:
        return False
    return bool((fitted.model._predict(fitted.training) == fitted.predicted[0]).all())


def can_be_tested(constant_on_whole: float, constant_on_parts: float) -> bool:
    """If a method learns on the whole table but gives one answer on a part, its score never
    varies between parts, and any lead would look certain. The arguments are shares of its fits."""
    return constant_on_parts - constant_on_whole <= 0.25
