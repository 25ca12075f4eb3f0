"""What students might answer in lesson 01, and what its questions must reveal."""

import math

import numpy as np
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm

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
        "gaussian_log_density",
        ("log_p.sum(axis=1)", "log_p", "add up each row's features"),
        ("axis=1", "axis=0", "along each row"),
        ("/ (2 * variances)", "/ 2 * variances", "multiplies by the variance"),
        ("-np.log(2 * np.pi * variances) / 2 ", "", "first term"),
        ("log_p.sum(axis=1)", "np.log(np.exp(log_p).prod(axis=1))", "rounded to 0"),
    ),
    **with_slips(
        "log_score_table",
        ("np.column_stack", "np.array", "a column for each"),
        ("np.log(priors[k]) + ", "", "priors are missing"),
        ("np.log(priors[k])", "priors[k]", "the prior itself"),
    ),
    **with_slips(
        "MyGaussianNB",
        (".var(axis=0)", ".std(axis=0)", "no square root"),
        ("laplace(counts)", "counts / counts.sum()", "Laplace's rule"),
        ("X, self.prior_,", "X, np.ones(2),", "log prior"),
        ("log_scores, axis=1", "log_scores, axis=0", "axis=1"),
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
    "gaussian_log_density": [
        lambda X, m, v: norm.logpdf(X, m, np.sqrt(v)).sum(axis=1),
        lambda X, m, v: [multivariate_normal(m, np.diag(v)).logpdf(row) for row in X],
    ],
    "log_score_table": [
        lambda X, p, m, v: np.log(p) + norm.logpdf(X[:, None], m, np.sqrt(v)).sum(axis=2),
        lambda X, p, m, v: [
            [math.log(p[k]) + multivariate_normal(m[k], v[k]).logpdf(row) for k in range(len(p))]
            for row in X
        ],
    ],
    "MyGaussianNB": [
        slipped("MyGaussianNB", "softmax(log_scores, axis=1)", "softmax(log_scores.T, axis=0).T"),
        slipped(  # it need not call the earlier exercises
            "MyGaussianNB",
            "log_score_table(X, self.prior_, self.means_, self.variances_)",
            "np.log(self.prior_) - (np.log(self.variances_) "
            "+ (X[:, None] - self.means_) ** 2 / self.variances_).sum(axis=2) / 2",
        ),
    ],
    "posterior": [lambda p, like: list(softmax(np.log(p) + np.log(like).sum(axis=1)))],
    "laplace": [lambda counts: [(c + 1) / sum(counts + 1) for c in counts]],
    "posterior_from_logs": [lambda logs: np.exp(logs - np.logaddexp.reduce(logs))],
}
