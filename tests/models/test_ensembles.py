import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import rolab
from rolab import NaiveBayes
from rolab.models.decorate import draw_one_each, label_chances

pytestmark = pytest.mark.filterwarnings("error")
LABOR, RADAR = rolab.load("labor"), rolab.load("ionosphere")


def fit(model, data):
    return model.set_params(random_state=0).fit(data.X, data.y)


@pytest.mark.parametrize(
    ("method", "numeric"),
    [(rolab.Bagging, "weka"), (rolab.Wagging, "weka"), (rolab.Wagging, "density")],
)
def test_random_weights_give_the_average_of_separately_fitted_models(method, numeric):
    model = fit(method(NaiveBayes(numeric=numeric), n_estimators=4), LABOR)
    alone = [NaiveBayes(numeric=numeric).fit(LABOR.X, LABOR.y, w) for w in model.weights_]
    expected = np.mean([member.predict_proba(LABOR.X) for member in alone], axis=0)
    assert_allclose(model.predict_proba(LABOR.X), expected, atol=1e-7)


def test_a_bootstrap_has_n_rows_and_misses_a_share_of_one_over_e():
    counts = fit(rolab.Bagging(), RADAR).weights_
    assert (counts.sum(axis=1) == len(RADAR.y)).all()
    assert (counts == 0).mean() == pytest.approx(1 / np.e, abs=0.01)


def test_waggings_weights_are_minus_the_log_of_a_uniform():
    assert (
        stats.kstest(np.exp(-fit(rolab.Wagging(), RADAR).weights_.ravel()), "uniform").pvalue > 0.01
    )


@pytest.mark.parametrize("numeric", ["density", "weka"])
def test_a_subspace_member_is_naive_bayes_on_its_features(numeric):
    model = fit(rolab.RandomSubspaces(NaiveBayes(numeric=numeric), n_estimators=3), LABOR)
    for features, proba in zip(model.features_, model.member_proba(LABOR.X), strict=True):
        X = LABOR.X.loc[:, features]
        assert_allclose(proba, NaiveBayes(numeric=numeric).fit(X, LABOR.y).predict_proba(X))


@pytest.mark.parametrize(
    ("share", "n_features", "size"), [(0.5, 5, 3), (0.75, 6, 5), (0.1, 2, 1), (0.58, 25, 15)]
)
def test_the_share_of_features_is_rounded_half_up(share, n_features, size):
    model = rolab.RandomSubspaces(feature_share=share).fit(np.eye(n_features)[:2], ["a", "b"])
    assert (model.features_.sum(axis=1) == size).all()


def test_boosting_stumps_agrees_with_scikit_learn():
    """With two classes, its SAMME is AdaBoost.M1."""
    stump = DecisionTreeClassifier(max_depth=1, random_state=0)
    ours = fit(rolab.AdaBoostM1(stump, n_estimators=8), RADAR)
    theirs = fit(AdaBoostClassifier(stump, n_estimators=8), RADAR)
    assert_allclose(ours.errors_, theirs.estimator_errors_)
    assert_allclose(ours.votes_, theirs.estimator_weights_)
    assert_array_equal(ours.predict(RADAR.X), theirs.predict(RADAR.X))


def test_after_a_round_the_mistakes_hold_half_of_the_weight():
    model = fit(rolab.AdaBoostM1(n_estimators=2), RADAR)
    wrong = model.members_[0].predict(RADAR.X) != RADAR.y
    assert_allclose(model.weights_.sum(axis=1), len(RADAR.y))
    assert model.weights_[1] @ wrong == pytest.approx(len(RADAR.y) / 2)


@pytest.mark.parametrize("column", [[0] * 6 + [1] * 2, ["0"] * 6 + ["1"] * 2])
def test_boosting_six_rows_against_two(column):
    X, y = pd.DataFrame({"x": column}), ["a"] * 6 + ["b"] * 2
    model = rolab.AdaBoostM1().fit(X, y)
    assert model.score(X, y) == 1
    assert_allclose(model.member_proba(X)[0], NaiveBayes().fit(X, y).predict_proba(X))
    assert "no mistake" in model.stop_reason_


@pytest.mark.parametrize("method", [rolab.AdaBoostM1, rolab.MultiBoost])
def test_boosting_xor_keeps_one_member_and_says_why(method):
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    model = method().fit(X, list("abba"))
    assert len(model.members_) == 1
    assert model.stop_reason_ == "Stopped in round 1: error 0.500, at least 0.5."
    assert_allclose(model.predict_proba(X), 0.5)


@pytest.mark.parametrize(("resample", "fits"), [(False, 1), (True, 10)])
def test_resampling_draws_up_to_ten_times_while_the_error_is_zero(resample, fits):
    calls = []

    class Counted(DecisionTreeClassifier):
        def fit(self, X, y, sample_weight=None):
            calls.append(len(y))
            return super().fit(X, y, sample_weight)

    rolab.AdaBoostM1(Counted(), resample=resample, random_state=0).fit([[0], [1]] * 30, [0, 1] * 30)
    assert len(calls) == fits


def test_multiboost_is_adaboost_until_it_restarts_from_wagging_weights():
    data = rolab.load("tic-tac-toe")
    multi, ada = fit(rolab.MultiBoost(), data), fit(rolab.AdaBoostM1(), data)
    assert_allclose(multi.weights_[:5], ada.weights_[:5])
    assert_allclose(multi.weights_.sum(axis=1), len(data.y))
    is_fresh = [stats.kstest(weights, "expon").pvalue > 0.001 for weights in multi.weights_]
    assert all(is_fresh[5::5]) and not any(is_fresh[:5])


