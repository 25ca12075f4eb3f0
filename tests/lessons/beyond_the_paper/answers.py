"""What students might answer in lesson 06c, and what its questions must reveal."""

import numpy as np
import pandas as pd
from scipy.stats import binomtest, quantile_test

from lessons.beyond_the_paper.study import scores

GAIN = 100 * (scores()["Forest"] - scores()["Logistic"]).round(9)
P = binomtest((GAIN > 0).sum() + (GAIN == 0).sum() // 2, 35 - (GAIN == 0).sum() % 2).pvalue
GOOD = {"better": "Forest", "worse": "Logistic", "tests": 1}
GOOD |= {"median_gain": GAIN.median(), "adjusted_p": P, "shown": P <= 0.05}
REVERSED = GOOD | {"better": "Logistic", "worse": "Forest", "median_gain": -GAIN.median()}
REVEALS = {
    "against-the-forest": (13, 13),
    "trees": "More than half",
    "depth-for-strangers": (60, 60),
}
WRONG = {
    "median_interval": [
        (lambda g, w: (g[len(g) - w], g[w - 1]), "Sort the gains"),
        (lambda g, w: (sorted(g)[w - 1], sorted(g)[-w]), "low end first"),
        (lambda g, w: (min(g), max(g)), "whole range"),
    ],
    "covariance": [
        (lambda X: pd.DataFrame(X).cov().to_numpy(), "divide by n"),
        (lambda X: sum(np.outer(row, row) for row in X) / len(X), "mean first"),
    ],
    "claim": [
        (GOOD | {"median_gain": GAIN.mean()}, "median of those differences"),
        (GOOD | {"tests": 20}, "times `tests`"),
        (GOOD | {"worse": "SVM"}, "`scores.columns`"),
        (GOOD | {"better": "Depth chosen", "worse": "S-Ensemble"}, "tested that pair already"),
        (GOOD | {"better": "Forest", "worse": "Depth chosen"}, "tested that pair already"),
        (REVERSED | {"shown": True}, "has more wins"),
    ],
}
RIGHT = {
    "median_interval": [
        lambda g, w: tuple(quantile_test(g).confidence_interval()),
        lambda g, w: [sorted(g, reverse=True)[w - 1], sorted(g)[w - 1]],
    ],
    "covariance": [lambda X: np.cov(X.T, bias=True), lambda X: pd.DataFrame(X).cov(ddof=0)],
    "claim": [GOOD, REVERSED | {"shown": False}],
}
