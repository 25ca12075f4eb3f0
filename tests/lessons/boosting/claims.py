import numpy as np
from sklearn.ensemble import AdaBoostClassifier

import rolab
from lessons._shared.ensembles import STUMP, Problem
from lessons._shared.stored_ranks import stored_scores
from lessons.boosting.exercises import reweight
from lessons.boosting.panels import best_vote
from tests.lessons.measures import percents

GIVEN = "0.5 10 25 30 35 40"


def lowest_vote(n_wrong):
    """Where on the panel's slider its caption gives the lowest mean loss."""
    panel = best_vote()

    def mean_loss(size):
        panel.set(size=size, n_wrong=n_wrong)
        return float(panel.picture.caption.split()[-1].rstrip("."))

    return min((tenths / 10 for tenths in range(31)), key=mean_loss)


def claims(run):
    yield "never for the number", np.e
    yield "| rescaled |", *reweight(np.ones(6), np.arange(6) == 5)[4:], 6
    six = AdaBoostClassifier(n_estimators=3, random_state=0)
    six.fit(np.arange(1, 7)[:, None], list("aabbba"))
    first, second, third = six.estimator_weights_
    errors = six.estimator_errors_
    odds = (1 - errors) / errors
    weights = np.ones(6)
    for name, member, factor in zip(("first", "second", "third"), six, odds, strict=True):
        yield f"| {name} |", *weights
        is_wrong = member.predict(np.arange(1, 7)[:, None]) != list("aabbba")
        weights = np.where(is_wrong, factor * weights, weights)
    yield "`aabbbb` |", 1, 1 / errors[0], odds[0], first
    yield "`bbbbba` |", 1, 1 / errors[1], odds[1], second
    yield "`aaaaaa` |", 3, 3 / errors[2], 3 * odds[2], 3, third
    yield "For row 6, `b` gets", first, second, third

    yield "lowest at a vote of about", lowest_vote(1)
    right, wrong = np.exp(-first / 2), np.exp(first / 2)
    mean = (5 * right + wrong) / 6
    yield "Now work it out for the vote", first, -first, 2, right, 6, wrong, 1, mean
    yield "Our first round multiplied it by", mean
    yield "Ours was", 1, 1 / errors[0], 2, 2 * np.sqrt(errors[0] * (1 - errors[0]))

    stumps = Problem("rings").fit(rolab.AdaBoostM1(STUMP.model, random_state=42))
    yield "The first vote is", *stumps.votes_[:2]
    factor = 2 * np.sqrt(0.3 * 0.7)
    yield "its own $e$. At $e =", 0.3, factor, 25, factor**25
    on_board = {"name": "figure-1", "upto": 25}
    bases = ("stump", "Naive Bayes with an oracle")
    by_stumps, by_oracles = (percents(run, "AdaBoost", base=b, **on_board)[1] for b in bases)
    yield "and the ensemble gets", by_stumps, 3, by_oracles
    on_vehicle = 100 * stored_scores().loc["vehicle", "Single"]
    yield "four classes, so NB's", on_vehicle, 100 - on_vehicle
    clean, noisy = (percents(run, "Wrong labels", noise=noise)[-2:] for noise in (0, 0.1))
    yield "With no labels flipped, Bagging gets", *clean, *noisy

    yield "A member has a weighted error of", 0.25
    yield "Right. It is", 1 - 0.25, 0.25
