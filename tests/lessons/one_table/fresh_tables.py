"""The corrected t-test on new tables, for the claims that the stored simulation does not cover."""

from itertools import product

import numpy as np

from lessons.one_table import simulation
from lessons.one_table.stored import STRONG, WEAK

CASES = list(product(["NB", "1-NN"], [WEAK, STRONG]))


def fresh_leads(learner, signal, *, folds, repeats, tables, extra=0):
    rng = np.random.default_rng(0)
    for _ in range(tables):
        fits = simulation.cross_validation(folds, repeats, rng)
        both = (simulation.features(own, rng) for own in (signal + extra, signal))
        yield fits.leads(*(simulation.who_is_right(learner, X, fits) for X in both))


def corrected_p(learner, signal, **design):
    every = fresh_leads(learner, signal, folds=simulation.FOLDS, **design)
    return np.array([simulation.corrected_t(leads).p_value for leads in every])
