"""A comparison's verdict in plain words, and what it does not show."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from rolab.datasets.summary import count, some
from rolab.experiments.comparison import ALPHA, BASELINE, Trial
from rolab.experiments.duels import coin_z

FEW_ROWS = 100


def words_for(metric: str) -> str:
    return metric.replace("_", " ")


def leader_of(scores: pd.DataFrame, metric: str) -> str:
    """Of several that are level, the one that was named first."""
    return str(scores[f"mean_{metric}"].drop(BASELINE).round(12).idxmax())


def findings(name: str, trial: Trial, scores: pd.DataFrame, pairs: pd.DataFrame) -> list[str]:
    leader, column = leader_of(scores, trial.metric), f"mean_{trial.metric}"
    mean, low, high = (scores[column + end] for end in ("", "_low", "_high"))
    level = [method for method in trial.methods if abs(mean[method] - mean[leader]) < 1e-12]
    grouped = f" in {trial.n_groups:,} groups" if trial.n_groups else ""
    design = f"{count(trial.repeats, 'run')} of {trial.folds}-fold cross-validation"
    score = "mean " * (trial.folds > 1) + words_for(trial.metric)
    lines = [
        f"{name}: {count(len(trial.run.truth), 'row')}{grouped}, "
        f"{design if trial.folds > 1 else 'one test set'}.",
        f"Highest {score}: {_listed(level)} ({mean[leader]:.1%}). Always answering "
        f"“{trial.run.predictions[BASELINE].iloc[0]}” gets {mean[BASELINE]:.1%}.",
        f"The 95% interval of {leader}'s score is {low[leader]:.1%} to {high[leader]:.1%}.",
        _against_baseline(scores.drop(BASELINE)["beats_baseline"]),
    ]
    sizes = np.bincount(trial.unit, trial.weights(trial.metric))
    if 2 * ndtr(-coin_z(sizes)) * max(len(pairs), len(trial.methods)) > ALPHA:
        few = count(len(sizes), "group" if trial.n_groups else "row")
        lines.append(f"With {few}, the tests cannot show even the largest possible difference.")
    is_useful = bool(scores["beats_baseline"][leader])
    return lines + (_against_each_other(trial, leader, is_useful, pairs) if len(pairs) else [])


def _against_baseline(beats: pd.Series) -> str:
    if not beats.any():
        return "No method was shown to beat that baseline, so none is recommended."
    if len(beats) == 1:
        return f"{beats.index[0]} did significantly better than that baseline."
    if beats.all():
        return "Every method did significantly better than that baseline."
    return f"Only {_listed(beats.index[beats])} did significantly better than that baseline."


def _against_each_other(
    trial: Trial, leader: str, is_useful: bool, pairs: pd.DataFrame
) -> list[str]:
    methods, won = trial.methods, pairs.dropna(subset="winner")
    losers = won["b"].where(won["winner"] == won["a"], won["a"])
    beaten = {name: list(losers[won["winner"] == name]) for name in methods}
    unbeaten = [name for name in methods if name != leader and name not in beaten[leader]]
    if won.empty:
        lines = [
            f"No winner: no difference in {words_for(trial.metric)} was shown between any two "
            "methods. They may still differ, but these rows do not show it."
        ]
    elif not is_useful:
        lines = [f"No winner: {leader} has the highest score, but may be no better than a guess."]
    elif unbeaten:
        lines = [
            f"No single winner: no difference was shown between {leader} and "
            f"{_listed(unbeaten, 'or')}."
        ]
    else:
        lines = [f"Winner: {leader}."]
    undecided = pairs[pairs["winner"].isna() & pairs[["a", "b"]].eq(leader).any(axis=1)]
    if len(undecided):
        widest = undecided.loc[undecided["could_miss"].idxmax()]
        lines.append(
            f"These rows could have missed a difference of up to {100 * widest.could_miss:.1f} "
            f"points (between {widest.a} and {widest.b}, at 95% confidence)."
        )
    for name in sorted(filter(beaten.get, methods), key=lambda name: name != leader):
        lines.append(f"{name} did significantly better than {_listed(beaten[name])}.")
    if eager := (pairs["median_p_holm"] <= ALPHA).sum() - len(won):
        lines.append(
            f"McNemar's test alone would also name a winner in {count(eager, 'pair')}, where the "
            "whole rule does not."
        )
    return lines


def limits(trial: Trial) -> list[str]:
    """Those of every comparison, and then those of this table."""
    new_rows = "new groups" if trial.n_groups else "independent rows"
    rule = (
        "McNemar's test is too eager on pooled folds, so a win needs its median over the runs and "
        f"the corrected t-test too, each at the {ALPHA:g} level after Holm's correction "
        f"({ALPHA / 2:g} for balanced accuracy, or for a method that is near chance). That rule "
        "is cautious, and misses small differences."
        if trial.folds > 1
        else f"A win needs McNemar's test, at the {ALPHA:g} level after Holm's correction. It "
        "speaks of these fitted models, and not of their methods, and only if none was trained "
        "or tuned on these rows."
    )
    lines = [
        rule,
        f"The tests are of {words_for(trial.metric)}, on {new_rows} like these. The highest of "
        "several scores is a little optimistic.",
    ]
    if trial.n_groups:
        lines.append(
            "No group was split between training and testing. " * (trial.folds > 1)
            + "The tests count each group, and not each row, as one piece of evidence."
        )
    lines += [f"{name} {what}" for name, what in trial.cut_short.items()]
    sizes, n = trial.run.truth.value_counts(), len(trial.run.truth)
    if (trial.n_groups or n) < FEW_ROWS:
        few = count(trial.n_groups, "group") if trial.n_groups else count(n, "row")
        lines.append(f"With only {few}, a large difference can go unseen.")
    if len(rare := sizes[sizes.between(1, trial.folds - 1)]):
        listed = some(f"“{label}” ({n})" for label, n in rare.items())
        lines.append(
            f"Some classes have fewer rows than folds, so little is known of them: {listed}."
        )
    if (share := sizes.max() / n) >= 0.9 and trial.metric == "accuracy":
        lines.append(
            f"One class holds {share:.1%} of the rows, so accuracy says little about the rest: "
            "try the metric balanced_accuracy, and read the confusion matrices."
        )
    return lines


def _listed(names: pd.Index | list[str], last: str = "and") -> str:
    *others, final = names
    return f"{', '.join(others)} {last} {final}" if others else final
