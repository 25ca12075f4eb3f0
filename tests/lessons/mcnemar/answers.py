"""What students might answer in lesson 07, and what its questions must reveal."""

import math
from collections import Counter

import numpy as np
from statsmodels.stats.contingency_tables import mcnemar

from tests.lessons.slips import with_slips

REVEALS = {"easy-rows": "It does not move", "two-points": (19, 21)}


def counted(truth, a, b):
    cells = Counter((x == t, y == t) for t, x, y in zip(truth, a, b, strict=True))
    return [cells[True, True], cells[True, False], cells[False, True], cells[False, False]]


def from_agreement(t, a, b):
    agree = a == b
    return (
        sum(agree & (a == t)),
        sum(~agree & (a == t)),
        sum(~agree & (b == t)),
        sum(agree & (a != t)),
    )


def by_statsmodels(truth, a, b):
    table = np.reshape(counted(truth, a, b), (2, 2))
    only_a, only_b = table[0, 1], table[1, 0]
    return 1 if only_a == only_b else mcnemar(table, exact=only_a + only_b < 25).pvalue


WRONG = {
    "four_counts": [
        (lambda truth, a, b: counted(truth, b, a), "swapped"),
        (from_agreement, "without agreeing"),
    ],
    "z_score": [
        (lambda a, b: abs(a - b) / math.sqrt(a + b) if a + b else 0, "continuity"),
        (lambda a, b: (abs(a - b) - 1) / math.sqrt(a + b) if a + b else 0, "goes negative"),
        (lambda a, b: (abs(a - b) - 1) / np.sqrt(a + b), "goes negative"),
        (lambda a, b: (abs(a - b) - 1) / math.sqrt(a + b), "goes negative"),
        (lambda a, b: max(abs(a - b) - 1, 0) / np.sqrt(a + b), "no disagreements"),
    ],
    **with_slips(
        "my_mcnemar",
        ("2 * one_tail", "one_tail", "one tail"),
        ("n < 25", "n < 1", "the exact binomial test"),
        ("min(2 * one_tail, 1.0)", "2 * one_tail", "at most 1"),
    ),
}
RIGHT = {
    "four_counts": [counted],
    "z_score": [lambda a, b: 0 if a == b else (max(a, b) - min(a, b) - 1) / (a + b) ** 0.5],
    "my_mcnemar": [by_statsmodels],
}
