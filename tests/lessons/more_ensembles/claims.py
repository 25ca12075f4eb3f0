import re
from itertools import combinations

import numpy as np
from scipy.stats import binom, expon, poisson

import rolab
from lessons._shared.ensembles import Problem
from lessons.more_ensembles.exercises import label_chances
from tests.lessons.measures import caption, percents, place_in_paper

GIVEN = "0.5 10 15 25 30 35 100"


def claims(run):
    one, both = binom.pmf(0, 100, [1 / 100, 2 / 100])
    yield "a rare disease has only", 2, 100, one, ..., one, one, 100 * both
    yield "a row is drawn", 0, 1, 2, *poisson.pmf([0, 1, 2], 1)
    draws = [0.9, 0.5, 0.05]
    yield "| its draw, $U$ |", *draws, *expon.isf(draws)
    yield "With $t = 2$, it is", expon.sf(2)
    evidence = np.array([4, -2, 1])
    members = [evidence[[*seen]] for seen in combinations(range(3), 2)]
    table = [number for seen in (evidence, *members) for number in (*seen, seen.sum())]
    yield "features give the evidence", *evidence, *table, np.sum(members) / 3, evidence.sum()
    growth = 0.5 / 0.2
    yield "If they had a share of", 0.2, 0.5, growth, ..., (1 - 0.2) / 0.2
    yield "| AdaBoost |", *growth ** np.arange(6), *growth ** np.arange(5), expon.mean()
    yield "`sonar`, in which", rolab.load("sonar").X.shape[1]
    least, most = (percents(run, "Random Sub", share=share)[1] for share in (0.1, 1))
    yield "it hardly moves:", least, most, *percents(run, "Random Sub", name="heart-statlog")[1:]
    p = np.array([0.6, 0.3, 0.1])
    yield "probability, $p$ |", *p, 1, 1, *(1 / p), sum(1 / p)
    yield (
        "| the chance of this label |",
        *(each for chance in label_chances(p) for each in (9 * chance, 9)),
    )
    yield (
        "On the rings, Decorate keeps",
        int(re.search(r"\d+", caption(run, "Decorate", name="rings", size=25))[0]),
    )
    yield "On `figure-1` its accuracy is", percents(run, "Decorate", name="figure-1", size=25)[0]
    trials = Problem("rings").fit(rolab.Decorate(random_state=42)).trials_
    yield "the training error falls from", *100 * trials["error"][trials["kept"]].iloc[[0, -1]]
    near = [*map(place_in_paper, ["Wagging", "Rand. Subs. (50%)", "Rand. Subs. (75%)", "Decorate"])]
    yield "One NB is in place", place_in_paper("Single"), min(near), max(near)
    boosters = [f"{name} ({kind})" for name in ("MultiBoost", "AdaBoostM1") for kind in "SW"]
    yield "two versions of it, in places", *map(place_in_paper, boosters)
