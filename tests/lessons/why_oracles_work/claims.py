import math

import rolab
from lessons.why_oracles_work import panels
from tests.lessons.measures import percents
from tests.lessons.why_oracles_work.test_prose import ERROR, KAPPA, MEMBERS, TEAM, splits

GIVEN = "0.05 0.2 0.6 1,000 25 35 40 70 400"


def claims(run):
    two, three = panels.vote_shares(0.7, 3, 0)[2:]
    yield "members with $p =", 0.7, 0.7, 3, three, 3, 0.7, 2, 0.3, two, 100 * (two + three)
    kappa = rolab.stats.diversity([1] * 10, [1] * 8 + [0, 0], [1] * 7 + [0, 1, 0]).kappa
    chance = 0.8**2 + 0.2**2
    yield "so $p_o =", 0.8, 80, 0.8**2, 0.2**2, chance, 0.8 - chance, 1 - chance, kappa

    def majority(**setting):
        return percents(run, "A majority", **setting)[1]

    yield "The majority gets", *(majority(kappa=kappa) for kappa in (0, 0.2, 0.6))
    yield "2. No. With", 51, majority(kappa=0.6, size=51), 3, majority(p=0.4)
    yield "of them make", math.comb(25, 2)
    yield "If NB errs on", 20, 22, 17, 20 - 22, 22 - 17, 20 - 17

    members, team = MEMBERS["S-Ensemble"], TEAM["S-Ensemble"]
    assert (team > 0).all()
    whole = members + team
    better, worse = whole[members > 0], whole[members <= 0]
    yield "The members beat NB on", len(better), better.median(), len(worse), worse.median()
    yield "gains over a point on only", (worse > 1).sum(), KAPPA["S-Ensemble"]
    yield "Bagging's members lose", -MEMBERS["Bagging"].median(), TEAM["Bagging"].median()
    yield "whole gain has a median of", *(MEMBERS + TEAM)[["S-Bagging", "S-Ensemble"]].median()

    split = rolab.stats.bias_variance(list("ab"), [list("aa"), list("aa"), list("ba")])
    yield "so the bias is", 2 * split.bias, 2, 6 * split.variance, 6, 6 * split.error, 6
    (nb, *_, tree), (big_nb, *_, big_tree) = splits("moons", 100), splits("moons", 400)
    yield "its bias is", *(100 * x for x in (nb.bias, nb.variance, tree.bias, tree.variance))
    yield "which falls to", 100 * big_tree.bias, 100 * big_tree.variance, 100 * big_nb.bias

    lines, spheres = (ERROR[name] - ERROR["Mixed"] for name in ("L-Ensemble", "S-Ensemble"))
    yield "Mixing beats the L-Ensemble on", (lines > 0).sum(), 35, (spheres > 0).sum()
    kappa = panels.stored()["kappa"]
    lower = [(kappa["Mixed"] < kappa[name]).sum() for name in ("L-Ensemble", "S-Ensemble")]
    yield "lower than that of lines on", *lower
    yield "One NB has an error of", 20, 25, 19
    yield "A. The team gain is", 25 - 19, 20 - 25, 20 - 19
