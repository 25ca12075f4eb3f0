"""Lesson 01c's exercises."""

import numpy as np

from rolab.course import Exercise


def bag_of_words(words: list[str], vocabulary: list[str]) -> np.ndarray:
    return np.array([words.count(word) for word in vocabulary])


def word_probabilities(X: np.ndarray) -> np.ndarray:
    counts = X.sum(axis=0) + 1
    return counts / counts.sum()


COUNTS = np.array([[2, 1, 0], [1, 0, 0], [0, 1, 1], [0, 0, 2], [1, 1, 1]])
EXERCISES = {
    "bag_of_words": Exercise(
        bag_of_words,
        cases=[
            (words.split(), vocabulary.split())
            for words, vocabulary in [
                ("prize", "call prize"),
                ("free free call", "call free"),
                ("call me", "free call lunch"),
                ("called home", "call called me"),
                ("", "call free"),
            ]
        ],
        slips={
            "You only mark whether a word is there. Count how many times it occurs.": (
                lambda words, vocabulary: np.array([int(word in words) for word in vocabulary])
            ),
            "You give a number for each word of the message. Loop over `vocabulary`, so that every "
            "message gets the same columns.": lambda words, _: np.array([*map(words.count, words)]),
        },
        hints=[
            "`words.count(word)` says how many times one word is in the list.",
            "Do that for each word of `vocabulary`, in order, and put the counts in an array.",
        ],
    ),
    "word_probabilities": Exercise(
        word_probabilities,
        cases=[(np.array([[1, 0]]),), (COUNTS[:2],), (COUNTS[2:],), (COUNTS,)],
        slips={
            "A word that this class never used gets 0. Add 1 to every word's count first.": (
                lambda X: X.sum(axis=0) / X.sum()
            ),
            "You added 1 to each word's count, so the total has grown too: by 1 for each word.": (
                lambda X: (X.sum(axis=0) + 1) / X.sum()
            ),
            "You divide by the number of messages. Divide by the total number of words.": (
                lambda X: (X.sum(axis=0) + 1) / (len(X) + X.shape[1])
            ),
            "Your probabilities do not add up to 1. V is the number of columns, `X.shape[1]`.": (
                lambda X: (X.sum(axis=0) + 1) / (X.sum() + len(X))
            ),
            "You add 1 in every message. Sum over the messages first, and then add 1.": (
                lambda X: (X + 1).sum(axis=0) / (X + 1).sum()
            ),
        },
        hints=[
            "`X.sum(axis=0)` gives each word's count over all of the messages.",
            "Add 1 to each count, and divide by the total of the new counts.",
        ],
    ),
}
