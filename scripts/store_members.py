"""Run the studies of lessons 02 and 05, and store them in those lessons' folders.

Run it after any change to a method's results: PYTHONPATH=notebooks python scripts/store_members.py
"""

from collections import defaultdict
from itertools import pairwise, product

import numpy as np
import pandas as pd
from tqdm import tqdm

from lessons.random_oracles import noise
from lessons.why_oracles_work.members import STORED, STORED_NOISE
from rolab import Bagging, NaiveBayes, OracleClassifier, OracleEnsemble, fit_folds
from rolab.datasets.bundled import PAPER_2007
from rolab.experiments.runner import Fitted
from rolab.models._members import Ensemble
from rolab.stats import pairwise_diversity
from rolab.stats.agreement import count_agreement
from rolab.stats.diversity import table_diversity

FOLDS = REPEATS = 5
METHODS = {
    "Single": NaiveBayes(),
    "Bagging": Bagging(),
    "S-Ensemble": OracleEnsemble(),
    "S-Bagging": Bagging(OracleClassifier()),
    "L-Ensemble": OracleEnsemble(oracle="linear"),
    # No lesson shows these two. They are for the result on mixed oracles in docs/reproduction.md.
    "Mixed": OracleEnsemble(oracle="mixed"),
    "S-Ensemble again": OracleEnsemble(),  # under another name it draws other spheres
}


def measure(dataset: str, repeat: int) -> pd.DataFrame:
    """One cross-validation of each method: its error, its members' mean error, and their kappa."""
    parts, rows = defaultdict(list), []
    for fitted in fit_folds(METHODS, dataset, folds=FOLDS, seed=1 + repeat):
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


def measure_with_noise(n_features: int, seed: int) -> tuple[dict, dict]:
    """On one noisy chequerboard: each method's accuracy, and the S-Ensemble taken apart."""
    train, (X, y) = noise.train_and_test_with_noise(n_features, seed)
    models = noise.rivals(*train, seed)
    accuracies = {name: model.score(X, y) for name, model in models.items()}
    spheres = models["S-Ensemble"]
    pairs = pairwise_diversity(y, spheres.classes_[spheres.member_proba(X).argmax(axis=2)])
    parts = {
        "single_error": 1 - accuracies["NB"],
        "member_error": pairs["error"].mean(),
        "error": 1 - accuracies["S-Ensemble"],
        "kappa": pairs["kappa"].mean(),
    }
    setting = {"features": n_features, "seed": seed}
    return setting | accuracies, setting | parts


def store_noise() -> None:
    tasks = [*product(noise.FEATURE_COUNTS, range(noise.TRAINING_SETS))]
    accuracies, parts = zip(*(measure_with_noise(*task) for task in tqdm(tasks)), strict=True)
    pd.DataFrame(accuracies).to_csv(noise.STORED, index=False, float_format="%.4f")
    pd.DataFrame(parts).to_csv(STORED_NOISE, index=False, float_format="%.6f")


def store_members() -> None:
    results = pd.concat(measure(*task) for task in tqdm([*product(PAPER_2007, range(REPEATS))]))
    results.to_csv(STORED, index=False, float_format="%.6f")


if __name__ == "__main__":
    store_noise()
    store_members()
