"""Lesson 09's exercises."""

import math
from typing import Any

import numpy as np

from lessons._shared.oracle_check import judge_oracle
from rolab.course import Exercise

LUCKY_DIFFERENCE = 0.14  # two right answers' 300 draws seldom differ by more


class MySphericalOracle:
    def fit(self, points: np.ndarray, rng: np.random.Generator) -> None:
        n_rows, n_features = points.shape
        size = rng.integers(math.ceil(n_features / 2), n_features + 1)
        self.columns_ = rng.permutation(n_features)[:size]
        self.centre_ = points[rng.integers(n_rows)]
        others = points[rng.integers(n_rows, size=7)]
        self.radius_ = np.median(self.distances(others))

    def distances(self, points: np.ndarray) -> np.ndarray:
        return np.linalg.norm((points - self.centre_)[:, self.columns_], axis=1)

    def side(self, points: np.ndarray) -> np.ndarray:
        return self.distances(points) <= self.radius_


class MyIdea:
    """Cuts one random column, between the values of two random rows."""

    def fit(self, points: np.ndarray, rng: np.random.Generator) -> None:
        self.column = rng.integers(points.shape[1])
        self.threshold = rng.choice(points[:, self.column], size=2).mean()

    def side(self, points: np.ndarray) -> np.ndarray:
        return points[:, self.column] <= self.threshold


def sign_test_power(n: int, q: float) -> float:
    power = 0.0
    for wins in range(n + 1):
        p_value = 2 * sum(math.comb(n, k) for k in range(wins, n + 1)) / 2**n
        if p_value <= 0.05:
            power += math.comb(n, wins) * q**wins * (1 - q) ** (n - wins)
    return power


def _chances(n: int, q: float, tails: int = 2) -> list[float]:
    """The chance of each significant number of wins, from the fewest up."""
    ways = [math.comb(n, wins) for wins in range(n + 1)]
    enough = [wins for wins in range(n + 1) if tails * sum(ways[wins:]) / 2**n <= 0.05]
    return [ways[wins] * q**wins * (1 - q) ** (n - wins) for wins in enough]


def _spheres(kind: Any, points: np.ndarray) -> dict[str, np.ndarray]:
    """What can be seen of many draws from outside, whatever the oracle calls its parts."""
    rng = np.random.default_rng(0)
    shares, features = [], []
    for _ in range(300):
        oracle = kind()
        oracle.fit(points, rng)
        inside = np.asarray(oracle.side(points))
        moved = points[inside.argmax()] + 1000 * np.eye(points.shape[1])  # far along each feature
        shares.append(inside.mean())
        features.append(np.sum(~np.asarray(oracle.side(moved))))
    return {"share": np.array(shares), "features": np.array(features)}


def _largest_difference(one: np.ndarray, other: np.ndarray) -> float:
    """Between two samples' cumulative distributions: the Kolmogorov-Smirnov statistic."""
    at = np.concatenate([one, other])[:, None]
    return np.abs(np.mean(one <= at, axis=1) - np.mean(other <= at, axis=1)).max()


def _judge_sphere(answer: Any) -> str | None:
    if complaint := judge_oracle(answer):
        return complaint
    points = np.random.default_rng(0).random((200, 5)) ** 4  # skewed, so a mean is no median
    got, ours = _spheres(answer, points), _spheres(MySphericalOracle, points)
    sizes = np.unique(got["features"]).tolist()
    if sizes == [0]:
        return "A point that is very far away gets True. True is for the inside of the sphere."
    if sizes != [3, 4, 5]:
        return (
            f"With 5 features, your spheres use {sizes} of them. At least 50% means 3, 4 or 5: "
            "draw the number first, and then that many different features."
        )
    if _largest_difference(got["share"], ours["share"]) > LUCKY_DIFFERENCE:
        shares = (f"{s.mean():.0%} ± {s.std():.0%}" for s in (got["share"], ours["share"]))
        return (
            "Your spheres hold {} of the rows, and ours {}. The radius is the median distance "
            "from the centre to 7 random rows, in the chosen features alone."
        ).format(*shares)
    return None


EXERCISES = {
    "MySphericalOracle": Exercise(
        MySphericalOracle,
        judge=_judge_sphere,
        is_piece=True,
        hints=[
            "`rng.integers(low, high + 1)` draws the number of features. The first so many of "
            "`rng.permutation(n_features)` are the features.",
            "Keep the features, the centre and the radius on `self`. Measure every distance in "
            "those features alone: `(points - centre)[:, features]`.",
        ],
    ),
    "MyIdea": Exercise(
        MyIdea,
        judge=judge_oracle,
        is_piece=True,
        hints=[
            "You may start from your oracle of lesson 02, and change one thing about it.",
            "Some ideas: two features and not one; a cut at the median; a box; a cut across the "
            "direction in which two random features vary together.",
        ],
    ),
    "sign_test_power": Exercise(
        sign_test_power,
        cases=[(6, 0.9), (5, 0.9), (9, 0.8), (13, 0.55), (40, 0.7)],
        slips={
            "That is the chance of exactly the wins needed. More wins are significant too, so "
            "add their chances.": lambda n, q: sum(_chances(n, q)[:1]),
            "Your sum starts one too high. Exactly the wins needed are enough.": (
                lambda n, q: sum(_chances(n, q)[1:])
            ),
            "Those are the wins that a one-tailed test needs. Ours has two tails.": (
                lambda n, q: sum(_chances(n, q, tails=1))
            ),
            "You also count the records in which your oracle is shown to be worse. Count only "
            "those that show it better.": lambda n, q: sum(_chances(n, q) + _chances(n, 1 - q)),
            "That is the chance of a miss. The power is 1 minus that.": (
                lambda n, q: 1 - sign_test_power(n, q)
            ),
        },
        hints=[
            "First find the wins needed. That depends on `n` alone, and not on `q`.",
            "Then add `math.comb(n, k) * q**k * (1 - q) ** (n - k)` for every `k` from there to "
            "`n`. Remember that `range` stops before its end.",
        ],
    ),
}
