"""A study: many methods on many data sets, in repeated folds, on all cores, saved as it goes."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import lru_cache, partial
from itertools import product
from os import PathLike
from typing import Any

import pandas as pd
from tqdm import tqdm

from rolab._checks import check_choice, check_count
from rolab.datasets.dataset import Dataset
from rolab.datasets.summary import some
from rolab.experiments.methods import Methods, as_learners
from rolab.experiments.replay import check_replays, checksums, folds_to_replay, holds_own_code
from rolab.experiments.runner import EncodedData, Fold, run_folds
from rolab.experiments.study_folder import FORMAT, FoldKey, FoldResult, StudyFolder
from rolab.experiments.study_settings import settings_of
from rolab.experiments.study_upgrade import outdated
from rolab.experiments.workers import check_jobs, thread_pools, workers
from rolab.models._base import Classifier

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
    rerun: Iterable[str] = (),
    n_jobs: int = -1,
    scheduler: str | None = None,
    progress: bool | Callable[[float], object] = True,
    _known: pd.DataFrame | None = None,  # earlier results, whose methods need not run again
) -> pd.DataFrame:
    """One row for each dataset, method, repeat and fold: `correct` out of `total`.

    Repeat r draws Weka's folds from seed + r. With `out_dir`, each finished fold is saved there,
    and the same call resumes, also with more methods, data sets or repeats. `rerun` names methods
    whose saved folds are to be set aside and run again. `scheduler` is a Dask scheduler's address.
    `progress` may be a function: it is told the share that is done, and can stop the study by
    raising an exception.
    """
    check_count("folds", folds, least=2)
    check_count("repeats", repeats)
    check_count("seed", seed, least=0)
    check_jobs(n_jobs)
    learners = as_learners(methods)
    sets = _encode_all(datasets, folds)
    rerun = [rerun] if isinstance(rerun, str) else list(rerun)
    for name in rerun:
        check_choice("Each name in rerun", name, learners)
    known = {} if _known is None else _known.set_index(COLUMNS[:4])["correct"].to_dict()
    # Each pass covers every data set, so the time left is a fair guess from early on.
    plan = [(name, r, fold) for r, fold, name in product(range(repeats), range(folds), sets)]

    @lru_cache(len(sets))
    def split(name: str, repeat: int) -> list[Fold]:
        return sets[name].split(folds, seed + repeat)

    def task(key: FoldKey, names: Iterable[str]) -> Callable[[], FoldResult]:
        name, r, k = key
        return partial(run_fold, {m: learners[m] for m in names}, sets[name], split(name, r)[k], r)

    with ExitStack() as stack:
        run_tasks = stack.enter_context(workers(n_jobs, scheduler))

        def run(due: dict[FoldKey, list[str]]) -> Iterable[FoldResult]:
            return stack.enter_context(closing(run_tasks(task(*each) for each in due.items())))

        folder = None
        done = {}
        if out_dir is not None:
            settings = settings_of(learners, sets, folds=folds, repeats=repeats, seed=seed)
            folder = stack.enter_context(StudyFolder(out_dir))
            done = _resume(folder, settings, learners, sets, split, rerun, run)

        left, reused = {}, {}
        for key in plan:
            name, r, k = key
            lacking = [m for m in learners if key not in done or m not in done[key].correct]
            reused[key] = {m: known[name, m, r, k] for m in lacking if (name, m, r, k) in known}
            if lacking:
                left[key] = [m for m in lacking if m not in reused[key]]
        finished = len(plan) - len(left)
        silent = progress is not True
        bar = tqdm(total=len(plan), initial=finished, smoothing=0, bar_format=BAR, disable=silent)
        stack.enter_context(bar)
        for result in run(left):
            result.correct.update(reused[result.key])
            if folder:
                folder.save(result)
            result.added_to(done)
            finished += 1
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


def _resume(
    folder: StudyFolder,
    settings: dict[str, Any],
    learners: dict[str, Classifier],
    sets: dict[str, EncodedData],
    split: Callable[[str, int], list[Fold]],
    rerun: list[str],
    run: Callable[[dict[FoldKey, list[str]]], Iterable[FoldResult]],
) -> dict[FoldKey, FoldResult]:
    """The saved folds that still stand. Nothing is written until the folder is known to fit."""
    version, saved = folder.check(settings, rerun), folder.saved()
    has_folds = {(result.dataset, method) for result in saved.values() for method in result.correct}

    def saved_folds(dataset: str) -> Iterable[Fold]:
        return (split(name, r)[k] for name, r, k in sorted(saved) if name == dataset)

    corrected = outdated(version, learners, sets, saved_folds) & has_folds
    dropped = corrected | (set(product(sets, rerun)) & has_folds)
    done = {key: result.without(dropped) for key, result in saved.items()}
    replays = list(run(folds_to_replay(done, [m for m in learners if holds_own_code(learners[m])])))
    check_replays(replays, done)

    if version < FORMAT or dropped:
        backup = folder.back_up(f"format-{version}" if version < FORMAT else "replaced")
    if dropped:
        folder.keep_only(done.values())
    folder.write_settings(settings)  # last, so a run that is killed above starts this again
    for result in replays:
        if result.checksums.keys() - done[result.key].checksums.keys():
            folder.save(result)  # an older format had only its counts
    if corrected:
        listed = some(f"{method} on {dataset}" for dataset, method in sorted(corrected))
        warnings.warn(
            f"rolab has corrected how these are computed: {listed}. Their folds are being run "
            f"again. The old ones are kept in {backup}.",
            stacklevel=3,
        )
    return done


def run_fold(
    learners: dict[str, Classifier], data: EncodedData, fold: Fold, repeat: int = 0
) -> FoldResult:
    """One worker's task: every method on one fold."""
    result = FoldResult(data.name, repeat, fold.number, len(fold.test), {})
    with thread_pools().limit(limits=1):  # threads would fight other workers, and round otherwise
        try:
            for fitted in run_folds(learners, data, [fold]):
                if holds_own_code(learners[fitted.name]):
                    result.checksums[fitted.name] = checksums(fitted)
                result.correct[fitted.name] = int(fitted.right.sum())
        except ValueError as error:
            name = list(learners)[len(result.correct)]
            raise ValueError(f"{name} failed on {data.name}: {error}") from error
    return result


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
