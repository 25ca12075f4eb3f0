"""The small simulations that the lesson's pictures run afresh."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from lessons.one_table import simulation
from lessons.one_table.simulation import FOLDS, HALVINGS, REPEATS, Fits
from lessons.one_table.stored import STRONG, WEAK

TABLES = 400


@dataclass(frozen=True)
class HalvedTable:
    lead: float  # on the whole table
    halves_leads: np.ndarray  # (halvings, 2)
    in_first_half: np.ndarray  # (halvings, rows)


def _nb_leads(X_a: np.ndarray, X_b: np.ndarray, fits: Fits) -> np.ndarray:
    """In points."""
    return 100 * fits.leads(*(simulation.who_is_right("NB", X, fits) for X in (X_a, X_b)))


@cache
def _equal_leads() -> np.ndarray:
    rng = np.random.default_rng(0)
    tables = []
    for _ in range(TABLES):
        X_a, X_b = (simulation.features(WEAK, rng) for _ in range(2))
        tables.append(_nb_leads(X_a, X_b, simulation.cross_validation(FOLDS, REPEATS, rng)))
    return np.array(tables)


def equal_leads(repeats: int) -> np.ndarray:
    """(tables, repeats × folds): each fold's lead, in points, between two equally good NBs."""
    return _equal_leads()[:, : repeats * FOLDS]


def standard_errors() -> pd.DataFrame:
    """By the number of repeats: how much the mean lead varies, and what each t-test believes."""
    rows = {}
    for repeats in range(1, REPEATS + 1):
        leads = equal_leads(repeats)
        variance = leads.var(axis=1, ddof=1).mean()
        n_leads = leads.shape[1]
        rows[repeats] = {
            "true": leads.mean(axis=1).std(ddof=1),
            "corrected": np.sqrt(variance * (1 / n_leads + 1 / (FOLDS - 1))),
            "ordinary": np.sqrt(variance / n_leads),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


@cache
def halved_table() -> HalvedTable:
    """One table on which A is the better NB. Its leads are in points."""
    rng = np.random.default_rng(0)
    X_a, X_b = simulation.features(STRONG + 0.5, rng), simulation.features(STRONG, rng)
    whole, halves = simulation.cross_validation(FOLDS, REPEATS, rng), simulation.inside_halves(rng)
    return HalvedTable(
        lead=_nb_leads(X_a, X_b, whole).mean(),
        halves_leads=_nb_leads(X_a, X_b, halves).reshape(HALVINGS, 2, FOLDS).mean(axis=2),
        in_first_half=(halves.train | halves.test)[:: 2 * FOLDS],
    )
