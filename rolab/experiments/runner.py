"""The one fold runner: every cross-validation in rolab trains its models here."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from rolab._underflow import underflow_allowed
from rolab.datasets.bundled import load
from rolab.datasets.dataset import Dataset
from rolab.datasets.splits import split_rows
from rolab.models._base import Classifier
from rolab.models._checks import check_random_state
from rolab.models._data import Data
from rolab.models._encoding import Encoding
from rolab.models._members import is_ours, parts_of
from rolab.models._outermost import Sides, at_work
from rolab.models._schema import Schema, Table, rows_of


@dataclass(frozen=True)
class Fold:
    number: int
    seed: int  # of the split that it belongs to
    train: np.ndarray  # positions of rows
    test: np.ndarray


@dataclass(frozen=True)
class EncodedData:
    """A data set as arrays. Every fold keeps all of its classes, in declared order."""

    name: str
    schema: Schema
    values: np.ndarray
    y: np.ndarray
    given: Table  # for a user's own estimator
    declared: pd.Index  # the schema's classes, and any that were left out for having no row

    @classmethod
    def of(cls, data: Dataset | str) -> "EncodedData":
        data = as_dataset(data)
        given = data._as_given()
        y = data.y.cat.codes.to_numpy(dtype=int)
        declared = data.y.cat.categories
        is_kept = (np.bincount(y, minlength=len(declared)) > 0) | declared.isin(data._kept_empty)
        schema = Schema(data.X, declared[is_kept].to_numpy(), given)
        y = is_kept.cumsum()[y] - 1
        return cls(data.name, schema, schema.encode(data.X), y, given, declared)

    def split(self, folds: Any, seed: int = 1, groups: np.ndarray | None = None) -> list[Fold]:
        splits = split_rows(self.given, self.schema.classes[self.y], folds, seed, groups)
        return [Fold(number, seed, *split) for number, split in enumerate(splits)]


@dataclass
class Fitted:
    """One method, trained on one fold, and what it says about the rows that were held out."""

    name: str
    fold: Fold
    model: Any
    training: Data
    held_out: Data
    sides: Sides

    @cached_property
    @underflow_allowed()
    def proba(self) -> np.ndarray:
        return self.model._proba(self.held_out)

    @cached_property
    @underflow_allowed()
    def predicted(self) -> np.ndarray:
        if all(map(is_ours, parts_of(self.model))):
            return self.proba.argmax(axis=1)
        return self.model._predict(self.held_out)  # a user's `predict` need not name the likeliest

    @property
    def right(self) -> np.ndarray:
        """True for each row that the model gets right."""
        return self.predicted == self.held_out.y

    @property
    @underflow_allowed()
    def members_right(self) -> np.ndarray:
        """(members, rows), for an ensemble."""
        named = [m._predict(self.held_out.encoded_by(m._encoding)) for m in self.model.members_]
        return np.array(named) == self.held_out.y

    @property
    @underflow_allowed()
    def stages_right(self) -> np.ndarray:
        """(members, rows), for the first 1, 2, 3, … members together."""
        return self.model._staged_proba(self.held_out).argmax(axis=2) == self.held_out.y


def run_folds(
    learners: Mapping[str, Classifier], data: EncodedData, folds: Iterable[Fold]
) -> Iterator[Fitted]:
    """Train each learner on each fold, as the results are asked for."""
    for fold in folds:
        train, test = fold.train, fold.test
        given, to_test = (partial(rows_of, data.given, rows) for rows in (train, test))
        values = data.values[train]
        weights = np.ones(len(train))
        training = Data(Encoding(data.schema, values), values, data.y[train], given)
        held_out = Data(training.encoding, data.values[test], data.y[test], to_test)
        for name, learner in learners.items():  # all share the same rows, encoded once
            with at_work() as sides:
                model = learner._trained(training, weights, _rng(name, learner, fold))
            yield Fitted(name, fold, model, training, held_out, sides)


def _rng(name: str, learner: Classifier, fold: Fold) -> np.random.Generator:
    own_seed = getattr(learner, "random_state", None)
    if own_seed is None:  # nothing but the method, the fold and the seed may sway the draws
        return np.random.default_rng([fold.seed, fold.number, zlib.crc32(name.encode())])
    return check_random_state(deepcopy(own_seed))  # a Generator must not run on


def as_dataset(data: Dataset | str) -> Dataset:
    if isinstance(data, str):
        return load(data)
    if not isinstance(data, Dataset):
        raise ValueError(
            f"Expected a Dataset or a bundled set's name, not a {type(data).__name__}: "
            "wrap a table with rolab.Dataset(X, y)."
        )
    return data
