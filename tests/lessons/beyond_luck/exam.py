import math

from scipy.stats import binomtest


def sign_test(wins, n):
    ways = [math.comb(int(n), k) for k in range(int(wins), int(n) + 1)]
    return [2**n, *ways, sum(ways), binomtest(int(wins), int(n)).pvalue]


def nemenyi(m, n, a, b, q):
    return [m * (m + 1), 6 * n, q * math.sqrt(m * (m + 1) / (6 * n)), b - a]


WORKING = {
    "06b.1": sign_test,
    "06b.2": nemenyi,
    "06b.3": lambda tests, level, wanted: [tests * level, wanted / tests],
}
