"""A study: many methods on many data sets, in repeated folds, on all cores, saved as it goes."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import cache, lru_cache, partial
from itertools import product
from os import PathLike
from typing import Any

import pandas as pd
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from rolab._checks import check_count
from rolab.datasets.dataset import Dataset
from rolab.experiments.methods import Methods, as_learners
from rolab.experiments.runner import EncodedData, Fold, run_folds
from rolab.experiments.study_folder import FoldResult, StudyFolder
from rolab.experiments.study_settings import settings_of
from rolab.experiments.study_upgrade import outdated
from rolab.experiments.workers import workers
from rolab.models._plumbing.classifier import Classifier

COLUMNS = ["dataset", "method", "repeat", "fold", "correct", "total"]
BAR = "{percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} folds, {elapsed} gone, {remaining} left"


def run_study(
    methods: Methods,
    datasets: Iterable[Dataset | str],
    *,
    folds: int = 10,
    repeats: int = 10,
    seed: int = 1,
    out_dir: str | PathLike[str] | None = None,
    n_jobs: int = -1,
    scheduler: str | None = None,
    progress: bool | Callable[[float], object] = True,
    _known: pd.DataFrame | None = None,  # earlier results, whose methods need not run again
) -> pd.DataFrame:
    """One row for each dataset, method, repeat and fold: `correct` out of `total`.

    Repeat r deals Weka's folds from seed + r. With `out_dir`, each finished fold is saved there,
    and the same call resumes. `scheduler` is a Dask scheduler's address. `progress` may be a
    function: it is told the share that is done, and can stop the study by raising an exception.
    """
    check_count("folds", folds, least=2)
    check_count("repeats", repeats)
    check_count("seed", seed, least=0)
    if n_jobs != -1:
        check_count("The number of jobs (or -1, for all cores)", n_jobs)
    learners, sets = as_learners(methods), _encode_all(datasets, folds)
    known = {} if _known is None else _known.set_index(COLUMNS[:4])["correct"].to_dict()
    # Each pass covers every data set, so the time left is a fair guess from early on.
    plan = [(name, r, fold) for r, fold, name in product(range(repeats), range(folds), sets)]

    @lru_cache(len(sets))
    def deal(name: str, repeat: int) -> list[Fold]:
        return sets[name].deal(folds, seed + repeat)

    with ExitStack() as stack:
        run_tasks = stack.enter_context(workers(n_jobs, scheduler))
        folder, done = None, {}
        if out_dir is not None:
            settings = settings_of(learners, sets, folds=folds, repeats=repeats, seed=seed)
            folder = stack.enter_context(StudyFolder(out_dir, settings, outdated(learners, sets)))
            done = {result.key: result for result in folder.saved()}

        def earlier(name: str, r: int, k: int) -> dict[str, int]:
            reused = {m: known[name, m, r, k] for m in learners if (name, m, r, k) in known}
            return reused | (done[name, r, k].correct if (name, r, k) in done else {})

        def task(name: str, r: int, k: int) -> Any:
            settled = earlier(name, r, k)
            due = {m: learner for m, learner in learners.items() if m not in settled}
            return partial(run_fold, due, sets[name], deal(name, r)[k], r)

        left = [key for key in plan if key not in done or learners.keys() - done[key].correct]
        finished, silent = len(plan) - len(left), progress is not True
        bar = tqdm(total=len(plan), initial=finished, smoothing=0, bar_format=BAR, disable=silent)
        stack.enter_context(bar)
        for result in stack.enter_context(closing(run_tasks(task(*key) for key in left))):
            result.correct.update(earlier(*result.key))
            if folder:
                folder.save(result)
            done[result.key], finished = result, finished + 1
            bar.update()
            if callable(progress):
                progress(finished / len(plan))
        rows = [
            (name, method, r, k, done[name, r, k].correct[method], done[name, r, k].total)
            for name, method, r, k in product(sets, learners, range(repeats), range(folds))
        ]
        results = pd.DataFrame(rows, columns=COLUMNS)
        if folder:
            folder.finish(results)
    return results


def run_fold(
    learners: dict[str, Classifier], data: EncodedData, fold: Fold, repeat: int = 0
) -> FoldResult:
    """One worker's task: every method on one fold."""
    correct: dict[str, int] = {}
    with _threads().limit(limits=1):  # threads would fight the other workers, and round otherwise
        try:
            for fitted in run_folds(learners, data, [fold]):
                correct[fitted.name] = int(fitted.right.sum())
        except ValueError as error:
            name = list(learners)[len(correct)]
            raise ValueError(f"{name} failed on {data.name}: {error}") from error
    return FoldResult(data.name, repeat, fold.number, len(fold.test), correct)


_threads = cache(ThreadpoolController)


def _encode_all(datasets: Any, folds: int) -> dict[str, EncodedData]:
    sets: dict[str, EncodedData] = {}
    for given in [datasets] if isinstance(datasets, str | Dataset | pd.DataFrame) else datasets:
        data = EncodedData.of(given)
        if data.name in sets:
            raise ValueError(f"Two data sets are called {data.name!r}: give each its own name.")
        if len(data.y) < folds:
            raise ValueError(f"{data.name} has {len(data.y)} rows, too few for {folds} folds.")
        sets[data.name] = data
    if not sets:
        raise ValueError("datasets is empty: name at least one.")
    return sets
