"""The claims in lesson 01's text that have no number."""

from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import rolab
from lessons.naive_bayes.panels import best_rule, clouds
from rolab.course import own_code, program
from tests.lessons.measures import lead
from tests.lessons.running import code_cells, solved

pytestmark = pytest.mark.slow


def test_one_bill_does_better_than_all_sixteen():
    right = solved("01-naive-bayes").namespace["right"]
    assert right["vote, one bill only"]["NB"] > right["vote"]["NB"]


def test_with_equal_classes_copies_of_every_column_change_only_how_sure_it_is():
    data = rolab.toy("moons")
    X, copies = data.X.to_numpy(), np.tile(data.X, 5)
    plain, copied = (rolab.NaiveBayes().fit(x, data.y).predict_proba(x) for x in (X, copies))
    assert np.array_equal(plain.argmax(axis=1), copied.argmax(axis=1))
    assert (copied.max(axis=1) >= plain.max(axis=1)).all()


def test_in_most_of_its_mistakes_the_other_bills_drown_the_best_one():
    vote = rolab.load("vote")
    run = rolab.cross_predict(["NB"], vote)
    said = vote.X["physician-fee-freeze"].astype(object).map({"y": "republican", "n": "democrat"})
    is_wrong = (run.predictions["NB"] != run.truth).to_numpy()
    assert (said.to_numpy() == vote.y.to_numpy(dtype=str))[is_wrong].mean() > 0.5


def test_on_the_tumours_the_difference_could_be_luck():
    run = rolab.cross_predict(["NB", "Logistic"], rolab.load("wisconsin-bc"))
    nb, logistic = (run.predictions[name] == run.truth for name in ("NB", "Logistic"))
    assert binomtest((nb & ~logistic).sum(), (nb != logistic).sum()).pvalue > 0.05


def test_nb_is_often_close_sometimes_far_behind_and_seldom_ahead():
    behind = lead("Logistic", "Single")
    assert (behind.abs() < 3).mean() > 1 / 3
    assert (behind > 10).sum() >= 3
    assert (behind < 0).mean() < 1 / 4


def test_correlated_features_nearly_double_the_log_odds():
    data = clouds(20_000, [0.5, 0.5], 0.9, seed=0)
    proba = rolab.NaiveBayes().fit(data.X, data.y).predict_proba(data.X)
    true_log_odds = data.X @ best_rule([0.5, 0.5], 0.9)[0]
    slope, _ = np.polyfit(true_log_odds, np.log(proba[:, 1] / proba[:, 0]), 1)
    assert 1.8 < slope < 2


def test_the_best_rule_nearly_subtracts_x2_from_x1():
    of_x1, of_x2 = best_rule([0.5, 0], 0.9)[0]
    assert of_x2 / of_x1 == pytest.approx(-0.9)


def test_on_the_chequerboard_both_classes_get_nearly_the_same_curves():
    data = rolab.toy("figure-1")
    model = rolab.NaiveBayes().fit(data.X, data.y)
    for learnt in (model.means_, model.deviations_):
        assert (np.ptp(learnt.to_numpy(), axis=0) < 0.2 * data.X.std()).all()


def test_a_naive_bayes_built_on_the_earlier_exercises_is_saved_whole():
    [floor] = [cell for cell in code_cells("01-naive-bayes") if "def least_variance" in cell]
    imports = code_cells("01-naive-bayes")[0].partition("import rolab")[0]
    answers = Path(__file__).with_name("student.py").read_text("utf-8")
    written = own_code.run("\n".join([imports, floor, answers]))["MyNaiveBayes"]
    saved = program(written, without_rolab=True)
    assert "def log_score_table" in saved and "def gaussian_log_density" in saved

    data = rolab.toy("moons")
    X, y = data.X.to_numpy(), data.y.to_numpy(dtype=str)
    got = own_code.run(saved)["MyNaiveBayes"]().fit(X, y).predict_proba(X)
    assert got == pytest.approx(rolab.NaiveBayes().fit(X, y).predict_proba(X))


def test_with_unequal_spreads_an_equal_move_costs_nb_a_lot():
    covariance = 0.3**2 * np.array([[1, 0.9 * 2], [0.9 * 2, 2**2]])
    y = np.arange(20_000) % 2
    noise = np.random.default_rng(0).multivariate_normal([0, 0], covariance, len(y))
    X = noise + 0.5 * y[:, None]
    naive, best = (
        model.fit(X[:10_000], y[:10_000]).score(X[10_000:], y[10_000:])
        for model in (rolab.NaiveBayes(), LinearDiscriminantAnalysis())
    )
    assert best - naive > 0.05
