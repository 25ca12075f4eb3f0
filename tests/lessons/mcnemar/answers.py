"""What students might answer in lesson 07, and what its questions must reveal."""

import math
from collections import Counter

import numpy as np
from statsmodels.stats.multitest import multipletests

REVEALS = {
    "easy-rows": "It does not move",
    "without-names": (0, 0),
    "nearest-alone": (0.98, 0.98),
    "other-folds": (0, 10),
    "pooled-alarms": (6, 12),
}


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


def no_running_maximum(p):
    return [min(1, x * sum(p >= x)) for x in p]


WRONG = {
    "four_counts": [
        (lambda truth, a, b: counted(truth, b, a), "swapped"),
        (from_agreement, "without agreeing"),
    ],
    "z_score": [
        (lambda a, b: abs(a - b) / math.sqrt(a + b) if a + b else 0, "continuity"),
        (lambda a, b: (abs(a - b) - 1) / math.sqrt(a + b) if a + b else 0, "negative on a tie"),
        (lambda a, b: (abs(a - b) - 1) / np.sqrt(a + b), "negative on a tie"),
        (lambda a, b: (abs(a - b) - 1) / math.sqrt(a + b), "negative on a tie"),
        (lambda a, b: max(abs(a - b) - 1, 0) / np.sqrt(a + b), "no disagreements"),
    ],
    "holm": [
        (lambda p: multipletests(p, method="bonferroni")[1], "Bonferroni"),
        (lambda p: sorted(multipletests(p, method="holm")[1]), "sorted"),
        (no_running_maximum, "overtaken"),
    ],
}
RIGHT = {
    "four_counts": [counted],
    "z_score": [lambda a, b: 0 if a == b else (max(a, b) - min(a, b) - 1) / (a + b) ** 0.5],
    "holm": [lambda p: list(multipletests(p, method="holm")[1])],
}
