"""The call that the user made. Models inside it leave it to judge what only the whole can show."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from rolab._underflow import underflow_allowed


@dataclass
class Sides:
    """How the oracles' sides fared, if they held some of their member's rows, and not all."""

    total: int = 0
    could_learn: set[str] = field(default_factory=set)  # learners' names
    errors: dict[str, list[ValueError]] = field(default_factory=lambda: defaultdict(list))

    def check(self) -> None:
        """One side may be too small. A learner that fails on them all has some other fault."""
        for learner, errors in self.errors.items():
            if len(errors) > 1 and learner not in self.could_learn:
                raise ValueError(
                    f"{learner} failed on every side of an oracle that it was given: {errors[0]}"
                ) from errors[0]


_sides: ContextVar[Sides | None] = ContextVar("sides", default=None)


def current_sides() -> Sides | None:
    """None unless some model is at work."""
    return _sides.get()


@contextmanager
def at_work() -> Iterator[Sides]:
    outer = _sides.get()
    sides = outer or Sides()
    token = _sides.set(sides)
    try:
        with underflow_allowed():
            yield sides
    finally:
        _sides.reset(token)
    if outer is None:
        sides.check()
