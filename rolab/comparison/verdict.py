"""A comparison's verdict in plain words, and what it does not show."""

import math
from typing import Any

import pandas as pd

from rolab._advice import option
from rolab.comparison.trial import ALPHA, BASELINE, Trial
from rolab.datasets.summary import count, some

FEW_ROWS = 100
LOPSIDED = 0.9  # the share of the rows in one class
COLUMNS_LISTED = 3
WORTH_LISTING = 0.1  # the share of the baseline's mistakes that a column avoids


def words_for(metric: str) -> str:
    return metric.replace("_", " ")


def score_words(trial: Trial, metric: str) -> str:
    return words_for(metric) if trial.is_test_set else f"mean {words_for(metric)}"


def design_of(trial: Trial, column: Any, seed: int | None = None) -> str:
    """`column` is what the user gave for the groups, or the time."""
    rows = count(len(trial.unit), "row")
    of = f" of “{column}”" if isinstance(column, str) else ""
    if trial.in_order:
        return f"{rows} tested in order{of}, in {count(trial.folds, 'fold')}, with seed {seed}"
    if trial.groups is not None:
        rows += f" in {_units(trial)}{of}"
    folds = f"{count(trial.repeats, 'run')} of {trial.folds}-fold cross-validation from seed {seed}"
    return f"{rows}, {'one test set' if trial.is_test_set else folds}"


def _units(trial: Trial) -> str:
    return count(trial.unit.max() + 1, "row" if trial.groups is None else "group")


def summary(trial: Trial, scores: pd.DataFrame) -> list[str]:
    leader, means = trial.leader, trial.means
    low, high = (scores[f"mean_{trial.metric}_{end}"][leader] for end in ("low", "high"))
    level = [name for name in trial.methods if abs(means[name] - means[leader]) < 1e-12]
    lines = [
        f"Highest {score_words(trial, trial.metric)}: {_listed(level)} ({means[leader]:.1%}). "
        f"Always answering “{trial.run.predictions[BASELINE].iloc[0]}” gets {means[BASELINE]:.1%}.",
        f"The 95% interval of {leader}'s score is {low:.1%} to {high:.1%}.",
    ]
    if round(means[leader] - means[BASELINE], 12) < 0:
        lines.append("Every method scored below that baseline.")
    return lines


def about_columns(alone: pd.Series, trial: Trial) -> list[str]:
    """`alone` has each column's score, best first."""
    baseline = trial.means[BASELINE]
    best = alone[alone > baseline + WORTH_LISTING * (1 - baseline)].head(COLUMNS_LISTED)
    if len(alone) < 2 or best.empty:
        return []
    listed = _listed([f"“{name}” ({score:.1%})" for name, score in best.items()])
    return [
        f"The columns that do best alone: {listed}. Drop any that is known only after the class."
    ]


def why_withheld(trial: Trial, has_doubts: bool) -> str:
    if has_doubts:
        return (
            "No winner is named while a doubt stands, and these scores may be too high. Follow the "
            "advice above. If you know that the rows are separate cases, and that no column gives "
            f"the class away, say so with {option('independent', True, also_flag=True)}."
        )
    if trial.in_order:
        return (
            "No winner is named: each fold was trained only on its past, so the scores are honest, "
            "but the test needs independent rows."
        )
    return ""


