"""Lesson 08's questions."""

from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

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
        "Each speaker has six rows for each vowel. When rows are put into folds at random, a "
        "test row nearly always has a near copy in training, and 1-NN has only to find it. A "
        "new speaker has no such copies.",
    )


QUESTIONS = {
    "new-speaker": Question(
        "These rows come from 15 speakers. Train 1-NN on 14 of them and test it on the one "
        "left out, each in turn. What accuracy will it get on a voice that it has never heard?",
        Scale(0, 100, "%"),
        _new_speaker,
    )
}
