"""Lesson 05's exercises."""

import math
from itertools import combinations
from typing import Any

import numpy as np

from rolab.course import Exercise, Fault

KEYS = ("members' gain", "team gain", "kappa")


def majority_accuracy(p: float, size: int) -> float:
    majorities = range(size // 2 + 1, size + 1)
    return sum(math.comb(size, k) * p**k * (1 - p) ** (size - k) for k in majorities)


def pair_kappa(a_right: np.ndarray, b_right: np.ndarray) -> float:
    observed = np.mean(a_right == b_right)
    a, b = np.mean(a_right), np.mean(b_right)
    chance = a * b + (1 - a) * (1 - b)
    return (observed - chance) / (1 - chance)


def bias_and_variance(truth: np.ndarray, predictions: np.ndarray) -> tuple[float, float]:
    main = np.array([np.bincount(column).argmax() for column in predictions.T])
    return np.mean(main != truth), np.mean(predictions != main)


def _chance_of(p: float, size: int, ks: range, *, count_ways: bool = True) -> float:
    ways = math.comb if count_ways else lambda _size, _k: 1
    return sum(ways(size, k) * p**k * (1 - p) ** (size - k) for k in ks)


def _kappa_with(observed: float, chance: float) -> float:
    return (observed - chance) / (1 - chance)


def _chance(a: np.ndarray, b: np.ndarray) -> float:
    return a.mean() * b.mean() + (1 - a.mean()) * (1 - b.mean())


def _split_around(main: np.ndarray, truth: np.ndarray, said: np.ndarray) -> tuple[float, float]:
    return np.mean(main != truth), np.mean(said != main)


def _digits(*rows: str) -> np.ndarray:
    return np.array([[int(digit) for digit in row] for row in rows])


def accounts(
    truth: np.ndarray, single: np.ndarray, members: np.ndarray, ensemble: np.ndarray
) -> dict[str, float]:
    right = members == truth  # (members, rows)
    kappas = []
    for first, second in combinations(right, 2):
        a, b = first.mean(), second.mean()
        chance = a * b + (1 - a) * (1 - b)
        kappas.append((np.mean(first == second) - chance) / (1 - chance))
    return {
        "members' gain": right.mean() - np.mean(single == truth),
        "team gain": np.mean(ensemble == truth) - right.mean(),
        "kappa": float(np.mean(kappas)),
    }


def _use(answer: Any, truth: Any, single: Any, members: Any, ensemble: Any) -> Any:
    result = answer(truth, single, members, ensemble)
    if not isinstance(result, dict) or result.keys() != set(KEYS):
        raise Fault(f"Return a dict with just these keys: {', '.join(map(repr, KEYS))}.")
    return result


def _judge(answer: Any) -> str | None:
    truth, *members = np.random.default_rng(0).choice(list("abc"), (7, 60), p=[0.7, 0.2, 0.1])
    pairs = combinations(members, 2)
    expected = np.mean([pair_kappa(first == truth, second == truth) for first, second in pairs])
    if np.isclose(answer(truth, truth, np.array(members), truth)["kappa"], expected):
        return None
    return "With six members, your mean kappa is wrong. Use all 15 pairs."


def _case(truth: str, single: str, members: list[str], ensemble: str) -> tuple[np.ndarray, ...]:
    table = np.array([list(said) for said in members])
    return np.array(list(truth)), np.array(list(single)), table, np.array(list(ensemble))


EXERCISES = {
    "majority_accuracy": Exercise(
        majority_accuracy,
        cases=[(0.7, 1), (0.7, 3), (0.5, 5), (0.4, 5), (0.6, 25)],
        slips={
            "That is the chance of the barest majority alone. Add the larger majorities too.": (
                lambda p, size: _chance_of(p, size, range(size // 2 + 1, size // 2 + 2))
            ),
            "Your sum starts one too soon: `size // 2` members are a minority.": (
                lambda p, size: _chance_of(p, size, range(size // 2, size + 1))
            ),
            "You have left out the rows on which all are right. `range` stops one short.": (
                lambda p, size: _chance_of(p, size, range(size // 2 + 1, size))
            ),
            "There are many ways to choose which k are right. Count them with `math.comb`.": (
                lambda p, size: _chance_of(
                    p, size, range(size // 2 + 1, size + 1), count_ways=False
                )
            ),
            "That is the chance that the majority is wrong.": (
                lambda p, size: 1 - majority_accuracy(p, size)
            ),
        },
        hints=[
            "The smallest majority is `size // 2 + 1`, and the largest is `size`.",
            "The chance of exactly k is `math.comb(size, k) * p**k * (1 - p)**(size - k)`.",
        ],
    ),
    "pair_kappa": Exercise(
        pair_kappa,
        cases=[
            tuple(_digits(a, b).astype(bool))
            for a, b in [
                ("10", "10"),
                ("1100", "1010"),
                ("1110", "1100"),
                ("1111111100", "1111111010"),
                ("111110", "001011"),
            ]
        ],
        slips={
            "That is the observed agreement. Some of it is mere chance: take that away.": (
                lambda a, b: np.mean(a == b)
            ),
            "Now divide by `1 - chance`, so that perfect agreement scores 1.": (
                lambda a, b: np.mean(a == b) - _chance(a, b)
            ),
            "Two members also agree by chance when both are wrong. Add that term.": (
                lambda a, b: _kappa_with(np.mean(a == b), a.mean() * b.mean())
            ),
            "Rows that both get wrong count as agreement too. Use `==`, and not `&`.": (
                lambda a, b: _kappa_with(np.mean(a & b), _chance(a, b))
            ),
            "Chance agreement is not always a half. Work it out from the two accuracies.": (
                lambda a, b: _kappa_with(np.mean(a == b), 0.5)
            ),
        },
        hints=[
            "`np.mean(a_right == b_right)` is the observed agreement, and `np.mean(a_right)` "
            "is the first member's accuracy.",
            "With accuracies a and b, the chance agreement is `a * b + (1 - a) * (1 - b)`.",
        ],
    ),
    "bias_and_variance": Exercise(
        bias_and_variance,
        cases=[
            (_digits(truth)[0], _digits(*fits))
            for truth, fits in [
                ("0", ["0", "0", "1"]),
                ("00", ["01", "01", "01"]),
                ("0011", ["0001", "0101", "0000"]),
                ("0", ["0", "0", "1", "2", "3"]),
                ("0212", ["0210", "0220", "2020", "0222", "2011"]),
            ]
        ],
        slips={
            "Those are the right numbers in the wrong order: give the bias first.": (
                lambda truth, said: bias_and_variance(truth, said)[::-1]
            ),
            "Your variance is the error. Compare the fits with the main prediction.": (
                lambda truth, said: (bias_and_variance(truth, said)[0], np.mean(said != truth))
            ),
            "Your bias is the error of all fits. It should be that of the main prediction.": (
                lambda truth, said: (np.mean(said != truth), bias_and_variance(truth, said)[1])
            ),
            "Classes are names, so their mean means nothing. Take the most frequent one.": (
                lambda truth, said: _split_around(said.mean(axis=0).round(), truth, said)
            ),
            "With many classes, the median need not be the most frequent one.": (
                lambda truth, said: _split_around(np.median(said, axis=0), truth, said)
            ),
        },
        hints=[
            "`for column in predictions.T` gives all that the fits said about one test row, "
            "and `np.bincount(column).argmax()` is the most frequent class in it.",
            "With those in an array `main`, compare `main` with `truth` for the bias, and "
            "`predictions` with `main` for the variance.",
        ],
    ),
    "accounts": Exercise(
        accounts,
        use=_use,
        cases=[
            _case("aabb", "abaa", ["aaba", "abba"], "aabb"),
            _case("aabbc", "aabbb", ["abbac", "acbcc", "babbb"], "aabbc"),
        ],
        stages={
            KEYS[0]: "The members' gain is wrong. It is the single model's error less the "
            "average member's, as a share from 0 to 1. Better members make it positive.",
            KEYS[1]: "The team gain is wrong. It is the average member's error less the "
            "ensemble's. The single model has no part in it.",
            KEYS[2]: "Kappa is wrong. Mark each member right or wrong first, and then average "
            "over every pair of different members.",
        },
        judge=_judge,
        hints=[
            "`members == truth` marks every member on every row. Its mean is the average member's "
            "accuracy.",
            "`combinations(right, 2)` gives each pair of lines of `right` once. Give each pair to "
            "your `pair_kappa`.",
        ],
    ),
}
