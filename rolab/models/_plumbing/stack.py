"""Stacking's arguments and seeds, and the shape of what its members tell its final model."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Self

import numpy as np

from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.members import WithMembers, train
from rolab.models._plumbing.options import check_estimator, check_random_state
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.schema import Schema
from rolab.models._plumbing.view import View, training_view
from rolab.models._weka.logistic import Logistic
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.nearest import NearestNeighbour


class Stack(WithMembers):
    """After `fit`, `members_` holds the `estimators`, fitted and in their order."""

    members_: list[Classifier]
    _final: Classifier

    def __init__(
        self, estimators: Any = None, *, final_estimator: Any = None, random_state: Any = None
    ) -> None:
        self.estimators = estimators
        self.final_estimator = final_estimator
        self.random_state = random_state

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, each member goes by its name too, as in scikit-learn's stacking."""
        params = super().get_params(deep)
        if deep and self.estimators is not None and _are_named(self.estimators):
            for name, member in self._named():
                own = member.get_params() if hasattr(member, "get_params") else {}
                params = {name: member} | {f"{name}__{k}": v for k, v in own.items()} | params
        return params

    def set_params(self, **params: Any) -> Self:
        self.estimators = params.pop("estimators", self.estimators)
        named = dict(self._named()) if _are_named(self.estimators) else {}
        theirs = named.keys() - self._get_param_names()
        keys = sorted(key for key in params if key.partition("__")[0] in theirs)
        if keys and len(named) < len(self._named()):
            raise ValueError("Two of the estimators share a name: give each its own.")
        for key in keys:  # a member sorts before its own parameters
            name, _, option = key.partition("__")
            value = params.pop(key)
            named[name] = named[name].set_params(**{option: value}) if option else value
        if keys:
            self.estimators = named if isinstance(self.estimators, Mapping) else [*named.items()]
        return super().set_params(**params)

    def _named(self) -> list[tuple[str, Any]]:
        if self.estimators is None:
            return [("NB", NaiveBayes()), ("1-NN", NearestNeighbour())]
        given = self.estimators
        return list(given.items() if isinstance(given, Mapping) else given)

    def _check_options(self) -> None:
        if not _are_named(self.estimators):
            raise ValueError(
                'estimators must be a list of (name, classifier), such as [("NB", NaiveBayes())], '
                f"not {self.estimators!r}."
            )
        for name, member in self._named():
            check_estimator(f"The estimator {name!r}", member)
        super()._check_options()

    def _prepare(self, view: View) -> View:
        """The rows that have weight. Only the classes among them reach the final model."""
        view = view.subset(view.seen)
        self._seen = np.unique(view.rows.y)
        # Of two probabilities that add up to 1, one is enough.
        self._told = self._seen[1:] if len(self._seen) == 2 else self._seen
        return view

    def _train_members(self, view: View, seed: int) -> list[Classifier]:
        return [_seeded(member, view, seed + i) for i, (_, member) in enumerate(self._named())]

    def _blank_opinions(self, n_rows: int) -> np.ndarray:
        return np.empty((n_rows, len(self._named()) * len(self._told)))

    def _opinions(self, members: list[Classifier], rows: Rows) -> np.ndarray:
        rows = rows.placed_in(members[0].space_)
        return np.hstack([member._proba(rows)[:, self._told] for member in members])

    def _train_final(self, opinions: np.ndarray, view: View, seed: int) -> Classifier:
        schema = Schema.of(opinions, self.classes_[self._seen], opinions)
        y = np.searchsorted(self._seen, view.rows.y)
        final = Logistic() if self.final_estimator is None else self.final_estimator
        told = training_view(schema, opinions, y, lambda: opinions, view.weights)
        return _seeded(final, told, seed + len(self._named()))

    def _ask_final(self, opinions: np.ndarray) -> np.ndarray:
        proba = np.zeros((len(opinions), len(self.classes_)))
        proba[:, self._seen] = self._final._proba(self._as_rows(opinions))
        return proba

    def _as_rows(self, opinions: np.ndarray) -> Rows:
        return Rows.of_columns(self._final.space_, opinions, [])

    def _sure_of_the_only_class(self, rows: Rows) -> np.ndarray:
        return np.eye(len(self.classes_))[self._seen.repeat(len(rows))]

    def _decides_otherwise(self) -> bool:
        return bool(self.members_) and self._final._decides_otherwise()

    def _predict(self, rows: Rows) -> np.ndarray:
        if not self._decides_otherwise():
            return super()._predict(rows)
        opinions = self._as_rows(self._opinions(self.members_, rows))
        return self._seen[self._final._predict(opinions)]


def _seeded(estimator: Any, view: View, seed: int) -> Classifier:
    own_seed = (
        getattr(estimator, "random_state", None) if isinstance(estimator, Classifier) else None
    )
    rng = check_random_state(seed if own_seed is None else deepcopy(own_seed))
    return train(estimator, view, rng)


def _are_named(estimators: Any) -> bool:
    if isinstance(estimators, list | tuple):
        pairs = [isinstance(pair, list | tuple) and len(pair) == 2 for pair in estimators]
        return bool(pairs) and all(pairs)
    return estimators is None or (isinstance(estimators, Mapping) and bool(estimators))
