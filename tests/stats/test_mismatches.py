"""Input that cannot be meant is refused by every statistic, and never answered."""

import numpy as np
import pytest

from rolab import stats

TAKE_LABELS = [
    stats.mcnemar,
    stats.agreement,
    stats.diversity,
    lambda truth, a, b: stats.kappa(truth, b),
    lambda truth, a, b: stats.confusion_matrix(truth, b),
    lambda truth, a, b: stats.cochran_q(truth, a, a, b),
    lambda truth, a, b: stats.mcnemar_pairs(truth, {"a": a, "b": b}),
    lambda truth, a, b: stats.bias_variance(truth, [a, b]),
]


@pytest.mark.parametrize("function", TAKE_LABELS)
@pytest.mark.parametrize(
    ("truth", "given"),
    [
        (["yes", "no"], ["Yes", "No"]),
        (["yes", "no"], ["yes ", "no"]),
        (["yes", "no"], ["Y", "N"]),
        ([0, 1], [0.2, 0.9]),
        ([0, 1], [0.0, 0.9]),
        ([0, 1], [-1, 1]),
        ([0, 1], [1, 2]),
        ([1, 2, 3], [0, 1, 2]),
        (["bad", "neutral", "good"], ["bad", "neut", "good"]),
    ],
)
def test_labels_that_do_not_match_are_named(function, truth, given):
    with pytest.raises(ValueError, match="labels do not match: truth has"):
        function(truth * 6, truth * 6, given * 6)


def test_a_classifier_may_be_wrong_on_every_row_or_name_another_class():
    assert stats.mcnemar(["z"] * 12, ["z"] * 12, ["x", "y"] * 6).only_a == 12
    assert stats.mcnemar([0, 1] * 6, [True, False] * 6, [0.0, 1.0, 2.0] * 4).only_b == 4
    assert stats.kappa([0, 1, 1], [False, True, True]) == 1


@pytest.mark.parametrize("proba", [[[5, -3], [2, 9]], [[1.5, -0.5], [0, 1]], [[0.2, 0.2], [0, 1]]])
def test_scores_that_are_not_probabilities_are_refused(proba):
    with pytest.raises(ValueError, match="does not hold probabilities: row 0"):
        stats.rmse([0, 1], proba)


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.uint64])
def test_numpys_narrow_and_unsigned_counts_give_what_pythons_do(kind):
    assert stats.mcnemar_z(kind(5), kind(24)) == pytest.approx(18 / 29**0.5)
    counts = {"both": 120, "only_a": 100, "only_b": 127, "neither": 3}
    for method in ["corrected", "exact", "mid-p"]:
        narrow = stats.mcnemar_from_counts(**{k: kind(n) for k, n in counts.items()}, method=method)
        assert narrow == stats.mcnemar_from_counts(**counts, method=method)
    assert stats.critical_difference(kind(30), kind(100)) == stats.critical_difference(30, 100)
    assert stats.wins_needed(kind(127)) == stats.wins_needed(127)
