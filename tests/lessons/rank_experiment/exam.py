import numpy as np
from scipy.stats import rankdata

WORKING = {
    "06.1": lambda *s: [*(r := rankdata(-np.reshape(s, (2, 3)), axis=1)).ravel(), *r.mean(axis=0)],
    "06.2": lambda *g: [np.mean(g), np.median(g), *(np.sum(np.sign(g) == s) for s in (1, 0, -1))],
    "06.3": lambda m, *r: [1, m, total := sum(range(1, int(m) + 1)), total, sum(r)],
}
