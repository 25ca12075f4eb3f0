"""The chequerboard among columns of noise, and a search for the cut that finds it again."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

import rolab

STORED = Path(__file__).with_name("noise.csv")  # made by scripts/store_members.py
FEATURE_COUNTS = [2, 3, 5, 10, 20, 60]
TRAINING_SETS = 10
Rows = tuple[np.ndarray, np.ndarray]  # X and y


def noisy_chequerboard(n_rows: int, n_features: int, seed: int) -> Rows:
    """The first two columns decide the class. The others have the same range, and mean nothing."""
    board = rolab.toy("figure-1", n_rows=n_rows, seed=seed)
    noise = np.random.default_rng([seed, n_features]).uniform(-1, 1, (n_rows, n_features - 2))
    return np.hstack([board.X, noise]), board.y.to_numpy(dtype=str)


def train_and_test_with_noise(n_features: int, seed: int) -> tuple[Rows, Rows]:
    """400 rows to learn from, and 2,000 fresh ones to be scored on."""
    train = noisy_chequerboard(400, n_features, seed)
    return train, noisy_chequerboard(2000, n_features, TRAINING_SETS + seed)


class MedianCut:
    """Cuts one given column at its median."""

    def __init__(self, column: int) -> None:
        self.column = column

    def fit(self, points: np.ndarray, rng: np.random.Generator) -> None:
        self.median = np.median(points[:, self.column])

    def side(self, points: np.ndarray) -> np.ndarray:
        return points[:, self.column] <= self.median


def best_median_cut(X: np.ndarray, y: np.ndarray) -> rolab.OracleClassifier:
    """Of one cut for each column, that whose two NBs get the most training rows right."""
    pairs = [rolab.OracleClassifier(oracle=MedianCut(j)).fit(X, y) for j in range(X.shape[1])]
    return max(pairs, key=lambda pair: pair.score(X, y))


def rivals(X: np.ndarray, y: np.ndarray, seed: int) -> dict:
    """The methods that the lesson compares, fitted."""
    return {
        "NB": rolab.NaiveBayes().fit(X, y),
        "S-Ensemble": rolab.OracleEnsemble(random_state=seed).fit(X, y),
        "random forest": RandomForestClassifier(random_state=seed).fit(X, y),
        "best median cut": best_median_cut(X, y),
    }


@cache
def stored_accuracies() -> pd.DataFrame:
    """A row for each (number of features, training set), and a column for each method."""
    return pd.read_csv(STORED, index_col=["features", "seed"])
