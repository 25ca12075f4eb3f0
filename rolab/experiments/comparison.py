"""Several methods on one table: repeated cross-validation, and the two tests that a win needs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.stats import norm

from rolab import stats
from rolab._checks import check_count
from rolab.datasets.dataset import Dataset
from rolab.experiments.cross_validation import CrossPrediction
from rolab.experiments.methods import Methods, as_learners
from rolab.experiments.runner import EncodedData, Fitted, run_folds
from rolab.models._plumbing.classifier import Classifier
from rolab.stats.coin import coin_p_value

ALPHA = 0.05
BASELINE = "Majority class"
# Few, because every further method makes Holm's correction stricter for all of them.
DEFAULT_METHODS = (
    "NB",
    "L-Ensemble",
    "S-Ensemble",
    "Bagging",
    "AdaBoostM1 (W)",
    "MultiBoost (W)",
    "S-MultiBoost (W)",
)
_MCNEMAR = ["only_a", "only_b", "z", "p_value", "p_exact", "p_holm"]
_T_TEST = ["difference", "low", "high", "t", "t_p_value", "t_p_holm"]


@dataclass(frozen=True)
class Trial:
    """Each row's predictions in the first run, and each fold's accuracy in every run."""

    run: CrossPrediction
    fold_scores: pd.DataFrame  # indexed by (repeat, fold); a column per method, and the baseline
    folds: int
    repeats: int
    fold_sizes: np.ndarray  # the rows held out, in the order of fold_scores
    groups: np.ndarray | None = None

    @property
    def n_groups(self) -> int | None:
        return None if self.groups is None else len(pd.unique(self.groups))

    @property
    def methods(self) -> list[str]:
        return [name for name in self.fold_scores if name != BASELINE]


def named_learners(methods: Methods | None) -> dict[str, Classifier]:
    learners = as_learners(DEFAULT_METHODS if methods is None else methods)
    if BASELINE in learners:
        raise ValueError(f"{BASELINE!r} is the baseline's name: call your method something else.")
    return learners


def usual_repeats(n_rows: int) -> int:
    """Ten runs up to 1,000 rows, falling to one: the larger the table, the less a deal matters."""
    return min(max(10_000 // n_rows, 1), 10)


def run_trial(
    learners: Mapping[str, Classifier],
    data: Dataset,
    *,
    folds: int = 10,
    repeats: int | None = None,
    seed: int = 1,
    groups: np.ndarray | None = None,
    report: Callable[[float], object] = lambda share: None,
) -> Trial:
    """Repeat r deals its folds with seed + r. With fewer rows or groups than folds, each is one."""
    repeats = usual_repeats(len(data.y)) if repeats is None else repeats
    check_count("folds", folds, least=2)
    check_count("repeats", repeats)
    check_count("seed", seed, least=0)
    if data.y.nunique() < 2:
        raise ValueError(f"Every row of {data.name} has the same class: there is nothing to learn.")
    encoded, n = EncodedData.of(data), len(data.y)
    n_groups = None if groups is None else len(pd.unique(groups))
    if n_groups == 1:
        raise ValueError("groups has one label for all rows, so no group can be held out.")
    folds = min(folds, n_groups or n)
    deals = [encoded.deal(folds, seed + repeat, groups) for repeat in range(repeats)]
    sizes = {(r, fold.number): len(fold.test) for r, deal in enumerate(deals) for fold in deal}

    # The table's commonest class, not each fold's: in balanced folds that one is always wrong.
    shares = np.bincount(encoded.y, minlength=len(encoded.schema.classes)) / n
    scores: dict[str, list[float]] = {name: [] for name in (*learners, BASELINE)}

    def scored(repeat: int) -> Iterator[Fitted]:
        dealt = deals[repeat]
        scores[BASELINE] += [np.mean(encoded.y[fold.test] == shares.argmax()) for fold in dealt]
        for fitted in run_folds(learners, encoded, dealt):
            scores[fitted.name].append(fitted.right.mean())
            done = sum(len(scores[name]) for name in learners)
            report(done / (len(sizes) * len(learners)))
            yield fitted

    run = CrossPrediction._of(data.y, scored(0))
    for repeat in range(1, repeats):
        for _ in scored(repeat):  # only the first run's predictions are kept
            pass
    commonest = np.full(n, shares.argmax())
    run.predictions[BASELINE] = pd.Categorical.from_codes(commonest, dtype=data.y.dtype)
    run.proba[BASELINE] = pd.DataFrame(np.tile(shares, (n, 1)), columns=data.y.cat.categories)
    index = pd.MultiIndex.from_tuples(sizes, names=["repeat", "fold"])
    return Trial(
        run, pd.DataFrame(scores, index), folds, repeats, np.array([*sizes.values()]), groups
    )


def run_scores(run: CrossPrediction) -> pd.DataFrame:
    """Accuracy, kappa and RMSE of the pooled folds, indexed by method."""
    scores = {
        "accuracy": run.accuracy,
        "kappa": {name: stats.kappa(run.truth, run.predictions[name]) for name in run.proba},
        "rmse": {name: stats.rmse(run.truth, proba) for name, proba in run.proba.items()},
    }
    return pd.DataFrame(scores).rename_axis("method")


def trial_scores(trial: Trial) -> pd.DataFrame:
    """The first run's scores, the mean accuracy of all runs, and who beats the baseline."""
    scores = run_scores(trial.run)
    scores["mean_accuracy"] = np.average(trial.fold_scores, axis=0, weights=trial.fold_sizes)
    against = duels(trial, [(name, BASELINE) for name in trial.methods])
    scores["beats_baseline"] = scores.index.isin(against["winner"]) & (scores.index != BASELINE)
    return scores


