import math
from itertools import permutations, product

import numpy as np
from scipy.stats import binomtest, rankdata, studentized_range, wilcoxon

import rolab
from lessons.beyond_luck.exercises import my_sign_test
from rolab import stats
from tests.lessons.beyond_luck.copies import heart_patients_in_both, without_copies

GIVEN = "0.03 0.04 0.05 0.08 10 12 18 30 35 60 100"


def five_sets():
    ways = np.bincount([sum(flips) for flips in product([0, 1], repeat=5)])
    yield "Five flips can fall in", ways.sum()
    yield "| ways |", *ways
    uneven = ways[[0, 1, 4, 5]].sum()
    yield "four to one. There are", uneven, uneven, ways.sum(), binomtest(4, 5).pvalue
    yield "even five wins give", 2, ways.sum(), binomtest(5, 5).pvalue
    leads = np.array([-1, 2, 4, 7, 9])
    ranks, test = rankdata(abs(leads)), wilcoxon(leads)
    yield "| A's lead, in points |", *leads, *ranks
    yield "A's ranks add up to", ranks[leads > 0].sum(), test.statistic, 32 * test.pvalue, 32
    assert math.isclose(3 * test.pvalue, binomtest(4, 5).pvalue)
    yield "gets just rank 1. So", test.pvalue


def many_tests():
    tests = np.array([1, 2, 18])
    yield "Neither gives one with chance", 1 - 0.05, ..., 100 * 0.95**2
    yield "if each has level 0.05 |", *100 * (1 - 0.95**tests)
    yield "share the 0.05 equally |", *100 * (1 - (1 - 0.05 / tests) ** tests)


def three_methods():
    tables = np.array(list(product(permutations([1, 2, 3]), repeat=3)))
    spreads = ((tables.mean(axis=1) - 2) ** 2).sum(axis=1)
    yield r"\times \frac16$, and", np.isclose(spreads, spreads.max()).mean()
    yield "so the spread is", 1, 0, 1, spreads.max()
    needed = stats.critical_difference(3, 10)
    assert 2.0 - 1.4 < needed < 2.6 - 1.4
    shuffles = rankdata(np.random.default_rng(0).random((20_000, 10, 3)), axis=2).mean(axis=1)
    assert round(1 / np.mean(np.ptp(shuffles, axis=1) > needed), -1) == 20
    yield "in twenty is above", needed
    yield "have average ranks of", 1.4, 2.0, 2.6
    yield "both sides are", 1 + 4 + 9
    q = [studentized_range.ppf(0.95, m, np.inf) / math.sqrt(2) for m in (2, 3, 30)]
    yield "would be the usual", *q
    yield "In our example, the CD is", q[1], 3 * 4, 6 * 10, needed


def significant(scores, tests=1):
    return (tests * rolab.rank_table(scores)["p_value"].dropna() <= 0.05).sum()


def claims(run):
    scores, paper = run.namespace["scores"], rolab.paper_ranks()
    assert paper["wins"].idxmin() == "S-Decorate"
    yield "is S-Decorate's:", *paper.loc["S-Decorate", ["wins", "losses"]]
    yield from five_sets()
    yield "It takes", stats.wins_needed(35), 100, 60, binomtest(60, 100).pvalue
    with_ties = my_sign_test(np.repeat([1, 0, -1], [5, 3, 1]), np.zeros(9))
    assert math.isclose(with_ties, binomtest(6, 8).pvalue)
    yield "counts as", 6, 2, 8

    pairs = math.comb(scores.shape[1], 2)
    yield "methods make", pairs
    yield from many_tests()
    yield "In our run all", significant(scores), significant(scores, tests=18)
    yield from three_methods()
    yield "about doubles, from", *(stats.critical_difference(30, n) for n in (35, 9))
    apart = stats.benefit(scores, "L-Bagging", "Bagging")
    assert stats.sign_test(scores["L-Bagging"], scores["Bagging"]).winner == "L-Bagging"
    assert apart < stats.critical_difference(30, 35)
    yield "Their average ranks are", apart, pairs

    yield "their rows. And", len(heart_patients_in_both()), len(rolab.load("heart-statlog").y)
    yield "are also in `cleveland", ...
    tables = without_copies(scores)
    counts = [significant(table) for table in tables]
    yield "one set of each pair, and", len(tables[0]), min(counts), max(counts)
    yield "average rank of all", run.namespace["everyone"].shape[1]