def findings(
    trial: Trial, scores: pd.DataFrame, pairs: pd.DataFrame, winner: str | None
) -> list[str]:
    beats = scores["beats_baseline"][trial.methods]
    lines = []
    if small := [name for name in trial.methods if trial.parts and name not in trial.parts.right]:
        lines.append(
            f"The table is too small to test {_listed(small)}: the test needs a method to learn "
            "on a part of it."
        )
    if not beats.any():
        lines.append("No method was shown to beat that baseline, so none is recommended.")
    else:
        who = f"Only {_listed(beats.index[beats])}" if not beats.all() else "Every method"
        who = trial.leader if len(beats) == 1 else who
        lines.append(f"{who} did significantly better than that baseline.")
    lines.append(f"Winner: {winner}." if winner else _why_no_winner(trial, beats, pairs))
    best_first = trial.means[trial.methods].sort_values(ascending=False, kind="stable").index
    won = pairs.dropna(subset="winner")
    losers = won["b"].where(won["winner"] == won["a"], won["a"])
    for name in best_first:
        if beaten := list(losers[won["winner"] == name]):
            lines.append(f"{name} did significantly better than {_listed(beaten)}.")
    if not winner and len(best_first) > 1 and trial.means[trial.leader] > trial.means[BASELINE]:
        lines.append(_still_open(scores.loc[best_first].query("not ruled_out")["could_cost"]))
    if eager := ((pairs["median_p_holm"] <= ALPHA) & pairs["winner"].isna()).sum():
        lines.append(
            f"McNemar's test would find a difference in {count(eager, 'more pair')}, but on "
            "pooled folds it raises too many false alarms."
        )
    return lines


def _why_no_winner(trial: Trial, beats: pd.Series, pairs: pd.DataFrame) -> str:
    leader = trial.leader
    if not beats[leader]:
        return f"No winner: {leader} has the highest score, but was not shown to beat the baseline."
    if pairs["winner"].isna().all():
        return (
            f"No winner: no difference in {words_for(trial.metric)} was shown between any two "
            "methods. They may still differ, but these rows do not show it."
        )
    undecided = pairs[pairs[["a", "b"]].eq(leader).any(axis=1) & pairs["winner"].isna()]
    rivals = _listed(undecided["b"].where(undecided["a"] == leader, undecided["a"]), "or")
    return f"No single winner: no difference was shown between {leader} and {rivals}."


def _still_open(costs: pd.Series) -> str:
    if costs.isna().any():
        return f"Not ruled out: {_listed(costs.index)}. What choosing one could cost is not known."
    each = [f"{name} ({math.ceil(round(1000 * cost, 6)) / 10})" for name, cost in costs.items()]
    return (
        f"Not ruled out: {_listed(each)}. In brackets is the most that choosing it could cost, in "
        "points below the best of these methods (at 95% confidence)."
    )


def limits(trial: Trial) -> list[str]:
    """Those of every comparison, and then those of this table."""
    level = f"at the {ALPHA:g} level. The winner must beat every other method, and the baseline."
    kind = "independent rows" if trial.groups is None else "new groups"
    lines = [
        f"A win needs McNemar's test, {level} It speaks of these fitted models, and not of their "
        "methods, and only if none was trained or tuned on these rows."
        if trial.is_test_set
        else f"A win needs the disjoint-parts test, {level} It can miss a small difference.",
        f"The tests are of {words_for(trial.metric)}, on {kind} like these.",
    ]
    if trial.in_order:
        lines = ["The earliest rows are only trained on. Later folds have more to learn from."]
    lines += ["The highest of several scores is a little optimistic.", *trial.remarks]
    if trial.groups is not None:
        whole = "" if trial.is_test_set else "No group was split between training and testing. "
        lines.append(
            f"{whole}The tests count each group, and not each row, as one piece of evidence."
        )
    if trial.unit.max() + 1 < FEW_ROWS and not trial.in_order:
        lines.append(f"With only {_units(trial)}, a large difference can go unseen.")
    sizes = trial.run.truth.value_counts()
    if len(rare := sizes[sizes.between(1, trial.folds - 1)]):
        listed = some(f"“{label}” ({n})" for label, n in rare.items())
        lines.append(
            f"Some classes have fewer rows than folds, so little is known of them: {listed}."
        )
    if (share := sizes.max() / sizes.sum()) >= LOPSIDED and trial.metric == "accuracy":
        lines.append(
            f"One class holds {share:.1%} of the rows, so accuracy says little about the rest: "
            "try the metric balanced_accuracy, and read the confusion matrices."
        )
    return lines


def _listed(names: Any, last: str = "and") -> str:
    *others, final = names
    return f"{', '.join(others)} {last} {final}" if others else final
