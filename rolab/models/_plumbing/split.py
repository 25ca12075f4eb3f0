"""The oracle classifier's arguments, and its dealings with an oracle that may be a user's own."""

from copy import deepcopy
from typing import Any

import numpy as np
from numpy.random import Generator

from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.members import WithMembers
from rolab.models._plumbing.points import points_of
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.view import View
from rolab.models.oracles import LinearOracle, SphericalOracle

OURS = (LinearOracle, SphericalOracle)
KINDS = {"linear": OURS[:1], "spherical": OURS[1:], "mixed": OURS}


class SplitClassifier(WithMembers):
    """After `fit`, `oracle_` is the oracle that was drawn, and `sides_` holds the classifiers of
    its False side and its True side."""

    oracle_: Any
    sides_: list[Classifier]

    def __init__(
        self, estimator: Any = None, *, oracle: Any = "spherical", random_state: Any = None
    ) -> None:
        self.estimator = estimator
        self.oracle = oracle
        self.random_state = random_state

    def side(self, X: Any) -> np.ndarray:
        """The oracle's answer for each row of a table."""
        return self._ask_oracle(self._encode(X))

    def _new_oracle(self, features: np.ndarray, rng: Generator) -> Any:
        """Not yet fitted. It will see only the features that are True."""
        oracle: Any
        if isinstance(self.oracle, str):
            kinds = KINDS[self.oracle]
            oracle = kinds[rng.integers(2) if len(kinds) > 1 else 0]()
        else:
            oracle = deepcopy(self.oracle)
        feature = self.space_.schema.feature_of_column
        self._columns = None if _all(features) else features[feature]
        if self._columns is not None:
            feature = (np.cumsum(features) - 1)[feature[self._columns]]
        if hasattr(oracle, "feature_of_column"):
            oracle.feature_of_column = feature.copy()
        return oracle

    def _training_points(self, view: View) -> Any:
        return self._points(view.rows, None if _all(view.weights) else view.seen)

    def _ask_oracle(self, rows: Rows) -> np.ndarray:
        side = np.asarray(self.oracle_.side(self._points(rows)))
        if side.shape != (len(rows),) or side.dtype != bool:
            raise ValueError(
                f"{type(self.oracle_).__name__}.side must return one True or False for each of "
                f"the {len(rows)} points, but gave {side.dtype} values of shape {side.shape}."
            )
        return side

    def _points(self, rows: Rows, chosen: np.ndarray | None = None) -> Any:
        return points_of(rows, self._columns, chosen, may_be_coded=type(self.oracle_) in OURS)

    def _decides_otherwise(self) -> bool:
        return any(model._decides_otherwise() for model in self.sides_)

    def _predict(self, rows: Rows) -> np.ndarray:
        if not self._decides_otherwise():
            return super()._predict(rows)
        if_false, if_true = self.sides_
        return np.where(self._ask_oracle(rows), if_true._predict(rows), if_false._predict(rows))


def _all(values: np.ndarray) -> bool:
    return np.count_nonzero(values) == len(values)  # several times as fast as values.all()
