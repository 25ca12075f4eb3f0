"""The claims in lesson 04c's text that have no number."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.tree import DecisionTreeRegressor

import rolab
from lessons._shared.model_checks import arrays
from lessons.gradient_boosting.classes import ToyRun
from lessons.gradient_boosting.evidence import leads
from lessons.gradient_boosting.exercises import log_loss_residuals
from lessons.gradient_boosting.heavy_exercises import MyGradientBoosting, squared_error_residuals
from lessons.gradient_boosting.wave import FOLLOWED, WaveRun, wave
from tests.lessons.gradient_boosting.claims import errors_on_new_rows
from tests.lessons.running import solved

pytestmark = pytest.mark.slow


def toy_arrays(name, **options):
    X, y = arrays(rolab.toy(name, **options))
    return X, (y == "b").astype(int)


def test_with_squared_error_every_stage_is_scikit_learns_on_new_rows_too():
    (X, y), (X_new, _) = wave(), wave(200, seed=1)
    ours = MyGradientBoosting(squared_error_residuals, y.mean()).fit(X, y)
    theirs = GradientBoostingRegressor(random_state=0).fit(X, y)
    assert ours.staged_predict(X_new) == pytest.approx(np.array([*theirs.staged_predict(X_new)]))


def test_the_newton_step_is_all_that_sets_scikit_learns_classifier_apart():
    X, y = toy_arrays("moons", noise=0.2)
    start = np.log(y.mean() / (1 - y.mean()))
    F = np.full(len(y), start)
    for _ in range(5):
        residuals, p = log_loss_residuals(y, F), expit(F)
        tree = DecisionTreeRegressor(max_depth=2, random_state=0).fit(X, residuals)
        together = tree.apply(X)[:, None] == tree.apply(X)
        newton = (together @ residuals) / (together @ (p * (1 - p)))
        assert (newton / tree.predict(X) >= 4).all()
        F += 0.1 * newton
    theirs = GradientBoostingClassifier(n_estimators=5, max_depth=2, random_state=0).fit(X, y)
    assert theirs.decision_function(X) == pytest.approx(F)


def test_a_stump_can_harm_one_row_but_never_the_mean():
    run = WaveRun(12, 1.0, 1)
    misses = np.abs(wave()[1][FOLLOWED] - run.at_rows[:, FOLLOWED])
    assert misses[3] > misses[2]
    assert (np.diff(run.training_error) < 0).all()


def test_the_training_error_only_falls_until_the_noise_is_learnt():
    errors = WaveRun(200, 0.1, 2).training_error
    assert (np.diff(errors) < 0).all()
    assert errors[-1] < 0.3**2 / 10  # a tenth of the noise's variance


def test_smaller_steps_make_a_longer_valley_and_soon_no_deeper_one():
    errors = [errors_on_new_rows(rate) for rate in (1, 0.3, 0.1, 0.03)]
    assert (np.diff([each.argmin() for each in errors]) > 0).all()
    assert (np.diff([(each < 1.1 * each.min()).sum() for each in errors]) > 0).all()
    assert errors[0].min() > errors[3].min() >= errors[2].min()


def test_stumps_and_one_tree_of_depth_2_are_at_chance_on_the_chequerboard():
    stumps = ToyRun("figure-1", 1).new_accuracy
    assert stumps.max() < 0.6
    assert round(stumps[99], 1) == 0.5
    assert round(ToyRun("figure-1", 2).new_accuracy[0], 2) == 0.5


def test_one_tree_of_depth_2_is_unlucky_in_its_first_cut_and_often_does_better():
    X_new, y_new = toy_arrays("figure-1", n_rows=2000, seed=1)
    trees = [
        DecisionTreeRegressor(max_depth=2, random_state=0).fit(*toy_arrays("figure-1", seed=seed))
        for seed in (0, *range(2, 21))
    ]
    assert abs(trees[0].tree_.threshold[0]) > 0.9  # the board runs from -1 to 1
    accuracies = np.array([np.mean((tree.predict(X_new) > 0.5) == y_new) for tree in trees])
    assert (accuracies > 0.6).mean() > 1 / 3


@pytest.mark.parametrize("seed", [2, 3])
def test_on_other_training_sets_depth_2_works_and_wrong_labels_are_learnt(seed):
    assert ToyRun("figure-1", 2, seed=seed).new_accuracy[99] > 0.97
    noisy = ToyRun("moons", 3, noise=0.2, seed=seed)
    assert noisy.new_accuracy[9] > noisy.new_accuracy[-1]
    assert noisy.training_accuracy[-1] > 0.9  # the true rule agrees with only 0.8


def test_early_stopping_beats_the_last_round():
    names = solved("04c-gradient-boosting").namespace
    assert names["accuracy"][names["kept"] - 1] > names["accuracy"][-1]


def test_it_has_large_leads_and_many_losses_and_the_forest_keeps_up():
    table = leads()
    for rival in ("boosted NB", "logistic regression"):
        assert table[rival].max() > 20
        assert (table[rival] < 0).sum() >= 10
        assert (table.loc[table[rival] > 15, "forest"] < 2).all()
    assert -1 < table["forest"].median() < 0
    assert (table["forest"].abs() < 2).mean() > 0.5
    assert np.median([len(rolab.load(name).y) for name in table.index]) < 1000
