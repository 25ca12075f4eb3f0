import numpy as np
from scipy.stats import binom
from sklearn.metrics import cohen_kappa_score


def kappa_working(both, neither, only_first, only_second):
    counts = np.array([both, neither, only_first, only_second], dtype=int)
    a, b = np.repeat([[1, 0, 1, 0], [1, 0, 0, 1]], counts, axis=1)
    chance = np.mean(a[:, None] == b)  # every mark of one beside every mark of the other
    return [np.mean(a == b), a.mean(), b.mean(), chance, cohen_kappa_score(a, b)]


WORKING = {
    "05.1": lambda p: [*binom.pmf([5, 4, 3], 5, p), binom.sf(2, 5, p)],
    "05.2": kappa_working,
    "05.3": lambda nb, member, ensemble: [nb - member, member - ensemble],
}
