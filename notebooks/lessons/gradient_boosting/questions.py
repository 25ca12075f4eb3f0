"""Lesson 04c's questions."""

from lessons.gradient_boosting.classes import ToyRun
from lessons.gradient_boosting.evidence import leads
from lessons.gradient_boosting.wave import MANY_ROUNDS, WaveRun
from rolab.course import Answer, Question, Scale


def _lowest_error() -> Answer:
    run = WaveRun(MANY_ROUNDS, 0.1, 2)
    best = int(run.new_error.argmin())
    return Answer(
        best,
        f"The error on new rows is then {run.new_error[best]:.3f}. By the last round it has "
        f"risen to {run.new_error[-1]:.3f}, while the training error has fallen to "
        f"{run.training_error[-1]:.3f}. The later trees have learnt the noise.",
    )


def _two_questions() -> Answer:
    accuracy = ToyRun("figure-1", depth=2).new_accuracy
    return Answer(
        round(100 * float(accuracy[99]), 1),
        f"Ten rounds already give {accuracy[9]:.1%}. A tree of depth 2 can ask about x1 and then "
        "about x2, so a leaf can be a corner of the board. Later trees mend what the first missed.",
    )


def _against_the_forest() -> Answer:
    lead = leads()["forest"]
    return Answer(
        int((lead > 0).sum()),
        f"The forest wins on {(lead < 0).sum()}. Most of the differences are small: the forest's "
        f"median lead is {-lead.median():.1f} points.",
    )


QUESTIONS = {
    "lowest-error": Question(
        "We boost trees of depth 2 on the wave for 200 rounds, with a learning rate of 0.1. The "
        "training error falls in every round. After which round is the error on new rows lowest?",
        Scale(1, MANY_ROUNDS),
        _lowest_error,
    ),
    "two-questions": Question(
        "On the chequerboard, boosted stumps get about 50% of the new rows right. On this "
        "training set one tree of depth 2 also gets 50%, because its first cut is badly placed. "
        "What do 100 boosted trees of depth 2 get?",
        Scale(40, 100, "%"),
        _two_questions,
    ),
    "against-the-forest": Question(
        "Gradient boosting has won many competitions on tables of data. With the default "
        "settings of both, on how many of our 35 data sets does it beat a random forest?",
        Scale(0, 35),
        _against_the_forest,
    ),
}
