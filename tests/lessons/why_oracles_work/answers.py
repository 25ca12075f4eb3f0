"""What students might answer in lesson 05, and what its questions must reveal."""

from collections import Counter

import numpy as np
from scipy.stats import binom, mode
from sklearn.metrics import cohen_kappa_score

import rolab
from tests.lessons.slips import with_slips


def both_right_only(a, b):
    chance = a.mean() * b.mean()
    return ((a == b).mean() - chance) / (1 - chance)


def variance_against_truth(truth, said):
    return (mode(said).mode != truth).mean(), (said != truth).mean()


def rounded_mean(truth, said):
    main = np.rint(said.mean(axis=0))
    return (main != truth).mean(), (said != main).mean()


def by_counting(truth, said):
    tops = [Counter(column).most_common(1)[0] for column in said.T]
    wrong = sum(label != true for (label, _), true in zip(tops, truth, strict=True))
    return [wrong / len(truth), 1 - sum(count for _, count in tops) / said.size]


def by_the_library(truth, said):
    split = rolab.stats.bias_variance(truth, said)
    return split.bias, split.variance


REVEALS = {
    "jury": (98.2, 98.4),
    "better-members": (16, 19),
    "bias-or-variance": "Mostly by lowering the bias",
    "noise-and-kappa": "They become more alike",
}
WRONG = {
    "majority_accuracy": [
        (lambda p, size: binom.pmf((size + 1) // 2, size, p), "larger majorities"),
        (lambda p, size: binom.sf(size // 2 - 1, size, p), "one too soon"),
        (lambda p, size: binom.cdf(size // 2, size, p), "majority is wrong"),
    ],
    "pair_kappa": [
        (lambda a, b: sum(a == b) / len(a), "mere chance"),
        (both_right_only, "both are wrong"),
        (lambda a, b: 2 * (a == b).mean() - 1, "not always a half"),
    ],
    "bias_and_variance": [
        (variance_against_truth, "variance is the error"),
        (rounded_mean, "most frequent"),
        (lambda truth, said: by_counting(truth, said)[::-1], "wrong order"),
    ],
    **with_slips(
        "accounts",
        (
            "right.mean() - np.mean(single == truth)",
            "np.mean(single == truth) - right.mean()",
            "make it positive",
        ),
        ("truth) - right.mean()", "truth) - np.mean(single == truth)", "has no part in it"),
        ("combinations(right, 2)", "zip(right, right[1:])", "every pair"),
    ),
}
RIGHT = {
    "majority_accuracy": [lambda p, size: binom.sf(size // 2, size, p)],
    "pair_kappa": [cohen_kappa_score],
    "bias_and_variance": [by_counting, by_the_library],
}
