"""The rule for a win: McNemar's test, by its median over the runs, and the corrected t-test."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from rolab import stats
from rolab.experiments.comparison import ALPHA, BASELINE, Trial
from rolab.stats.coin import coin_p_value

COLUMNS = ["a", "b", "only_a", "only_b", "z", "p_value", "p_exact", "p_holm"]  # of the first run
COLUMNS += ["difference", "low", "high", "t", "t_p_value", "t_p_holm", "winner"]
COLUMNS += ["median_z", "median_p_value", "median_p_holm", "could_miss"]


def coin_z(leads: np.ndarray) -> float:
    """McNemar's z, with its sign, for coins of any size: (|Σd| − c) / √Σd², where c = Σd² / Σ|d|.

    Each d is a's lead on one row or group, and c is the size of a typical coin. If every d is
    1, 0 or −1, then c is 1, and this is the usual z.
    """
    if not leads.any():
        return 0.0
    total, squares = leads.sum(), leads @ leads
    return float(np.sign(total) * max(abs(total) - squares / abs(leads).sum(), 0) / squares**0.5)


def trial_pairs(trial: Trial) -> pd.DataFrame:
    return duels(trial, combinations(trial.methods, 2))


def duels(trial: Trial, pairs: Iterable[tuple[str, str]]) -> pd.DataFrame:
    """A win needs each test, after Holm's correction, to name the same method.

    On one test set, McNemar's is the only test. On folds it is too eager alone: it takes the
    models as fixed, but each fold has its own.
    """
    weights = trial.weights(trial.metric)
    table = pd.DataFrame([_duel(trial, a, b, weights) for a, b in pairs], columns=COLUMNS)
    if len(table):
        for test in ["", "median_", "t_"] if trial.folds > 1 else ["", "median_"]:
            table[f"{test}p_holm"] = stats.holm(table[f"{test}p_value"])
        level_of = {name: _level(trial, name) for name in set(table["winner"].dropna())}
        levels = table["winner"].map(level_of).astype(float)
        is_shown = table[["median_p_holm", "t_p_holm"]].max(axis=1) <= levels
        table["winner"] = table["winner"].where(is_shown)
    return table


def _level(trial: Trial, winner: str) -> float:
    """Half of ALPHA where simulation finds that both tests together are still too eager.

    That is on folds, for balanced accuracy or for a winner that is not clearly better than chance.
    """
    if trial.folds == 1:
        return ALPHA
    chance = _duel(trial, winner, BASELINE, trial.weights("balanced_accuracy"))
    has_learnt = (
        chance["winner"] == winner and max(chance["median_p_value"], chance["t_p_value"]) <= ALPHA
    )
    return ALPHA if has_learnt and trial.metric == "accuracy" else ALPHA / 2


def _duel(trial: Trial, a: str, b: str, weights: np.ndarray) -> dict[str, Any]:
    gaps = trial.right[a].astype(int) - trial.right[b]  # (runs, rows), each 1, 0 or −1
    leads = [np.bincount(trial.unit, weights * run) for run in gaps]
    z = [coin_z(run) for run in leads]
    only_a, only_b = int(np.sum(gaps[0] > 0)), int(np.sum(gaps[0] < 0))
    is_plain = trial.groups is None and trial.metric == "accuracy"
    difference, margin = np.mean(weights * gaps), _margin(leads, np.bincount(trial.unit, weights))
    row = {"a": a, "b": b, "only_a": only_a, "only_b": only_b}
    row |= {"z": abs(z[0]), "p_value": 2 * ndtr(-abs(z[0]))}
    row |= {"p_exact": coin_p_value(only_a, only_b) if is_plain else np.nan}
    row |= {"median_z": abs(np.median(z)), "median_p_value": 2 * ndtr(-abs(np.median(z)))}
    low, high = max(difference - margin, -1), min(difference + margin, 1)
    if trial.folds > 1:
        by_fold = _fold_leads(trial, weights * gaps)
        t = stats.corrected_t_test(by_fold, np.zeros(len(by_fold)), folds=trial.folds)
        difference, (low, high) = t.difference, t.interval
        row |= {"t": t.t, "t_p_value": t.p_value}
    row |= {"difference": difference, "low": low, "high": high}
    row |= {"could_miss": min(max(abs(difference) + margin, -low, high), 1)}
    return row | {"winner": None if difference * np.median(z) <= 0 else a if difference > 0 else b}


def _margin(leads: list[np.ndarray], sizes: np.ndarray) -> float:
    """Half of McNemar's 95% interval. Seeing no disagreement does not rule some out."""
    z_star, coin = ndtri(1 - ALPHA / 2), sizes @ sizes / sizes.sum()
    spread = max(np.median([np.sqrt(run @ run) for run in leads]), z_star * coin)
    return float((z_star * spread + coin) / sizes.sum())


def _fold_leads(trial: Trial, gaps: np.ndarray) -> np.ndarray:
    """Groups can make folds uneven. Then a fold counts for as many rows as it holds."""
    runs = []
    for fold, run in zip(trial.fold, gaps, strict=True):
        sizes = np.bincount(fold)
        runs.append(np.bincount(fold, run) / (sizes if trial.groups is None else sizes.mean()))
    return np.concatenate(runs)
