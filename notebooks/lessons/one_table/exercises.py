"""Lesson 07c's exercises."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rolab.course import Exercise, Fault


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


def ordinary_t(leads: np.ndarray) -> float:
    variance = np.var(leads, ddof=1)
    return np.mean(leads) / np.sqrt(variance / len(leads))


def corrected_error(leads: np.ndarray, n_folds: int) -> float:
    variance = np.var(leads, ddof=1)
    return np.sqrt(variance * (1 / len(leads) + 1 / (n_folds - 1)))


def _error_with(factor: Callable[[int, int], float]) -> Callable[[np.ndarray, int], float]:
    """The standard error, with another factor of J and k in place of the right one."""
    return lambda leads, n_folds: np.sqrt(np.var(leads, ddof=1) * factor(len(leads), n_folds))


# (leads, folds). The last two have repeats, so that J is not k, and one has B ahead.
CASES = [
    (np.array([6.0, 2.0]), 2),
    (np.array([0.0, 2.0, 3.0, 4.0, 6.0]), 5),
    (np.array([-0.1, 0.05, -0.2, 0.0, -0.15, -0.05]), 3),
    (np.array([0.1, 0.0, 0.05, 0.2, -0.05, 0.1, 0.15, 0.0]), 4),
]
DIVIDES_BY_J = "Your variance divides by J. Here it must divide by J − 1: use `ddof=1`."

EXERCISES = {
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
    "ordinary_t": Exercise(
        ordinary_t,
        cases=[(leads,) for leads, _ in CASES],
        slips={
            DIVIDES_BY_J: lambda d: d.mean() / np.sqrt(d.var() / len(d)),
            "You divide by the scatter of one lead. The mean's variance is J times smaller.": (
                lambda d: d.mean() / d.std(ddof=1)
            ),
            "You divide by the mean's variance. The standard error is its square root.": (
                lambda d: d.mean() / (d.var(ddof=1) / len(d))
            ),
            "J belongs under the square root too.": lambda d: d.mean() / (d.std(ddof=1) / len(d)),
            "Keep the sign: t is negative when the mean lead is.": lambda d: abs(ordinary_t(d)),
        },
        hints=[
            "J is `len(leads)`, and s² is `np.var(leads, ddof=1)`.",
            "The standard error is the square root of s² / J. Divide the mean lead by it.",
        ],
    ),
    "corrected_error": Exercise(
        corrected_error,
        cases=CASES,
        slips={
            DIVIDES_BY_J: lambda d, k: np.sqrt(d.var() * (1 / len(d) + 1 / (k - 1))),
            "That is the ordinary standard error. Add 1 / (k − 1) to the 1 / J.": (
                _error_with(lambda j, k: 1 / j)
            ),
            "The added term is the test rows over the training rows: 1 / (k − 1), not 1 / k.": (
                _error_with(lambda j, k: 1 / j + 1 / k)
            ),
            "The added term must not shrink with repeats. Its k is `n_folds`, not `len(leads)`.": (
                _error_with(lambda j, k: 1 / j + 1 / (j - 1))
            ),
            "J counts the folds of every repeat: it is `len(leads)`, not `n_folds`.": (
                _error_with(lambda j, k: 1 / k + 1 / (k - 1))
            ),
            "That is the mean's variance. The standard error is its square root.": (
                lambda d, k: corrected_error(d, k) ** 2
            ),
            "That is t. This step asks only for the bottom of the fraction.": (
                lambda d, k: d.mean() / corrected_error(d, k)
            ),
        },
        hints=[
            "J is `len(leads)`, and k is `n_folds`. They differ when there are repeats.",
            "Multiply `np.var(leads, ddof=1)` by 1 / J + 1 / (k − 1), and take the square root.",
        ],
    ),
}
