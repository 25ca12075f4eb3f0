from math import exp

from scipy.special import logit


def _outvoted(*errors):
    against, *right = (-logit(error) for error in errors)
    margin = sum(right) - against
    return [against, *right, margin, exp(-margin / 2)]


WORKING = {"04.1": lambda n, k: [0.5 / k, 0.5 / (n - k)], "04.2": _outvoted}
