"""The claims and numbers in lesson 03's text that no cell prints."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import rolab
from lessons._shared.ensembles import BAYES, ORACLE_BAYES, TREE, Problem, your_models
from lessons.bagging import panels
from tests.lessons.measures import percents
from tests.lessons.running import solved

pytestmark = pytest.mark.slow

SEEDS = [0, 2, 3]


@pytest.fixture(scope="module")
def lesson():
    return solved("03-bagging")


def bagged(problem, base, method=rolab.Bagging):
    return problem.score(problem.fit(method(base, random_state=42)))


def test_the_scores_on_the_noisy_moons():
    problem = Problem("moons", noise=0.1)
    tree = problem.fit(DecisionTreeClassifier(random_state=42))
    assert tree.get_depth() <= 14
    assert tree.score(problem.train.X, problem.train.y) == 1
    assert round(problem.score(tree), 2) == 0.88
    assert round(problem.score(problem.fit(rolab.NaiveBayes())), 2) == 0.86
    assert round(bagged(problem, BAYES.model), 2) == 0.86
    pruned = problem.fit(DecisionTreeClassifier(max_depth=5, random_state=42))
    assert 0.935 <= bagged(problem, TREE.model) < 0.94 < problem.score(pruned)


@pytest.mark.parametrize("seed", SEEDS)
def test_bagging_helps_trees_more_than_wagging_does_and_nb_not_at_all(seed):
    problem = Problem("moons", noise=0.1, seed=seed)
    tree, bayes = (problem.score(problem.fit(base.model)) for base in (TREE, BAYES))
    trees = bagged(problem, TREE.model)
    assert trees > tree + 0.05
    assert trees > bagged(problem, TREE.model, rolab.Wagging) + 0.02
    assert bagged(problem, BAYES.model) == pytest.approx(bayes, abs=0.01)


def test_the_terms_add_up_and_trees_are_worse_members_of_a_better_ensemble(lesson):
    decomposition, train, test = (
        lesson.namespace[name] for name in ("decomposition", "train", "test")
    )
    bayes, tree = decomposition(BAYES.model, train, test), decomposition(TREE.model, train, test)
    for members, spread, together in (bayes.values(), tree.values()):
        assert together == pytest.approx(members - spread)
    assert tree["members' error"] > bayes["members' error"]
    assert tree["ensemble's error"] < bayes["ensemble's error"]


def test_a_class_mean_moves_by_sigma_over_root_m():
    train = rolab.toy("moons", noise=0.1)
    members = rolab.Bagging(n_estimators=200, random_state=0).fit(train.X, train.y).members_
    moves = np.std([np.asarray(member.means_) for member in members], axis=0)
    assert moves == pytest.approx(train.X.groupby(train.y).std().to_numpy() / 200**0.5, rel=0.2)


@pytest.mark.parametrize("seed", SEEDS)
def test_on_figure_1_nb_knows_nothing_and_an_oracle_mends_both_columns(lesson, seed):
    problem = Problem("figure-1", seed=seed)
    plain, oracle = (
        lesson.namespace["decomposition"](base.model, problem.train, problem.test)
        for base in (BAYES, ORACLE_BAYES)
    )
    assert plain["ensemble's error"] == pytest.approx(0.25, abs=0.01)
    assert oracle["members' error"] < plain["members' error"] / 2
    assert oracle["spread"] > 5 * plain["spread"]
    assert bagged(problem, BAYES.model) < 0.6 < 0.9 < bagged(problem, ORACLE_BAYES.model)


def test_nb_members_disagree_more_on_figure_1_than_trees_on_the_moons(lesson):
    on_moons = percents(lesson, "Bagged members: moons")
    on_figure_1 = percents(lesson, "Bagged members: figure-1")
    assert on_figure_1[0] > on_moons[3] > 5 * on_moons[0]
    assert on_moons[4] == pytest.approx(88, abs=1.5)  # a bootstrap tree does about the same


def test_the_best_bagged_tree_is_beaten_by_the_ensemble():
    problem = Problem("moons", noise=0.1)
    model = problem.fit(rolab.Bagging(TREE.model, random_state=42))
    assert problem.accuracy(model.member_proba(problem.test.X)).max() < problem.score(model)


def test_the_disagreement_in_a_caption_is_the_mean_over_pairs():
    proba = np.eye(2)[[[0, 0, 1, 1], [0, 1, 1, 1], [1, 1, 1, 0]]]
    assert panels._disagreement(proba) == pytest.approx((1 / 4 + 3 / 4 + 2 / 4) / 3)


def test_a_students_ensemble_of_the_wrong_shape_is_refused_in_words():
    class Short(rolab.NaiveBayes):
        def predict_proba(self, X):
            return np.ones(3)

    panel = your_models({"Your Bagging": Short()}, "moons")
    assert "two numbers for each row" in panel.error
