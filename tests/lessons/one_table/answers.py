"""What students might answer in lesson 07c, and what its questions must reveal."""

import statistics

import numpy as np
from scipy.stats import sem, t, ttest_1samp

from rolab import stats
from tests.lessons.slips import with_slips

REVEALS = {"pooled-alarms": (6, 12), "ten-repeats": (55, 65), "price-of-caution": (40, 52)}


def from_a_list(experiment, test, trials, rng):
    alarms = [test(*experiment(rng)) <= 0.05 for _ in range(trials)]
    return [np.mean(alarms), sem(alarms, ddof=0)]


def by_counting_the_quiet(experiment, test, trials, rng):
    quiet = sum(test(*experiment(rng)) > 0.05 for _ in range(trials))
    return 1 - quiet / trials, (quiet * (trials - quiet) / trials**3) ** 0.5


def from_the_correlation(leads, n_folds):
    rho = 1 / n_folds
    variance = statistics.variance(leads) / (1 - rho)
    return (rho * variance + (1 - rho) * variance / len(leads)) ** 0.5


def by_shrinking_scipys_t(leads, n_folds):
    test = ttest_1samp(leads, 0)
    shrunk = test.statistic / np.sqrt(1 + len(leads) / (n_folds - 1))
    return 2 * t.cdf(-abs(shrunk), test.df)


WRONG = {
    **with_slips(
        "false_alarm_rate",
        ("<= 0.05", "> 0.05", "0.05 or less"),
        ("experiment(rng)", "experiment(np.random.default_rng(0))", "the same table"),
        ("np.sqrt(rate * (1 - rate) / trials)", "rate * (1 - rate) / trials", "square root"),
        ("return rate, standard_error", "return rate", "two numbers"),
    ),
    **with_slips(
        "ordinary_t",
        (", ddof=1", "", "J − 1"),
        ("variance / len(leads)", "variance", "J times smaller"),
        ("np.sqrt(variance / len(leads))", "(variance / len(leads))", "square root"),
    ),
    **with_slips(
        "corrected_error",
        (", ddof=1", "", "J − 1"),
        ("(n_folds - 1)", "n_folds", "not 1 / k"),
        ("(n_folds - 1)", "(len(leads) - 1)", "must not shrink"),
        ("1 / len(leads)", "1 / n_folds", "every repeat"),
    ),
    "my_corrected_t_test": [
        (lambda leads, n_folds: ttest_1samp(leads, 0).pvalue, "ordinary t-test"),
        *with_slips(
            "my_corrected_t_test",
            ("2 * ", "", "one tail"),
            ("abs(t)", "t", "absolute value"),
            ("len(leads) - 1", "n_folds - 1", "degrees of freedom"),
        )["my_corrected_t_test"],
    ],
}
RIGHT = {
    "false_alarm_rate": [from_a_list, by_counting_the_quiet],
    "ordinary_t": [lambda d: ttest_1samp(d, 0).statistic, lambda d: sum(d) / len(d) / sem(d)],
    "corrected_error": [from_the_correlation, lambda d, k: sem(d) * (1 + len(d) / (k - 1)) ** 0.5],
    "my_corrected_t_test": [
        by_shrinking_scipys_t,
        lambda d, k: stats.corrected_t_test(d, 0 * d, folds=k).p_value,
    ],
}
