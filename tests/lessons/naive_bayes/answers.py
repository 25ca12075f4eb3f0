"""What students might answer in lesson 01, and what its questions must reveal."""

import math

import numpy as np
from scipy.special import softmax

from tests.lessons.slips import slipped, with_slips

REVEALS = {"correlation": "Less than 1", "sure-and-wrong": (51, 100)}
WRONG = {
    "posterior": [
        (lambda p, like: [p[c] * math.prod(like[c]) for c in range(len(p))], "Divide them"),
        (lambda p, like: like.prod(1) / like.prod(1).sum(), "priors are missing"),
        (lambda p, like: p * like / (p * like).sum(), "shape"),
    ],
    "laplace": [
        (lambda counts: (counts + 1) / (sum(counts) + 1), "1 for each value"),
        (lambda counts: (1 + counts) / (2 + sum(counts)), "two values"),
    ],
    "posterior_from_logs": [
        (lambda logs: np.exp(logs) / sum(np.exp(logs)), "0 / 0"),
        (lambda logs: logs / sum(logs), "Undo the log"),
        (lambda logs: np.exp(logs - min(logs)) / sum(np.exp(logs - min(logs))), "largest"),
    ],
    **with_slips(
        "MyGaussianNB",
        (".var(axis=0)", ".std(axis=0)", "no square root"),
        ("(counts + 1) / (counts.sum() + len(counts))", "counts / counts.sum()", "Laplace's rule"),
        ("np.log(prior) + ", "", "log prior"),
    ),
    **with_slips(
        "MyNaiveBayes",
        ("counts.append(own.sum())", "counts.append(np.sum(y == c))", "sum of its rows' weights"),
        ("np.maximum(variances, least_variance(X[weights > 0]))", "variances", "least_variance"),
        ("-np.log(2 * np.pi * variance) / 2 ", "", "both terms"),
        ("return self\n", "return None\n", "`return self`"),
    ),
}
RIGHT = {
    "MyGaussianNB": [
        slipped(
            "MyGaussianNB", "softmax(np.column_stack(scores), axis=1)", "softmax(scores, axis=0).T"
        )
    ],
    "posterior": [lambda p, like: list(softmax(np.log(p) + np.log(like).sum(axis=1)))],
    "laplace": [lambda counts: [(c + 1) / sum(counts + 1) for c in counts]],
    "posterior_from_logs": [lambda logs: np.exp(logs - np.logaddexp.reduce(logs))],
}
