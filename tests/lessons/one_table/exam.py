from scipy.stats import binom


def both_ts(repeats, folds, mean, _power_of_s, variance, _threshold):
    """The corrected error comes from the variance of a correlated mean."""
    n, rho = repeats * folds, 1 / folds
    ordinary = (variance / n) ** 0.5
    corrected = (variance / (1 - rho) * (rho + (1 - rho) / n)) ** 0.5
    return [n, ordinary, mean / ordinary, corrected, mean / corrected]


WORKING = {
    "07c.1": lambda k, n, alpha: [r := k / n, se := binom.std(n, r) / n, (r - alpha) / se],
    "07c.2": both_ts,
}
