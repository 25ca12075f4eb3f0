"""The claims in lesson 04b's text that no cell prints."""

import re

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

import rolab
from lessons._shared.ensembles import ORACLE_BAYES, TREE, Problem
from lessons.more_ensembles.panels import COMPARISONS
from lessons.more_ensembles.questions import QUESTIONS
from tests.lessons.measures import lead, percents
from tests.lessons.running import solved

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lesson():
    return solved("04b-more-ensembles")


def boosted(problem, base):
    return problem.fit(rolab.AdaBoostM1(base, random_state=42))


@pytest.mark.parametrize("method", [rolab.Bagging, rolab.Wagging])
def test_weights_average_one_with_a_deviation_of_about_one(method):
    weights = Problem("moons").fit(method(random_state=0)).weights_
    assert (weights.mean(), weights.std()) == pytest.approx((1, 1), abs=0.05)
    assert weights.max() >= 5
    assert (weights > 0).all() == (method is rolab.Wagging)


def test_subspaces_beat_their_members_but_only_get_back_to_plain_nb(lesson):
    assert rolab.load("sonar").X.shape[1] == 60
    for share in (0.1, 0.5):
        member, together, plain = percents(lesson, "Random Subspaces", share=share)
        assert member < together == pytest.approx(plain, abs=3)
    _, together, plain = percents(lesson, "Random Subspaces", name="heart-statlog")
    assert together < plain - 5


def test_the_members_mean_log_odds_are_the_prior_plus_the_shrunken_evidence():
    data = rolab.load("heart-statlog")
    model = rolab.RandomSubspaces(random_state=0).fit(data.X, data.y)
    row = data.X.iloc[[0]]
    terms = np.diff(rolab.NaiveBayes().fit(data.X, data.y).evidence(row).to_numpy())[:, 0]
    mean = np.diff(np.log(model.member_proba(row))).mean()
    assert mean == pytest.approx(terms[0] + model.features_.mean(axis=0) @ terms[1:])


def test_multiboost_lets_the_weight_go_and_its_ends_are_adaboost_and_wagging():
    def multiboost(problem, size=5):
        model = rolab.MultiBoost(ORACLE_BAYES.model, subcommittee_size=size, random_state=42)
        return problem.fit(model)

    problem = Problem("figure-1", noise=0.1, seed=4)
    held = multiboost(problem).weights_ @ problem.flipped / 400
    assert len(held) == 25
    assert held[5::5].max() < 0.15 < 0.25 < held[4::5].min()
    assert (multiboost(problem, 25).votes_ == boosted(problem, ORACLE_BAYES.model).votes_).all()
    assert (multiboost(problem, 1).weights_ @ problem.flipped / 400).max() < 0.15
    assert "at least 0.5" in multiboost(Problem("figure-1", noise=0.1, seed=5)).stop_reason_


def test_noise_hurts_adaboost_most_and_multiboost_wins_much_of_it_back(lesson):
    means = lesson.namespace["scores"].pivot_table("accuracy", index="noise", columns="method")
    clean, noisy = means.loc[0.0], means.loc[0.2]
    assert np.ptp(clean) < 1.5
    assert (clean - noisy).idxmax() == "AdaBoostM1"
    difference = noisy["Bagging"] - noisy["AdaBoostM1"]
    assert noisy["MultiBoost"] - noisy["AdaBoostM1"] > difference / 2 > 0
    assert noisy["MultiBoost"] == pytest.approx(noisy["Bagging"], abs=1)


@pytest.mark.parametrize("seed", [42, 43, 44])
def test_decorate_refuses_most_candidates_on_the_moons_and_trails_the_oracles(seed):
    moons, board = Problem("moons"), Problem("figure-1")
    assert moons.fit(rolab.Decorate(random_state=seed)).trials_["kept"].mean() < 0.5
    first = moons.fit(rolab.Decorate(n_estimators=1))
    fake = first.artificial_rows(random_state=seed)
    assert first.score(fake.X, fake.y) < 0.2
    assert board.score(board.fit(rolab.Decorate(random_state=seed))) < 0.8


def test_multiboost_with_an_oracle_comes_first_in_the_paper():
    order = rolab.paper_ranks(2)["rank"].sort_values().index
    assert order[0][1:].startswith("-MultiBoost")


def test_the_guess_gives_the_panels_figures(lesson):
    said = re.findall(r"([\d.]+)%", QUESTIONS["few-features"].answer().explanation)
    assert [*map(float, said)] == percents(lesson, "Random Subspaces")[1:]


def test_every_wagged_tree_learns_every_wrong_label():
    problem = Problem("moons", noise=0.1)
    model = problem.fit(rolab.Wagging(TREE.model, random_state=0))
    said = model.member_proba(problem.train.X).argmax(axis=2)
    assert (said == problem.train.y.cat.codes.to_numpy()).all()


def test_adaboost_multiplies_a_mistakes_weight_by_a_half_over_the_error():
    problem = Problem("moons", noise=0.1)
    first, second = boosted(problem, rolab.NaiveBayes()).weights_[:2]
    wrong = second > first
    assert second[wrong] == pytest.approx(first[wrong] * 0.5 / wrong.mean())


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_with_trees_on_noisy_moons_wagging_helps_and_decorate_keeps_all_but_trails_bagging(seed):
    problem = Problem("moons", noise=0.1, seed=seed)
    bagged, wagged, decorated = (
        problem.fit(method(TREE.model, random_state=42))
        for method in (rolab.Bagging, rolab.Wagging, rolab.Decorate)
    )
    assert problem.score(problem.fit(TREE.model)) < problem.score(wagged) < problem.score(bagged)
    assert len(decorated.members_) == 25
    assert problem.score(decorated) < problem.score(bagged) - 0.03


def test_flipped_rows_gather_weight_but_not_in_every_round():
    problem = Problem("figure-1", noise=0.1, seed=4)
    weights = boosted(problem, ORACLE_BAYES.model).weights_
    flipped = (weights / weights.mean(axis=1, keepdims=True))[:, problem.flipped]
    assert flipped[5:].mean() > 2
    assert not (np.diff(flipped, axis=0) > 0).all(axis=0).any()


def test_with_a_small_share_the_ensemble_leans_towards_the_commoner_class():
    data = rolab.load("heart-statlog")
    few, plain = (
        np.mean(model.fit(data.X, data.y).predict(data.X) == data.y.mode()[0])
        for model in (rolab.RandomSubspaces(feature_share=0.1, random_state=42), rolab.NaiveBayes())
    )
    assert few > plain + 0.05


@pytest.mark.parametrize("pair", COMPARISONS.values())
def test_on_a_typical_set_no_method_changes_much(pair):
    assert abs(lead(*pair).median()) < 0.5


def test_on_sonar_adaboost_leads_multiboost_and_both_are_far_ahead_of_nb(lesson):
    sonar, folds, models = (lesson.namespace[name] for name in ("sonar", "folds", "models"))
    plain, multi, ada = (
        cross_val_score(models[name], sonar.X, sonar.y, cv=folds).mean()
        for name in ("one NB", "MultiBoost", "AdaBoost")
    )
    assert ada > multi > plain + 0.1
    assert 100 * plain == pytest.approx(percents(lesson, "Random Subspaces")[2], abs=0.05)


def test_on_a_few_sets_multiboost_is_several_points_behind_adaboost():
    assert 2 <= (lead(*COMPARISONS["MultiBoost over AdaBoost"]) < -3).sum() <= 5
