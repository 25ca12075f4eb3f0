"""Stacking (Wolpert, 1992)."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from rolab.datasets.folds import WekaFolds
from rolab.models._base import Classifier
from rolab.models._checks import check_estimator, check_random_state
from rolab.models._data import Data
from rolab.models._encoding import Encoding
from rolab.models._members import train, with_parts
from rolab.models._schema import Schema
from rolab.models._weka.logistic import Logistic
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.nearest import NearestNeighbour


class Stacking(Classifier):
    """A final model learns how far to trust each of several different classifiers.

    `estimators` is a list of (name, classifier), or a dict. By default, NB and 1-NN stand
    under a logistic model. That model has next to no penalty, and can overfit a few
    hundred rows: `final_estimator=LogisticRegression()` is the steadier choice there.
    """

    def __init__(
        self, estimators: Any = None, *, final_estimator: Any = None, random_state: Any = None
    ) -> None:
        self.estimators = estimators
        self.final_estimator = final_estimator
        self.random_state = random_state

    def _fit(self, data: Data, weights: np.ndarray, rng: Generator) -> None:
        data, weights = data.take(np.flatnonzero(weights)), weights[weights > 0]
        self._seen, seed = np.unique(data.y), int(rng.integers(2**31))
        if len(self._seen) == 1:  # one class: there is nothing to learn
            self.members_ = []
            return
        # On its own training rows, a member that memorises would look perfect. So the
        # final model learns from what the members say about rows that they have not seen.
        folds = list(WekaFolds(min(10, len(data)), seed=seed).split(data.y, data.y))
        parts = []
        for seen, unseen in folds:
            members = self._train_members(data.take(seen), weights[seen], seed)
            parts.append(self._meta_features(members, data.take(unseen)))
        in_row_order = np.concatenate([unseen for _, unseen in folds]).argsort()
        meta_features = np.vstack(parts)[in_row_order]
        self._final = self._train_final(meta_features, data.y, weights, seed)
        self.members_ = self._train_members(data, weights, seed)  # once more, on all rows

    def _meta_features(self, members: list[Classifier], data: Data) -> np.ndarray:
        """The members' probabilities, side by side. With two classes, one will do."""
        classes = self._seen[1:] if len(self._seen) == 2 else self._seen
        data = data.encoded_by(members[0]._encoding)  # scaled as their training rows were
        return np.hstack([member._proba(data)[:, classes] for member in members])

    def _proba(self, data: Data) -> np.ndarray:
        proba = np.zeros((len(data), len(self.classes_)))
        proba[:, self._seen] = self._final._proba(self._for_final(data)) if self.members_ else 1
        return proba

    def _predict(self, data: Data) -> np.ndarray:
        if not self.members_:
            return self._seen.repeat(len(data))
        return self._seen[self._final._predict(self._for_final(data))]

    def _train_members(self, data: Data, weights: np.ndarray, seed: int) -> list[Classifier]:
        data, estimators = data.as_training_set(weights), self._parts()[:-1]
        return [_seeded(each, data, weights, seed + i) for i, each in enumerate(estimators)]

    def _train_final(
        self, meta_features: np.ndarray, y: np.ndarray, weights: np.ndarray, seed: int
    ) -> Classifier:
        *estimators, final = self._parts()
        schema = Schema(meta_features, self.classes_[self._seen], meta_features)
        encoding = Encoding(schema, meta_features, weights)
        data = Data(encoding, meta_features, self._seen.searchsorted(y))
        return _seeded(final, data, weights, seed + len(estimators))

    def _for_final(self, data: Data) -> Data:
        return Data(self._final._encoding, self._meta_features(self.members_, data))

    def _named(self) -> list[tuple[str, Any]]:
        if self.estimators is None:
            return [("NB", NaiveBayes()), ("1-NN", NearestNeighbour())]
        given = self.estimators
        return list(given.items() if isinstance(given, Mapping) else given)

    def _parts(self) -> list[Any]:
        """The members' estimators, and then the final one."""
        final = Logistic() if self.final_estimator is None else self.final_estimator
        return [*(member for _, member in self._named()), final]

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
        return super().set_params(**with_parts(self, params))

    def _check_options(self) -> None:
        if not _are_named(self.estimators):
            raise ValueError(
                'estimators must be a list of (name, classifier), such as [("NB", NaiveBayes())], '
                f"not {self.estimators!r}."
            )
        for name, member in self._named():
            check_estimator(f"The estimator {name!r}", member)
        super()._check_options()


def _seeded(estimator: Any, data: Data, weights: np.ndarray, seed: int) -> Classifier:
    own = getattr(estimator, "random_state", None) if isinstance(estimator, Classifier) else None
    rng = check_random_state(seed if own is None else deepcopy(own))
    return train(estimator, data, weights, rng)


def _are_named(estimators: Any) -> bool:
    if isinstance(estimators, list | tuple):
        pairs = [isinstance(pair, list | tuple) and len(pair) == 2 for pair in estimators]
        return bool(pairs) and all(pairs)
    return estimators is None or (isinstance(estimators, Mapping) and bool(estimators))
