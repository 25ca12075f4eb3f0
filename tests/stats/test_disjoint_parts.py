import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import t, ttest_1samp

from rolab.stats import disjoint_parts_test


def test_by_hand():
    # The halves' variances are 0.0008 and 0.0032. Their mean, halved, is 0.001.
    test = disjoint_parts_test(0.1, [[0.10, 0.06], [0.12, 0.04]], cases=200, names=("NB", "tree"))
    freedom = 1 / (1 / 2 + 2 / 200)
    assert (test.standard_error, test.t) == pytest.approx((0.001**0.5, 10**0.5))
    assert test.p_value == pytest.approx(2 * t.sf(10**0.5, freedom))
    assert test.interval == pytest.approx(t.interval(0.95, freedom, 0.1, 0.001**0.5))
    assert "NB minus that of tree is +0.1" in str(test)


def test_one_cut_of_a_huge_table_is_the_one_sample_t_test():
    leads = [0.03, 0.01, 0.04, -0.01, 0.05]
    ours, theirs = disjoint_parts_test(np.mean(leads), leads, cases=1e12), ttest_1samp(leads, 0)
    assert (ours.t, ours.p_value) == pytest.approx((theirs.statistic, theirs.pvalue))
    assert ours.interval == pytest.approx(theirs.confidence_interval())


def test_parts_that_agree_exactly_do_not_make_one_row_a_proof():
    assert not disjoint_parts_test(1 / 60, np.zeros((10, 2)), cases=60).significant


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.floats(-1, 1), arrays(float, (4, 3), elements=st.floats(-1, 1)), st.integers(3, 999))
def test_the_interval_agrees_with_the_p_value_and_the_order_does_not_matter(lead, leads, cases):
    test, swapped = (disjoint_parts_test(s * lead, s * leads, cases=cases) for s in (1, -1))
    assert test.significant == (not test.interval[0] <= 0 <= test.interval[1])
    assert swapped.p_value == pytest.approx(test.p_value)


@pytest.mark.parametrize(
    ("lead", "leads", "cases", "cause"),
    [
        (0.1, [[0.1], [0.2]], 50, "two or more parts"),
        (10, [[8, 12]], 50, "not percentages"),
        (0.1, [[0.1, np.nan]], 50, "part_leads"),
        (0.1, [[0.1, 0.2]], 0, "cases must be"),
    ],
)
def test_bad_input_is_refused(lead, leads, cases, cause):
    with pytest.raises(ValueError, match=cause):
        disjoint_parts_test(lead, leads, cases=cases)
