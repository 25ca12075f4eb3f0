"""Lesson 02's exercises."""

from typing import Any

import numpy as np

from lessons._shared.oracle_check import judge_oracle
from lessons._shared.pieces import MyOracle
from rolab.course import Exercise, Fault


def linear_side(points: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    to_first = np.linalg.norm(points - first, axis=1)
    to_second = np.linalg.norm(points - second, axis=1)
    return to_first <= to_second


def sphere_radius(centre: np.ndarray, others: np.ndarray) -> float:
    return np.median(np.linalg.norm(others - centre, axis=1))


def answer_by_side(sides: list, X: np.ndarray, side: np.ndarray) -> np.ndarray:
    if_false = sides[0].predict_proba(X)
    if_true = sides[1].predict_proba(X)
    return np.where(side[:, None], if_true, if_false)


class _Favours:
    """A trained classifier that favours one class, and more so for a larger first feature."""

    def __init__(self, favourite: int, n_classes: int) -> None:
        self.classes_ = np.arange(n_classes)
        self.favourite = favourite

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if len(X) == 0:
            raise Fault(
                "You ask a classifier about no rows at all, and scikit-learn's refuse that. Skip "
                "a side that has no rows, or ask both classifiers about all of `X`."
            )
        counts = 1 + X[:, :1] * (self.classes_ == self.favourite)
        return counts / counts.sum(axis=1, keepdims=True)


def _ask_two(answer: Any, X: np.ndarray, side: np.ndarray) -> np.ndarray:
    return answer([_Favours(0, 3), _Favours(2, 3)], X, side)


def _judge_answer_by_side(answer: Any) -> str | None:
    sides = [_Favours(0, 2), _Favours(1, 2)]
    X = np.arange(1.0, 11).reshape(5, 2)
    for n_true in (2, 0, 5):
        side = np.arange(5) < n_true
        got = answer(sides, X, side)
        if np.shape(got) != (5, 2) or not np.allclose(got, answer_by_side(sides, X, side)):
            return f"With two classes and `side = {side.tolist()}`, your table is wrong."
    return None


def _stacked(sides: list, X: np.ndarray, side: np.ndarray) -> np.ndarray:
    return np.vstack([sides[0].predict_proba(X[~side]), sides[1].predict_proba(X[side])])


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
            "The sides are swapped: True is for the rows nearer to `first`.": (
                lambda p, a, b: _lengths(p - a) > _lengths(p - b)
            ),
            "The sides are swapped: the nearer row is at the smaller distance.": (
                lambda p, a, b: _lengths(p - a) >= _lengths(p - b)
            ),
            "Only the tie is wrong: a row just as near to both goes with `first`.": (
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
    "answer_by_side": Exercise(
        answer_by_side,
        use=_ask_two,
        cases=[
            (np.array([[1.0], [2], [7]]), np.array([True, False, True])),
            (np.array([[4.0], [3], [5]]), np.array([True, False, False])),
        ],
        slips={
            "The sides are swapped: `sides[1]` answers for the rows where `side` is True.": (
                lambda sides, X, side: answer_by_side(sides, X, ~side)
            ),
            "That is the mean of both classifiers. Each row is answered by its own side alone.": (
                lambda sides, X, side: (sides[0].predict_proba(X) + sides[1].predict_proba(X)) / 2
            ),
            "`side` is choosing columns. Write `side[:, None]`, so that it chooses rows.": (
                lambda sides, X, side: np.where(
                    side, sides[1].predict_proba(X), sides[0].predict_proba(X)
                )
            ),
            "The answers are right, but out of order. Keep each one in its row's place.": _stacked,
        },
        judge=_judge_answer_by_side,
        hints=[
            "Ask both classifiers about all of `X`. That gives two tables of the same shape.",
            "`np.where(side[:, None], if_true, if_false)` takes each row from one of two tables.",
        ],
    ),
}
