"""Who beats whom. One test decides: the disjoint-parts test, or McNemar's on one test set."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from rolab import stats
from rolab.comparison.trial import ALPHA, BASELINE, Trial
from rolab.stats.binomial import binomial_p_value

COLUMNS = ["a", "b", "only_a", "only_b", "z", "p_value", "p_exact", "p_holm"]  # of the first run
COLUMNS += ["difference", "low", "high", "t", "t_p_value", "t_p_holm", "winner"]
COLUMNS += ["median_z", "median_p_value", "median_p_holm", "could_miss"]
COLUMNS += ["t_low", "t_high", "parts_p_value", "parts_p_holm"]


class Lead(NamedTuple):
    """a's score minus b's. The rest is NaN if no test is valid."""

    difference: float
    low: float = np.nan
    high: float = np.nan
    p_value: float = np.nan


def lead_of(trial: Trial, a: str, b: str) -> Lead:
    difference = round(trial.means[a] - trial.means[b], 12)
    weights = trial.weights[trial.metric]
    parts = trial.parts
    cases, rows = trial.cases(trial.metric), trial.rows(trial.metric)
    if parts and {a, b} <= parts.right.keys():
        in_parts = parts.scores(a, weights) - parts.scores(b, weights)
        floor = max(1 / rows, _error_between_groups(trial, a, b))
        test = stats.disjoint_parts_test(difference, in_parts, cases=cases, least_error=floor)
        return Lead(difference, *test.interval, test.p_value)
    if not trial.is_test_set:
        return Lead(difference)
    [leads] = _unit_leads(trial, a, b)
    z_star = ndtri(1 - ALPHA / 2)
    # Seeing no disagreement does not rule some out.
    standard_error = max(np.sqrt(leads @ leads) / weights.sum(), z_star / rows)
    margin = z_star * standard_error + max(_typical(leads) / weights.sum(), 1 / rows)
    low, high = max(difference - margin, -1), min(difference + margin, 1)
    return Lead(difference, low, high, 2 * ndtr(-abs(weighted_z(leads))))


def _error_between_groups(trial: Trial, a: str, b: str) -> float:
    """What the groups' own leads show. A few small groups can agree in every part by luck."""
    if trial.groups is None:
        return 0.0
    leads = np.mean(_unit_leads(trial, a, b), axis=0)
    sizes = np.bincount(trial.unit, trial.weights[trial.metric])
    misses = leads - sizes * leads.sum() / sizes.sum()
    return float(np.sqrt(misses @ misses * len(sizes) / (len(sizes) - 1)) / sizes.sum())


def beat_the_baseline(trial: Trial) -> pd.Series:
    """By the rule for any pair: after Holm's correction, or as the method that beats all."""
    leads = pd.DataFrame([lead_of(trial, name, BASELINE) for name in trial.methods], trial.methods)
    beats = (leads["difference"] > 0) & (_holm(leads["p_value"]) <= ALPHA)
    beats[trial.leader] |= beats_all(trial, trial.leader)
    return beats


def beats_all(trial: Trial, name: str) -> bool:
    """The baseline too. This one claim fails if any of its tests does, so needs no correction."""
    leads = (lead_of(trial, name, other) for other in trial.right if other != name)
    return all(lead.difference > 0 and lead.p_value <= ALPHA for lead in leads)


def trial_pairs(trial: Trial, winner: str | None) -> pd.DataFrame:
    """A pair has a winner after Holm's correction, or if it holds the `winner` of them all."""
    rows = [_pair(trial, a, b) for a, b in combinations(trial.methods, 2)]
    table = pd.DataFrame(rows, columns=COLUMNS)
    for test in ["", "median_", "t_", "parts_"]:
        table[f"{test}p_holm"] = _holm(table[f"{test}p_value"])
    is_shown = table["p_holm" if trial.is_test_set else "parts_p_holm"] <= ALPHA
    is_shown |= table[["a", "b"]].eq(winner).any(axis=1)
    return table.assign(winner=table["a"].where(table["difference"] > 0, table["b"])[is_shown])


