"""What makes a student's class an oracle."""

from typing import Any

import numpy as np

from lessons._shared.wording import counted


def judge_oracle(oracle_class: Any) -> str | None:
    """Any rule passes that is random when it is fitted, fixed from then on, and has two sides."""
    for n_columns in (2, 1, 9):
        points = np.random.default_rng(0).random((40, n_columns))
        given = f"40 rows with {counted(n_columns, 'column')}"
        try:
            if complaint := _fault_on(points, oracle_class):
                return f"On {given}: {complaint}"
        except Exception as problem:
            problem.add_note(f"on {given}")
            raise
    return None


def _fault_on(points: np.ndarray, oracle_class: type) -> str | None:
    splits = []
    for seed in range(20):
        oracle, twin = oracle_class(), oracle_class()
        oracle.fit(given := points.copy(), np.random.default_rng(seed))
        twin.fit(points.copy(), np.random.default_rng(seed))
        if isinstance(side := oracle.side(given), list | tuple):
            return "`side` must return a NumPy array, so that `~side` works. Use `np.array(...)`."
        side = np.asarray(side)
        if side.shape != (len(points),) or side.dtype != bool:
            got = f"{side.dtype} values of shape {side.shape}" if side.ndim else repr(side.item())
            return f"`side` must return one True or False for each row, but it gave {got}."
        if not np.array_equal(given, points):
            return "your oracle changes `points`, which other members need. Work on a copy."
        new = points[::-1] * 0.999  # no training row, which may lie on the cut but for rounding
        if not np.array_equal(oracle.side(new.copy()), [oracle.side(p[None])[0] for p in new]):
            return (
                "a row's side changes when it is asked about on its own. Make every choice "
                "in `fit` and keep it on `self`, so that `side` only applies it."
            )
        if not np.array_equal(side, twin.side(points.copy())):
            return "the same `rng` gave two different cuts. Draw from `rng`, not from `np.random`."
        splits.append(side)
    if np.mean([side.all() or not side.any() for side in splits]) > 0.5:
        return (
            "most draws put every row on one side. The columns run from 0 to 1; placing the cut "
            "by a training row is a good way to stay among them."
        )
    if len({(side ^ side[0]).tobytes() for side in splits}) == 1 and points.shape[1] > 1:
        return "every draw gives the same cut, so all members would be alike. Use `rng` in `fit`."
    return None
