"""Each method's scores on one table, with their 95% intervals."""

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtrit
from sklearn import metrics

from rolab import stats
from rolab._underflow import underflow_allowed
from rolab.comparison.pairs import beat_the_baseline
from rolab.comparison.trial import ALPHA, BASELINE, METRICS, Trial
from rolab.stats.scores import table_kappa

BLOCKS = 10
LEAST_CHANCE = np.finfo(float).eps  # in the log loss, as in scikit-learn's
RANGES = dict.fromkeys(["rmse", "macro_f1", "roc_auc"], (0.0, 1.0))
RANGES |= {"kappa": (-1, 1), "log_loss": (0, np.inf)}
FIRST = ["accuracy", "kappa", "rmse", "mean_accuracy", "beats_baseline"]


@underflow_allowed()
def trial_scores(trial: Trial) -> pd.DataFrame:
    """The first run's scores, each metric's mean over all runs, and who beats the baseline."""
    found = {name: _metrics(trial, name) | _others(trial, name) for name in trial.right}
    columns = {
        score + end: [found[name][score][place] for name in found]
        for score in found[BASELINE]
        for place, end in enumerate(["", "_low", "_high"])
    }
    scores = pd.DataFrame(columns, pd.Index(found, name="method"))
    scores["beats_baseline"] = beat_the_baseline(trial).reindex(found, fill_value=False)
    return scores[FIRST + [column for column in scores if column not in FIRST]]


def _metrics(trial: Trial, name: str) -> dict[str, tuple[float, ...]]:
    return {
        prefix + metric: share_interval(trial, name, metric, runs)
        for metric in METRICS
        for prefix, runs in [("", 1), ("mean_", trial.repeats)]
    }


def share_interval(trial: Trial, name: str, metric: str, runs: int) -> tuple[float, ...]:
    """Wilson's interval, for as many independent rows as the score's variance says it is worth."""
    weights = trial.weights[metric]
    right = trial.right[name][:runs]
    cases, rows = trial.cases(metric), trial.rows(metric)
    share = np.mean(weights * right)
    misses = np.array([np.bincount(trial.unit, weights * (run - share)) for run in right])
    variance = np.mean(np.sum(misses**2, axis=1)) / len(weights) ** 2
    critical = ndtri(1 - ALPHA / 2)
    if trial.parts and name in trial.parts.right:
        in_parts = trial.parts.scores(name, weights)
        test = stats.disjoint_parts_test(share, in_parts, cases=cases, least_error=1 / rows)
        variance = max(variance, test.standard_error**2)
        critical = stdtrit(test.degrees_of_freedom, 1 - ALPHA / 2)
    else:
        variance *= _widening(trial)
        if trial.parts and trial.groups is not None:  # few groups make that variance unsure
            critical = stdtrit(max(cases - 1, 1), 1 - ALPHA / 2)
    spread = share * (1 - share)
    worth = spread / variance if min(spread, variance) > 1e-12 else cases
    # A rare class that happens to be all right shows no spread, but is no better known for that.
    k = critical**2 / min(worth, rows)
    margin = np.sqrt(max(k * spread, 0) + k**2 / 4)
    return share, *np.clip((share + k / 2 + np.array([-margin, margin])) / (1 + k), 0, 1)


def _widening(trial: Trial) -> float:
    """Of a variance that the parts do not measure, by the corrected t-test's term."""
    return 1 + trial.folds / (trial.folds - 1) if trial.folds > 1 else 1


def _others(trial: Trial, name: str) -> dict[str, tuple[float, ...]]:
    """The jackknife: leave out each tenth of the rows or groups, and see how a score moves."""
    run = trial.run
    n_units = trial.unit.max() + 1
    columns = [run.truth.cat.codes.to_numpy(), run.predictions[name].cat.codes.to_numpy()]
    columns += [run.proba[name].to_numpy()] if run.proba else []
    blocks = min(BLOCKS, n_units)
    block = np.random.default_rng(0).permutation(n_units)[trial.unit] % blocks
    parts = [_scores_of(*(column[block != b] for column in columns)) for b in range(blocks)]
    variance = (blocks - 1) * pd.DataFrame(parts).var(ddof=0) * _widening(trial)
    margin = stdtrit(blocks - 1, 1 - ALPHA / 2) * np.sqrt(variance)
    return {
        score: (value, *np.clip([value - margin[score], value + margin[score]], *RANGES[score]))
        for score, value in _scores_of(*columns).items()
    }


def _scores_of(
    truth: np.ndarray, predicted: np.ndarray, proba: np.ndarray | None = None
) -> dict[str, float]:
    """From the classes' positions. What needs probabilities, or two classes, may be NaN."""
    scores = dict.fromkeys(RANGES, np.nan)
    size = int(max(truth.max(), predicted.max())) + 1
    counts = np.bincount(truth.astype(int) * size + predicted, minlength=size * size)
    counts = counts.reshape(size, size)
    scores["kappa"] = table_kappa(counts)
    true_or_named = counts.sum(axis=0) + counts.sum(axis=1)
    occurs = true_or_named > 0
    scores["macro_f1"] = np.mean(2 * counts.diagonal()[occurs] / true_or_named[occurs])
    if proba is not None:
        is_true = truth[:, None] == np.arange(proba.shape[1])
        present = np.unique(truth)
        scores["rmse"] = np.sqrt(np.mean((proba - is_true) ** 2))
        scores["log_loss"] = -np.mean(np.log(np.maximum(proba[is_true], LEAST_CHANCE)))
        if len(present) > 1:
            scored = present[1] if len(present) == 2 else present
            scores["roc_auc"] = metrics.roc_auc_score(is_true[:, scored], proba[:, scored])
    return scores
