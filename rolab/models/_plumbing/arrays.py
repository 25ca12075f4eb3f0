"""The arrays that every form of the rows is made from.

Results that are (rows, classes) are laid out in memory a class at a time, because NumPy's sums and
maxima over a few classes are then quick.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from rolab.models._plumbing.schema import Table
from rolab.models._plumbing.space import Space

FEW_CLASSES = 4
FEW_CELLS = 100_000  # below this, the cost of a NumPy call matters more than the work in it
NO_CLASSES = np.empty(0, int)
NOTHING = np.array(0.0)  # a sum over no columns


class Arrays:
    def __init__(
        self,
        space: Space,
        numbers: np.ndarray,  # (numeric features, rows), NaN where missing
        codes: np.ndarray,  # (rows, nominal features), −1 where missing
        y: np.ndarray = NO_CLASSES,  # class codes, if known
        given: Callable[[], Table] | None = None,  # fetches these rows as the user gave them
    ) -> None:
        self.space, self.schema, self.y, self._given = space, space.schema, y, given
        self.numbers, self.codes = numbers, codes
        self.last_answer: tuple[object, np.ndarray] = None, NO_CLASSES  # a model, and its choices
        self.is_small = len(codes) * self.schema.n_values <= FEW_CELLS

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def is_class(self) -> np.ndarray:
        """(classes, rows): 1 in each row's own class."""
        return (self.y == np.arange(len(self.schema.classes))[:, None]).astype(float)


def times(by_class: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """by_class @ matrix. One class at a time is the quicker way unless both are large, and it
    rounds alike for all, so that two classes with the same figures tie exactly."""
    if len(by_class) <= FEW_CLASSES or matrix.size <= FEW_CELLS:
        return (by_class[:, None] @ matrix)[:, 0]
    return by_class @ matrix
