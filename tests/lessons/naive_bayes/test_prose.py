"""The figures in lesson 01's text on where the assumption costs."""

import numpy as np
import pytest

import rolab
from rolab.lessons.naive_bayes import panels
from tests.lessons.running import solved, stated

LESSON, VOTE = "01-naive-bayes", rolab.load("vote")


def test_the_assumption_is_harmless_on_the_tumours_and_costly_in_congress():
    right = solved(LESSON).namespace["right"]
    gaps = [round(100 * (each["Logistic"] - each["NB"]), 1) for each in right.values()]
    ratio = (1 - right["vote"]["NB"]) / (1 - right["vote"]["Logistic"])
    assert stated(
        LESSON,
        "NB is only {} points behind. In Congress it is {} points behind, and makes about {}",
    ) == [*gaps[:2], round(ratio)]
    assert right["vote, one bill only"]["NB"] > right["vote"]["NB"]
    tumours = rolab.load("wisconsin-bc")
    for _, rows in tumours.X.groupby(tumours.y):
        correlation = rows["Cell_Size_Uniformity"].corr(rows["Cell_Shape_Uniformity"])
        assert stated(LESSON, "a correlation of about {}.") == [round(correlation, 1)]


def test_copies_matter_only_when_they_change_the_balance():
    names = solved(LESSON).namespace
    plain, one_bill = names["right"]["vote"]["NB"], names["one_bill"]
    assert names["with_copies"](VOTE.X.columns) == pytest.approx(plain, abs=0.01)
    assert one_bill.min() < plain - 0.05 and one_bill.max() > plain + 0.05
    assert one_bill.idxmax() == "physician-fee-freeze"


def test_more_members_give_more_surprise_because_of_a_few_sure_mistakes():
    panel, surprise = panels.smoothing(), {}
    for n_rows in (10, 200):
        panel.set(alpha=1, n_rows=n_rows)
        surprise[n_rows] = float(panel.picture.caption.split()[-1].rstrip("."))
    assert surprise[200] > surprise[10]
    proba = rolab.NaiveBayes().fit(VOTE.X[:200], VOTE.y[:200]).predict_proba(VOTE.X[200:])
    given = proba[np.arange(len(proba)), VOTE.y.cat.codes[200:]]
    share = np.log(given[given < 0.5]).sum() / np.log(given).sum()
    assert stated(LESSON, "make up {}% of its surprise") == [round(100 * share)]
