"""Lesson 02's exercises."""

import numpy as np

from lessons._shared.oracle_check import judge_oracle
from lessons._shared.pieces import MyOracle
from rolab.course import Exercise


def linear_side(points: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    to_first = np.linalg.norm(points - first, axis=1)
    to_second = np.linalg.norm(points - second, axis=1)
    return to_first <= to_second


def sphere_radius(centre: np.ndarray, others: np.ndarray) -> float:
    return np.median(np.linalg.norm(others - centre, axis=1))


def _arrays(*cases: tuple) -> list[tuple[np.ndarray, ...]]:
    return [tuple(np.array(argument, dtype=float) for argument in case) for case in cases]


def _lengths(vectors: np.ndarray, order: int = 2) -> np.ndarray:
    return np.linalg.norm(vectors, order, axis=1)


EXERCISES = {
    "linear_side": Exercise(
        linear_side,
        cases=_arrays(
            ([[1, 0]], [0, 0], [4, 0]),
            ([[1, 3], [3, 0], [2, 5]], [0, 0], [4, 0]),
            ([[0, 0], [3, 1]], [2, 2], [0, 3]),
            ([[0, 0, 9], [1, 1, 0], [5, 0, 1], [0, 2, 6]], [0, 0, 0], [1, 1, 8]),
        ),
        slips={
            "The sides are swapped: True is for the points nearer to `first`.": (
                lambda p, a, b: _lengths(p - a) > _lengths(p - b)
            ),
            "The sides are swapped: the nearer point is at the smaller distance.": (
                lambda p, a, b: _lengths(p - a) >= _lengths(p - b)
            ),
            "Only the tie is wrong: a point just as near to both goes with `first`.": (
                lambda p, a, b: _lengths(p - a) < _lengths(p - b)
            ),
            "You get one distance for the whole array. Use `axis=1` to get one for each row.": (
                lambda p, a, b: np.linalg.norm(p - a) <= np.linalg.norm(p - b)
            ),
            "That is city-block distance. Square the differences before you add them.": (
                lambda p, a, b: _lengths(p - a, 1) <= _lengths(p - b, 1)
            ),
        },
        hints=[
            "`points - first` subtracts `first` from every row.",
            "`np.linalg.norm(..., axis=1)` gives each row's length. Compare the two distances.",
        ],
    ),
    "sphere_radius": Exercise(
        sphere_radius,
        cases=_arrays(
            ([0, 0], [[3, 4]]),
            ([0, 0], [[0, 1], [0, 9], [2, 0]]),
            ([1, 1], [[1, 1], [4, 5], [1, 3], [-7, 1], [1, -2]]),
            ([1, 0, 2], [[1, 0, 3], [3, 2, 3], [1, 4, 2], [9, 0, 2]]),
            ([0, 0], [[1, 1], [0, 1], [2, 1]]),
        ),
        slips={
            "That is the mean, which one far row can drag out. Take the median.": (
                lambda centre, others: _lengths(others - centre).mean()
            ),
            "Those are squared distances. Take the square root.": (
                lambda centre, others: np.median(_lengths(others - centre) ** 2)
            ),
            "You measure from the origin. Subtract `centre` first.": (
                lambda centre, others: np.median(_lengths(others))
            ),
            "That is the farthest row, which leaves nobody outside. Take the median.": (
                lambda centre, others: _lengths(others - centre).max()
            ),
        },
        hints=[
            "First get one distance for each row of `others`, as you did for the line.",
            "Then `np.median`.",
        ],
    ),
    "MyOracle": Exercise(
        MyOracle,
        judge=judge_oracle,
        is_piece=True,
        hints=[
            "`rng.integers(points.shape[1])` picks a column, and "
            "`points[rng.integers(len(points))]` picks a row.",
            "Keep what you drew on `self`. Then `side` is one comparison, such as "
            "`points[:, self.column] <= self.threshold`.",
        ],
    ),
}
