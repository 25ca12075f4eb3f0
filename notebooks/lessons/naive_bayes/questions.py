"""Lesson 01's questions."""

import numpy as np

from lessons.naive_bayes.panels import best_rule, clouds
from rolab import NaiveBayes, cross_predict, load
from rolab.course import Answer, Question, Scale

_COSTS = ["Less than 1 point", "From 1 to 5 points", "From 5 to 15 points", "More than 15 points"]


def _correlation() -> Answer:
    shift = [0.5, 0.5]
    train, test = clouds(400, shift, 0.9, 0), clouds(10_000, shift, 0.9, 1)
    score = NaiveBayes().fit(train.X, train.y).score(test.X, test.y)
    best = best_rule(shift, 0.9)[1]
    return Answer(
        _COSTS[np.searchsorted([0.01, 0.05, 0.15], best - score)],
        f"Naive Bayes gets {score:.1%} of 10,000 new rows, and the best possible rule gets "
        f"{best:.1%} in the long run. The difference is only luck. Naive Bayes counts much the "
        "same evidence twice. That nearly doubles the log-odds, and does not change their sign.",
    )


def _sure_and_wrong() -> Answer:
    run = cross_predict({"NB": NaiveBayes()}, load("vote"))
    wrong = run.predictions["NB"] != run.truth
    sure = run.proba["NB"].max(axis=1) > 0.99
    return Answer(
        round(100 * sure[wrong].mean()),
        f"It was more than 99% sure of {sure[wrong].sum()} of its {wrong.sum()} mistakes. Many of "
        "the bills ask much the same question, and it takes each answer as fresh evidence.",
    )


QUESTIONS = {
    "correlation": Question(
        "Two features have the same spread. The second class is the first one, moved equally along "
        "both. Within each class the features have a correlation of 0.9, so the assumption is "
        "very false. "
        "How much accuracy does Naive Bayes lose to the best possible rule?",
        _COSTS,
        _correlation,
    ),
    "sure-and-wrong": Question(
        "Take the politicians whose party Naive Bayes gets wrong, when it has not seen "
        "them in training. Of what share of these mistakes was it more than 99% sure?",
        Scale(0, 100, "%"),
        _sure_and_wrong,
    ),
}
