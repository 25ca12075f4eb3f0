import math

import numpy as np
from scipy.stats import binom

import rolab
from lessons.why_oracles_work import panels
from lessons.why_oracles_work.members import noise_means
from tests.lessons.measures import decimals, percents
from tests.lessons.why_oracles_work.test_prose import MEMBERS, STUDY, TEAM, splits

GIVEN = "0.05 0.2 0.6 0.7 25 35 40 60 400"


def claims(run):
    two, three = panels.vote_shares(0.7, 3, 0)[2:]
    yield "| ✓ | ✓ | ✓ | 0.7 × 0.7 × 0.7 =", three, 0.7, 0.7, 1 - 0.7, *[two / 3] * 3
    yield "Together, that is", 100 * (two + three)
    kappa = rolab.stats.diversity([1] * 10, [1] * 8 + [0, 0], [1] * 7 + [0, 1, 0]).kappa
    chance = 0.8**2 + 0.2**2
    yield "agreement* is $p_o =", 0.8, 80, 0.8, 0.8, 0.8**2, 0.2, 0.2, 0.2**2, chance
    yield "The road is", 1 - chance, 0.8 - chance, kappa
    yield "would be a dot at", kappa, 100 * (1 - 0.8)

    # The rows' chances have the mean p, and kappa is their variance over p(1 - p).
    variance = 0.2 * 0.7 * 0.3
    low, high = 0.7 - variance / 0.3, 0.7 + variance / 0.7
    easy, hard = (0.7 - low) / (1 - low), 1 - 0.7 / high
    for shares, chances in (([easy, 1 - easy], [1, low]), ([hard, 1 - hard], [0, high])):
        both_right = np.dot(shares, np.square(chances))
        assert math.isclose(np.dot(shares, chances), 0.7)
        assert math.isclose((both_right - 0.7**2) / (0.7 * 0.3), 0.2)
    yield "In both, the members are", 70, 0.2
    yield "all members are right on", 100 * easy, low, 100 * binom.sf(500, 1001, low)
    yield "all members are wrong on", 100 * hard, high, 100 * (1 - hard)

    def majority(**setting):
        return percents(run, "A majority", **setting)[1]

    yield "The majority gets", *(majority(kappa=kappa) for kappa in (0, 0.2, 0.6))
    yield "2. Not here. With", 51, majority(kappa=0.6, size=51), 3, majority(p=0.4)
    yield "members make", math.comb(25, 2)
    nb, *three_members = np.array([[*map(int, r)] for r in ("10100", "10110", "11010", "11100")])
    vote = np.sum(three_members, axis=0) >= 2
    errors = [100 * (1 - right.mean()) for right in (nb, *three_members, vote)]
    member = np.mean(errors[1:4])
    yield "| one NB |", *errors, errors[0] - member, member - errors[-1]

    members, team = MEMBERS["S-Ensemble"], TEAM["S-Ensemble"]
    assert (team > 0).all()
    whole = members + team
    better, worse = whole[members > 0], whole[members <= 0]
    kappas = STUDY["kappa"]["S-Ensemble"]
    yield "larger of the two gains on", (team > members).sum(), len(worse)
    yield "worse than NB, by a median of", -members[worse.index].median()
    yield "makes up for that on", (worse.round(3) >= 0).sum()  # on one set, it does so exactly
    assert abs(worse.median()) < 0.5
    yield "their median kappa is", kappas[worse.index].median(), len(better)
    yield "with a median kappa of", kappas[better.index].median(), better.median()
    yield "Bagging's members lose", -MEMBERS["Bagging"].median(), TEAM["Bagging"].median()
    yield "whole gain has a median of", *(MEMBERS + TEAM)[["S-Bagging", "S-Ensemble"]].median()

    two, five, sixty = (decimals(run, "Members among", n_features=n) for n in (2, 5, 60))
    assert five[1] >= two[1]
    yield "features to 5, it falls from", two[0], five[0], 60, *sixty[:2]
    accuracy = 1 - noise_means().loc[60, "member_error"]
    yield "a member is right on", 100 * accuracy
    yield "would reach only", 100 * binom.sf(12, 25, accuracy)
    yield "Their kappa rises from", two[2], sixty[2]
    yield "where the median is", kappas.median()

    split = rolab.stats.bias_variance(list("abbb"), [list("abaa"), list("aaab"), list("bbaa")])
    yield "so the bias is", 4 * split.bias, 4, 12 * split.variance, 12
    parts = (split.bias, split.harmful_variance, split.helpful_variance, split.error)
    yield "*harmful variance*,", 12 * split.harmful_variance, 12
    yield "*helpful variance*,", 12 * split.helpful_variance, 12
    yield "The bias of", 4 * split.bias, 4, 12 * split.bias, 12
    yield "So the error is", *(n for part in parts for n in (12 * part, 12))
    (nb, _, spheres, tree), (big_nb, *_, big_tree) = splits("moons", 100), splits("moons", 400)
    yield "its bias is", *(100 * x for x in (nb.bias, nb.variance, tree.bias, tree.variance))
    yield "has a lower bias than NB,", 100 * spheres.bias, 100 * spheres.variance
    yield "which falls to", 100 * big_tree.bias, 100 * big_tree.variance, 100 * big_nb.bias

    yield "One NB has an error of", 20, 25, 19
    yield "A. The team gain is", 25 - 19, 20 - 25, 20 - 19
