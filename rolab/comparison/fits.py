"""Training every method on every fold of a comparison, on several cores where that pays."""

import time
import warnings
from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from joblib import effective_n_jobs

from rolab._underflow import underflow_allowed
from rolab.experiments.replay import holds_own_code
from rolab.experiments.runner import EncodedData, Fitted, Fold, run_folds
from rolab.experiments.workers import here_and_on_workers, thread_pools
from rolab.models._adapter import Baseline
from rolab.models._base import Classifier

BATCH_ROWS = 500  # a worker is sent enough folds at a time to have this many training rows
TIMED = 0.2  # seconds of work, from which the rest is estimated
WORTH_WORKERS = 4.0  # seconds that are left


@dataclass(frozen=True)
class Job:
    """One fold, of the whole table or inside one of its parts."""

    fold: Fold
    run: int  # the repeat, or for a part the cut
    is_in_part: bool = False


class EnsembleSize(NamedTuple):
    kept: int
    wanted: int
    why: str


@dataclass(frozen=True)
class Outcome:
    """What a comparison keeps of one method on one fold."""

    predicted: np.ndarray
    proba: np.ndarray | None  # only in the first run
    gives_one_answer: bool
    size: EnsembleSize | None  # of an ensemble that may stop early
    sides: int  # of its oracles
    side_errors: list[str]


Done = tuple[str, int, Outcome | None]  # a method, a job's position, and None if it is too small


def fit_all(
    learners: Mapping[str, Classifier], data: EncodedData, jobs: Sequence[Job], n_jobs: int | None
) -> Generator[Done, None, None]:
    """In any order. Unless `n_jobs` is given, a user's own code stays in this process."""
    staying = [name for name in learners if n_jobs is None and _is_the_users(learners[name])]
    batches = list(_batches(jobs, max(BATCH_ROWS, len(data.y) / 2)))  # each carries the table
    for batch in batches:
        for name in staying:
            yield from _fit_each(name, learners[name], data, batch)

    left = deque((name, batch) for batch in batches for name in learners if name not in staying)
    n_workers = effective_n_jobs(n_jobs or -1) - 1  # this process works too
    start = time.perf_counter()
    n_tasks = len(left)
    while left:  # workers take seconds to start, so first see how long the work will be
        name, batch = left.popleft()
        yield from _fit_each(name, learners[name], data, batch)
        spent = time.perf_counter() - start
        to_come = spent * len(left) / (n_tasks - len(left))
        if spent > TIMED and to_come > WORTH_WORKERS and n_workers:
            break
    if left:
        tasks = [partial(_fit_batch, name, learners[name], data, batch) for name, batch in left]
        with closing(here_and_on_workers(n_workers, tasks)) as results:
            for done in results:
                yield from done


def _is_the_users(learner: Classifier) -> bool:
    return holds_own_code(learner) and not isinstance(learner, Baseline)


def _batches(jobs: Sequence[Job], rows: float) -> Iterator[dict[int, Job]]:
    batch: dict[int, Job] = {}
    for position, job in enumerate(jobs):
        batch[position] = job
        if len(batch) * len(job.fold.train) >= rows or position == len(jobs) - 1:
            yield batch
            batch = {}


def _fit_batch(
    name: str, learner: Classifier, data: EncodedData, jobs: dict[int, Job]
) -> list[Done]:
    with thread_pools().limit(limits=1):  # the other cores are taken
        return list(_fit_each(name, learner, data, jobs))


def _fit_each(
    name: str, learner: Classifier, data: EncodedData, jobs: dict[int, Job]
) -> Iterator[Done]:
    for position, job in jobs.items():
        try:
            outcome = _fit(name, learner, data, job) if len(job.fold.train) else None
        except ValueError as error:
            if not job.is_in_part:
                raise ValueError(f"{name} failed on {data.name}: {error}") from error
            outcome = None  # it has to work on the whole table, so here it has too few rows
        yield name, position, outcome


@underflow_allowed()
def _fit(name: str, learner: Classifier, data: EncodedData, job: Job) -> Outcome:
    with (
        thread_pools().limit(limits=1, user_api="blas"),  # threads would round otherwise
        warnings.catch_warnings(action="ignore") if job.is_in_part else nullcontext(),
    ):
        [fitted] = run_folds({name: learner}, data, [job.fold])
        model = fitted.model
        size = None
        if hasattr(model, "stop_reason_"):
            size = EnsembleSize(len(model.members_), model.n_estimators, model.stop_reason_)
        return Outcome(
            predicted=fitted.predicted,
            proba=fitted.proba if job.run == 0 and not job.is_in_part else None,
            gives_one_answer=_gives_one_answer(fitted),
            size=size,
            sides=fitted.sides.total,
            side_errors=[str(each) for errors in fitted.sides.errors.values() for each in errors],
        )


def _gives_one_answer(fitted: Fitted) -> bool:
    """For every row, held out or not: so it has learnt nothing."""
    if np.ptp(fitted.predicted) > 0:
        return False
    return bool((fitted.model._predict(fitted.training) == fitted.predicted[0]).all())
