"""The claims and numbers in lesson 03's text that no cell prints."""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import rolab
from lessons._shared.ensembles import BAYES, ORACLE_BAYES, TREE, Problem, your_models
from lessons.bagging import panels, variance
from lessons.bagging.questions import QUESTIONS
from tests.lessons.measures import lead, percents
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
    assert tree["members' squared error"] > bayes["members' squared error"]
    assert tree["ensemble's squared error"] < bayes["ensemble's squared error"]


def test_bootstrap_means_hardly_move_and_average_back_to_plain_nbs():
    train = rolab.toy("moons", noise=0.1)
    members = rolab.Bagging(n_estimators=200, random_state=0).fit(train.X, train.y).members_
    means = np.array([np.asarray(member.means_) for member in members])
    by_class = train.X.groupby(train.y)
    assert (means.std(axis=0) < by_class.std().to_numpy() / 10).all()
    assert means.mean(axis=0) == pytest.approx(by_class.mean().to_numpy(), abs=0.01)


def test_the_estimates_recover_a_known_variance_and_correlation():
    rng = np.random.default_rng(0)
    shared, own = rng.normal(0, 1, (500, 1, 50)), rng.normal(0, 2, (500, 6, 50))
    found = variance.variance_and_correlation(shared + own)
    assert found.tolist() == pytest.approx([5, 1 / 5], rel=0.05)


@pytest.mark.parametrize("name", ["bagged trees", "random forest"])
def test_the_formula_gives_the_measured_variance_of_smaller_ensembles(name):
    p = variance.probabilities(name)
    one, rho = variance.variance_and_correlation(p)
    for size in (2, 5, 10):
        formula = rho * one + (1 - rho) * one / size
        assert variance.variance_of_average(p, size) == pytest.approx(formula, rel=0.1)


def test_bagged_nbs_floor_is_the_variance_that_plain_nb_had():
    problems = [Problem("moons", noise=0.1, seed=seed) for seed in variance.TRAINING_SEEDS]
    plain = [each.fit(rolab.NaiveBayes()).predict_proba(each.test.X)[:, 1] for each in problems]
    floor = variance.variance_and_correlation(variance.probabilities("bagged NB")).prod()
    assert floor == pytest.approx(np.var(plain, axis=0).mean(), rel=0.2)


def test_a_forests_trees_vary_slightly_more_but_its_floor_is_a_fifth_lower():
    table = variance.variance_table()
    ratio = table.loc["random forest"] / table.loc["bagged trees"]
    assert 1 < ratio["variance"] < 1.15
    assert round(1 / (1 - ratio["floor"])) == 5


@pytest.mark.parametrize("seed", SEEDS)
def test_a_forest_loses_to_bagging_when_few_features_are_useful(seed):
    rng = np.random.default_rng(seed)
    train, test = rolab.toy("moons", seed=seed), rolab.toy("moons", n_rows=2000, seed=1)
    X, new = (np.c_[each.X, rng.normal(size=(len(each.y), 60))] for each in (train, test))
    trees, forest = (
        rolab.Bagging(variance.BASES[name], random_state=seed).fit(X, train.y).score(new, test.y)
        for name in ("bagged trees", "random forest")
    )
    assert forest < trees


def test_the_forest_is_usually_ahead_of_bagged_nb_but_not_always():
    forest = lead("Forest", "Bagging")
    assert forest.min() < 0 < forest.quantile(0.25) and forest.max() > 20


def test_the_guesses_give_their_panels_figures(lesson):
    moons, board = (percents(lesson, f"Bagged members: {name}") for name in ("moons", "figure-1"))
    assert QUESTIONS["bagged-trees"].answer().value == pytest.approx(moons[5], abs=0.051)
    assert QUESTIONS["figure-1"].answer().value == pytest.approx(board[2], abs=0.051)


@pytest.mark.parametrize("seed", SEEDS)
def test_on_figure_1_nb_knows_nothing_and_an_oracle_mends_both_columns(lesson, seed):
    problem = Problem("figure-1", seed=seed)
    plain, oracle = (
        lesson.namespace["decomposition"](base.model, problem.train, problem.test)
        for base in (BAYES, ORACLE_BAYES)
    )
    assert plain["ensemble's squared error"] == pytest.approx(0.25, abs=0.01)
    assert oracle["members' squared error"] < plain["members' squared error"] / 2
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


def test_bagged_trees_begin_with_x2_and_half_of_a_forests_with_x1():
    train = rolab.toy("moons", noise=0.1)

    def share_of_x1(max_features):
        forest = RandomForestClassifier(100, max_features=max_features, max_depth=1, random_state=0)
        return np.mean([tree.tree_.feature[0] == 0 for tree in forest.fit(train.X, train.y)])

    assert share_of_x1(None) < 0.25
    assert share_of_x1("sqrt") == pytest.approx(0.5, abs=0.15)
