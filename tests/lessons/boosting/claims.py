import numpy as np

import rolab
from lessons._shared.ensembles import STUMP, Problem
from lessons.boosting.exercises import reweight, vote
from tests.lessons.measures import lead, percents

GIVEN = "0.5 10 12 15 20 25 30 35 40 50"


def claims(run):
    yield "and the factor is $", 0.8, 0.2, 0.8 / 0.2
    yield "| all × 5/8 |", *reweight(np.ones(5), np.arange(5) == 0), 5
    strong, weak = vote(0.1), vote(0.3)
    yield "have errors of", 0.1, 0.3, 0.3, 9, strong, weak, weak, strong, 2 * weak

    stumps = Problem("rings").fit(rolab.AdaBoostM1(STUMP.model, random_state=42))
    yield "The first vote is", *stumps.votes_[:2]
    factor = 2 * np.sqrt(0.3 * 0.7)
    yield "is below 0.5. At $e =", 0.3, factor, 25, factor**25
    on_board = {"name": "figure-1", "upto": 25}
    bases = ("stump", "Naive Bayes with an oracle")
    by_stumps, by_oracles = (percents(run, "AdaBoost", base=b, **on_board)[1] for b in bases)
    yield "and the ensemble gets", by_stumps, 3, by_oracles
    yield "four classes, so", 100 * run.namespace["table"]["vehicle"]["NB"]
    clean, noisy = (percents(run, "Wrong labels", noise=noise)[-2:] for noise in (0, 0.1))
    yield "With no noise, Bagging gets", *clean, *noisy

    yield "class `b` with $p =", 0.9, 1 - 0.9, 0.2, 1 - 0.2
    boosted, gradient = (
        lead("AdaBoostM1 (W)", "Single"),
        lead("Gradient boosting", "AdaBoostM1 (W)"),
    )
    yield "more than a point to NB on", (boosted > 1).sum(), (boosted < -1).sum()
    yield "It beats boosted NB on", (gradient > 0).sum(), gradient.median()
    yield "A member has a weighted error of", 0.25
    yield "Right. It is", 1 - 0.25, 0.25
