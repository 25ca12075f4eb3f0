from statistics import mean, variance

import numpy as np
import pandas as pd
from scipy.stats import norm, sem, t, ttest_1samp

from lessons.one_table import simulation
from lessons.one_table.panels import FIVE_LEADS
from lessons.one_table.stored import FILE
from rolab import stats
from tests.lessons.one_table.fresh_tables import CASES, corrected_p

GIVEN = "0.01 0.05 0.25 100 200 1,000"


def five_leads():
    leads = FIVE_LEADS["steady"]
    squares = [(lead - mean(leads)) ** 2 for lead in leads]
    ordinary = ttest_1samp(leads, 0).statistic
    yield "Take the steady leads:", *leads
    yield "Their mean is", mean(leads)
    yield "add up to $", *squares, sum(squares), len(leads) - 1, variance(leads)
    yield "their variance, which is", sem(leads) ** 2, sem(leads), ..., 3, sem(leads), ordinary
    yield "Why not", norm.isf(0.025)
    yield "*degrees of freedom*. It is", t.isf(0.025, 4), t.isf(0.025, 99), ordinary
    corrected = stats.corrected_t_test(leads, [0] * 5, folds=5).t
    error = mean(leads) / corrected
    yield "make 5, one part is", error**2 - sem(leads) ** 2
    tail = t.sf(corrected, len(leads) - 1)
    yield "Our $t = 2$ has", tail, 2 * tail
    yield "grows to $\\sqrt{", error**2, error, ordinary, corrected


def halves():
    yield "(2 - 1) =", variance([9, 5])
    yield "9/\\sqrt 8 =", 9 / variance([9, 5]) ** 0.5, t.isf(0.025, 5)
    pairs = [(7, 5), (4, 6), (1, 11)]
    rows = [(split, *pair, variance(pair)) for split, pair in enumerate(pairs, start=1)]
    yield "| variance of the two |", *np.ravel(rows)
    yield "That gives $s_\\text{half}^2 =", mean(map(variance, pairs))
    test = stats.disjoint_parts_test(0.06, np.array(pairs) / 100, cases=200)
    error = 100 * test.standard_error
    yield "whole table, its variance is", error**2, error
    yield "So $t = 6/3 =", test.t
    test = stats.disjoint_parts_test(0.03, [[0.01, 0.05]] * 10, cases=200)
    yield "is then about", (test.interval[1] - 0.03) / test.standard_error


def simulated():
    counts = pd.read_csv(FILE).set_index(["extra", "learner", "signal", "test"]).sort_index()
    [tables] = counts["tables"].unique()
    yield "answer above comes from", tables
    yield "below rests on", tables, simulation.ROWS
    alarms = 100 * (counts["names_a"] + counts["names_b"])[0] / tables
    yield "t-test now has", alarms["1-NN", 1, "corrected t-test"]

    n = {
        name: len(fits.test) for name, fits in simulation.designs(np.random.default_rng(0)).items()
    }
    fits = {
        "McNemar, one test set": n["one test set"],
        "McNemar, pooled folds": simulation.FOLDS,
        "ordinary t-test": n["10 × 10"],
        "corrected t-test": n["10 × 10"],
        "5×2cv test": n["5 × 2"],
        "disjoint-parts test": n["10 × 10"] + n["halves"],
    }
    for test, worst in alarms.groupby("test").max().items():
        name = f"{test}, ten repeats" if test.endswith("t-test") else test
        yield f"| {name} |", fits[test], worst
    worst = max(np.mean(corrected_p(*case, repeats=1, tables=1000) <= 0.05) for case in CASES)
    yield "| corrected t-test, one repeat |", simulation.FOLDS, 100 * worst
    yield "Bengio's. It makes", n["halves"], n["10 × 10"]

    better = counts.loc[0.5, "NB", 1]
    power = 100 * better["names_a"][["disjoint-parts test", "corrected t-test"]] / tables
    yield "test finds a lead of", 100 * better["mean_lead"].mean(), *power


def claims(run):
    yield "you have not asked", 200 * 10
    yield from five_leads()
    yield from halves()
    yield from simulated()
