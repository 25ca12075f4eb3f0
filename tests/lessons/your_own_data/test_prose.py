"""The claims in lesson 08's text that no cell prints."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.calibration import calibration_curve
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score

import rolab
from lessons.your_own_data.heavy_exercises import EXERCISES
from lessons.your_own_data.loans import held_out_risk, is_bad
from lessons.your_own_data.panels import leads_over
from rolab.course.checks import check
from tests.comparison.test_rule import staged
from tests.comparison.test_time import drifting
from tests.lessons.running import solved
from tests.lessons.your_own_data.answers import LEAKY, WORDS
from tests.lessons.your_own_data.claims import bank_cost

pytestmark = pytest.mark.slow


def test_a_vowels_nearest_row_is_nearly_always_its_own_speakers():
    context, plain = rolab.load("vowel-context"), rolab.load("vowel-nocontext")
    assert (context.X[plain.X.columns] == plain.X).all(axis=None)
    speaker, vowel = context.X["Speaker Number"], plain.y
    assert (speaker.nunique(), vowel.nunique()) == (15, 11)
    assert set(vowel.groupby([speaker, vowel]).size()) == {6}
    nearest = cdist(plain.X, plain.X).argsort(axis=1)[:, 1]
    assert (
        np.mean((speaker == speaker.to_numpy()[nearest]) & (vowel == vowel.to_numpy()[nearest]))
        > 0.95
    )


def test_the_winner_loses_its_lead_on_a_new_speaker():
    names = solved("08-your-own-data").namespace
    leaky, grouped = names["on_vowels"], names["grouped"]
    assert "Winner: 1-NN." in leaky.verdict and "independent rows" in leaky.verdict
    assert "no difference in accuracy was shown between any two methods" in grouped.verdict
    vowels, options = names["vowels"], {"groups": names["speaker"], "cv": LeaveOneGroupOut()}
    theirs = cross_val_score(names["methods"]["1-NN"], vowels.X, vowels.y, **options)
    assert grouped.scores["mean_accuracy"]["1-NN"] == pytest.approx(theirs.mean())


def test_advice_for_new_speakers_cannot_rest_on_random_folds():
    leaky = solved("08-your-own-data").namespace["on_vowels"]
    verdict = check("", EXERCISES["recommendation"], LEAKY, result=leaky)
    assert "needs the grouped comparison" in verdict.advice


@pytest.mark.parametrize(
    ("change", "advice"),
    [({"use": "NB"}, "scores higher than NB"), ({"shown_to_beat": ["NB"]}, "too modest")],
)
def test_with_a_winner_the_conclusion_must_name_it_and_its_wins(change, advice):
    leaky = solved("08-your-own-data").namespace["on_vowels"]
    assert advice in check("", EXERCISES["conclusion"], LEAKY | change, result=leaky).advice


def test_no_conclusion_is_accepted_while_a_doubt_stands():
    doubted = rolab.compare("vowel-nocontext", ["NB"], folds=2, repeats=1, progress=False)
    assert "adjacent rows" in doubted.warnings[0] and doubted.winner is None
    assert "recommends nothing" in check("", EXERCISES["conclusion"], LEAKY, result=doubted).advice


def test_without_a_winner_a_method_within_the_tolerable_loss_may_be_chosen_but_no_win_claimed():
    result = rolab.compare("heart-statlog", ["NB", "Bagging"], repeats=1, progress=False)
    assert "No winner" in result.verdict
    for use, other in [("NB", "Bagging"), ("Bagging", "NB")]:
        facts = {"use": use, "accuracy": 100 * result.scores["mean_accuracy"][use]}
        facts |= {"baseline": 55.6, "in_words": WORDS, "tolerable_loss": 5}
        modest, boastful = (
            check("", EXERCISES["conclusion"], facts | {"shown_to_beat": wins}, result=result)
            for wins in ([], [other])
        )
        assert modest.passed
        assert "A higher score is not enough" in boastful.advice


@pytest.mark.parametrize("has_signal", [False, True])
def test_a_run_by_time_can_end_in_an_honest_conclusion(has_signal):
    X, y = drifting()
    X["hint"] = has_signal * (y == "up") + np.random.default_rng(1).normal(0, 0.4, len(y))
    data = rolab.Dataset(X, y)  # each fold is one spell, of the class that the last one was not
    result = rolab.compare(data, ["NB", "Logistic"], time=True, folds=19, progress=False)
    assert ("Every method scored below that baseline" in result.verdict) != has_signal
    percent = 100 * result.scores["mean_accuracy"]
    assert (percent.idxmax() != "Majority class") == has_signal
    facts = {"baseline": percent["Majority class"], "shown_to_beat": [], "in_words": WORDS}
    for use, accuracy in percent.items():
        conclusion = facts | {"use": use, "accuracy": accuracy, "tolerable_loss": 0}
        verdict = check("", EXERCISES["conclusion"], conclusion, result=result)
        assert verdict.passed == (accuracy == percent.max())


def test_a_conclusion_that_repeats_the_verdict_passes_where_holms_correction_would_not():
    result = staged({"a": 20} | dict.fromkeys("bcdef", 40), wobble=8)
    facts = {"use": "a", "accuracy": 90, "baseline": 50, "shown_to_beat": list("bcdef")}
    facts |= {"in_words": WORDS, "tolerable_loss": 0}
    assert check("", EXERCISES["conclusion"], facts, result=result).passed


def test_the_practice_files_have_the_traps_that_the_answers_name():
    heart, budapest = rolab.load("heart-statlog").X, rolab.load("hungarian-14-heart").X
    for code in ("chest", "thal", "slope", "resting_electrocardiographic_results"):
        assert heart[code].nunique() == (4 if code == "chest" else 3)
    assert budapest["chol"].isna().any() and (budapest["oldpeak"] == 0).any()


@pytest.mark.parametrize("name", ["NB", "Logistic"])
def test_the_furthest_bar_is_what_the_verdict_says_a_method_could_cost(name):
    result = solved("08-your-own-data").namespace["on_loans"]
    caption = leads_over(name, result, tolerance=2).picture.caption
    assert f"{name} ({caption.split()[-2]})" in result.verdict


def test_the_guess_the_cell_and_the_panel_use_the_same_probabilities():
    in_the_cell = solved("08-your-own-data").namespace["proba"][:, 1]
    assert held_out_risk("NB") == pytest.approx(in_the_cell)


def test_nb_is_more_accurate_than_refusing_everyone_and_yet_costs_more():
    refuse, everyone = held_out_risk("NB") > 0.5, np.ones_like(is_bad())
    assert np.mean(refuse == is_bad()) > max(is_bad().mean(), 1 - is_bad().mean())
    assert bank_cost(is_bad(), refuse) > bank_cost(is_bad(), everyone)


def test_nb_is_worst_calibrated_at_the_top_and_its_threshold_is_still_nearly_the_best():
    risk = held_out_risk("NB")
    found, said = calibration_curve(is_bad(), risk, n_bins=10, strategy="quantile")
    assert said[np.abs(said - found).argmax()] > 0.7
    lowest = min(bank_cost(is_bad(), risk > t) for t in np.linspace(0, 1, 101))
    cost = bank_cost(is_bad(), risk > 1 / 6)
    assert cost < 1.05 * lowest
    assert cost < bank_cost(is_bad(), held_out_risk("Logistic") > 1 / 6)
