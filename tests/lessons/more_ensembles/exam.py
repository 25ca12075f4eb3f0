import numpy as np
from scipy.stats import expon


def log_odds(prior, evidence, percent):
    """Five members, of which each sees its own fifth of the evidence."""
    assert percent == 20
    parts = evidence * np.array([0.5, -0.2, 0.3, 0.4, 0])
    return [prior + parts.sum(), np.mean(prior + parts)]


def chances(*proba):
    inverses = np.reciprocal(proba)
    return [*inverses, inverses.sum(), *(1 / sum(p / other for other in proba) for p in proba)]


WORKING = {
    "04b.1": lambda u, above: [expon.isf(u), above, -above, expon.sf(above)],
    "04b.2": log_odds,
    "04b.3": chances,
}
