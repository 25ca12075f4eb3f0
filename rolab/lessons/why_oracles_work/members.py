"""Ensembles taken apart: how good their members are, how alike, and what they achieve together."""

from collections import defaultdict
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd

from rolab._shipped import shipped
from rolab.experiments.runner import EncodedData, Fitted, run_folds
from rolab.models._members import Ensemble
from rolab.models.bagging import Bagging
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.oracle_classifier import OracleClassifier
from rolab.models.oracle_ensemble import OracleEnsemble
from rolab.stats.agreement import count_agreement
from rolab.stats.diversity import table_diversity

FOLDS = REPEATS = 5
STORED = shipped("data") / "studies" / "members.csv"
METHODS = {
    "Single": NaiveBayes(),
    "Bagging": Bagging(),
    "S-Ensemble": OracleEnsemble(),
    "S-Bagging": Bagging(OracleClassifier()),
    "L-Ensemble": OracleEnsemble(oracle="linear"),
    "Mixed": OracleEnsemble(oracle="mixed"),
    "S-Ensemble again": OracleEnsemble(),  # under another name it draws other spheres
}


def measure(dataset: str, repeat: int) -> pd.DataFrame:
    """One cross-validation of each method: its error, its members' mean error, and their kappa."""
    data, seed = EncodedData.of(dataset), 1 + repeat
    parts, rows = defaultdict(list), []
    for fitted in run_folds(METHODS, data, data.split(FOLDS, seed)):
        parts[fitted.name].append(_who_is_right(fitted))
    for name, in_each_fold in parts.items():
        right = np.hstack(in_each_fold)
        whole, members = right[0], right[1:]
        # The members are drawn alike, so each with the next is a fair sample of all the pairs.
        kappas = [table_diversity(count_agreement(a, b)).kappa for a, b in pairwise(members)]
        rows.append(
            {"dataset": dataset, "method": name, "repeat": repeat}
            | {"error": 1 - whole.mean(), "member_error": 1 - members.mean()}
            | {"kappa": np.mean(kappas) if kappas else np.nan}
        )
    return pd.DataFrame(rows)


def _who_is_right(fitted: Fitted) -> np.ndarray:
    """(1 + members, rows): the whole model, then each member. A lone model is its own member."""
    members = fitted.members_right if isinstance(fitted.model, Ensemble) else fitted.right
    return np.vstack([fitted.right, members])


@cache
def stored_means() -> pd.DataFrame:
    """The stored study's mean over repeats: data sets down, (measure, method) across."""
    rows = pd.read_csv(STORED)
    measures = ["error", "member_error", "kappa"]
    return rows.groupby(["dataset", "method"])[measures].mean().unstack()
