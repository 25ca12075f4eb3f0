"""The claims in lesson 01b's text that have no number."""

import rolab
from lessons.honest_scores.panels import CALIBRATION_SETS, held_out, threshold


def too_sure_by(name, method):
    truth, proba = held_out(name, method)
    return proba.max(axis=1).mean() - (proba.idxmax(axis=1) == truth).mean()


def test_nb_is_too_sure_on_the_panels_sets_and_on_most_others():
    assert all(too_sure_by(name, "NB") > 0 for name in CALIBRATION_SETS)
    names = rolab.stored_study()["dataset"].unique()
    assert sum(too_sure_by(name, "NB") > 0.01 for name in names) > len(names) / 2


def test_logistic_regression_errs_both_ways():
    assert too_sure_by("sonar", "Logistic") > 0.02 > -0.02 > too_sure_by("iris", "Logistic")


def test_at_one_half_about_half_of_nbs_alarms_are_false():
    truth, proba = held_out("sick", "NB")
    called = proba["sick"] >= 0.5
    assert 0.4 < (truth[called] == "sick").mean() < 0.6 and called[truth != "sick"].mean() < 0.1


def test_where_nobody_is_called_sick_the_caption_says_so():
    (panel := threshold()).set(method="Logistic", at=0.99)
    assert "nan" not in panel.picture.caption and "nobody" in panel.picture.caption
