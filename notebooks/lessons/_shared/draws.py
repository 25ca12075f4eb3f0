"""Checking a function that draws a random number for each row."""

from collections.abc import Callable, Mapping

import numpy as np

Draw = Callable[[int, np.random.Generator], np.ndarray]
UNUSED_SHUFFLE = (
    "You shuffle, but go on with the rows in their old order. `rng.permutation(rows)` leaves "
    "`rows` as it was, and returns a shuffled copy. Keep that copy, and use it."
)


def judged(judge_draws: Callable[[np.ndarray], str | None]) -> Callable[[Draw], str | None]:
    """Right answers may draw differently, so judge many draws of (n,) by how they are spread."""

    def judge(answer: Draw) -> str | None:
        for n in (4, 50):
            rng = np.random.default_rng(0)
            draws = [answer(n, rng) for _ in range(400)]
            if draws[0] is None:
                return "Your function gives back nothing. Is a `return` missing?"
            if isinstance(draws[0], Mapping):
                return (
                    f"It gave a {type(draws[0]).__name__}. Return an array with one number for "
                    "each row, in order, and a 0 for a row that counts for nothing."
                )
            for draw in draws:
                if np.shape(draw) != (n,):
                    return (
                        f"With n = {n} it gave {draw}. There must be one number for "
                        f"each of the {n} rows, even for a row that counts for nothing."
                    )
            if complaint := judge_draws(np.array(draws, dtype=float)):
                return complaint
        if np.array_equal(draws[0], draws[1]):
            return "Every call gives the same. Draw from the `rng` given; do not make your own."
        if not np.array_equal(draws[0], answer(n, np.random.default_rng(0))):
            return "Draw from `rng`, not from `np.random`, so that a seed can repeat the result."
        return None

    return judge


def draws_from_rng(run: Callable[[np.random.Generator], object]) -> bool:
    rng = np.random.default_rng(0)
    before = rng.bit_generator.state
    run(rng)
    return rng.bit_generator.state != before
