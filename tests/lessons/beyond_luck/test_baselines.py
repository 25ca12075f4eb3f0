"""The stored run of the three baselines, and what lesson 06b says of it."""

import pandas as pd
import pytest

import rolab
from lessons._shared.stored_ranks import BASELINES, STORED_BASELINES, with_baselines


def test_a_sample_of_the_stored_run_is_what_the_code_gives_now():
    """If it was changed on purpose, rerun scripts/store_baselines.py."""
    fresh = rolab.run_study(BASELINES, ["hepatitis"], repeats=1, n_jobs=1, progress=False)
    stored = pd.read_csv(STORED_BASELINES).query("dataset == 'hepatitis'")
    pd.testing.assert_frame_equal(fresh, stored.reset_index(drop=True))


@pytest.fixture(scope="module")
def scores():
    return 100 * with_baselines()


def test_the_forest_ranks_first_but_not_by_much(scores):
    assert [*rolab.stats.average_ranks(scores).nsmallest(2).index] == ["Forest", "S-MultiBoost (S)"]
    first, second = rolab.stats.average_ranks(scores).nsmallest(2)
    assert second - first < rolab.stats.critical_difference(*scores.shape[::-1]) / 2


def test_gradient_boosting_is_tenth(scores):
    assert rolab.stats.average_ranks(scores).rank()["Gradient boosting"] == 10


def test_one_nb_beats_all_three_on_two_sets(scores):
    for name in ("balance-scale", "primary-tumor"):
        assert scores["Single"][name] > scores.loc[name, list(BASELINES)].max()
