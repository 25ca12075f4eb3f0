import numpy as np
from scipy.stats import binomtest

WORKING = {
    "06c.1": lambda *g: [np.median(g), binomtest(6, 6).pvalue, min(g), max(g)],
    "06c.2": lambda d, c: [d * c, n := len(np.triu_indices(int(d))[0]), c * n],
}
