"""What students might answer in lesson 01c, and what its questions must reveal."""

from collections import Counter

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from tests.lessons.slips import slipped, with_slips

REVEALS = {"friendly-padding": (0, 5), "few-messages": "multinomial"}
WRONG = {
    "bag_of_words": [
        (lambda words, vocabulary: [" ".join(words).count(v) for v in vocabulary], "smallest"),
        (lambda words, vocabulary: np.isin(vocabulary, words), "how many times"),
        (lambda words, vocabulary: [words.count(w) for w in words], "Loop over `vocabulary`"),
    ],
    "word_probabilities": [
        (lambda X: sum(X) / np.sum(X), "Add 1"),
        (lambda X: (sum(X) + 1) / np.sum(X), "total has grown"),
    ],
    **with_slips(
        "MyMultinomialNB",
        ("np.log(self.prior_) + ", "", "log prior"),
        ("word_probabilities(X[y == c])", "word_probabilities(X)", "that class's messages"),
        (
            "softmax(log_scores, axis=1)",
            "np.exp(log_scores) / np.exp(log_scores).sum(1)[:, None]",
            "rounds to 0",
        ),
    ),
}
RIGHT = {
    "bag_of_words": [lambda words, vocabulary: [Counter(words)[word] for word in vocabulary]],
    "word_probabilities": [
        lambda X: np.exp(MultinomialNB().fit(X, [0] * len(X)).feature_log_prob_[0])
    ],
    "MyMultinomialNB": [
        slipped(
            "MyMultinomialNB",
            "X @ np.log(self.word_p_).T",
            "(X[:, None] * np.log(self.word_p_)).sum(2)",
        )
    ],
}
