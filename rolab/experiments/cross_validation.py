"""Cross-validation: every row is predicted by models that never saw it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from rolab._checks import check_count
from rolab.datasets.dataset import Dataset
from rolab.datasets.splits import take_groups
from rolab.experiments.methods import Methods, as_learners
from rolab.experiments.runner import EncodedData, Fitted, Fold, as_dataset, run_folds


class Answers(NamedTuple):
    """One method's, for the rows that one fold held out."""

    name: str
    fold: Fold
    predicted: np.ndarray
    proba: np.ndarray | None


@dataclass(frozen=True)
class CrossPrediction:
    """Everything is in the data set's row order. A row that no fold held out is left out."""

    truth: pd.Series
    predictions: pd.DataFrame  # a column for each method
    proba: dict[str, pd.DataFrame]  # for each method, a column for each declared class
    fold: pd.Series  # the fold, from 0, in which each row was held out

    @classmethod
    def _of(cls, y: pd.Series, learnt: np.ndarray, results: Iterable[Answers]) -> Self:
        """`learnt` are the classes as the models number them."""
        classes = y.cat.categories
        fold = np.full(len(y), -1)
        columns = classes.get_indexer(pd.Index(learnt))
        proba: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((len(y), len(classes))))
        named: dict[str, np.ndarray] = defaultdict(lambda: np.empty(len(y), dtype=int))
        for each in results:
            rows = each.fold.test
            proba[each.name][np.ix_(rows, columns)] = each.proba
            named[each.name][rows] = columns[each.predicted]
            fold[rows] = each.fold.number
        tested = fold >= 0
        index = y.index[tested]
        labels = {n: pd.Categorical.from_codes(c[tested], dtype=y.dtype) for n, c in named.items()}
        return cls(
            y[tested].copy(),
            pd.DataFrame(labels, index),
            {name: pd.DataFrame(p[tested], index, classes) for name, p in proba.items()},
            pd.Series(fold[tested], index, name="fold"),
        )

    @property
    def accuracy(self) -> pd.Series:
        return self.predictions.apply(self.truth.eq).mean().rename("accuracy")

    def __repr__(self) -> str:
        heading = f"Accuracy on {len(self.truth)} rows, in {self.fold.nunique()} folds:"
        return f"{heading}\n{self.accuracy.round(4).to_string()}"


def cross_predict(
    methods: Methods, data: Dataset | str, *, folds: Any = 10, groups: Any = None, seed: int = 1
) -> CrossPrediction:
    """Run each of {name: estimator}, or of some methods' names, on the same folds.

    folds   a number, or a scikit-learn splitter whose test sets do not overlap
    groups  a column's name (then it is no feature), or a label for each row; none is ever split
    seed    draws the folds, and serves any estimator with no `random_state`
    """
    data, groups = take_groups(as_dataset(data), groups)
    encoded = EncodedData.of(data)
    fits = _fits(methods, encoded, folds, groups, seed)
    answers = (Answers(each.name, each.fold, each.predicted, each.proba) for each in fits)
    return CrossPrediction._of(data.y, encoded.schema.classes, answers)


def fit_folds(
    methods: Methods, data: Dataset | str, *, folds: Any = 10, groups: Any = None, seed: int = 1
) -> Iterator[Fitted]:
    """The models behind `cross_predict`, one at a time. Each is trained when it is asked for."""
    data, groups = take_groups(as_dataset(data), groups)
    return _fits(methods, EncodedData.of(data), folds, groups, seed)


def _fits(
    methods: Methods, data: EncodedData, folds: Any, groups: np.ndarray | None, seed: int
) -> Iterator[Fitted]:
    check_count("seed", seed, least=0)
    return run_folds(as_learners(methods), data, data.split(folds, seed, groups))
