import numpy as np
from scipy.stats import binom

WORKING = {
    "03.1": lambda n: [1 - 1 / n, binom.pmf(0, n, 1 / n)],
    "03.2": lambda y, *p: [
        np.mean((np.array(p) - y) ** 2),
        np.mean(p),
        np.var(p),
        (np.mean(p) - y) ** 2,
    ],
}
