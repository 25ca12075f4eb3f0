from scipy.stats import binom

WORKING = {
    "05b.1": lambda a, b, i, o: [a * b, a * b * i, a * b * i + 1, (a * b * i + 1) * o],
    "05b.2": lambda k, p: [1 - p, binom.pmf(0, k, p), binom.sf(0, k, p), p],
}
