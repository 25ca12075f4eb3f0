from scipy.stats import binom, binomtest

from rolab.stats import critical_difference

WORKING = {
    "06b.1": lambda w, n: [2**n, 2**n * binom.sf(w - 1, n, 0.5), binomtest(int(w), int(n)).pvalue],
    "06b.2": lambda m, n, a, b, q: [m * (m + 1), 6 * n, critical_difference(int(m), int(n)), b - a],
}
