"""Ways to look at Decorate's trials, and the draw that it makes many thousands of."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from sklearn.utils.validation import check_is_fitted

from rolab.datasets.dataset import Dataset
from rolab.models._plumbing.ensemble import Ensemble
from rolab.models._plumbing.options import check_random_state
from rolab.models._plumbing.rows import Rows


class Inventor(Ensemble):
    _trials: list[tuple[float, bool]]

    @property
    def trials_(self) -> pd.DataFrame:
        """A row for each candidate: the training error with it, and whether it was kept."""
        return pd.DataFrame(self._trials, columns=["error", "kept"])

    def artificial_rows(self, *, random_state: Any = None) -> Dataset:
        """A fresh draw of the rows, with their labels, that one more trial would train on."""
        check_is_fitted(self)
        rows = self._artificial_rows(check_random_state(random_state))
        y = pd.Categorical.from_codes(rows.y, self.classes_)
        return Dataset(self.space_.schema.decode(rows.values), y, name="artificial")

    def _artificial_rows(self, rng: Generator) -> Rows:
        raise NotImplementedError


def draw_one_each(chances: np.ndarray, n_rows: int, rng: Generator) -> np.ndarray:
    """A position for each row, drawn by `chances`: (rows, options), or (options,) for all rows."""
    thresholds = np.add.accumulate(chances.T[:-1]).reshape(-1, n_rows if chances.ndim == 2 else 1)
    return np.add.reduce(thresholds < rng.random(n_rows), dtype=np.int32)
