"""Five-fold cross-validation on a few real sets, for the panels on ensembles."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from rolab import Dataset, NaiveBayes, fit_folds, load

FOLDS = 5


REAL_SETS = ["sonar", "ionosphere", "vehicle", "heart-statlog"]


@cache
def _sorted_by_name(name: str) -> Dataset:
    """With its classes sorted, so that a tie goes as it does in the code that the panel shows."""
    data = load(name)
    return Dataset(data.X, data.y.to_numpy())


def fold_fits(model: Any, name: str) -> Iterator[Any]:
    return fit_folds({"model": model}, _sorted_by_name(name), folds=FOLDS)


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
