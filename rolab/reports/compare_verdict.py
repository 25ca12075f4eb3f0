"""A comparison's verdict in plain words, and what it does not show."""

import pandas as pd

from rolab.datasets.dataset import Dataset
from rolab.datasets.summary import count, some
from rolab.experiments.comparison import ALPHA, BASELINE, Trial

FEW_ROWS = 100


def leader_of(scores: pd.DataFrame) -> str:
    """Of several that are level, the one that was named first."""
    return str(scores["mean_accuracy"].drop(BASELINE).round(12).idxmax())


def findings(data: Dataset, trial: Trial, scores: pd.DataFrame, pairs: pd.DataFrame) -> list[str]:
    leader, mean = leader_of(scores), scores["mean_accuracy"]
    level = [name for name in trial.methods if abs(mean[name] - mean[leader]) < 1e-12]
    grouped = f" in {trial.n_groups:,} groups" if trial.n_groups else ""
    lines = [
        f"{data.name}: {count(len(data.y), 'row')}{grouped}, {count(trial.repeats, 'run')} of "
        f"{trial.folds}-fold cross-validation.",
        f"Highest mean accuracy: {_listed(level)} ({mean[leader]:.1%}). Always answering "
        f"“{trial.run.predictions[BASELINE].iloc[0]}” gets {mean[BASELINE]:.1%}.",
        _against_baseline(scores.drop(BASELINE)["beats_baseline"]),
    ]
    return lines + (_against_each_other(trial.methods, leader, pairs) if len(pairs) else [])


def _against_baseline(beats: pd.Series) -> str:
    if not beats.any():
        return "No method was shown to beat that baseline."
    if len(beats) == 1:
        return f"{beats.index[0]} did significantly better than that baseline."
    if beats.all():
        return "Every method did significantly better than that baseline."
    return f"Only {_listed(beats.index[beats])} did significantly better than that baseline."


def _against_each_other(methods: list[str], leader: str, pairs: pd.DataFrame) -> list[str]:
    won = pairs.dropna(subset="winner")
    losers = won["b"].where(won["winner"] == won["a"], won["a"])
    beaten = {name: list(losers[won["winner"] == name]) for name in methods}
    unbeaten = [name for name in methods if name != leader and name not in beaten[leader]]
    if won.empty:
        lines = [
            "No winner: no difference in accuracy was shown between any two methods. They may "
            "still differ, but these rows do not show it."
        ]
    elif unbeaten:
        lines = [
            f"No single winner: no difference was shown between {leader} and "
            f"{_listed(unbeaten, 'or')}."
        ]
    else:
        lines = [f"Winner: {leader}."]
    for name in sorted(filter(beaten.get, methods), key=lambda name: name != leader):
        lines.append(f"{name} did significantly better than {_listed(beaten[name])}.")
    if eager := (pairs["p_holm"] <= ALPHA).sum() - len(won):
        lines.append(
            f"McNemar's test alone would also name a winner in {count(eager, 'pair')}, where the "
            "corrected t-test does not."
        )
    return lines


def limits(data: Dataset, trial: Trial) -> list[str]:
    """Those of every comparison, and then those of this table."""
    new_rows = "new groups" if trial.n_groups else "independent rows"
    lines = [
        "McNemar's test is too eager on pooled folds, so a win needs the corrected t-test too, "
        f"each at the {ALPHA:g} level after Holm's correction. That rule is cautious, and misses "
        "small differences.",
        f"The tests are of accuracy, on {new_rows} like these. The highest of several scores "
        "is a little optimistic.",
    ]
    if trial.n_groups:
        lines.append(
            "No group was split between training and testing. The tests count each group, and "
            "not each row, as one piece of evidence, but with few groups they name a false winner "
            "more often than their level says."
        )
    sizes = data.y.value_counts()
    if len(data.y) < FEW_ROWS:
        lines.append(f"With only {len(data.y)} rows, none but a very large difference could show.")
    if len(rare := sizes[sizes.between(1, trial.folds - 1)]):
        listed = some(f"“{label}” ({n})" for label, n in rare.items())
        lines.append(
            f"Some classes have fewer rows than folds, so little is known of them: {listed}."
        )
    if (share := sizes.max() / len(data.y)) >= 0.9:
        lines.append(
            f"One class holds {share:.1%} of the rows, so accuracy says little about the rest: "
            "read kappa and the confusion matrices."
        )
    if (repeated := int(data.X.duplicated().sum())) >= 0.1 * len(data.y):
        lines.append(
            f"The features of {count(repeated, 'row')} repeat those of an earlier one. If these "
            "are copies of one case, the scores are too high and the tests too eager."
        )
    return lines


def _listed(names: pd.Index | list[str], last: str = "and") -> str:
    *others, final = names
    return f"{', '.join(others)} {last} {final}" if others else final
