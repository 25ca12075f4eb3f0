"""What the students' classifiers share: a helper that they are given, and parts of their checks."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from rolab import Dataset, load, toy
from rolab.course import Fault


class Witness(ClassifierMixin, BaseEstimator):
    """A base classifier that keeps what it was given. It predicts its weighted class shares."""

    def __init__(self, random_state: int | None = None) -> None:
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray, sample_weight: Any = None) -> Self:
        self.X_, self.classes_ = np.array(X), np.unique(y)
        self.weights_ = np.ones(len(y)) if sample_weight is None else np.array(sample_weight, float)
        self.shares_ = self.weights_ @ (y[:, None] == self.classes_) / self.weights_.sum()
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if len(X) == 0:
            raise Fault(
                "You ask a classifier about no rows at all. Your NB may allow that, but "
                "scikit-learn's refuse. Skip a side that has no new rows."
            )
        return np.tile(self.shares_, (len(X), 1))


def arrays(data: Dataset) -> tuple[np.ndarray, np.ndarray]:
    return data.X.to_numpy(dtype=float), data.y.to_numpy(dtype=str)


def curved_arrays(name: str) -> tuple[np.ndarray, np.ndarray]:
    """A bundled set, less its columns of two values: rolab counts those, and a student need not."""
    data = load(name)
    X, y = arrays(data)
    return X[:, data.X.nunique() != 2], y


def column(*values: float) -> np.ndarray:
    return np.array(values, dtype=float)[:, None]


def fitted(model: Any, X: np.ndarray, y: np.ndarray, *learnt: str, **options: Any) -> Any:
    """Fit it as later lessons will: as a clone, and expecting the attributes in `learnt`."""
    model = clone(model)
    if model.fit(X, y, **options) is not model:
        raise Fault("`fit` must end with `return self`, so that `.fit(X, y).predict(X)` works.")
    for name in ("classes_", *learnt):
        if not hasattr(model, name):
            raise Fault(f"`fit` must keep `self.{name}`, spelt with the `_` at its end.")
    if not np.array_equal(model.classes_, np.unique(y)):
        raise Fault("`classes_` must be `np.unique(y)`: all of the classes, in sorted order.")
    for name in {"members_", "sides_"}.intersection(learnt):
        if not all(hasattr(member, "classes_") for member in getattr(model, name)):
            raise Fault(
                f"A classifier in `{name}` is not trained. `new_member` gives an untrained copy, "
                "so call its `fit` before you keep it."
            )
    return model


def averaging_ensemble(make: Callable[..., Any], X: np.ndarray, y: np.ndarray) -> Any:
    """A fitted `make(n_estimators=8)`, once it has behaved as any random average must."""
    model, twin, other = (
        fitted(make(n_estimators=8, random_state=seed), X, y, "members_") for seed in (0, 0, 1)
    )
    if len(model.members_) != 8:
        raise Fault(f"With `n_estimators=8`, `members_` holds {len(model.members_)} members.")
    if len(set(map(id, model.members_))) < 8:
        raise Fault("`members_` holds one object many times. Make a new member in each round.")
    each = np.array([member.predict_proba(X) for member in model.members_])
    if np.allclose(each, each[0]):
        raise Fault(
            "All of the members are alike. Make `rng` once, before the loop, and let each member "
            "draw from it in turn."
        )
    proba = model.predict_proba(X)
    if np.shape(proba) != each.shape[1:] or not np.allclose(proba, each.mean(axis=0)):
        raise Fault("`predict_proba` must be the mean of the members' `predict_proba`, on axis 0.")
    if not np.allclose(proba, twin.predict_proba(X)):
        raise Fault(
            "One `random_state` gave two different ensembles. Draw everything, the members' seeds "
            "too, from `np.random.default_rng(self.random_state)`."
        )
    if np.allclose(proba, other.predict_proba(X)):
        raise Fault("Two values of `random_state` gave the same ensemble. Use it to make `rng`.")
    if len(twin.fit(X, y).members_) != 8:
        raise Fault("A second `fit` adds to the old members. Start `members_` afresh in `fit`.")
    return model


def hold_against_rolab(model: Any, ours: Any, shapes: tuple[str, ...]) -> None:
    """The random draws differ, so the accuracies need only be close."""
    for shape in shapes:
        (X, y), test = arrays(toy(shape, n_rows=200)), arrays(toy(shape, n_rows=500, seed=1))
        got, expected = (fitted(each, X, y).score(*test) for each in (model, ours))
        if abs(got - expected) > 0.06:
            raise Fault(
                f"On `{shape}` yours gets {got:.0%} right, and rolab's {expected:.0%}. Are the "
                "members trained on `X` and `y`, and does `predict` name the likeliest class?"
            )
