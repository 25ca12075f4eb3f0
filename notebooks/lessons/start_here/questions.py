"""Lesson 00's questions."""

from lessons._shared.toys import train_and_test
from lessons.start_here.panels import Cut
from rolab import OracleClassifier
from rolab.course import Answer, Question, Scale


def _straight_cut() -> Answer:
    train, test = train_and_test("figure-1")
    score = OracleClassifier(oracle=Cut(0.5)).fit(train.X, train.y).score(test.X, test.y)
    return Answer(
        round(100 * score, 1),
        "Left of the middle, class a is simply the lower half; right of it, the upper half. "
        "One problem that Naive Bayes cannot do has become two that it finds easy.",
    )


QUESTIONS = {
    "straight-cut": Question(
        "Cut the square down the middle, and train one Naive Bayes on the left half and "
        "another on the right. What share of new rows will the pair get right?",
        Scale(0, 100, "%"),
        _straight_cut,
    )
}
