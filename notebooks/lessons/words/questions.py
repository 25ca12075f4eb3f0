"""Lesson 01c's questions."""

from lessons.words.filters import FILTERS, PADDED, PADDING, SPAM, learning_curves, spam_filter
from rolab.course import Answer, Question, Scale


def _padded() -> Answer:
    plain, padded = spam_filter().predict_proba([SPAM, PADDED])[:, 1]
    return Answer(
        round(100 * padded),
        f"P(spam) falls from {plain:.4%} to {padded:.0%}. The new words are evidence for "
        "ham, and the filter adds up all of the evidence. It cannot see that they make no sense.",
    )


def _few_messages() -> Answer:
    accuracy = learning_curves()["accuracy"][100]
    said = ", ".join(f"{name} {accuracy[name]:.1%}" for name in FILTERS)
    return Answer(accuracy.idxmax(), f"Their mean accuracies on the test messages are: {said}.")


QUESTIONS = {
    "friendly-padding": Question(
        f"The filter is almost certain that “{SPAM}” is spam. The sender adds a few friendly words "
        f"at the end: “{PADDING}”. What is P(spam) now?",
        Scale(0, 100, "%"),
        _padded,
    ),
    "few-messages": Question(
        "We train each of the three filters on only 100 messages, with scikit-learn's default "
        "settings. Which is the most accurate?",
        list(reversed(FILTERS)),
        _few_messages,
    ),
}
