"""Training a member, be it one of our models or a user's estimator, and looking at members."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from sklearn.pipeline import Pipeline

from rolab._underflow import underflow_allowed
from rolab.models._adapter import Adapter
from rolab.models._base import Classifier
from rolab.models._data import Data
from rolab.models.naive_bayes import NaiveBayes

_USUAL = NaiveBayes()


def train(estimator: Any, data: Data, weights: np.ndarray, rng: Generator) -> Classifier:
    """A new copy of `estimator`, fitted to the weighted rows. None means NaiveBayes()."""
    return as_learner(estimator, is_member=True)._trained(data, weights, rng)


def as_learner(estimator: Any, *, is_member: bool = False) -> Classifier:
    if estimator is None:
        return _USUAL
    if is_ours(estimator):
        return estimator
    # An ensemble that averaged the old probabilities would ignore a user's new `predict`.
    return Adapter(estimator, votes=is_member and _only_predict_is_rewritten(estimator))


def is_ours(estimator: Any) -> bool:
    """One of our models, with no public method overridden? Only then may we go round them."""
    return all(
        getattr(getattr(estimator, name, None), "__func__", None) is vars(Classifier)[name]
        for name in ("fit", "predict", "predict_proba")
    )


def parts_of(model: Any) -> Iterator[Any]:
    """A model and, if it is ours, every estimator that it trains, however deep."""
    yield model
    if is_ours(model):
        inner = [model.estimator] if hasattr(model, "estimator") else []
        inner += model._parts() if hasattr(model, "_parts") else []
        for each in inner:
            yield from parts_of(_USUAL if each is None else each)


def _only_predict_is_rewritten(estimator: Any) -> bool:
    if isinstance(estimator, Pipeline):
        return _only_predict_is_rewritten(estimator.steps[-1][1])
    for owner in (estimator, *type(estimator).__mro__):
        defined = getattr(owner, "__dict__", {})
        is_library = owner is not estimator and owner.__module__.startswith(("sklearn.", "rolab."))
        if is_library or "predict_proba" in defined:
            return False
        if "predict" in defined:
            return True
    return False


def with_parts(model: Classifier, params: dict[str, Any]) -> dict[str, Any]:
    """Arguments for `set_params`, in which estimator__smoothing works if `estimator` is None."""
    for name in {key.partition("__")[0] for key in params if "__" in key}:
        part = params.get(name, getattr(model, name, model))
        if name == "estimator" and part is None:
            params[name] = NaiveBayes()
        elif not hasattr(part, "set_params"):
            raise ValueError(
                f"{name} is {part!r}, which has no parameters to set with {name}__: pass a "
                f"whole new {name} instead."
            )
    return params


class Ensemble(Classifier):
    """A model with a list of `members_`, and the ways to look at them."""

    members_: list[Classifier]

    @underflow_allowed()
    def member_proba(self, X: Any) -> np.ndarray:
        """(members, rows, classes): what each member says on its own."""
        return self._member_proba(self._encode(X))

    @underflow_allowed()
    def staged_proba(self, X: Any) -> np.ndarray:
        """(members, rows, classes): what the first 1, 2, 3, … members say together."""
        return self._staged_proba(self._encode(X))

    def set_params(self, **params: Any) -> Self:
        return super().set_params(**with_parts(self, params))

    def _member_proba(self, data: Data) -> np.ndarray:
        each = [member._proba(data.encoded_by(member._encoding)).T for member in self.members_]
        return np.array(each).transpose(0, 2, 1)  # a class at a time in memory: sums are quicker

    def _staged_proba(self, data: Data) -> np.ndarray:
        totals = self._member_proba(data).cumsum(axis=0)
        return totals / np.arange(1, len(totals) + 1)[:, None, None]
