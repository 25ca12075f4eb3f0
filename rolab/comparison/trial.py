"""Several methods on one table: repeated cross-validation, and who got each row right."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median_low
from typing import Any

import numpy as np
import pandas as pd
from sklearn.frozen import FrozenEstimator

from rolab._checks import check_choice, check_count
from rolab.comparison.fits import Job, Outcome, fit_all
from rolab.comparison.parts import Parts, can_be_tested
from rolab.datasets.dataset import Dataset
from rolab.datasets.times import forward_splits
from rolab.experiments.cross_validation import Answers, CrossPrediction
from rolab.experiments.methods import Methods, as_learners
from rolab.experiments.runner import EncodedData, Fold
from rolab.experiments.workers import check_jobs
from rolab.models._base import Classifier
from rolab.models._members import parts_of

ALPHA = 0.05
BASELINE = "Majority class"
METRICS = ("accuracy", "balanced_accuracy")
# Few, because a winner must beat them all.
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


@dataclass
class Trial:
    """The first run's predictions, and who got each row right in every run."""

    run: CrossPrediction
    right: dict[str, np.ndarray]  # (runs, rows), for each method and then the baseline
    fold: np.ndarray  # (runs, rows). One test set is one run with one fold.
    groups: np.ndarray | None = None
    metric: str = "accuracy"
    parts: Parts | None = None  # of a cross-validation
    in_order: bool = False  # each fold trained only on earlier rows
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Add the baseline, which names the commonest class of the table and not of each fold."""
        run = self.run
        truth = self.run.truth
        shares = truth.value_counts(sort=False, normalize=True)
        run.predictions[BASELINE] = pd.Series(shares.idxmax(), truth.index, truth.dtype)
        if run.proba:
            tiled = np.tile(shares, (len(truth), 1))
            run.proba[BASELINE] = pd.DataFrame(tiled, columns=truth.cat.categories)
        guessed = (truth == shares.idxmax()).to_numpy()
        self.right[BASELINE] = np.broadcast_to(guessed, self.fold.shape)
        if self.parts:
            self.parts.right[BASELINE] = np.broadcast_to(guessed, self.parts.part.shape)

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
    def is_test_set(self) -> bool:
        return not (self.parts or self.in_order)

    @cached_property
    def unit(self) -> np.ndarray:
        """Each row's piece of evidence: itself, a group or a stretch of time."""
        if self.in_order and self.folds > 1:
            return self.fold[0]
        rows = np.arange(self.fold.shape[1])
        return rows if self.groups is None else pd.factorize(self.groups)[0]

    @cached_property
    def weights(self) -> dict[str, np.ndarray]:
        """Either metric is the mean of weight × right. Balanced weights give each class one say."""
        y = self.run.truth.cat.codes.to_numpy()
        sizes = np.bincount(y)
        balanced = len(y) / (np.count_nonzero(sizes) * sizes[y])
        return {"accuracy": np.ones(len(y)), "balanced_accuracy": balanced}

    def cases(self, metric: str) -> float:
        """How many equal, independent cases the units are worth (Kish's effective sample size)."""
        sizes = np.bincount(self.unit, self.weights[metric])
        return float(sizes.sum() ** 2 / (sizes @ sizes))

    def rows(self, metric: str) -> float:
        """The same for the rows. Under balanced accuracy, a rare class makes them worth fewer."""
        weights = self.weights[metric]
        return float(weights.sum() ** 2 / (weights @ weights))

    @cached_property
    def means(self) -> pd.Series:
        """Each method's score by the metric, over all runs."""
        weights = self.weights[self.metric]
        return pd.Series({name: np.mean(weights * runs) for name, runs in self.right.items()})

    @property
    def leader(self) -> str:
        """Of several that are level, the one that was named first."""
        return str(self.means[self.methods].round(12).idxmax())

    @cached_property
    def fold_scores(self) -> pd.DataFrame:
        """The metric on each fold alone, indexed by (repeat, fold)."""
        classes = self.run.truth.cat.codes if self.metric == "balanced_accuracy" else 0
        places = np.broadcast_arrays(np.arange(self.repeats)[:, None], self.fold, classes)
        right = pd.DataFrame({name: rows.ravel() for name, rows in self.right.items()})
        recalls = right.groupby([place.ravel() for place in places]).mean()
        return recalls.groupby(level=[0, 1]).mean().rename_axis(["repeat", "fold"])


def named_learners(methods: Methods | None) -> dict[str, Classifier]:
    learners = as_learners(DEFAULT_METHODS if methods is None else methods)
    if BASELINE in learners:
        raise ValueError(f"{BASELINE!r} is the baseline's name: call your method something else.")
    for name, learner in learners.items():
        inner = [each for part in parts_of(learner) for each in part.get_params().values()]
        if any(isinstance(each, FrozenEstimator) for each in inner):
            raise ValueError(
                f"{name} holds a frozen model, which is never refitted, and may have seen the test "
                "rows. Unfreeze it, or give its predictions for new rows to compare_predictions."
            )
    return learners


