from scipy.stats import binom, binomtest

WORKING = {
    "09.1": lambda p, n: [binom.pmf(n, n, p)],
    "09.2": lambda n: [2, 2**n, binomtest(int(n), int(n)).pvalue],
}
