"""How much bagged members, and their average, vary from one training set to the next."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from rolab import Bagging, NaiveBayes, toy

MEMBERS = 25
TRAINING_SEEDS = range(2, 22)  # seed 1 draws the test rows
BASES = {
    "bagged NB": NaiveBayes(),
    "bagged trees": DecisionTreeClassifier(),
    "random forest": DecisionTreeClassifier(max_features="sqrt"),
}


@cache
def probabilities(name: str) -> np.ndarray:
    """Each member's probability of `b` on the noisy moons: (training sets, members, test rows)."""
    test = toy("moons", n_rows=2000, seed=1)
    said = []
    for seed in TRAINING_SEEDS:
        train = toy("moons", noise=0.1, seed=seed)
        model = Bagging(BASES[name], n_estimators=MEMBERS, random_state=seed)
        said.append(model.fit(train.X, train.y).member_proba(test.X)[:, :, 1])
    return np.array(said)


def variance_of_average(p: np.ndarray, members: int) -> float:
    """Over the training sets, for teams of this many members. A mean over teams and test rows."""
    n_teams = p.shape[1] // members
    teams = np.split(p[:, : n_teams * members], n_teams, axis=1)
    return float(np.mean([team.mean(axis=1).var(axis=0) for team in teams]))


def variance_and_correlation(p: np.ndarray) -> pd.Series:
    """One member's variance, and two members' covariance as a share of it."""
    deviations = p - p.mean(axis=0)
    n_sets, n_members, n_rows = p.shape
    covariances = sum(each @ each.T for each in deviations) / (n_sets * n_rows)
    is_own = np.eye(n_members, dtype=bool)
    variance = covariances[is_own].mean()
    return pd.Series({"variance": variance, "correlation": covariances[~is_own].mean() / variance})


def variance_table() -> pd.DataFrame:
    """For each ensemble: the two numbers in the formula, and the variance that they leave."""
    table = pd.DataFrame({name: variance_and_correlation(probabilities(name)) for name in BASES}).T
    table["floor"] = table["variance"] * table["correlation"]
    return table.round({"variance": 4, "correlation": 2, "floor": 4})
