import numpy as np
from scipy.stats import binom
from sklearn.metrics import cohen_kappa_score


def kappa_working(both, neither, alone):
    counts = np.array([both, neither, alone, alone], dtype=int)
    a, b = np.repeat([[1, 0, 1, 0], [1, 0, 0, 1]], counts, axis=1)
    return [np.mean(a == b), p := a.mean(), p**2 + (1 - p) ** 2, cohen_kappa_score(a, b)]


WORKING = {
    "05.1": lambda p: [*binom.pmf([3, 2], 3, p), binom.sf(1, 3, p)],
    "05.2": kappa_working,
}
