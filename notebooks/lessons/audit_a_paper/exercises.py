"""Lesson 07b's exercises."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rolab.course import Exercise, Fault


def holm(p: np.ndarray) -> np.ndarray:
    adjusted = np.empty(len(p))
    largest = 0.0
    for done, i in enumerate(np.argsort(p)):
        largest = max(largest, (len(p) - done) * p[i])
        adjusted[i] = min(largest, 1.0)
    return adjusted


def _multiplied(p: np.ndarray) -> np.ndarray:
    return p * (len(p) - np.argsort(np.argsort(p)))


def _uncapped(p: np.ndarray) -> np.ndarray:
    return np.array([_multiplied(p)[p <= value].max() for value in p])


def false_alarm_rate(
    experiment: Callable[..., Any],
    test: Callable[..., float],
    trials: int,
    rng: np.random.Generator,
) -> tuple[float, float]:
    alarms = 0
    for _ in range(trials):
        truth, a, b = experiment(rng)
        if test(truth, a, b) <= 0.05:
            alarms += 1
    rate = alarms / trials
    standard_error = np.sqrt(rate * (1 - rate) / trials)
    return rate, standard_error


def _use(answer: Any, p_values: list[float]) -> Any:
    """Each run of the experiment comes to the next of these p-values."""
    runs = []
    rng = np.random.default_rng(0)

    def experiment(given: Any) -> tuple[np.ndarray, ...]:
        runs.append(given.random())
        return tuple(np.array([len(runs) - 1, part]) for part in range(3))

    def test(truth: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
        if [truth[1], a[1], b[1]] != [0, 1, 2]:
            raise Fault("Pass the three arrays to `test` in the order truth, a, b.")
        return p_values[truth[0] % len(p_values)]

    result = answer(experiment, test, len(p_values), rng)
    if len(runs) != len(p_values):
        raise Fault(f"For {len(p_values)} trials it made {len(runs)} tables. Each trial needs one.")
    if len(set(runs)) < len(runs):
        raise Fault("Every trial gets the same table. Pass on the `rng` that you were given.")
    if np.shape(result) != (2,):
        raise Fault("Return two numbers: the rate, and its standard error.")
    return {"rate": result[0], "standard error": result[1]}


EXERCISES = {
    "holm": Exercise(
        holm,
        cases=[
            (np.array(p),)
            for p in [
                [0.03],
                [0.01, 0.04],
                [0.04, 0.01],
                [0.02, 0.03],
                [0.6, 0.7],
                [0.03, 0.04, 0.01],
                [0.2, 0.001, 0.04, 0.9, 0.041],
            ]
        ],
        slips={
            "That is Bonferroni's correction. Holm multiplies only the smallest by m, the "
            "next by m − 1, and so on.": lambda p: np.minimum(len(p) * p, 1),
            "The numbers are right, but sorted. Put each back where its p-value came from.": (
                lambda p: np.sort(holm(p))
            ),
            "A larger p-value has overtaken a smaller one. Carry the largest adjusted value "
            "so far along with you.": lambda p: np.minimum(_multiplied(p), 1),
            "A p-value cannot be more than 1: cap it.": _uncapped,
            "The p-values do not come sorted: find their order with `np.argsort`.": (
                lambda p: np.minimum(np.maximum.accumulate(p * np.arange(len(p), 0, -1)), 1)
            ),
        },
        hints=[
            "`np.argsort(p)` gives the positions of the p-values, from the smallest up.",
            "Loop with `for done, i in enumerate(np.argsort(p))`: the multiplier of `p[i]` is "
            "`len(p) - done`. Keep the largest product so far, and store it at position `i`.",
        ],
    ),
    "false_alarm_rate": Exercise(
        false_alarm_rate,
        use=_use,
        cases=[([0.01, 0.5, 0.9, 0.3],), ([0.05, 0.051],), ([0.2, 0.04, 0.03, 0.7, 0.06],)],
        stages={
            "rate": "The rate is wrong. It is the share of trials, from 0 to 1, whose p-value is "
            "0.05 or less.",
            "standard error": "The rate is right. Its standard error is that of any share: the "
            "square root of rate × (1 − rate) / trials.",
        },
        hints=[
            "In each trial, `truth, a, b = experiment(rng)`, and then `test(truth, a, b)` is the "
            "p-value.",
            "Count the trials with p ≤ 0.05, and divide by `trials`.",
        ],
    ),
}