def choices(trial: Trial, pairs: pd.DataFrame) -> pd.DataFrame:
    """By method: was another shown to beat it, and by how much could the best one lead it?

    The best method's lead is under its upper bound, and so under the highest of the bounds.
    """
    found = {}
    for name in trial.methods:
        own = pairs[(pairs["a"] == name) | (pairs["b"] == name)]
        rivals_lead = np.where(own["b"] == name, own["high"], -own["low"]).astype(float)
        is_beaten = (own["winner"].dropna() != name).any()
        found[name] = is_beaten, rivals_lead.max(initial=0)
    return pd.DataFrame(list(found.values()), list(found), ["ruled_out", "could_cost"])


def _holm(p_values: pd.Series) -> pd.Series:
    """Over the tests that could be made."""
    made = p_values.dropna()
    return pd.Series(stats.holm(made), made.index).reindex(p_values.index)


def _pair(trial: Trial, a: str, b: str) -> dict[str, Any]:
    """The usual tests stand beside the one that decides."""
    lead = lead_of(trial, a, b)
    z = [weighted_z(run) for run in _unit_leads(trial, a, b)]
    gaps = trial.right[a].astype(int) - trial.right[b]  # (runs, rows), each 1, 0 or −1
    only_a, only_b = int(np.sum(gaps[0] > 0)), int(np.sum(gaps[0] < 0))
    is_plain = trial.unit.max() + 1 == len(trial.unit) and trial.metric == "accuracy"
    row = lead._asdict() | {"a": a, "b": b, "only_a": only_a, "only_b": only_b}
    row |= {"z": abs(z[0]), "p_value": 2 * ndtr(-abs(z[0]))}
    row |= {"p_exact": binomial_p_value(only_a, only_b) if is_plain else np.nan}
    row |= {"median_z": abs(np.median(z)), "median_p_value": 2 * ndtr(-abs(np.median(z)))}
    if trial.parts:
        by_fold = _fold_leads(trial, trial.weights[trial.metric] * gaps)
        t = stats.corrected_t_test(by_fold, np.zeros(len(by_fold)), folds=trial.folds)
        row |= {"t": t.t, "t_p_value": t.p_value, "t_low": t.interval[0], "t_high": t.interval[1]}
        row |= {"parts_p_value": lead.p_value}
    return row | {"could_miss": max(-lead.low, lead.high)}


def _unit_leads(trial: Trial, a: str, b: str) -> list[np.ndarray]:
    """For each run, a's lead on each row or group."""
    gaps = trial.weights[trial.metric] * (trial.right[a].astype(int) - trial.right[b])
    return [np.bincount(trial.unit, run) for run in gaps]


def weighted_z(leads: np.ndarray) -> float:
    """McNemar's z, with its sign, for leads of any size: (|Σd| − c) / √Σd², where c = Σd² / Σ|d|.

    Each d is a's lead on one row or group, and c is the size of a typical lead. If every d is
    1, 0 or −1, then c is 1, and this is the usual z.
    """
    if not leads.any():
        return 0.0
    total = leads.sum()
    return float(np.sign(total) * max(abs(total) - _typical(leads), 0) / np.sqrt(leads @ leads))


def _typical(leads: np.ndarray) -> float:
    return float(leads @ leads / abs(leads).sum()) if leads.any() else 0.0


def _fold_leads(trial: Trial, gaps: np.ndarray) -> np.ndarray:
    """Groups can make folds uneven. Then a fold counts for as many rows as it holds."""
    runs = []
    for fold, run in zip(trial.fold, gaps, strict=True):
        sizes = np.bincount(fold)
        runs.append(np.bincount(fold, run) / (sizes if trial.groups is None else sizes.mean()))
    return np.concatenate(runs)
