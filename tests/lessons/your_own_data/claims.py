import numpy as np
from sklearn.metrics import confusion_matrix

import rolab
from lessons.your_own_data.loans import held_out_risk
from lessons.your_own_data.panels import TICKED

GIVEN = "0.2 0.3 15 34 35 60 90 95 100 −999"


def bank_cost(is_bad, refuse):
    return np.sum(confusion_matrix(is_bad, refuse) * [[0, 1], [5, 0]]) / len(is_bad)


def claims(run):
    names = run.namespace
    assert {"Logistic", "Forest"} <= set(TICKED)
    well, ill = rolab.load("heart-statlog").y.value_counts()
    yield "The heart file has", well, ill, 100 * well / (well + ill)
    yield "of the healthy ones, scores", np.mean([60, 90])
    yield "so it scores only", np.mean([100, 0])

    yield "Here is such a case.", len(names["loans"].y)
    scores = names["on_loans"].scores.drop("Majority class")
    assert not scores["ruled_out"].any()
    could_cost = np.ceil(1000 * scores["could_cost"]) / 10  # a worst case is rounded up
    assert 2 < could_cost["Logistic"] < could_cost["NB"] < 3
    [pair] = names["on_loans"].pairs.itertuples()
    assert (pair.a, pair.b) == ("NB", "Logistic") and pair.difference < 0
    half_width = (pair.high - pair.low) / 2
    yield "the worst case for NB:", -100 * pair.difference, 100 * half_width, could_cost["NB"]
    yield "logistic regression, could cost", could_cost["Logistic"]

    yield "between any two methods:", len(names["vowels"].y)
    leaky, grouped = (100 * names[k].scores["mean_accuracy"] for k in ("on_vowels", "grouped"))
    yield "1-NN gets", leaky["1-NN"]
    yield "1-NN falls by", (leaky - grouped)["1-NN"]
    yield "NB falls by only", (leaky - grouped)["NB"]

    is_bad, risk = names["is_bad"], names["proba"][:, 1]
    bad = 100 * is_bad.mean()
    everyone = np.ones_like(is_bad)
    yield "Of 100 rows,", bad, bad, 5, 100 * bank_cost(is_bad, ~everyone)
    yield "Refusing all of them costs", 100 - bad, 1, 100 * bank_cost(is_bad, everyone)
    yield "Lending to all ten costs", 3, 5, 3 * 5
    at_a_half, at_a_sixth = (100 * bank_cost(is_bad, risk > t) for t in (0.5, 1 / 6))
    yield "At a half, 100 applicants cost", at_a_half, 100 * bank_cost(is_bad, everyone), at_a_sixth
    refused_good, missed_bad = np.mean(risk[~is_bad] > 1 / 6), np.mean(risk[is_bad] <= 1 / 6)
    yield "real applicants cost", 95 * refused_good + 5 * 5 * missed_bad, ..., ..., 5 * 5
    assert np.mean((risk > 1 / 6) == is_bad) < np.mean((risk > 0.5) == is_bad)

    doubled = held_out_risk("NB", True)
    costs = {t: bank_cost(is_bad, doubled > t) for t in np.linspace(0, 1, 101)}
    assert min(costs, key=costs.get) < 1 / 6
    assert np.mean(doubled[np.abs(risk - 0.2) < 0.02] < 1 / 6) > 0.9
    lowest = min(costs.values())
    yield "threshold then costs", 100 * bank_cost(is_bad, doubled > 1 / 6), 100 * lowest
