"""`compare`: which classifier suits this table, and can the table carry that verdict?"""

import os
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from rolab._advice import option
from rolab._checks import check_choice
from rolab._underflow import underflow_allowed
from rolab.comparison.doubts import doubts_about
from rolab.comparison.report import FILES, Comparison
from rolab.comparison.stray_codes import stray_codes
from rolab.comparison.trial import BASELINE, METRICS, Trial, named_learners, run_trial
from rolab.comparison.verdict import design_of
from rolab.datasets.bundled import CATALOGUE
from rolab.datasets.dataset import Dataset
from rolab.datasets.reading import column_names, read
from rolab.datasets.splits import take_groups
from rolab.datasets.times import take_time
from rolab.experiments.cross_validation import CrossPrediction
from rolab.experiments.methods import Methods
from rolab.experiments.runner import as_dataset
from rolab.reports.saving import reserved
from rolab.stats._checks import Column, Predictions, label_table

BAR = "{percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} left"


@underflow_allowed()
def compare(
    data: Dataset | str | Path,
    methods: Methods | None = None,
    *,
    target: str | None = None,
    groups: Any = None,
    time: str | bool | None = None,
    independent: bool = False,
    metric: str = "accuracy",
    folds: int = 10,
    repeats: int | None = None,
    seed: int = 1,
    out_dir: str | Path | None = None,
    n_jobs: int | None = None,
    progress: bool | Callable[[float], object] = True,
) -> Comparison:
    """Cross-validate several methods on one table, and say which differences are real.

    data      a Dataset, a file's path, or a bundled set's name
    methods   names, as rolab.method takes them, or {"name": estimator}
    target    a file's class column; the last one unless named
    groups    a column's name (then it is no feature), or a label for each row; none is ever split
    time      a column's name, or True for the rows' order: train only on the past; name no winner
    independent  you vouch that the rows are separate cases, and that no column gives the class
    metric    what is tested: "accuracy" or "balanced_accuracy"
    repeats   runs of cross-validation: unless given, 10 up to 1,000 rows, falling to 1 past 5,000
    out_dir   save there too; a folder that holds a saved result is refused before any work
    n_jobs    how many cores; unless given, all, but your own estimators stay in this process
    progress  show a bar, or call this function with the share done; it may raise to cancel
    """
    learners = named_learners(methods)
    time = None if time is False else time
    if groups is not None and time is not None:
        raise ValueError(f"Give {option('groups')} or {option('time')}, and not both.")
    data, labels = take_groups(_dataset(data, target, groups), groups)
    data, order = (data, None) if time is None else take_time(data, time)
    bar = tqdm(total=1, bar_format=BAR, smoothing=0, disable=progress is not True, leave=False)
    with bar, nullcontext() if out_dir is None else reserved(out_dir, FILES):
        report = progress if callable(progress) else lambda share: bar.update(share - bar.n)
        trial = run_trial(
            learners, data, folds, repeats, seed, labels, order, metric, n_jobs, report
        )
        doubts = [] if independent else doubts_about(data, labels, in_order=trial.in_order)
        design = design_of(trial, groups if time is None else time, seed)
        comparison = Comparison(data, trial, design, doubts, [*stray_codes(data.X)])
        if out_dir is not None:
            comparison.save(out_dir)
    return comparison


def compare_predictions(
    truth: Column,
    predictions: Predictions,
    *,
    groups: Any = None,
    metric: str = "accuracy",
    out_dir: str | Path | None = None,
) -> Comparison:
    """The same report on models that were fitted elsewhere, from their labels on one test set.

    predictions  {"name": a label for each row}, or a DataFrame with a column for each model
    """
    true, named = label_table(truth, predictions)
    if isinstance(truth, pd.Series):  # so that a Series of groups is held to its index
        named.index = truth.index
    data = Dataset(named.astype("category"), pd.Categorical(true.tolist()), "the test set")
    comparison = compare_columns(data, groups, metric)
    if out_dir is not None:
        comparison.save(out_dir)
    return comparison


def compare_columns(data: Dataset, groups: Any, metric: str) -> Comparison:
    """Each of the data set's features, but for any column of groups, is a model's predictions."""
    check_choice("metric", metric, METRICS)
    data, labels = take_groups(data, groups)
    true, named = label_table(data.y, data.X)
    named.columns = names = [str(name) for name in named]
    if BASELINE in names or len(set(names)) < len(names):
        raise ValueError(f"Each model needs a name of its own, and not {BASELINE!r}: {names}.")
    if data.y.nunique() < 2:
        raise ValueError("truth has only one class, so always naming that cannot be beaten.")
    if labels is not None and len(set(labels)) == 1:
        raise ValueError("groups has one label for all rows, which is one piece of evidence.")
    classes = pd.CategoricalDtype(pd.unique(np.concatenate([np.unique(true), *named.T.values])))
    y = pd.Series(true, dtype=classes)
    fold = np.zeros((1, len(true)), dtype=int)
    run = CrossPrediction(y, named.astype(classes), {}, pd.Series(fold[0]))
    right = {name: (named[name].to_numpy() == true)[None] for name in names}
    trial = Trial(run, right, fold, labels, metric)
    return Comparison(data, trial, design_of(trial, groups))


def _dataset(data: Dataset | str | Path, target: str | None, groups: Any) -> Dataset:
    is_bundled = isinstance(data, str) and data in CATALOGUE and not os.path.isfile(data)
    if isinstance(data, os.PathLike) or (isinstance(data, str) and not is_bundled):
        is_column = isinstance(groups, str) and groups in column_names(data)
        return read(data, target, nominal=[groups] if is_column else [])  # 007 is not 7
    dataset = as_dataset(data)
    if target is not None and target != dataset.y.name:
        raise ValueError(
            f"target is for a file: the class of {dataset.name} is {dataset.y.name!r}."
        )
    return dataset
