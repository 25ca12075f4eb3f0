"""Lesson 01d's questions."""

import numpy as np

from lessons.logistic_regression import descent, plane, two_stages
from lessons.logistic_regression.heavy_exercises import MyLogisticRegression
from rolab.course import Answer, Question, Scale

SETTLES, SWINGS, GROWS = "It settles at one value", "It swings up and down", "It keeps growing"
STILL = 1e-6  # a smaller step than this counts as no step


def _separable() -> Answer:
    b = descent.separable_path(0)["b"]
    late_steps = np.diff(b[len(b) // 2 :])
    if np.all(np.abs(late_steps) < STILL):
        fate = SETTLES
    else:
        fate = GROWS if np.all(late_steps > 0) else SWINGS
    said = ", ".join(f"{b[n]:.2f} after {n:,} steps" for n in descent.LONG_RUN)
    return Answer(
        fate,
        f"The coefficient is {said}. A steeper curve through the same threshold always fits "
        "these rows better.",
    )


def _second_stage() -> Answer:
    before, after = (two_stages.held_out("sonar", corrected).mean() for corrected in (False, True))
    return Answer(
        round(100 * after["claims"]),
        f"It now claims {after['claims']:.1%}, and is right on {after['is_right']:.1%}. Two "
        f"numbers have taken the log loss from {before['loss']:.2f} to {after['loss']:.2f}.",
    )


def _chequerboard() -> Answer:
    model = plane.trained(MyLogisticRegression(), "figure-1", with_product=False)
    accuracy = plane.accuracy(model, "figure-1", with_product=False)
    return Answer(
        round(100 * accuracy),
        f"It gets {accuracy:.1%}, like a coin. It learns its coefficients together, but it still "
        "only adds up one term for each feature.",
    )


QUESTIONS = {
    "separable-rows": Question(
        "We run gradient descent on these five messages for a very long time, with a safe "
        "learning rate. What does the coefficient do?",
        [SETTLES, GROWS, SWINGS],
        _separable,
    ),
    "second-stage": Question(
        "We add the second stage to NB on `sonar`. On average, how sure does it now claim to be "
        "of the class that it predicts?",
        Scale(50, 100, "%"),
        _second_stage,
    ),
    "logistic-chequerboard": Question(
        "On the chequerboard, NB is no better than guessing. Logistic regression learns the "
        "coefficients of both features together. What accuracy does it get on new rows?",
        Scale(0, 100, "%"),
        _chequerboard,
    ),
}
