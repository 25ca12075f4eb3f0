"""The claims and numbers in lesson 04's text that no cell prints."""

import numpy as np
import pandas as pd
import pytest

import rolab
from lessons._shared.ensembles import ORACLE_BAYES, STUMP, Problem
from tests.lessons.running import solved

pytestmark = pytest.mark.slow

SEEDS = [0, 2, 3]


@pytest.fixture(scope="module")
def lesson():
    return solved("04-boosting")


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


def test_the_table_of_real_sets(lesson):
    table = pd.DataFrame(lesson.namespace["table"]).T
    gain = table.sub(table["NB"], axis=0)
    assert (gain["AdaBoost"].iloc[:2] > 0.1).all()
    assert (gain["Bagging"].abs() < 0.02).all()
    assert (gain.loc["vehicle", "AdaBoost"], round(table.loc["vehicle", "NB"], 2)) == (0, 0.45)
    vehicle = rolab.load("vehicle")
    assert vehicle.y.nunique() == 4
    assert "round 1:" in rolab.AdaBoostM1().fit(vehicle.X, vehicle.y).stop_reason_


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_the_heaviest_rows_are_mostly_the_flipped_ones(seed):
    problem = Problem("figure-1", noise=0.1, seed=seed)
    weights = boosted(problem, ORACLE_BAYES.model).weights_
    assert problem.flipped.sum() == 40
    assert problem.flipped[np.argsort(-weights[-1])[:20]].mean() > 0.5
    assert 0.3 < (weights @ problem.flipped).max() / 400 < 0.55
