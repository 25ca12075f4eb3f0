"""The claims of lesson 07c that no cell prints, and the simulation that they rest on."""

import numpy as np
import pytest
from scipy.stats import t, ttest_1samp
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from statsmodels.stats.contingency_tables import mcnemar

import rolab
from lessons.one_table import examples, simulation
from lessons.one_table.panels import FIVE_LEADS
from lessons.one_table.questions import QUESTIONS
from lessons.one_table.simulation import Y
from lessons.one_table.stored import STRONG, WEAK, rates
from tests.lessons.one_table.fresh_tables import CASES, corrected_p, fresh_leads

MODELS = {"NB": GaussianNB(), "1-NN": KNeighborsClassifier(1)}
OURS, CORRECTED, ONE_SET = "disjoint-parts test", "corrected t-test", "McNemar, one test set"


def keeping_their_promise(learner, signal):
    alarms = rates(learner, signal)
    return set(alarms.index[alarms["rate"] - 1.96 * alarms["error"] <= 0.05])


def by_scikit_learn(learner, X, fits, which):
    pairs = zip(fits.train[which], fits.test[which], strict=True)
    folds = [(np.flatnonzero(train), np.flatnonzero(test)) for train, test in pairs]
    return cross_val_score(MODELS[learner], X, Y, cv=folds)


@pytest.mark.parametrize("learner", MODELS)
def test_the_quick_learners_score_as_scikit_learns_do(learner):
    rng = np.random.default_rng(0)
    X = simulation.features(0.5, rng)
    for fits in simulation.designs(rng).values():
        ours = simulation.who_is_right(learner, X, fits).sum(axis=1) / fits.test.sum(axis=1)
        assert ours[::9] == pytest.approx(by_scikit_learn(learner, X, fits, slice(None, None, 9)))


def test_the_halves_share_no_row_and_each_is_cross_validated_whole():
    fits = simulation.inside_halves(np.random.default_rng(0))
    used = (fits.train | fits.test).reshape(10, 2, 10, -1).any(axis=2)
    assert (used.sum(axis=1) == 1).all() and (used.sum(axis=2) == 100).all()
    assert (fits.test.reshape(10, 20, -1).sum(axis=1) == 1).all()
    assert not (fits.train & fits.test).any()
    assert (fits.test @ Y == 5).all()


def test_five_by_two_is_dietterichs_formula():
    leads = np.array([[6, 2], [1, 3], [5, 5], [0, 6], [4, 2]]) / 100
    by_hand = 6 / ((8 + 2 + 0 + 18 + 2) / 5) ** 0.5
    assert simulation.five_by_two(leads).p_value == pytest.approx(2 * t.sf(by_hand, 5))


def test_the_simulations_other_tests_are_scipys_and_statsmodels():
    rng = np.random.default_rng(0)
    leads = rng.normal(0.01, 0.1, 100)
    assert simulation.ordinary_t(leads).p_value == pytest.approx(ttest_1samp(leads, 0).pvalue)
    a, b = rng.random((2, 200)) < [[0.7], [0.6]]
    theirs = mcnemar([[0, sum(a & ~b)], [sum(b & ~a), 0]], exact=False)
    assert simulation.mcnemar(a, b).p_value == pytest.approx(theirs.pvalue)


@pytest.mark.parametrize(("learner", "signal"), CASES)
def test_the_stored_false_alarms_agree_with_the_librarys_own_simulation(learner, signal):
    study = rolab.stored_mcnemar("false-alarms" if learner == "NB" else "false-alarms-1nn")
    theirs = study[study["signal"] == signal].set_index(["design", "test"])
    same = {
        "McNemar, pooled folds": ("pooled folds", "McNemar z"),
        "ordinary t-test": ("10 × 10 folds", "ordinary t-test"),
        CORRECTED: ("10 × 10 folds", "corrected t-test"),
        OURS: ("10 × 10 folds", "compare"),
    }
    for test, key in same.items():
        ours, trials = rates(learner, signal).loc[test], theirs["trials"][key]
        rate = theirs["alarms"][key] / trials
        error = np.hypot(ours["error"], (rate * (1 - rate) / trials) ** 0.5)
        assert abs(ours["rate"] - rate) < 3 * error, test


@pytest.mark.slow
def test_fresh_tables_give_the_stored_power():
    trials = [simulation.trial("NB", STRONG, [0.5], seed)[0] for seed in range(10_000, 10_200)]
    for test, stored in rates("NB", STRONG, 0.5)["rate"].items():
        found = np.mean([each[test].p_value <= 0.05 and each[test].lead > 0 for each in trials])
        assert abs(found - stored) < 3 * (stored * (1 - stored) / len(trials)) ** 0.5, test


