"""The stored study against the paper's ranks and Weka 3.6.14's accuracies (weka_2007.csv)."""

import pandas as pd
import pytest

import rolab
from lessons._shared.stored_ranks import stored_scores
from rolab.experiments.paper2007 import spearman
from scripts.multiboost_guess import STORED, long_multiboosts
from scripts.reproduction_2007 import ROOT, filled, gaps_to_weka, marked_pages


@pytest.mark.parametrize("table", [2, 3])
def test_our_average_ranks_follow_the_papers(table):
    assert spearman(rolab.rank_table(stored_scores(table)), rolab.paper_ranks(table)) >= 0.9


def test_every_method_is_within_a_point_of_weka():
    gaps = gaps_to_weka(stored_scores())
    assert set(gaps.dropna().index) == set(rolab.METHODS)
    assert gaps[gaps.abs() > 1].to_dict() == {}


def test_s_decorate_strays_from_the_paper_in_weka_too():
    weka = pd.read_csv(ROOT / "tests" / "experiments" / "weka_2007.csv", index_col="dataset")
    ranks, paper = rolab.stats.average_ranks(weka), rolab.paper_ranks()["rank"]
    assert ranks[["S-Decorate", "L-Decorate"]].round(1).tolist() == [16.3, 18.3]
    assert paper["S-Decorate"] > paper["L-Decorate"]
    assert rolab.stats.average_ranks(stored_scores())["S-Decorate"] < paper["S-Decorate"] - 2


def test_the_stored_multiboost_run_is_complete_and_can_be_recomputed():
    stored = pd.read_csv(STORED)
    assert len(stored) == 2 * 35 * 100
    fresh = rolab.run_study(long_multiboosts(), ["iris"], repeats=1, n_jobs=1, progress=False)
    assert len(fresh.merge(stored)) == len(fresh) == 20


def test_the_docs_give_the_stored_figures():
    (page,) = marked_pages()
    assert page.read_text("utf-8") == filled(page), "Run python -m scripts.reproduction_2007."
