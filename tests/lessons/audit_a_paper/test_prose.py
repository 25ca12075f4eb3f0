"""The claims of lesson 07b that no cell prints."""

import numpy as np
from scipy.stats import norm

import rolab
from lessons.audit_a_paper import panels
from rolab import stats, stored_mcnemar
from rolab.experiments.mcnemar_studies import survival
from rolab.experiments.paper2015 import (
    pairs_beside_paper,
    paper_methods,
    paper_pairs,
    winners,
)


def kappas(study="paper"):
    return stored_mcnemar(study, table="scores").set_index(["dataset", "method"])["kappa"]


def wins(study):
    pairs = stored_mcnemar(study)
    return pairs.assign(winner=winners(pairs))


def test_all_24_verdicts_agree_and_no_ensemble_always_wins():
    pairs = pairs_beside_paper(stored_mcnemar())
    assert pairs["agrees"].sum() == 24
    assert pairs.query("a == 'NB' and winner == b")["b"].value_counts().max() < 4


def test_kappa_and_rmse_disagree_on_user_knowledge():
    scores = stored_mcnemar(table="scores").set_index(["dataset", "method"])[["kappa", "rmse"]]
    assert (
        scores.loc["user-knowledge-258", "NB"] > scores.loc["user-knowledge-258", "Boosting"]
    ).all()


def test_boosting_memorises_the_names_and_without_them_its_first_member_outvotes_the_rest():
    named, clean = rolab.load("yeast-with-ids"), rolab.load("yeast")
    with_names, without = (paper_methods()["Boosting"].fit(d.X, d.y) for d in (named, clean))
    assert clean.X.shape[1] == 8
    assert with_names.score(named.X, named.y) > 0.98
    assert with_names.votes_[1:].min() > without.votes_[0] > without.votes_[1:].sum()


def test_stacking_taken_apart():
    ahead = wins("stacking").query("a == 'NB' and winner == 'Stacking without 1-NN'")
    assert ahead["dataset"].tolist() == ["car"]
    kappa = kappas("stacking")["user-knowledge-258"]
    assert kappa["Stacking"] < min(kappa["NB"], kappa["1-NN"])
    assert kappa["NB"] - kappa["Stacking with a penalty"] < (kappa["NB"] - kappa["Stacking"]) / 4


def test_more_rows_reveal_boostings_gain_and_none_for_bagging():
    pairs = wins("sizes").query("a == 'NB'")
    won = (
        (pairs["winner"] == pairs["b"]).groupby([pairs["b"], pairs["dataset"], pairs["rows"]]).sum()
    )
    assert won["Boosting", "car", 100] < 5 < won["Boosting", "car", 400]
    assert won["Bagging"].max() <= 1
    assert (paper_pairs().xs("students")["winner"] == "").all()


def test_what_stands_over_the_seeds():
    agree = survival(stored_mcnemar("seeds"))["agree"]
    for dataset in ("car", "tic-tac-toe"):
        assert agree[dataset, "NB", "Boosting"] == agree[dataset, "NB", "Stacking"] == 20
    assert agree["yeast-with-ids", "NB", "Bagging"] < 5
    bagging = wins("seeds").query("a == 'NB' and winner == 'Bagging'")
    assert (bagging["dataset"].value_counts() < 10).all()


def test_holm_loses_only_the_yeast_verdict_and_can_keep_more_than_bonferroni():
    assert panels.thirty_tests().picture.caption.endswith("Lost: yeast-with-ids: NB and Bagging.")
    p_values = 2 * norm.sf(paper_pairs()["z"])
    assert len(p_values) == 30
    assert (stats.holm(p_values) <= 0.02).sum() > (30 * p_values <= 0.02).sum()


def test_the_students_holm_drives_the_panel():
    assert "17 after your holm" in panels.thirty_tests(lambda p: p).picture.caption
    assert "one number for each" in panels.thirty_tests(lambda p: None).error


def test_false_alarms():
    table = stored_mcnemar("false-alarms").set_index(["design", "test", "signal"]).sort_index()
    rate = table["alarms"] / table["trials"]
    assert rate["10 × 10 folds", "ordinary t-test"].min() > 0.5
    for test in [("pooled folds", "McNemar z"), ("10 × 10 folds", "corrected t-test")]:
        assert rate[test][[0, 0.25]].between(0.06, 0.12).all()
    assert rate.xs(("McNemar z", 1), level=("test", "signal")).max() < 0.05


def test_a_large_test_set_tells_apart_the_trained_classifiers_of_equal_methods():
    rng, y, alarms = np.random.default_rng(0), np.arange(5200) % 2, 0
    for _ in range(60):
        halves = np.hsplit(rng.standard_normal((len(y), 4)) + 0.25 * y[:, None], 2)
        a, b = (rolab.NaiveBayes().fit(X[:200], y[:200]).predict(X[200:]) for X in halves)
        alarms += stats.mcnemar(y[200:], a, b).significant
    assert alarms > 9  # at a true 5%, that comes up once in a thousand tries
