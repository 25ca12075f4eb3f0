"""Several methods on one table: repeated cross-validation, and who got each row right."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, product
from statistics import median_low

import numpy as np
import pandas as pd
from sklearn.utils.class_weight import compute_sample_weight

from rolab._checks import check_choice, check_count
from rolab.datasets.dataset import Dataset
from rolab.experiments.cross_validation import CrossPrediction
from rolab.experiments.methods import Methods, as_learners
from rolab.experiments.runner import EncodedData, Fitted, run_folds
from rolab.models._base import Classifier

ALPHA = 0.05
BASELINE = "Majority class"
METRICS = ("accuracy", "balanced_accuracy")
# Few, because every further method makes Holm's correction stricter for all of them.
DEFAULT_METHODS = (
    "NB",
    "L-Ensemble",
    "S-Ensemble",
    "Bagging",
    "AdaBoostM1 (W)",
    "MultiBoost (W)",
    "S-MultiBoost (W)",
    "Logistic",
    "Forest",
)


@dataclass(frozen=True)
class Trial:
    """The first run's predictions, and who got each row right in every run."""

    run: CrossPrediction
    right: dict[str, np.ndarray]  # (runs, rows), for each method and then the baseline
    fold: np.ndarray  # (runs, rows). One test set is one run with one fold.
    groups: np.ndarray | None = None
    metric: str = "accuracy"
    cut_short: dict[str, str] = field(default_factory=dict)  # ensembles with few members, and why

    @classmethod
    def of(
        cls,
        run: CrossPrediction,
        right: Mapping[str, np.ndarray],
        fold: np.ndarray,
        groups: np.ndarray | None,
        metric: str,
    ) -> "Trial":
        """With the baseline, which names the commonest class of the table and not of each fold."""
        truth = run.truth
        shares = truth.value_counts(sort=False, normalize=True)
        run.predictions[BASELINE] = pd.Series(shares.idxmax(), truth.index, truth.dtype)
        if run.proba:
            tiled = np.tile(shares, (len(truth), 1))
            run.proba[BASELINE] = pd.DataFrame(tiled, columns=truth.cat.categories)
        guessed = np.broadcast_to(truth == shares.idxmax(), fold.shape)
        return cls(run, {**right, BASELINE: guessed}, fold, groups, metric)

    @property
    def methods(self) -> list[str]:
        return [name for name in self.right if name != BASELINE]

    @property
    def repeats(self) -> int:
        return len(self.fold)

    @property
    def folds(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def n_groups(self) -> int | None:
        return None if self.groups is None else len(pd.unique(self.groups))

    @cached_property
    def unit(self) -> np.ndarray:
        """For each row, the number of the independent piece of evidence that it belongs to."""
        rows = np.arange(self.fold.shape[1])
        return rows if self.groups is None else pd.factorize(self.groups)[0]

    def weights(self, metric: str) -> np.ndarray:
        """Either metric is the mean of weight × right. Balanced weights give each class one say."""
        balance = "balanced" if metric == "balanced_accuracy" else None
        return compute_sample_weight(balance, self.run.truth.cat.codes)

    @cached_property
    def fold_scores(self) -> pd.DataFrame:
        """The metric on each fold alone, indexed by (repeat, fold)."""
        classes = self.run.truth.cat.codes * (self.metric == "balanced_accuracy")
        places = np.broadcast_arrays(np.arange(self.repeats)[:, None], self.fold, classes)
        right = pd.DataFrame({name: rows.ravel() for name, rows in self.right.items()})
        recalls = right.groupby([place.ravel() for place in places]).mean()
        return recalls.groupby(level=[0, 1]).mean().rename_axis(["repeat", "fold"])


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
    metric: str = "accuracy",
    report: Callable[[float], object] = lambda share: None,
) -> Trial:
    """Repeat r deals its folds with seed + r. With fewer rows or groups than folds, each is one."""
    repeats = usual_repeats(len(data.y)) if repeats is None else repeats
    check_count("folds", folds, least=2)
    check_count("repeats", repeats)
    check_count("seed", seed, least=0)
    check_choice("metric", metric, METRICS)
    if data.y.nunique() < 2:
        raise ValueError(f"Every row of {data.name} has the same class: there is nothing to learn.")
    encoded, n = EncodedData.of(data), len(data.y)
    n_groups = None if groups is None else len(pd.unique(groups))
    if n_groups == 1:
        raise ValueError("groups has one label for all rows, so no group can be held out.")
    folds = min(folds, n_groups or n)
    if folds == n_groups:  # every run would have the same folds, and add no evidence
        repeats = 1
    deals = [encoded.deal(folds, seed + repeat, groups) for repeat in range(repeats)]
    right = {name: np.empty((repeats, n), dtype=bool) for name in learners}
    fold, fits = np.empty((repeats, n), dtype=int), count(1)
    sizes: dict[str, list[tuple[int, int, str]]] = defaultdict(list)

    def scored(repeat: int) -> Iterator[Fitted]:
        results = run_folds(learners, encoded, deals[repeat])
        for held_out, name in product(deals[repeat], learners):
            try:
                fitted = next(results)
                right[name][repeat, held_out.test] = fitted.right
            except ValueError as error:
                raise ValueError(f"{name} failed on {data.name}: {error}") from error
            fold[repeat, held_out.test] = held_out.number
            if hasattr(fitted.model, "stop_reason_"):
                model = fitted.model
                sizes[name].append((len(model.members_), model.n_estimators, model.stop_reason_))
            report(next(fits) / (sum(map(len, deals)) * len(learners)))
            yield fitted

    run = CrossPrediction._of(data.y, scored(0))
    for repeat in range(1, repeats):
        for _ in scored(repeat):  # only the first run's predictions are kept
            pass
    trial = Trial.of(run, right, fold, groups, metric)
    for name, in_each_fold in sizes.items():
        kept, wanted, why = median_low(in_each_fold)
        if kept < wanted / 2:
            trial.cut_short[name] = f"kept {kept} of its {wanted} members in a typical fold. {why}"
    return trial
