"""The reference versions of the pieces that later lessons run on, if NumPy is all they need."""

import math

import numpy as np

__all__ = ["MyOracle", "my_sign_test", "win_tie_loss"]


class MyOracle:
    """Cuts one random column, between the values of two random rows."""

    def fit(self, points: np.ndarray, rng: np.random.Generator) -> None:
        self.column = rng.integers(points.shape[1])
        self.threshold = rng.choice(points[:, self.column], size=2).mean()

    def side(self, points: np.ndarray) -> np.ndarray:
        return points[:, self.column] <= self.threshold


def win_tie_loss(a: np.ndarray, b: np.ndarray) -> tuple[int, int, int]:
    wins = int(np.sum(a - b > 1e-12))
    losses = int(np.sum(b - a > 1e-12))
    return wins, len(a) - wins - losses, losses


def my_sign_test(a: np.ndarray, b: np.ndarray) -> float:
    wins = int(np.sum(a - b > 1e-12))
    losses = int(np.sum(b - a > 1e-12))
    half_of_ties = (len(a) - wins - losses) // 2
    n = wins + losses + 2 * half_of_ties
    leader = max(wins, losses) + half_of_ties
    one_tail = sum(math.comb(n, k) for k in range(leader, n + 1)) / 2**n
    return min(2 * one_tail, 1.0)
