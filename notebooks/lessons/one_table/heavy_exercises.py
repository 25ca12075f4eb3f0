"""The whole test that lesson 07c builds, and its check."""

import numpy as np
from scipy.stats import norm
from scipy.stats import t as t_distribution

from lessons.one_table.exercises import CASES, corrected_error, ordinary_t
from rolab.course import Exercise


def my_corrected_t_test(leads: np.ndarray, n_folds: int) -> float:
    t = np.mean(leads) / corrected_error(leads, n_folds)
    return 2 * t_distribution.sf(abs(t), len(leads) - 1)


def _t(leads: np.ndarray, n_folds: int) -> float:
    return leads.mean() / corrected_error(leads, n_folds)


def _two_tails(t: float, freedom: int) -> float:
    return 2 * t_distribution.sf(abs(t), freedom)


EXERCISES = {
    "my_corrected_t_test": Exercise(
        my_corrected_t_test,
        cases=CASES,
        slips={
            "That is one tail. Either method might have led, so double it.": (
                lambda d, k: my_corrected_t_test(d, k) / 2
            ),
            "When B is ahead, t is negative. Take its absolute value before you find the tail.": (
                lambda d, k: 2 * t_distribution.sf(_t(d, k), len(d) - 1)
            ),
            "That is the ordinary t-test. Divide the mean lead by your `corrected_error`.": (
                lambda d, k: _two_tails(ordinary_t(d), len(d) - 1)
            ),
            "That is the normal curve. The standard error is an estimate, so use the t "
            "distribution.": lambda d, k: 2 * norm.sf(abs(_t(d, k))),
            "The degrees of freedom come from all of the leads, and not from `n_folds`.": (
                lambda d, k: _two_tails(_t(d, k), k - 1)
            ),
            "The degrees of freedom are one fewer than the leads.": (
                lambda d, k: _two_tails(_t(d, k), len(d))
            ),
            "That is t. Go on to its p-value.": _t,
        },
        hints=[
            "t is the mean lead, divided by your `corrected_error(leads, n_folds)`.",
            "One tail is `t_distribution.sf(abs(t), len(leads) - 1)`. Double it.",
        ],
    )
}
