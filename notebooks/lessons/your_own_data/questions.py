"""Lesson 08's questions."""

from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from lessons.your_own_data.exercises import mean_cost
from lessons.your_own_data.loans import COST_FN, COST_FP, held_out_risk, is_bad
from rolab import load
from rolab.course import Answer, Question, Scale


def _new_speaker() -> Answer:
    vowels = load("vowel-nocontext")
    speaker = load("vowel-context").X["Speaker Number"]
    scores = cross_val_score(
        KNeighborsClassifier(1), vowels.X, vowels.y, groups=speaker, cv=LeaveOneGroupOut()
    )
    return Answer(
        round(100 * scores.mean(), 1),
        "Each recording of a vowel makes six rows. When rows are put into folds at random, a "
        "test row nearly always has a near copy in training, and 1-NN has only to find it. A "
        "new speaker has no such copies.",
    )


def _cost_of_predict() -> Answer:
    refuse = held_out_risk("NB") > 0.5
    missed = (~refuse)[is_bad()].mean()
    return Answer(
        round(100 * mean_cost(is_bad(), refuse, COST_FP, COST_FN)),
        "That is worse than refusing everyone, which needs no model at all. NB makes few "
        f"mistakes, but it makes the costly ones: it lends to {missed:.0%} of the bad payers. "
        "Nobody has told it about the costs.",
    )


QUESTIONS = {
    "new-speaker": Question(
        "These rows come from 15 speakers. Train 1-NN on 14 of them and test it on the one "
        "left out, each in turn. What accuracy will it get on a voice that it has never heard?",
        Scale(0, 100, "%"),
        _new_speaker,
    ),
    "cost-of-predict": Question(
        "For each 100 applicants, lending to all costs 150, and refusing all costs 70. NB is more "
        "accurate than either. If the bank follows NB's `predict`, what will 100 held-out "
        "applicants cost?",
        Scale(0, 150),
        _cost_of_predict,
    ),
}
