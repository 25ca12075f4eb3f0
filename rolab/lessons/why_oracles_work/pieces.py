"""The decomposition of an ensemble's gain, which lesson 05 builds, and its check."""

from itertools import combinations
from typing import Any

import numpy as np

from rolab import stats
from rolab.course.content import Exercise, Fault

KEYS = ("members' gain", "team gain", "kappa")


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
    expected = np.mean([stats.diversity(truth, first, second).kappa for first, second in pairs])
    if np.isclose(answer(truth, truth, np.array(members), truth)["kappa"], expected):
        return None
    return "With six members, your mean kappa differs from rolab's. Use all 15 pairs."


def _case(truth: str, single: str, members: list[str], ensemble: str) -> tuple[np.ndarray, ...]:
    table = np.array([list(said) for said in members])
    return np.array(list(truth)), np.array(list(single)), table, np.array(list(ensemble))


PIECES = {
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
    )
}
