"""Lesson 05b's exercises."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from lessons._shared.draws import UNUSED_SHUFFLE, draws_from_rng
from rolab.course import Exercise, Fault


def three_way_split(n: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    order = rng.permutation(n)
    half, quarter = n // 2, n // 4
    return order[:half], order[half : half + quarter], order[half + quarter :]


def grid(options: dict[str, list]) -> list[dict[str, Any]]:
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]


def _judge_split(answer: Callable[..., Any]) -> str | None:
    for n in (4, 7, 50):
        parts = answer(n, np.random.default_rng(0))
        if not isinstance(parts, tuple | list) or len(parts) != 3:
            return "Return three arrays of row numbers: training, validation and test."
        rows = np.concatenate(parts)
        if len(set(rows)) < len(rows):
            return f"With {n} rows, you use a row twice. Shuffle once, and split that one order."
        if set(rows) != set(range(n)):
            return f"With {n} rows, each of 0 to {n - 1} must be in one part. You give {rows}."
        if (sizes := [*map(len, parts)])[:2] != [n // 2, n // 4]:
            return f"With {n} rows, your parts have {sizes}. The first two need n // 2 and n // 4."
    first, again, other = (set(answer(50, np.random.default_rng(seed))[0]) for seed in (0, 0, 1))
    if first != again:
        return "The same `rng` gave two splits. Shuffle with `rng`, and not with `np.random`."
    if first == other and draws_from_rng(lambda rng: answer(50, rng)):
        return UNUSED_SHUFFLE
    if first == other:
        return "You do not shuffle. A file may be sorted by class, so use `rng.permutation`."
    return None


def _in_any_order(answer: Callable[..., Any], options: dict[str, list]) -> list[str]:
    settings = answer(options)
    if not isinstance(settings, list) or not all(isinstance(each, dict) for each in settings):
        raise Fault("Return a list of dicts, such as `[{'depth': 1}, {'depth': 2}]`.")
    return sorted(", ".join(f"{k}={v}" for k, v in sorted(each.items())) for each in settings)


EXERCISES = {
    "three_way_split": Exercise(
        three_way_split,
        judge=_judge_split,
        hints=[
            "`order = rng.permutation(n)` holds the row numbers, shuffled.",
            "The training rows are `order[: n // 2]`. The next `n // 4` are for validation.",
        ],
    ),
    "grid": Exercise(
        grid,
        use=_in_any_order,
        cases=[
            ({"depth": [1, 2]},),
            ({"depth": [1, 2], "members": [5, 25]},),
            ({"depth": [0, 1, 2], "members": [5], "seed": [3, 4]},),
        ],
        slips={
            "You pair the first values, and then the second values. Use `product`, and not "
            "`zip`, to get every combination.": lambda options: [
                dict(zip(options, values, strict=True))
                for values in zip(*options.values(), strict=False)
            ],
            "Each of your dicts sets only one name. A setting has a value for every name.": (
                lambda options: [{name: value} for name in options for value in options[name]]
            ),
        },
        hints=[
            "`product(*options.values())` gives each combination of values, as a tuple.",
            "`dict(zip(options, values))` puts the names back on one such tuple.",
        ],
    ),
}
