"""The claims in lesson 01b's text that have no number."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from statsmodels.stats.proportion import proportion_confint

import rolab
from lessons.honest_scores.panels import (
    CALIBRATION_SETS,
    five_patients,
    held_out,
    possible_truths,
    threshold,
    wilson,
)


def too_sure_by(name, method):
    truth, proba = held_out(name, method)
    return proba.max(axis=1).mean() - (proba.idxmax(axis=1) == truth).mean()


def test_nb_is_too_sure_on_the_panels_sets_and_on_most_others():
    assert all(too_sure_by(name, "NB") > 0 for name in CALIBRATION_SETS)
    names = rolab.stored_study()["dataset"].unique()
    assert sum(too_sure_by(name, "NB") > 0.01 for name in names) > len(names) / 2


def test_logistic_regression_errs_both_ways():
    assert too_sure_by("sonar", "Logistic") > 0.02 > -0.02 > too_sure_by("iris", "Logistic")


def test_at_one_half_about_half_of_those_called_sick_are_well():
    truth, proba = held_out("sick", "NB")
    called = proba["sick"] >= 0.5
    assert 0.4 < (truth[called] == "sick").mean() < 0.6 and called[truth != "sick"].mean() < 0.1


def test_where_nobody_is_called_sick_the_caption_says_so():
    (panel := threshold()).set(method="Logistic", at=0.99)
    assert "nan" not in panel.picture.caption and "nobody" in panel.picture.caption


def test_the_auc_is_the_share_of_pairs_in_order_with_a_tie_as_half():
    sick, well = np.array([0.9, 0.5, 0.5, 0.2]), np.array([0.7, 0.5, 0.1])
    share = np.mean(sick[:, None] > well) + np.mean(sick[:, None] == well) / 2
    assert roc_auc_score([1] * 4 + [0] * 3, [*sick, *well]) == pytest.approx(share)


def test_the_boxes_in_the_right_order_are_those_under_the_curve():
    figure = five_patients().figure
    [path] = figure.data
    assert len(figure.layout.annotations) == 6
    for box in figure.layout.annotations:
        assert ("right order" in box.text) == (box.y < np.interp(box.x, path.x, path.y))


@pytest.mark.parametrize(("right", "n"), [(45, 50), (25, 25), (3, 10)])
def test_the_solved_quadratic_is_wilsons_interval(right, n):
    expected = proportion_confint(right, n, method="wilson")
    assert wilson(np.array(right / n), n) == pytest.approx(expected, abs=1e-4)


def test_the_kept_truths_end_at_the_bands_edges_and_reach_further_down():
    band, _, kept = possible_truths().figure.data
    (truths, _), (lower, upper) = np.split(np.array(band.x), 2), np.split(np.array(band.y), 2)
    inside = truths[(lower <= 0.9) & (upper[::-1] >= 0.9)]
    assert inside[[0, -1]] == pytest.approx(kept.x, abs=0.001)
    assert 0.9 - kept.x[0] > kept.x[1] - 0.9
