"""Lesson 01b's questions."""

import numpy as np
from scipy.stats import binom

from lessons.honest_scores.panels import held_out
from rolab import NaiveBayes
from rolab.course import Answer, Question, Scale

_WHO_WINS = ("Naive Bayes, by over 10 points", "Naive Bayes, by less", "The rule")


def _pure_noise() -> Answer:
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(2100, 1000)), rng.integers(2, size=2100)
    model = NaiveBayes().fit(X[:100], y[:100])
    return Answer(
        round(100 * model.score(X[:100], y[:100])),
        "Each row has moved its own class's 1,000 means a little towards itself, and these small "
        "effects add up. On 2,000 rows that it has not seen, the same model gets "
        f"{model.score(X[100:], y[100:]):.0%}.",
    )


def _everyone_is_well() -> Answer:
    truth, proba = held_out("sick", "NB")
    right = proba.idxmax(axis=1) == truth
    sick = truth == "sick"
    lead = right.mean() - (~sick).mean()
    return Answer(
        _WHO_WINS[0 if lead > 0.1 else 1 if lead > 0 else 2],
        f"The rule gets {(~sick).mean():.1%}, and Naive Bayes {right.mean():.1%}. Yet Naive Bayes "
        f"finds {right[sick].sum()} of the {sick.sum()} sick patients, and the rule finds none.",
    )


def _five_points() -> Answer:
    chance = binom.cdf(75, 100, 0.8) + binom.sf(84, 100, 0.8)
    return Answer(
        round(100 * chance),
        f"About one test set in {1 / chance:.0f}. The classifier is the same every time. Only the "
        "rows that happened to be in the test set differ.",
    )


QUESTIONS = {
    "pure-noise": Question(
        "We make 100 rows of 1,000 random numbers, and toss a coin for each row's class. There "
        "is nothing to learn. What accuracy does Naive Bayes get on those same 100 rows?",
        Scale(0, 100, "%"),
        _pure_noise,
    ),
    "everyone-is-well": Question(
        "Naive Bayes looks at all of a patient's measurements. Its rival is a rule that looks at "
        "nothing, and calls every patient well. Which has the higher accuracy on held-out rows?",
        _WHO_WINS,
        _everyone_is_well,
    ),
    "five-points": Question(
        "A classifier's true accuracy is 80%. We test it on 100 new rows. How often will the "
        "score be 75% or less, or else 85% or more?",
        Scale(0, 100, "%"),
        _five_points,
    ),
}
