"""The claims of lesson 07b that no cell prints."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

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
    assert kappa["Stacking without 1-NN"] > kappa["NB"] > kappa["Stacking with a penalty"]


def test_more_rows_reveal_boostings_gain_and_none_for_bagging():
    pairs = wins("sizes").query("a == 'NB'")
    won = (
        (pairs["winner"] == pairs["b"]).groupby([pairs["b"], pairs["dataset"], pairs["rows"]]).sum()
    )
    assert won["Boosting", "car", 100] < 5 < won["Boosting", "car", 400]
    assert won["Bagging"].max() <= 1
    assert set(pairs.query("b == 'Bagging' and dataset == 'car'")["winner"]) == {"", "NB"}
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


@pytest.mark.parametrize(("weight", "odds"), [(1, 2), (20, 21)])
def test_a_name_counts_for_its_rows_weight_plus_one(weight, odds):
    names = pd.DataFrame({"name": ["ADT1", "ADT2"]})
    model = rolab.NaiveBayes(numeric="weka").fit(names, ["a", "b"], sample_weight=[weight] * 2)
    own, other = model.predict_proba(names)[0]
    assert own / other == pytest.approx(odds)


def test_on_the_four_made_up_rows_the_final_model_follows_nb():
    held_out = [[0.8, 1], [0.9, 0], [0.3, 1], [0.1, 0]]
    [(of_nb, of_nearest)] = LogisticRegression(C=1000).fit(held_out, [1, 1, 0, 0]).coef_
    assert of_nb > 10 * abs(of_nearest)


def test_z_grows_with_the_root_of_the_rows():
    gain, share, rows = 0.05, 0.15, 80_000
    assert stats.mcnemar_z(4000, 8000) == pytest.approx(gain * (rows / share) ** 0.5, rel=1e-3)


def test_a_z_far_from_the_threshold_survives_other_seeds_and_a_near_one_often_does_not():
    agree = survival(stored_mcnemar("seeds"))["agree"]
    z = paper_pairs()["z"].reindex(agree.index)
    assert agree[z > 4].mean() > 19
    assert agree[z.between(1.96, 3)].mean() < 15


@pytest.mark.parametrize("real", [0, 3, 5])
def test_holm_keeps_the_family_wise_error_rate_when_tests_are_related(real):
    rng = np.random.default_rng(0)
    z = (rng.standard_normal((2000, 6)) + rng.standard_normal((2000, 1))) / 2**0.5
    z[:, :real] += 5
    alarms = [stats.holm(p)[real:].min() <= 0.05 for p in 2 * norm.sf(abs(z))]
    assert np.mean(alarms) < 0.05 + 3 * (0.05 * 0.95 / 2000) ** 0.5
