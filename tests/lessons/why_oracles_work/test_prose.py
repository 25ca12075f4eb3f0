"""The claims in lesson 05's text that no cell prints."""

import numpy as np
import pytest

import rolab
from lessons.random_oracles.noise import train_and_test_with_noise
from lessons.why_oracles_work import panels
from lessons.why_oracles_work.exercises import accounts, majority_accuracy, pair_kappa
from lessons.why_oracles_work.members import noise_means
from lessons.why_oracles_work.panels import CLOUD_SETS, held_out, vote_shares
from tests.lessons.running import solved

pytestmark = pytest.mark.slow

STUDY = panels.stored()
ERROR, KAPPA = 100 * STUDY["error"], STUDY["kappa"].median()
MEMBERS = (100 * STUDY["member_error"]).rsub(ERROR["Single"], axis=0)
TEAM = 100 * STUDY["member_error"] - ERROR


def majority(p, size, kappa):
    return vote_shares(p, size, kappa)[size // 2 + 1 :].sum()


@pytest.mark.parametrize(("p", "kappa"), [(0.7, 0), (0.7, 0.6), (0.4, 0.25)])
def test_the_jurys_members_have_the_accuracy_and_kappa_on_its_sliders(p, kappa):
    neither, one, both = vote_shares(p, 2, kappa)
    chance = p**2 + (1 - p) ** 2
    assert both + one / 2 == pytest.approx(p)
    assert (neither + both - chance) / (1 - chance) == pytest.approx(kappa)


def test_numbers_make_up_neither_for_likeness_nor_for_bad_members():
    assert majority(0.7, 25, 0.6) < majority(0.7, 51, 0.6) < 0.72
    assert majority(0.4, 51, 0) < majority(0.4, 25, 0) < 0.4
    assert set(np.argsort(vote_shares(0.7, 25, 0))[-2:]) == {17, 18}


def test_the_students_function_is_drawn_only_once_it_is_written():
    def unwritten(p, size):
        raise NotImplementedError

    assert "your function" not in [trace.name for trace in panels.jury(unwritten).figure.data]
    traces = {t["name"]: t for t in panels.jury(majority_accuracy).figure.data}
    np.testing.assert_allclose(traces["your function"].y, traces["if independent"].y)


def middle(name, method):
    return held_out(name, method, 1)[0][["kappa", "error"]].mean()


def test_clouds():
    assert len(held_out("vehicle", "Bagging", 1)[0]) == 300
    assert (middle("vehicle", "S-Ensemble") < middle("vehicle", "Bagging")).all()
    spheres, bags = middle("heart-statlog", "S-Ensemble"), middle("heart-statlog", "Bagging")
    assert spheres["kappa"] < bags["kappa"] and spheres["error"] > bags["error"]
    assert middle("heart-statlog", "AdaBoostM1 (W)")["error"] > spheres["error"] + 0.1
    boosted = [name for name in CLOUD_SETS if held_out(name, "AdaBoostM1 (W)", 1)[0] is not None]
    leads = [middle(n, "S-Ensemble").kappa - middle(n, "AdaBoostM1 (W)").kappa for n in boosted]
    assert sum(lead > 0.15 for lead in leads) >= 3


def test_the_variety_from_bootstrap_samples_is_paid_for():
    assert KAPPA.idxmin() == "S-Bagging"
    assert MEMBERS["S-Bagging"].median() < MEMBERS["S-Ensemble"].median()


def splits(shape, n_rows):
    test = rolab.toy(shape, n_rows=1000, seed=100)
    fits = [panels.four_fits(shape, n_rows, seed) for seed in range(panels.FITS)]
    names = ("One NB", "Bagging", "S-Ensemble", "One tree")
    said = ([fit[name].predict(test.X) for fit in fits] for name in names)
    return [rolab.stats.bias_variance(test.y, predictions) for predictions in said]


def test_on_moons_nb_has_bias_that_bagging_leaves_and_a_tree_has_variance():
    nb, bagging, spheres, tree = splits("moons", 100)
    assert nb.bias > 4 * nb.variance and tree.variance > tree.bias
    assert bagging.bias == pytest.approx(nb.bias, abs=0.01)
    assert tree.bias < spheres.bias < nb.bias - 0.02
    assert spheres.variance == pytest.approx(nb.variance, abs=0.005)


def test_on_vehicle_it_is_the_bias_that_gives_way():
    nb, bagging, spheres = solved("05-why-oracles-work").namespace["splits"].values()
    assert nb.bias - spheres.bias > max(0.1, 3 * (nb.variance - spheres.variance))
    assert bagging.bias == pytest.approx(nb.bias, abs=0.02)
    assert bagging.variance == pytest.approx(nb.variance, abs=0.02)


def test_kappa_is_the_correlation_of_equally_accurate_members():
    a, b = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [11, 3, 3, 4], axis=1)
    assert pair_kappa(a, b) == pytest.approx(np.corrcoef(a, b)[0, 1])


def test_a_majoritys_team_gain_adds_up_row_by_row():
    wrong = np.random.default_rng(0).random((5, 200)) < 0.4
    w = wrong.mean(axis=0)
    gains = accounts(np.zeros(200), np.zeros(200), wrong, wrong.sum(axis=0) >= 3)
    assert gains["team gain"] == pytest.approx(np.where(w < 0.5, w, w - 1).mean())


def test_members_that_are_alike_have_a_smaller_team_gain():
    assert TEAM["S-Ensemble"].corr(STUDY["kappa"]["S-Ensemble"], method="spearman") < -0.5


def test_members_among_noise_are_still_more_diverse_than_on_almost_all_real_sets():
    assert (STUDY["kappa"]["S-Ensemble"] > noise_means().loc[60, "kappa"]).mean() > 0.9


def test_members_among_noise_learn_the_accidents_that_plain_nb_learns():
    def agreement_with_nb(n_features):
        train, (X, _) = train_and_test_with_noise(n_features, 0)
        plain = rolab.NaiveBayes().fit(*train).predict(X)
        members = rolab.OracleEnsemble(random_state=0).fit(*train).members_
        return np.mean([member.predict(X) == plain for member in members])

    assert agreement_with_nb(2) < 0.65 and agreement_with_nb(60) > 0.7
