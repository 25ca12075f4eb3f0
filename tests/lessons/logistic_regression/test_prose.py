"""The claims in lesson 01d's text that have no number."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB

import rolab
from lessons._shared.model_checks import arrays
from lessons.logistic_regression import descent, panels, two_stages
from lessons.logistic_regression.exercises import log_loss_gradient
from lessons.logistic_regression.heavy_exercises import MyLogisticRegression
from lessons.naive_bayes.panels import clouds
from tests.lessons.running import solved

pytestmark = pytest.mark.slow


def test_the_students_model_is_scikit_learns():
    names = solved("01d-logistic-regression").namespace
    assert names["same"]
    assert np.allclose(names["mine"].coef_, names["theirs"].coef_[0], atol=1e-5)


def test_the_gradient_is_the_slope_of_scikit_learns_log_loss():
    X, y = arrays(rolab.toy("moons"))
    y, b = y == "b", np.array([0.7, -1.2])
    measured = approx_fprime(b, lambda b: log_loss(y, expit(X @ b)))
    assert np.allclose(log_loss_gradient(X, y, expit(X @ b)), measured, atol=1e-6)


def is_linear(model, X):
    z = np.diff(model.predict_log_proba(X)).ravel()
    with_ones = np.column_stack([np.ones(len(X)), X])
    return np.allclose(with_ones @ np.linalg.lstsq(with_ones, z, rcond=None)[0], z)


def test_nbs_log_odds_is_linear_unless_the_variances_differ():
    X, y = np.random.default_rng(0).normal(size=(50, 3)), np.repeat([0, 1], 50)
    shifted, stretched = np.vstack([X, X + 1]), np.vstack([X, 2 * X + 1])
    assert is_linear(BernoulliNB().fit(shifted > 0, y), shifted > 0)
    assert is_linear(GaussianNB().fit(shifted, y), shifted)
    assert not is_linear(GaussianNB().fit(stretched, y), stretched)


def test_a_column_and_its_copy_share_the_coefficient():
    x, y = descent.MARKS[:, None], np.array(descent.MIXED)
    model = MyLogisticRegression(penalty=1e-5, n_steps=3000)
    [alone] = model.fit(x, y).coef_
    assert model.fit(np.hstack([x, x]), y).coef_ == pytest.approx([alone / 2] * 2, abs=1e-3)


def test_small_rates_always_help_and_large_ones_do_not():
    losses = {rate: descent.path(descent.MIXED, rate, 100)["loss"] for rate in (0.1, 1, 2, 4)}
    assert [each.is_monotonic_decreasing for each in losses.values()] == [True, True, False, False]
    assert losses[4].iloc[-1] > losses[4].iloc[0]


@pytest.mark.parametrize("penalty", [0.1, 1])
def test_a_penalty_settles_the_coefficient_where_scikit_learn_puts_it(penalty):
    theirs = LogisticRegression(C=1 / (5 * penalty), tol=1e-10)
    theirs.fit(descent.MARKS[:, None], descent.SEPARABLE)
    a, b, _ = descent.separable_path(penalty).iloc[-1]
    assert [a, b] == pytest.approx([theirs.intercept_[0], theirs.coef_[0, 0]], abs=1e-4)


def test_random_rows_with_more_features_than_rows_are_separable():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20, 21)), rng.integers(2, size=20)
    assert MyLogisticRegression(penalty=0).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("name", two_stages.SETS)
def test_the_second_stage_lowers_the_loss_and_removes_the_overconfidence(name):
    before, after = (two_stages.held_out(name, corrected).mean() for corrected in (False, True))
    assert after["loss"] < before["loss"]
    assert before["claims"] > before["is_right"] and after["claims"] <= after["is_right"]


@pytest.mark.parametrize("name", two_stages.SETS)
def test_the_largest_circle_ends_within_two_points_of_the_diagonal(name):
    panel = panels.second_stage()
    panel.set(name=name, corrected=True)
    circles = panel.figure.data[1]
    largest = np.argmax(circles.marker.size)
    assert circles.x[largest] == pytest.approx(circles.y[largest], abs=0.02)


def test_neither_stage_sees_the_test_fold(monkeypatch):
    heard, real = [], two_stages.second_stage
    monkeypatch.setattr(
        two_stages, "second_stage", lambda X, y: heard.append(X.index) or real(X, y)
    )
    two_stages.held_out.__wrapped__("sonar", True)
    data = rolab.load("sonar")
    for rows, (_, test) in zip(heard, rolab.WekaFolds(10).split(data.X, data.y), strict=True):
        assert set(rows) == set(data.X.index) - set(data.X.index[test])


def test_a_second_stage_would_trust_nb_more_on_its_training_rows():
    data = rolab.load("sonar")
    X, y = data.X, data.y.cat.codes
    own = two_stages.log_odds(rolab.NaiveBayes().fit(X, y).predict_proba(X))
    assert LogisticRegression().fit(own, y).coef_ > two_stages.second_stage(X, y).coef_


def test_the_spam_filter_takes_a_copied_word_as_new_evidence():
    def evidence(counts):
        return np.diff(MultinomialNB().fit(counts, [0, 1]).feature_log_prob_, axis=0)[0]

    alone = evidence([[0, 2, 3], [3, 2, 0]])[0]
    word, copy = evidence([[0, 0, 2, 3], [3, 3, 2, 0]])[:2]
    assert word == copy and word + copy > 1.5 * alone


def test_a_steeper_curve_is_better_only_through_the_same_threshold():
    both = [descent.loss(descent.SEPARABLE, -2.5 * b, b) for b in (1, 2, 3)]
    coefficient_only = [descent.loss(descent.SEPARABLE, -2.5, b) for b in (1, 2, 3)]
    assert (np.diff(both) < 0).all() and (np.diff(coefficient_only) > 0).all()


def test_it_finds_a_difference_of_features_that_nb_misses():
    train, test = arrays(clouds(400, [0.5, 0], 0.9, 0)), arrays(clouds(2000, [0.5, 0], 0.9, 1))
    model = MyLogisticRegression().fit(*train)
    assert model.coef_[0] > 0 > model.coef_[1]
    assert model.score(*test) > GaussianNB().fit(*train).score(*test) + 0.05
