import numpy as np
import pandas as pd
import pytest
import scipy.stats

from rolab.datasets.bundled import PAPER_2007
from rolab.experiments.paper2007 import paper_claims, paper_ranks, spearman
from rolab.experiments.rank_tables import rank_table, records, score_table

STUDY = pd.DataFrame(
    [
        ("zoo", "b", 0, 0, 1, 2),
        ("zoo", "b", 0, 1, 4, 4),
        ("zoo", "a", 0, 0, 0, 2),
        ("zoo", "a", 0, 1, 2, 4),
    ],
    columns=["dataset", "method", "repeat", "fold", "correct", "total"],
)


def in_the_papers_order(table=2):
    """Made-up scores on which every data set puts the methods in the paper's overall order."""
    return pd.DataFrame(dict.fromkeys(PAPER_2007, 1 - paper_ranks(table)["rank"] / 100)).T


def test_a_score_is_the_mean_of_the_folds_accuracies_in_the_studys_order():
    assert list(score_table(STUDY).loc["zoo"].items()) == [("b", 0.75), ("a", 0.25)]


def test_methods_scored_on_different_folds_are_refused():
    with pytest.raises(ValueError, match="'zoo', 'a' has 1 folds but 'b' has 2"):
        score_table(STUDY[:3])


def test_a_rank_table_by_hand():
    scores = pd.DataFrame(
        {"Bagging": [0.7, 0.8, 0.9], "My-Bagging": [0.9, 0.8, 0.95], "My-Ensemble": [0.8, 0.9, 0.1]}
    )
    table = rank_table(scores)
    assert table["rank"].to_dict() == {"My-Bagging": 1.5, "My-Ensemble": 2, "Bagging": 2.5}
    assert list(records(table)) == ["2-1-0", "", ""]
    assert table["benefit"].dropna().to_dict() == {"My-Bagging": 1}


@pytest.mark.parametrize("table, bullets", [(2, 15), (3, 14)])
def test_the_printed_tables_add_up_and_get_the_papers_bullets(table, bullets):
    paper = paper_ranks(table)
    assert paper["rank"].sum() == pytest.approx(30 * 31 / 2, abs=0.05)
    assert list(paper.dropna()[["wins", "ties", "losses"]].sum(axis=1)) == [35] * 18
    assert records(paper).str.startswith("•").sum() == bullets


def test_the_papers_own_tables_bear_out_all_nine_claims():
    claims = paper_claims(in_the_papers_order(2), scores_50=in_the_papers_order(3))
    assert list(claims["verdict"]) == ["holds"] * 9
    assert claims["paper"].iloc[0] == "7 ahead of the best plain method, MultiBoost (S)"
    assert "from 13.11 to 15.37" in claims["paper"].iloc[-1]


def test_every_claim_can_fail():
    claims = paper_claims(1 - in_the_papers_order(2), scores_50=1 - in_the_papers_order(3))
    assert list(claims["verdict"]) == ["does not hold"] * 9
    assert claims["ours"].iloc[3] == "0 of 18"  # significant losses are not wins


def test_an_extra_method_does_not_change_the_claims():
    scores = in_the_papers_order()
    assert paper_claims(scores.assign(Mine=1.0)).equals(paper_claims(scores))


def test_part_of_the_experiment_gets_figures_but_no_verdict():
    claims = paper_claims(in_the_papers_order()[["Bagging", "S-Bagging"]][:3])
    assert set(claims["verdict"]) == {"not tested"}
    assert claims["ours"].iloc[2] == "fewest 3, S-Bagging"


def test_spearman_matches_scipy():
    two, three = paper_ranks(2), paper_ranks(3)
    expected = scipy.stats.spearmanr(two["rank"], three["rank"][two.index]).statistic
    assert spearman(two, three) == pytest.approx(expected)
    assert spearman(two.assign(rank=np.ones(30)), three) is None


def test_any_method_with_a_prefix_gets_its_record_against_the_plain_one():
    scores = pd.DataFrame({"AdaBoost": [1, 2, 3], "My-AdaBoost": [2, 2, 4], "1-NN": [0, 0, 0]})
    table = rank_table(scores.assign(**{"My-own-1-NN": [0, -1, -1]}))
    records = table[["wins", "ties", "losses"]].dropna().T.to_dict("list")
    assert records == {"My-AdaBoost": [2, 1, 0], "My-own-1-NN": [0, 1, 2]}