def test_the_steady_and_the_shaky_leads_have_one_mean_and_different_verdicts():
    steady, shaky = FIVE_LEADS.values()
    assert np.mean(steady) == np.mean(shaky)
    assert ttest_1samp(steady, 0).pvalue < 0.05 < ttest_1samp(shaky, 0).pvalue


def test_repeats_shrink_the_ordinary_error_but_hardly_the_true_one():
    errors = examples.standard_errors()
    left = errors.loc[10] / errors.loc[1]
    assert left["ordinary"] < 0.35 and left["true"] > 0.85
    assert errors["true"][1] > errors["ordinary"][1]  # the folds of one run are related too
    assert errors["corrected"][1] > errors["true"][1]
    assert errors["true"][10] > errors["corrected"][10] > 3 * errors["ordinary"][10]
    few, many = (ttest_1samp(examples.equal_leads(n)[:20], 0, axis=1).pvalue for n in (1, 10))
    assert sum(many <= 0.05) > 2 * sum(few <= 0.05)


def test_the_scatter_of_correlated_leads_shows_only_the_luck_that_they_do_not_share():
    rng, rho = np.random.default_rng(0), 1 / 5
    shared, own = rng.standard_normal((40_000, 1)), rng.standard_normal((40_000, 10))
    leads = rho**0.5 * shared + (1 - rho) ** 0.5 * own
    s2 = leads.var(axis=1, ddof=1).mean()
    assert s2 == pytest.approx(1 - rho, rel=0.01)
    assert leads.mean(axis=1).var() == pytest.approx(s2 * (1 / 10 + 1 / 4), rel=0.03)


def test_the_distance_between_the_halves_changes_a_great_deal_from_split_to_split():
    distances = np.ptp(examples.halved_table().halves_leads, axis=1)
    assert distances.max() > 4 * distances.min()


def test_which_tests_keep_their_promise():
    assert set(rates("NB", STRONG).index) - keeping_their_promise("NB", STRONG) == {
        "ordinary t-test"
    }
    assert keeping_their_promise("1-NN", STRONG) == {ONE_SET, OURS}
    assert all(rates(*case)["rate"]["ordinary t-test"] > 0.5 for case in CASES)


@pytest.mark.parametrize(("learner", "signal"), CASES)
def test_the_order_of_the_tests_power(learner, signal):
    for extra in (0.25, 0.5, 0.75):
        power = rates(learner, signal, extra)["rate"]
        assert power.idxmax() == "ordinary t-test"
        assert power[CORRECTED] > power[OURS] > power[ONE_SET]
    power = rates(learner, signal, 0.5)["rate"]
    is_too_bold = CORRECTED not in keeping_their_promise(learner, signal)
    assert (power[CORRECTED] - power[OURS] > 0.15) == is_too_bold


def test_the_last_guess_quotes_the_stored_simulation():
    row, prompt = rates("1-NN", STRONG, 0.5).loc[CORRECTED], QUESTIONS["price-of-caution"].prompt
    assert f"truly {100 * row['mean_lead']:.0f} points" in prompt
    assert f"finds this {row['rate']:.0%}" in prompt


def test_a_large_test_set_tells_apart_the_trained_classifiers_of_equal_methods():
    rng, y, alarms = np.random.default_rng(0), np.arange(5200) % 2, 0
    for _ in range(60):
        halves = np.hsplit(rng.standard_normal((len(y), 4)) + 0.25 * y[:, None], 2)
        a, b = (rolab.NaiveBayes().fit(X[:200], y[:200]).predict(X[200:]) for X in halves)
        alarms += rolab.stats.mcnemar(y[200:], a, b).significant
    assert alarms > 9  # at a true 5%, that comes up once in a thousand tries


def test_for_nearest_neighbours_the_correction_is_too_small():
    leads = list(fresh_leads("1-NN", STRONG, folds=10, repeats=10, tables=200))
    believed = np.var(leads, axis=1, ddof=1).mean() * (1 / 100 + 1 / 9)
    assert np.mean(leads, axis=1).var() > 1.2 * believed


@pytest.mark.slow
def test_with_ten_repeats_the_corrected_p_value_can_be_several_times_too_small():
    assert np.mean(corrected_p("1-NN", STRONG, repeats=10, tables=600) <= 0.01) > 0.025


def test_one_repeat_misses_more_than_ten_and_than_five_by_two():
    once = [np.mean(corrected_p(*case, repeats=1, tables=300, extra=0.5) <= 0.05) for case in CASES]
    for test in (CORRECTED, "5×2cv test"):
        assert np.mean(once) < np.mean([rates(*case, 0.5)["rate"][test] for case in CASES])


def test_the_variance_of_a_splits_two_leads_can_be_too_small():
    leads = np.array(list(fresh_leads("NB", WEAK, folds=2, repeats=1, tables=1000)))
    assert leads.var(axis=1, ddof=1).mean() < 0.7 * leads[:, 0].var()
