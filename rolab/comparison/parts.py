"""Cross-validation inside disjoint parts of a table, which shows how much a score can vary."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from rolab.experiments.runner import Fold

FREEDOM = 10  # cuts × (parts − 1) is about this
# A table has more than two parts only to save time, and none is then smaller than this.
PART_ROWS = 400
PART_GROUPS = 10
PART_RAREST = 40  # rows of the rarest class
MOST_PARTS = 10
MORE_CONSTANT = 0.25  # the share of its fits by which a method may learn less often on the parts


@dataclass(frozen=True)
class Parts:
    """Several random cuts of one table. Each array is (cuts, rows)."""

    part: np.ndarray
    fold: np.ndarray  # no two parts of a cut share a fold's number
    right: dict[str, np.ndarray] = field(default_factory=dict)  # of each method that can be tested

    @classmethod
    def cut(cls, y: np.ndarray, unit: np.ndarray, folds: int, seed: int) -> "Parts":
        """A unit is a row, or a group, which stays whole. Each class's units are spread evenly."""
        rng = np.random.default_rng([seed, len(y)])
        n_units = unit.max() + 1
        sizes = np.bincount(y)
        rarest = sizes[sizes >= folds].min(initial=len(y))  # no cut can help a smaller class
        room = min(len(y) // PART_ROWS, n_units // PART_GROUPS, rarest // PART_RAREST)
        n_parts = np.clip(room, 2, MOST_PARTS)
        # With fewer folds in a part than the whole has, a stump's score varies too little.
        n_folds = n_parts * folds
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

    def scores(self, name: str, weights: np.ndarray) -> np.ndarray:
        """(cuts, parts)"""
        cuts = zip(self.part, self.right[name], strict=True)
        return np.array([np.bincount(p, weights * r) / np.bincount(p, weights) for p, r in cuts])


def can_be_tested(constant_on_whole: float, constant_on_parts: float) -> bool:
    """If a method learns on the whole table but gives one answer on a part, its score never
    varies between parts, and any lead would look certain. The arguments are shares of its fits."""
    return constant_on_parts - constant_on_whole <= MORE_CONSTANT
