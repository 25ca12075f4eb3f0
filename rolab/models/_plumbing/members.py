"""Training a member, be it one of our models or a user's estimator."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from sklearn.pipeline import Pipeline

from rolab.models._plumbing.adapter import Adapter, Voter
from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.view import View
from rolab.models.naive_bayes import NaiveBayes

PUBLIC_METHODS = ("fit", "predict", "predict_proba")
_USUAL = NaiveBayes()


class TooFewRows(Exception):
    """A part of the training rows is empty, or its learner cannot work with it."""


def is_ours(estimator: Any) -> bool:
    """One of our models, with no public method overridden? Only then may we go round them."""
    kind = type(estimator)
    return (
        isinstance(estimator, Classifier)
        and kind.fit is Classifier.fit
        and kind.predict is Classifier.predict
        and kind.predict_proba is Classifier.predict_proba
        and vars(estimator).keys().isdisjoint(PUBLIC_METHODS)
    )


def parts_of(model: Any) -> Iterator[Any]:
    """A model and, if it is ours, every estimator that it was given, however deep."""
    yield model
    if is_ours(model):
        inner = [getattr(model, name, None) for name in ("estimator", "final_estimator")]
        inner += [member for _, member in model._named()] if hasattr(model, "_named") else []
        yield from (part for each in inner if each is not None for part in parts_of(each))


def as_learner(estimator: Any) -> Classifier:
    estimator = _USUAL if estimator is None else estimator
    return estimator if is_ours(estimator) else Adapter(estimator)


def train(estimator: Any, view: View, rng: Generator) -> Classifier:
    """A fresh copy of `estimator`, fitted to the view. None means NaiveBayes()."""
    learner = as_learner(estimator)
    if type(learner) is Adapter and _only_predict_is_rewritten(learner.estimator):
        learner = Voter(learner.estimator)
    return learner._trained(view, rng)


def train_on_part(estimator: Any, view: View, rng: Generator) -> Classifier:
    """As `train`, but raises TooFewRows if the model could not be fitted or could not answer."""
    if not np.count_nonzero(view.weights):
        raise TooFewRows
    try:
        model = train(estimator, view, rng)
        if not isinstance(model, NaiveBayes):  # k-NN accepts fewer than k rows, and fails later
            model._proba(view.rows.take(np.array([view.weights.argmax()])))
    except ValueError as error:  # if the rows are not the cause, it will come again on all rows
        raise TooFewRows from error
    return model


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


class WithMembers(Classifier):
    """A model that is made of copies of its `estimator`."""

    estimator: Any

    def set_params(self, **params: Any) -> Self:
        for name in {key.partition("__")[0] for key in params if "__" in key}:
            part = params.get(name, getattr(self, name, self))
            if name == "estimator" and part is None:
                params[name] = NaiveBayes()
            elif not hasattr(part, "set_params"):
                raise ValueError(
                    f"{name} is {part!r}, which has no parameters to set with {name}__: pass a "
                    f"whole new {name} instead."
                )
        return super().set_params(**params)
