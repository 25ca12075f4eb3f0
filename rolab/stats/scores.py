"""How well one classifier did: its confusion matrix, kappa and RMSE."""

from typing import Any

import numpy as np
import pandas as pd

from rolab._underflow import underflow_allowed
from rolab.stats import _checks
from rolab.stats._checks import Column


def confusion_matrix(truth: Column, predicted: Column) -> pd.DataFrame:
    """Counts of rows by true class (down) and predicted class (across), in sorted order."""
    true, guessed = _checks.labels(("truth", truth), ("predicted", predicted))
    codes, classes = pd.factorize(np.concatenate([true, guessed]), sort=True)
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (codes[: len(true)], codes[len(true) :]), 1)
    table = pd.DataFrame(counts, index=list(classes), columns=list(classes))
    return table.rename_axis(index="true", columns="predicted")


def table_kappa(counts: np.ndarray) -> float:
    """κ = (observed − chance) / (1 − chance), for a square table with agreement on its diagonal."""
    shares = counts / counts.sum()
    observed = np.trace(shares)
    chance = shares.sum(axis=0) @ shares.sum(axis=1)
    return 1.0 if chance == 1 else float((observed - chance) / (1 - chance))


def kappa(truth: Column, predicted: Column) -> float:
    """Cohen's kappa: 1 is perfect, and 0 is what guessing in the same proportions would get."""
    return table_kappa(confusion_matrix(truth, predicted).to_numpy())


@underflow_allowed()
def rmse(truth: Column, proba: Any, *, classes: Column | None = None) -> float:
    """Weka's RMSE: √mean((p − onehot)²), over all rows and all classes.

    `proba` is (rows, classes). Its columns are `classes`, or else a DataFrame's own column
    names, or else the sorted true labels.
    """
    true, p, order = _checks.probabilities(truth, proba, classes)
    onehot = true[:, None] == order  # (rows, classes)
    return float(np.sqrt(np.mean((p - onehot) ** 2)))
