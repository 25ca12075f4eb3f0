"""What a lesson's author writes: questions, and exercises with their usual slips."""

import ast
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Answer:
    """What was computed (one of the options, or a number on the scale), and why it is so."""

    value: str | float
    explanation: str


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    unit: str = ""
    step: float = 1

    def worded(self, value: float) -> str:
        space = "" if self.unit == "%" else " "
        return f"{value:.4g}{space}{self.unit}".strip()


@dataclass(frozen=True)
class Question:
    """The student picks one of `choices`, or a point on it; only then does `answer` run."""

    prompt: str
    choices: Sequence[str] | Scale
    answer: Callable[[], Answer]

    def offers(self, value: Any) -> bool:
        if isinstance(scale := self.choices, Scale):
            return isinstance(value, int | float | np.integer) and bool(
                scale.low <= value <= scale.high
            )
        return isinstance(value, str) and value in scale


class Fault(Exception):
    """Raised within a check, with advice for the student."""


@dataclass(frozen=True)
class Exercise:
    """Passed by giving what `solution` gives on every case, and by satisfying `judge` if any."""

    solution: Any
    """The model function or class; or, where the answer is a plain value, the line that sets it."""
    hints: Sequence[str]
    cases: Sequence[tuple[Any, ...]] = ()
    """Argument tuples, smallest first."""
    slips: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """{advice: a function with that slip}. An answer that behaves like one gets its advice."""
    judge: Callable[..., str | None] | None = None
    """For an open-ended task: given the answer, says what is wrong with it, or returns None."""
    use: Callable[..., Any] | None = None
    """For a class: `use(answer, *case)` gives the result to compare. A function is just called."""
    stages: Mapping[str, str] = field(default_factory=dict)
    """If the result is a dict of steps: {step: advice, if the answer first goes wrong there}."""
    tolerance: float = 1e-6
    """Relative. Wider where a right answer may use a rounded constant."""
    is_piece: bool = False
    """Later lessons and the project run on it, so it must not need rolab."""

    def __post_init__(self) -> None:
        if isinstance(self.hints, str):
            raise ValueError('hints must be a list, even of one hint: hints=["…"].')

    @property
    def known_slips(self) -> list[str]:
        """The advice that is the same for every student. Any other may quote their code."""
        return [*self.slips, *self.stages.values()]

    @property
    def solution_source(self) -> str:
        """As a student would write it: without annotations, which would need imports."""
        if isinstance(self.solution, str):
            return dedent(self.solution).strip()
        lines = inspect.getsource(self.solution).rstrip().splitlines()
        functions = [n for n in ast.walk(ast.parse("\n".join(lines))) if type(n) is ast.FunctionDef]
        for function in reversed(functions):
            for argument in function.args.args:
                argument.annotation = None
            head = f"{' ' * function.col_offset}def {function.name}({ast.unparse(function.args)}):"
            lines[function.lineno - 1 : function.body[0].lineno - 1] = [head]
        return "\n".join(lines)
