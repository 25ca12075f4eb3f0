"""A random oracle with one classifier for each of its sides."""

from copy import deepcopy
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from rolab.models._base import Classifier
from rolab.models._data import Data
from rolab.models._members import train, with_parts
from rolab.models._sides import train_on_part
from rolab.models.naive_bayes import posterior_from_logs
from rolab.models.oracles import LinearOracle, SphericalOracle


def new_oracle(oracle: Any, rng: Generator) -> Any:
    """Not yet fitted. `oracle` is "linear", "spherical", "mixed" or one of your own."""
    if oracle == "mixed":
        oracle = ["linear", "spherical"][rng.integers(2)]
    if oracle == "linear":
        return LinearOracle()
    return SphericalOracle() if oracle == "spherical" else deepcopy(oracle)


class OracleClassifier(Classifier):
    """An oracle splits the rows in two, and each side has a classifier of its own."""

    def __init__(
        self, estimator: Any = None, *, oracle: Any = "spherical", random_state: Any = None
    ) -> None:
        self.estimator = estimator
        self.oracle = oracle
        self.random_state = random_state

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        self.oracle_ = new_oracle(self.oracle, rng)
        if hasattr(self.oracle_, "feature_of_column"):  # the sphere asks for this
            self.oracle_.feature_of_column = data.feature_of_column.copy()
        self.oracle_.fit(self._points(data, weights > 0), rng)  # it gets no classes
        side = self._side(data)
        self.fallbacks_: dict[bool, str] = {}  # which sides learnt from all rows, and why
        self.sides_ = [
            self._train_side(data, weights * ~side, weights, False, rng),
            self._train_side(data, weights * side, weights, True, rng),
        ]

    def _train_side(
        self, data: Data, part: np.ndarray, weights: np.ndarray, name: bool, rng: Generator
    ) -> Classifier:
        """`part` is `weights`, with 0 for the other side's rows.

        If this side is empty, or its classifier refuses it, it learns from all rows.
        """
        try:
            return train_on_part(self.estimator, data, part, weights, rng)
        except ValueError as error:
            self.fallbacks_[name] = str(error)
        return train(self.estimator, data, weights, rng)

    def _joint_log_likelihood(self, data: Data) -> np.ndarray:
        """(rows, classes). Each row gets the answer of its own side's classifier."""
        if_false, if_true = (model._joint_log_likelihood(data) for model in self.sides_)
        return np.where(self._side(data)[:, np.newaxis], if_true, if_false)

    def _proba(self, data: Data) -> np.ndarray:
        return posterior_from_logs(self._joint_log_likelihood(data))

    def _predict(self, data: Data) -> np.ndarray:
        if_false, if_true = (model._predict(data) for model in self.sides_)
        return np.where(self._side(data), if_true, if_false)

    def _side(self, data: Data) -> np.ndarray:
        """The oracle's True or False, for each row."""
        side = np.asarray(self.oracle_.side(self._points(data)))
        if side.shape != (len(data),) or side.dtype != bool:
            raise ValueError(
                f"{type(self.oracle_).__name__}.side must return one True or False for "
                f"each of the {len(data)} points, not {side.dtype} of shape {side.shape}."
            )
        return side

    def _points(self, data: Data, rows: np.ndarray | None = None) -> Any:
        """`data.points`, or just the `rows` of it that are True."""
        is_ours = type(self.oracle_) in (LinearOracle, SphericalOracle)
        points = data.points if is_ours else data.dense_points  # the same, but not sparse
        return points if rows is None or rows.all() else points[rows]

    def side(self, X: Any) -> np.ndarray:
        """The oracle's answer for each row of a table."""
        return self._side(self._encode(X))

    def set_params(self, **params: Any) -> Self:
        return super().set_params(**with_parts(self, params))
