import math

from scipy.stats import binom, binomtest


def _power(n, needed, q):
    n, needed = int(n), int(needed)
    assert binomtest(needed, n).pvalue <= 0.05 < binomtest(needed - 1, n).pvalue
    orders = math.comb(n, needed)
    return [binom.pmf(n, n, q), orders, binom.pmf(needed, n, q), binom.sf(needed - 1, n, q)]


WORKING = {"09.1": _power}
