"""What lesson 06b's text says, where no cell prints it."""

from itertools import permutations

import numpy as np
import pytest
from scipy.stats import binomtest, friedmanchisquare

import rolab
from lessons.beyond_luck import panels
from tests.lessons.beyond_luck.copies import heart_patients_in_both


def test_the_vowel_sets_share_their_rows_and_so_do_the_thyroid_sets():
    assert rolab.load("sick").X.astype(str).equals(rolab.load("hypothyroid").X.astype(str))
    more, fewer = rolab.load("vowel-context").X, rolab.load("vowel-nocontext").X
    assert more[fewer.columns].equals(fewer)


def test_the_matched_heart_patients_agree_in_every_other_column_and_in_class():
    both = heart_patients_in_both()
    others = [name.removesuffix("_x") for name in both if name.endswith("_x")]
    assert len(others) == 9
    for name in others:
        codes = both[[f"{name}_x", f"{name}_y"]].drop_duplicates()
        assert (codes.nunique() == len(codes)).all(), name


@pytest.mark.parametrize("m", [2, 3, 6])
def test_the_variances_in_the_derivation_of_the_critical_difference(m):
    first, second = np.array(list(permutations(range(1, m + 1)))).T[:2]
    v = (m + 1) * (m - 1) / 12
    assert np.cov(first, second, bias=True)[0] == pytest.approx([v, -v / (m - 1)])
    assert np.var(first - second) == pytest.approx(m * (m + 1) / 6)


def test_wilcoxons_test_can_be_significant_when_each_method_wins_half_of_the_sets():
    leads = np.r_[-np.arange(1, 21), np.arange(21, 41)]
    assert rolab.stats.wilcoxon(leads, 0 * leads).significant


def test_friedmans_test_gives_too_many_false_alarms_among_related_methods():
    rng = np.random.default_rng(0)
    families = rng.normal(size=(1000, 35, 10)).repeat(3, axis=2)
    tables = families + rng.normal(0, 0.3, families.shape)
    assert (
        binomtest(
            int(np.sum(friedmanchisquare(*tables.T).pvalue <= 0.05)), 1000, 0.05, "greater"
        ).pvalue
        < 0.001
    )


def test_our_table_is_far_more_spread_out_than_any_shuffle_in_the_picture():
    ours, *shuffled = (np.var(row.x) for row in panels.shuffled_ranks().figure.data)
    assert ours > 3 * max(shuffled)
