"""Five-fold cross-validation on a few real sets, for the panels on ensembles."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from rolab.datasets.bundled import load
from rolab.datasets.dataset import Dataset
from rolab.experiments.runner import EncodedData, Fitted, Fold, run_folds
from rolab.models.naive_bayes import NaiveBayes

FOLDS = 5


REAL_SETS = ["sonar", "ionosphere", "vehicle", "heart-statlog"]


@cache
def _folds(name: str) -> tuple[EncodedData, list[Fold]]:
    loaded = load(name)
    # With its classes sorted, so that a tie goes as it does in the code that the panel shows.
    data = EncodedData.of(Dataset(loaded.X, loaded.y.to_numpy()))
    return data, data.split(FOLDS)


def fold_fits(model: Any, name: str) -> Iterator[Fitted]:
    return run_folds({"model": model}, *_folds(name))


def mean_accuracy(right: Iterable[np.ndarray]) -> Any:
    """The mean over the folds, from each one's (rows,) or (members, rows)."""
    return np.mean([in_fold.mean(axis=-1) for in_fold in right], axis=0)


@cache
def plain_accuracy(name: str) -> float:
    return mean_accuracy(fitted.right for fitted in fold_fits(NaiveBayes(), name))


def held_out_code(name: str, models: list[str]) -> str:
    listed = "".join(f"    {model},\n" for model in models)
    return (
        "from sklearn.model_selection import cross_val_score\nimport rolab\n\n"
        f'data = rolab.load("{name}")\nfor model in [\n{listed}]:\n'
        f"    scores = cross_val_score(model, data.X, data.y, cv=rolab.WekaFolds({FOLDS}))\n"
        '    print(f"{scores.mean():.1%}")'
    )
