"""The claims of lesson 07 that no cell prints."""

import numpy as np
import pytest
from scipy.stats import binomtest

from lessons.mcnemar.exercises import four_counts
from lessons.mcnemar.panels import TEST_ROWS, chance_of_a_verdict
from rolab import stats


def test_the_five_rows_give_the_table_of_four_counts():
    truth, a, b = (np.array(list(labels)) for labels in ("xxyyz", "xyyzx", "xxxyy"))
    assert four_counts(truth, a, b) == (1, 1, 2, 1)


def test_the_power_is_what_a_simulation_finds():
    draws = np.random.default_rng(0).multinomial(400, [0.04, 0.06, 0.9], size=1500)
    found = np.mean([binomtest(a, a + b).pvalue <= 0.05 for a, b, _ in draws])
    assert chance_of_a_verdict(400, 0.02, 0.1) == pytest.approx(found, abs=0.03)


def test_the_exact_tests_false_alarms_stay_under_its_level():
    assert max(chance_of_a_verdict(n, 0, share) for n in TEST_ROWS for share in (0.1, 0.4)) < 0.05


def test_the_lessons_interval_is_the_librarys():
    test = stats.mcnemar_from_counts(both=70, only_a=16, only_b=9, neither=5)
    half_width = 1.96 * 5 + 1
    assert test.interval == pytest.approx((7 + np.array([-1, 1]) * half_width) / 100, abs=1e-4)


def test_with_few_disagreements_the_formula_is_too_narrow_and_the_library_counts_about_four():
    won = np.random.default_rng(0).binomial(50, 0.04, size=20_000)
    assert np.mean(abs(won - 2) <= 1.96 * np.sqrt(won) + 1) < 0.9
    test = stats.mcnemar_from_counts(both=50, only_a=0, only_b=0, neither=0)
    assert test.interval[1] == pytest.approx((1.96 * 4**0.5 + 1) / 50, rel=0.02)


@pytest.mark.parametrize("chances", [(0.04, 0.06, 0.9), (0.05, 0.3, 0.65)])
def test_the_interval_is_a_little_cautious_when_the_true_lead_is_not_zero(chances):
    a, b, _ = np.random.default_rng(0).multinomial(400, chances, size=20_000).T
    true_lead = 400 * (chances[1] - chances[0])
    assert 0.95 < np.mean(abs(b - a - true_lead) <= 1.96 * np.sqrt(a + b) + 1) < 0.99
