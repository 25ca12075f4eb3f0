"""The claims and numbers in lesson 04's text that no cell prints."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from sklearn.ensemble import AdaBoostClassifier

import rolab
from lessons._shared.ensembles import ORACLE_BAYES, STUMP, TEN_SEEDS, Problem
from tests.lessons.boosting.claims import lowest_vote
from tests.lessons.measures import lead
from tests.lessons.running import prose

pytestmark = pytest.mark.slow

SEEDS = [0, 2, 3]


def boosted(problem, base=None):
    return problem.fit(rolab.AdaBoostM1(base, random_state=42))


def test_stumps_on_the_rings():
    problem = Problem("rings")
    model, train = boosted(problem, STUMP.model), problem.train
    staged = problem.accuracy(model.staged_proba(problem.test.X))
    assert (model.errors_[0], round(staged[0], 2)) == (0.335, 0.64)
    assert staged[1] == staged[0]
    assert model.votes_[0] > model.votes_[1]
    assert (np.diff(staged) < 0).any()
    assert model.errors_.min() >= 0.3

    truth = train.y.cat.codes.to_numpy()
    choices = model.member_proba(train.X).argmax(axis=2)
    assert (np.ptp(choices, axis=1) == 0).any()  # some stumps show no cut
    wrong = choices != truth
    assert (model.weights_[1:] * wrong[:-1]).sum(axis=1) == pytest.approx(len(truth) / 2)
    bound = np.cumprod(2 * np.sqrt(model.errors_ * (1 - model.errors_)))
    assert ((model.staged_proba(train.X).argmax(axis=2) != truth).mean(axis=1) <= bound).all()


def test_bagged_stumps_find_three_sides_of_the_ring():
    model = Problem("rings").fit(rolab.Bagging(STUMP.model, random_state=42))
    cuts = [(member.tree_.feature[0], member.tree_.threshold[0]) for member in model.members_]
    assert len({(feature, at > 0) for feature, at in cuts}) == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_on_figure_1_nb_and_stumps_fail_and_an_oracle_works(seed):
    problem = Problem("figure-1", seed=seed)
    bayes, stumps = boosted(problem), boosted(problem, STUMP.model)
    assert len(bayes.members_) < 10 < len(stumps.members_)
    assert max(problem.score(bayes), problem.score(stumps)) < 0.6
    assert problem.score(boosted(problem, ORACLE_BAYES.model)) > 0.93

    corners = pd.DataFrame({"x1": [0.5, -0.5, 0.5, -0.5], "x2": [0.5, -0.5, -0.5, 0.5]})
    lead = np.diff(np.log(stumps.predict_proba(corners)))[:, 0]
    assert lead[:2].sum() == pytest.approx(lead[2:].sum())


@pytest.mark.parametrize("seed", SEEDS)
def test_on_the_moons_the_first_nb_outvotes_the_rest(seed):
    model = boosted(Problem("moons", seed=seed))
    assert model.votes_[0] > model.votes_[1:].sum()
    assert (model.errors_[1:] > 2 * model.errors_[0]).all()


def test_boosting_nb_helps_a_few_real_sets_much_and_harms_some():
    gain = lead("AdaBoostM1 (W)", "Single")
    assert 2 <= (gain > 10).sum() <= 6
    assert (gain.abs() < 2).mean() > 0.5
    assert (gain < -1).sum() >= 3
    assert gain["vehicle"] == 0
    vehicle = rolab.load("vehicle")
    assert vehicle.y.nunique() == 4
    assert "round 1:" in rolab.AdaBoostM1().fit(vehicle.X, vehicle.y).stop_reason_


def test_three_stumps_say_what_the_table_says_and_get_all_six_rows_right():
    X, y = np.arange(1, 7)[:, None], np.array(list("aabbba"))
    model = AdaBoostClassifier(n_estimators=3, random_state=0).fit(X, y)
    said = ["".join(member.predict(X)) for member in model.estimators_]
    assert said == ["aabbbb", "bbbbba", "aaaaaa"]
    assert all(f"| `{each}` |" in prose("04-boosting") for each in said)
    assert model.estimator_errors_ == pytest.approx([1 / 6, 1 / 5, 3 / 16])
    assert model.score(X, y) == 1


def test_weights_are_losses_and_each_vote_is_the_minimum_and_the_mean_loss_is_the_product():
    problem = Problem("rings")
    model = boosted(problem, STUMP.model)
    right = model.member_proba(problem.train.X).argmax(axis=2) == problem.train.y.cat.codes.values
    signs = np.where(right, 1, -1)
    losses = np.exp(-np.cumsum(np.array(model.votes_)[:, None] * signs, axis=0) / 2)
    means = losses.mean(axis=1)
    assert model.weights_[1:] == pytest.approx((losses / means[:, None])[:-1])
    assert means == pytest.approx(np.cumprod(2 * np.sqrt(model.errors_ * (1 - model.errors_))))
    assert (np.diff(means) < 0).all()

    def mean_loss(vote, before, sign):
        return np.mean(before * np.exp(-vote * sign / 2))

    pairs = zip(losses[:-1], signs[1:], strict=True)
    best = [minimize_scalar(mean_loss, args=pair).x for pair in pairs]
    assert best == pytest.approx(model.votes_[1:], abs=1e-5)


def test_a_worse_member_has_a_smaller_best_vote():
    assert [lowest_vote(n_wrong) for n_wrong in (1, 2, 3)] == [1.6, 0.7, 0]


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_the_heaviest_rows_are_mostly_the_flipped_ones(seed):
    problem = Problem("figure-1", noise=0.1, seed=seed)
    weights = boosted(problem, ORACLE_BAYES.model).weights_
    assert problem.flipped.sum() == 40
    assert problem.flipped[np.argsort(-weights[-1])[:20]].mean() > 0.5
    assert 0.3 < (weights @ problem.flipped).max() / 400 < 0.55


def test_the_flipped_rows_share_grows_quickly_and_stays_below_a_half_and_boosting_stops_early():
    kept, kept_if_clean = [], []
    for seed in TEN_SEEDS:
        problem = Problem("figure-1", noise=0.1, seed=seed)
        held = boosted(problem, ORACLE_BAYES.model).weights_ @ problem.flipped / 400
        assert 0.2 < held[3] <= held.max() < 0.5
        kept.append(len(held))
        clean = boosted(Problem("figure-1", seed=seed), ORACLE_BAYES.model)
        kept_if_clean.append(len(clean.members_))
    assert np.mean(kept) < 0.75 * np.mean(kept_if_clean)
