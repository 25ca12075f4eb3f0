"""Several methods on one table: repeated cross-validation, and who got each row right."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, product
from statistics import median_low

import numpy as np
import pandas as pd
from sklearn.frozen import FrozenEstimator

from rolab._checks import check_choice, check_count
from rolab.comparison.parts import Parts, can_be_tested, gives_one_answer
from rolab.datasets.dataset import Dataset
from rolab.datasets.times import forward_splits
from rolab.experiments.cross_validation import CrossPrediction
from rolab.experiments.methods import Methods, as_learners
from rolab.experiments.runner import EncodedData, Fitted, Fold, run_folds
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
        run, truth = self.run, self.run.truth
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
        classes = self.run.truth.cat.codes * (self.metric == "balanced_accuracy")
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
    report: Callable[[float], object],
) -> Trial:
    """Repeat r draws its folds with seed + r. With fewer rows or groups than folds, each is one."""
    repeats = usual_repeats(len(data.y)) if repeats is None else repeats
    check_count("folds", folds, least=2)
    check_count("repeats", repeats)
    check_count("seed", seed, least=0)
    check_choice("metric", metric, METRICS)
    if data.y.nunique() < 2:
        raise ValueError(f"Every row of {data.name} has the same class: there is nothing to learn.")
    encoded, n = EncodedData.of(data), len(data.y)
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
    n_fits = sum(map(len, runs)) + (sum(1 for _ in parts.folds(seed)) if parts else 0)
    fits, fold = count(1), np.full((len(runs), n), -1)
    right = {name: np.zeros(fold.shape, dtype=bool) for name in learners}
    is_constant, sizes = defaultdict(list), defaultdict(list)

    def tick() -> None:
        report(next(fits) / (n_fits * len(learners)))

    def scored(repeat: int) -> Iterator[Fitted]:
        results = run_folds(learners, encoded, runs[repeat])
        for held_out, name in product(runs[repeat], learners):
            try:
                fitted = next(results)
                right[name][repeat, held_out.test] = fitted.right
                is_constant[name].append(gives_one_answer(fitted))
            except ValueError as error:
                raise ValueError(f"{name} failed on {data.name}: {error}") from error
            fold[repeat, held_out.test], model = held_out.number, fitted.model
            if hasattr(model, "stop_reason_"):
                sizes[name].append((len(model.members_), model.n_estimators, model.stop_reason_))
            tick()
            yield fitted

    run = CrossPrediction._of(data.y, scored(0))
    for repeat in range(1, len(runs)):
        for _ in scored(repeat):  # only the first run's predictions are kept
            pass
    for name, learner in learners.items():
        if parts:
            in_parts, constant = parts.run(name, learner, encoded, seed, tick)
            if can_be_tested(float(np.mean(is_constant[name])), constant):
                parts.right[name] = in_parts
    tested = fold[0] >= 0  # the earliest rows have no past to be tested on
    right = {name: rows[:, tested] for name, rows in right.items()}
    trial = Trial(run, right, fold[:, tested], groups, metric, parts, in_order=order is not None)
    for name, (kept, wanted, why) in zip(sizes, map(median_low, sizes.values()), strict=True):
        if kept < wanted / 2:
            trial.remarks += [
                f"{name} kept {kept} of its {wanted} members in a typical fold. {why}"
            ]
    return trial