def test_decorate_keeps_a_member_only_if_the_training_error_does_not_rise():
    model = fit(rolab.Decorate(n_estimators=8), RADAR)
    predicted = model.classes_[model.staged_proba(RADAR.X).argmax(axis=2)]
    errors = (predicted != RADAR.y.to_numpy()).mean(1)
    trials = model.trials_
    assert_allclose(trials.error[trials.kept], errors)
    assert_array_equal(trials.kept, trials.error <= trials.error.cummin())
    assert len(trials) == 16 and 1 < len(errors) < 8
    assert errors[0] == pytest.approx(
        1 - NaiveBayes().fit(RADAR.X, RADAR.y).score(RADAR.X, RADAR.y)
    )


def test_decorates_rows_follow_the_marginals():
    rng = np.random.default_rng(0)
    colour = pd.Categorical(rng.choice(["red", "blue"], 5000, p=[0.8, 0.2]), ["red", "no", "blue"])
    X = pd.DataFrame({"size": rng.exponential(3, 5000), "colour": colour, "fixed": 0.1})
    model = rolab.Decorate(n_estimators=1).fit(X, rng.integers(2, size=5000))
    made = model.artificial_rows(random_state=0).X
    assert (
        stats.kstest(made["size"], stats.norm(X["size"].mean(), X["size"].std()).cdf).pvalue > 0.01
    )
    assert_allclose(
        made["colour"].value_counts(normalize=True, sort=False), [0.8, 0, 0.2], atol=0.03
    )
    assert (made["fixed"] == 0.1).all()


def test_decorates_labels_are_drawn_in_inverse_proportion():
    chances = label_chances(np.tile([0.5, 0.3, 0.2], (20000, 1)))
    assert_allclose(chances[0], np.array([6, 10, 15]) / 31)
    drawn = draw_one_each(chances, 20000, np.random.default_rng(0))
    assert_allclose(np.bincount(drawn) / 20000, chances[0], atol=0.01)


def test_decorates_labels_stay_finite_when_a_probability_underflows():
    assert_allclose(label_chances(np.array([[1.0, 0, 0]])).ravel(), [0, 0.5, 0.5], atol=1e-9)
    anneal = rolab.load("anneal")
    model = fit(rolab.method("S-Decorate", n_estimators=3), anneal)
    assert_allclose(model.predict_proba(anneal.X).sum(axis=1), 1)


@pytest.mark.parametrize("name", rolab.METHODS)
def test_every_method_copes_with_useless_columns_and_a_rare_class(name):
    X = pd.DataFrame({"one": "f", "none": np.nan, "fixed": 5, "x": range(21), "z": range(21)})
    y = ["a"] * 10 + ["b"] * 10 + ["rare"]
    model = rolab.method(name, n_estimators=6, random_state=0).fit(X, y)
    assert_allclose(model.predict_proba(X).sum(axis=1), 1)
    assert model.score(X, y) > 0.7


@pytest.mark.parametrize("name", ["S-Ensemble", "Bagging", "S-MultiBoost (S)", "AdaBoostM1 (W)"])
def test_each_stage_is_the_ensemble_of_that_size(name):
    stages = fit(rolab.method(name, n_estimators=6), RADAR).staged_proba(RADAR.X)
    for size in (1, 3):
        smaller = fit(rolab.method(name, n_estimators=size), RADAR)
        assert_allclose(stages[size - 1], smaller.predict_proba(RADAR.X))


@pytest.mark.parametrize("name", ["Bagging", "S-Rand. Subs. (50%)", "L-Decorate", "Stacking"])
def test_a_member_checks_its_input_as_its_ensemble_does(name):
    member, X = fit(rolab.method(name, n_estimators=2), LABOR).members_[0], LABOR.X
    for model in (member, *getattr(member, "sides_", [])):
        assert_array_equal(model.predict_proba(X[X.columns[::-1]]), model.predict_proba(X))
        assert list(model.feature_names_in_) == list(X.columns)
        with pytest.raises(ValueError, match="lacks the column 'duration'"):
            model.predict(X.drop(columns="duration"))


@pytest.mark.parametrize("name", ["S-Bagging", "L-Rand. Subs. (50%)", "Decorate", "Stacking"])
def test_adding_a_billion_to_a_column_changes_no_answer(name):
    data = rolab.load("vehicle")
    X, y = data.X[::4], data.y[::4]
    model = rolab.method(name, n_estimators=3, random_state=0)
    assert_array_equal(model.fit(X + 1e9, y).predict(X + 1e9), model.fit(X, y).predict(X))


def test_the_methods_are_the_papers():
    assert sorted(rolab.METHODS) == sorted(rolab.paper_ranks(2).index)
    model = rolab.method("L-MultiBoost (S)", n_estimators=7, numeric="weka", random_state=3)
    assert isinstance(model, rolab.MultiBoost)
    assert (model.resample, model.n_estimators, model.random_state) == (True, 7, 3)
    assert (model.estimator.oracle, model.estimator.estimator.numeric) == ("linear", "weka")
    with pytest.raises(ValueError, match="Did you mean 'S-Bagging'"):
        rolab.method("S-Baging")
