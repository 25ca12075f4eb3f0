"""What students might answer in lesson 06, and what its questions must reveal."""

import numpy as np
import pandas as pd
from scipy.stats import rankdata

REVEALS = {"outright-wins": (1, 9), "swap": "Yes"}
WRONG = {
    "average_ranks": [
        (lambda scores: rankdata(scores, axis=1).mean(axis=0), "backwards"),
        (lambda scores: rankdata(-scores, "min", axis=1).mean(axis=0), "mean of those ranks"),
        (lambda scores: rankdata(-scores, "ordinal", axis=1).mean(axis=0), "share a rank"),
        (lambda scores: rankdata(-scores.mean(axis=0)), "each data set first"),
        (lambda scores: rankdata(-scores, axis=1).mean(axis=1), "`axis`"),
    ],
    "win_tie_loss": [
        (lambda a, b: (sum(a > b), sum(a == b), sum(a < b)), "floating point"),
        (lambda a, b: (sum(a > b), sum(abs(a - b) < 1e-12), sum(b > a)), "add up"),
    ],
}
RIGHT = {
    "average_ranks": [
        lambda scores: pd.DataFrame(scores).rank(axis=1, ascending=False).mean(),
        lambda scores: list(rankdata(-scores, axis=1).mean(axis=0)),
    ],
    "win_tie_loss": [lambda a, b: [sum(np.sign((a - b).round(12)) == s) for s in (1, 0, -1)]],
}
