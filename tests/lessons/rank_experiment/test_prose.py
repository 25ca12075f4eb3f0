"""What lesson 06's text says, where no cell prints it."""

import math

import numpy as np
import pytest

import rolab
from lessons._shared.stored_ranks import stored_scores
from lessons.rank_experiment import panels
from lessons.rank_experiment.live_ranks import FEW, Plan
from rolab import stats


@pytest.fixture(scope="module")
def scores():
    return stored_scores()


def test_the_size_of_the_experiment(scores):
    assert (len(rolab.stored_study()), scores.shape) == (105_000, (35, 30))
    assert math.comb(30, 2) == 435


def test_five_sets_supply_most_of_the_mean_gain(scores):
    gain = scores["S-Ensemble"] - scores["Single"]
    assert gain.nlargest(5).sum() > gain.sum() / 2


def test_ranks_stand_for_twenty_points_on_vehicle_and_a_few_flowers_on_iris(scores):
    assert np.ptp(scores.loc["vehicle"]) > 0.2
    assert 2 <= np.ptp(scores.loc["iris"]) * 150 <= 3
    assert stats.dataset_ranks(scores)["Single"].min() <= 5


def test_changing_the_field_does_what_the_text_says():
    panel = panels.change_the_field()
    assert panel.picture.caption.endswith("order: 0.")
    panel.set(kinds=("Ensemble", "Bagging", "Wagging", "Rand. Subs.", "Decorate"))
    assert not panel.picture.caption.endswith("order: 0.")
    panel.set(kinds=panel.controls["kinds"].options, hidden=panel.controls["hidden"].max)
    texts = panel.figure.data[-1].text
    ranks = {name: float(rank) for rank, name in (text.split("  ") for text in texts)}
    assert ranks["Single"] < ranks["S-Ensemble"]


def test_average_ranks_have_a_fixed_sum_even_with_ties(scores):
    rounded = scores.round(2)
    assert rounded.T.nunique().max() < 30
    assert stats.average_ranks(rounded).sum() == pytest.approx(30 * 31 / 2)


def test_the_leader_is_the_same_on_small_sets_and_on_large_ones(scores):
    rows = rolab.list_datasets()["rows"][scores.index]
    parts = scores, scores[rows < 300], scores[rows > 2000]
    assert len({stats.average_ranks(part).idxmin() for part in parts}) == 1


@pytest.mark.parametrize("kind", ["numeric", "nominal"])
def test_another_multiboost_leads_on_sets_with_one_kind_of_feature(scores, kind):
    part = scores[rolab.list_datasets()[kind][scores.index] == 0]
    leader = stats.average_ranks(part).idxmin()
    assert leader != stats.average_ranks(scores).idxmin()
    assert leader.startswith(("S-MultiBoost", "L-MultiBoost"))


def test_both_oracles_beat_single_on_the_25_sets_of_a_live_run(scores):
    ranks = stats.average_ranks(scores.loc[Plan(FEW, 25).datasets, list(FEW)])
    assert ranks[["L-Ensemble", "S-Ensemble"]].max() < ranks["Single"]


def test_s_decorate_is_ahead_of_the_papers_figure_in_every_repeat():
    printed = rolab.paper_ranks()["rank"]["S-Decorate"]
    for _, repeat in rolab.stored_study().groupby("repeat"):
        assert stats.average_ranks(rolab.score_table(repeat))["S-Decorate"] < printed


def test_what_is_said_of_the_paper():
    paper = rolab.paper_ranks()
    assert (paper["wins"].idxmin(), paper["wins"].min()) == ("S-Decorate", 21)
    assert paper.index[7] == "MultiBoost (S)"
    in_table_1 = {"breast-cancer": 10, "autos": 26, "horse-colic": 23, "zoo": 18}
    assert [n - rolab.load(name).X.shape[1] for name, n in in_table_1.items()] == [1, 1, 1, 2]


def test_the_marks_that_outlast_holms_correction(scores):
    tables = rolab.paper_ranks(), rolab.rank_table(scores)
    kept = [(stats.holm(table["p_value"].dropna()) <= 0.05).sum() for table in tables]
    assert kept == [5, 9]  # as docs/reproduction.md says


def test_the_recap(scores):
    table = rolab.rank_table(scores)
    assert table.index[0].startswith(("S-MultiBoost", "L-MultiBoost"))
    assert all(
        table["rank"][f"AdaBoostM1 ({v})"] > table["rank"][f"MultiBoost ({v})"] for v in "SW"
    )
    for size in (2, 3):
        assert (rolab.rank_table(stored_scores(size))["benefit"].dropna() > 0).all()