def trial_pairs(trial: Trial) -> pd.DataFrame:
    return duels(trial, combinations(trial.methods, 2))


def grouped_z(leads: np.ndarray) -> float:
    """McNemar's z with a coin for each group: (|Σd| − 1) / √Σd², for d a group's lead in rows.

    If each row is a group, every d is 1, 0 or −1, and this is the usual z.
    """
    return float(max(abs(leads.sum()) - 1, 0) / np.sqrt(max(leads @ leads, 1)))


def duels(trial: Trial, pairs: Iterable[tuple[str, str]]) -> pd.DataFrame:
    """A win needs McNemar's test and the corrected t-test, each after Holm, to name one method.

    McNemar's test alone is too eager here: it takes the models as fixed, but each fold has its own.
    """
    truth, predictions, rows = trial.run.truth, trial.run.predictions, []
    for a, b in pairs:
        m = stats.mcnemar(truth, predictions[a], predictions[b])
        t = stats.corrected_t_test(trial.fold_scores[a], trial.fold_scores[b], folds=trial.folds)
        rows.append(
            {"a": a, "b": b, "only_a": m.only_a, "only_b": m.only_b, "z": m.z, "p_value": m.p_value}
            | {"p_exact": coin_p_value(m.only_a, m.only_b), "difference": t.difference}
            | {"low": t.interval[0], "high": t.interval[1], "t": t.t, "t_p_value": t.p_value}
            | {"winner": m.better if m.better == t.better else None}
        )
        if trial.groups is not None:
            lead = predictions[a].eq(truth).astype(int) - predictions[b].eq(truth)
            z = grouped_z(lead.groupby(trial.groups).sum().to_numpy())
            rows[-1] |= {"z": z, "p_value": 2 * norm.sf(z), "p_exact": np.nan}
    table = pd.DataFrame(rows, columns=["a", "b", *_MCNEMAR, *_T_TEST, "winner"])
    if rows:
        table["p_holm"], table["t_p_holm"] = map(stats.holm, (table.p_value, table.t_p_value))
        table["winner"] = table["winner"].where(np.maximum(table.p_holm, table.t_p_holm) <= ALPHA)
    return table
