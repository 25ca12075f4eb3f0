"""The stratified folds that Weka deals, so that results can be compared row for row."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import BaseCrossValidator

from rolab._checks import check_count


class WekaFolds(BaseCrossValidator):
    """A scikit-learn splitter: shuffle, group the rows by class, and deal them out like cards."""

    def __init__(self, n_splits: int = 10, *, seed: int = 1) -> None:
        check_count("The number of folds", n_splits, least=2)
        if not isinstance(seed, int | np.integer):
            raise ValueError(f"seed must be a whole number, not {seed!r}.")
        self.n_splits = n_splits
        self.seed = seed

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def _iter_test_indices(
        self, X: Any = None, y: Any = None, groups: Any = None
    ) -> Iterator[np.ndarray]:
        if y is None:
            raise ValueError("WekaFolds needs the classes: call split(X, y).")
        classes = pd.factorize(np.asarray(y).ravel())[0].tolist()
        if len(classes) < self.n_splits:
            raise ValueError(f"{len(classes)} rows are too few for {self.n_splits} folds.")
        order = group_by_class(shuffled(len(classes), int(self.seed)), classes)
        for fold in range(self.n_splits):
            yield np.array(order[fold :: self.n_splits])


def shuffled(n: int, seed: int) -> list[int]:
    order = list(range(n))
    random = JavaRandom(seed)
    for i in range(n - 1, 0, -1):
        j = random.below(i + 1)
        order[i], order[j] = order[j], order[i]
    return order


def group_by_class(order: list[int], classes: list[int]) -> list[int]:
    """Take the first ungrouped row, and swap each later row of its class into the next place."""
    grouped = 0
    while grouped < len(order):
        wanted = classes[order[grouped]]
        for later in range(grouped, len(order)):
            if classes[order[later]] == wanted:
                order[grouped], order[later] = order[later], order[grouped]
                grouped += 1
    return order


class JavaRandom:
    """The 48-bit linear congruential generator that java.util.Random specifies."""

    MULTIPLIER = 0x5DEECE66D

    def __init__(self, seed: int) -> None:
        self.state = (seed ^ self.MULTIPLIER) % 2**48

    def below(self, bound: int) -> int:
        while True:
            self.state = (self.state * self.MULTIPLIER + 11) % 2**48
            bits = self.state >> 17
            if bound.bit_count() == 1:
                return bound * bits >> 31
            if bits - bits % bound + bound <= 2**31:  # otherwise small numbers would be favoured
                return bits % bound
