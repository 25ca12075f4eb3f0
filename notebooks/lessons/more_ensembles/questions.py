"""Lesson 04b's questions."""

from lessons._shared.ensembles import Problem
from lessons._shared.held_out import fold_fits, mean_accuracy, plain_accuracy
from rolab import Decorate, RandomSubspaces
from rolab.course import Answer, Question, Scale

SUBSPACE_OPTIONS = ["Over 5 points worse", "Within 5 points of it", "Over 5 points better"]


def _few_features() -> Answer:
    model = RandomSubspaces(feature_share=0.1, random_state=42)  # the panel's, on its folds
    few = mean_accuracy(fitted.right for fitted in fold_fits(model, "sonar"))
    every = plain_accuracy("sonar")
    return Answer(
        SUBSPACE_OPTIONS[int(few >= every - 0.05) + int(few > every + 0.05)],
        f"In five-fold cross-validation the ensemble gets {few:.1%}, and plain Naive Bayes "
        f"{every:.1%}. Between them the members see nearly every feature, and averaging joins "
        "their evidence again.",
    )


def _candidates() -> Answer:
    model = Problem("moons").fit(Decorate(random_state=42))
    return Answer(
        len(model.members_),
        f"It used all of its {len(model.trials_)} trials. Nearly every candidate raised the error "
        "on the real rows, and was removed again.",
    )


QUESTIONS = {
    "few-features": Question(
        "Give each of 25 Naive Bayes members just 6 of sonar's 60 features, and average them. "
        "How does the ensemble's accuracy compare with one Naive Bayes that sees all 60?",
        SUBSPACE_OPTIONS,
        _few_features,
    ),
    "candidates": Question(
        "We ask Decorate for 25 Naive Bayes members on the moons. How many does it get?",
        Scale(1, 25),
        _candidates,
    ),
}
