"""Noticing an edit to a user's code: a finished fold is run again, and must come out alike."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from rolab._underflow import underflow_allowed
from rolab.experiments.runner import Fitted
from rolab.experiments.study_folder import FoldKey, FoldResult
from rolab.models._base import Classifier
from rolab.models._members import is_ours, parts_of

ROUNDING = 1e-6


def holds_own_code(learner: Classifier) -> bool:
    """Anything that rolab did not write: an estimator, a subclass or an oracle."""
    parts: list[Any] = list(parts_of(learner))
    oracles = [part.oracle for part in parts if not isinstance(getattr(part, "oracle", ""), str)]
    is_foreign = (not type(each).__module__.startswith("rolab.") for each in parts + oracles)
    return any(is_foreign) or not all(map(is_ours, parts))


@underflow_allowed()
def checksums(fitted: Fitted) -> list[float]:
    """Three weighted sums of a fold's probabilities and predictions: short enough to save for
    every fold, and unlike a hash they move only a little when the last digits do."""
    cells = np.column_stack([fitted.proba, fitted.predicted]).ravel()
    waves = np.cos(np.outer([1, 2, 3], np.arange(len(cells))))
    return (waves @ cells / np.sqrt(len(cells))).round(9).tolist()


def folds_to_replay(
    done: Mapping[FoldKey, FoldResult], methods: Iterable[str]
) -> dict[FoldKey, list[str]]:
    """For each method, one fold of each data set. If there are only counts to go by, which can
    agree by chance, a whole repeat."""
    due = defaultdict(list)
    for method in methods:
        finished = defaultdict(list)
        for key in sorted(key for key in done if method in done[key].correct):
            finished[key[0]].append(key)
        for keys in finished.values():
            summed = [key for key in keys if method in done[key].checksums]
            for key in summed[:1] or [key for key in keys if key[1] == keys[0][1]]:
                due[key].append(method)
    return due


def check_replays(replays: list[FoldResult], done: Mapping[FoldKey, FoldResult]) -> None:
    changed = {
        method: fresh.dataset
        for fresh in replays
        for method in fresh.correct
        if not _agrees(method, fresh, done[fresh.key])
    }
    if changed:
        listed = ", ".join(f"{method} on {dataset}" for method, dataset in changed.items())
        raise ValueError(
            f"These no longer give their saved results: {listed}. The code has changed, or draws "
            "random numbers that come from neither `rng` nor `random_state`. Pass "
            f"rerun={list(changed)} to run just those methods again, or choose another folder."
        )


def _agrees(method: str, fresh: FoldResult, saved: FoldResult) -> bool:
    if method not in saved.checksums:
        return fresh.correct[method] == saved.correct[method]
    now = fresh.checksums[method]
    then = saved.checksums[method]
    return np.allclose(now, then, rtol=0, atol=ROUNDING, equal_nan=True)