def usual_repeats(n_rows: int) -> int:
    """Ten runs up to 1,000 rows, falling to one: the larger the table, the less a split matters."""
    return min(max(10_000 // n_rows, 1), 10)


def run_trial(
    learners: Mapping[str, Classifier],
    data: Dataset,
    folds: int,
    repeats: int | None,
    seed: int,
    groups: np.ndarray | None,
    order: np.ndarray | None,  # each row's rank in time
    metric: str,
    n_jobs: int | None,
    report: Callable[[float], object],
) -> Trial:
    """Repeat r draws its folds with seed + r. With fewer rows or groups than folds, each is one."""
    repeats = usual_repeats(len(data.y)) if repeats is None else repeats
    check_count("folds", folds, least=2)
    check_count("repeats", repeats)
    check_count("seed", seed, least=0)
    check_choice("metric", metric, METRICS)
    if n_jobs is not None:
        check_jobs(n_jobs)
    if data.y.nunique() < 2:
        raise ValueError(f"Every row of {data.name} has the same class: there is nothing to learn.")
    encoded = EncodedData.of(data)
    n = len(data.y)
    unit = np.arange(n) if groups is None else pd.factorize(groups)[0]
    if unit.max() == 0:
        raise ValueError("groups has one label for all rows, so no group can be held out.")
    folds = min(folds, unit.max() + 1)
    if order is not None:
        runs = [[Fold(k, seed, *split) for k, split in enumerate(forward_splits(order, folds))]]
    else:  # with a fold for each group, every run would be the same
        repeats = 1 if groups is not None and folds > unit.max() else repeats
        runs = [encoded.split(folds, seed + repeat, groups) for repeat in range(repeats)]
    parts = Parts.cut(encoded.y, unit, folds, seed) if order is None else None
    jobs = [Job(fold, repeat) for repeat, run in enumerate(runs) for fold in run]
    jobs += [Job(fold, cut, is_in_part=True) for cut, fold in parts.folds(seed)] if parts else []

    outcomes: dict[str, list[Any]] = {name: [None] * len(jobs) for name in learners}
    with closing(fit_all(learners, encoded, jobs, n_jobs)) as fits:
        for n_done, (name, position, outcome) in enumerate(fits, start=1):
            outcomes[name][position] = outcome
            report(n_done / (len(jobs) * len(learners)))

    fold = np.full((len(runs), n), -1)
    for repeat, run in enumerate(runs):
        for held_out in run:
            fold[repeat, held_out.test] = held_out.number
    tested = fold[0] >= 0  # the earliest rows have no past to be tested on
    n_whole = sum(map(len, runs))
    right: dict[str, np.ndarray] = {}
    remarks: list[str] = []
    for name, each in outcomes.items():
        on_whole, in_parts = each[:n_whole], each[n_whole:]
        right[name] = _who_is_right(jobs[:n_whole], on_whole, encoded.y)[:, tested]
        remarks += _remarks(name, on_whole)
        if parts and all(in_parts) and can_be_tested(_constant(on_whole), _constant(in_parts)):
            parts.right[name] = _who_is_right(jobs[n_whole:], in_parts, encoded.y)
    answers = (
        Answers(name, held_out, outcome.predicted, outcome.proba)
        for name in learners
        for held_out, outcome in zip(runs[0], outcomes[name], strict=False)
    )
    first = CrossPrediction._of(data.y, encoded.schema.classes, answers)
    return Trial(first, right, fold[:, tested], groups, metric, parts, order is not None, remarks)


def _who_is_right(jobs: list[Job], outcomes: list[Outcome], y: np.ndarray) -> np.ndarray:
    """(runs, rows)"""
    right = np.zeros((jobs[-1].run + 1, len(y)), dtype=bool)
    for job, outcome in zip(jobs, outcomes, strict=True):
        right[job.run, job.fold.test] = outcome.predicted == y[job.fold.test]
    return right


def _constant(outcomes: list[Outcome]) -> float:
    return float(np.mean([outcome.gives_one_answer for outcome in outcomes]))


def _remarks(name: str, outcomes: list[Outcome]) -> Iterator[str]:
    """On a model that is not quite what its name says."""
    if sizes := [outcome.size for outcome in outcomes if outcome.size]:
        kept, wanted, why = median_low(sizes)
        if kept < wanted / 2:
            yield f"{name} kept {kept} of its {wanted} members in a typical fold. {why}"
    if errors := [error for outcome in outcomes for error in outcome.side_errors]:
        sides = sum(outcome.sides for outcome in outcomes)
        yield (
            f"In {name}, {len(errors):,} of {sides:,} sides of an oracle could not learn from "
            f"their own rows, and learnt from all rows instead. The first reason: {errors[0]}"
        )
