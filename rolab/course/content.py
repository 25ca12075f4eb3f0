"""What a lesson's author writes: questions, and exercises with their usual slips."""

import ast
import importlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from textwrap import dedent
from typing import Any

LESSONS = "rolab.lessons"  # found by name, because they import this module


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


@dataclass(frozen=True)
class Question:
    """The student picks one of `choices`, or a point on it; only then does `answer` run."""

    prompt: str
    choices: Sequence[str] | Scale
    answer: Callable[[], Answer]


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


@dataclass(frozen=True)
class Content:
    name: str
    """The notebook's file name, less .ipynb."""
    asks: str
    questions: Mapping[str, Question] = field(default_factory=dict)
    exercises: Mapping[str, Exercise] = field(default_factory=dict)
    """Keyed by the name that the student's answer has in the notebook."""

    def names(self, kind: str) -> list[str]:
        """What the progress file's "guesses" or "passed" can hold."""
        return list(self.questions if kind == "guesses" else self.exercises)


def _module_names() -> list[str]:
    files = Path(importlib.import_module(LESSONS).__path__[0]).glob("[!_]*/questions.py")
    return [file.parent.name for file in files]


def _load(folder: str) -> Content:
    lesson, questions, exercises = (
        importlib.import_module(f"{LESSONS}.{folder}{part}")
        for part in ("", ".questions", ".exercises")
    )
    return Content(lesson.NOTEBOOK, lesson.ASKS, questions.QUESTIONS, exercises.EXERCISES)


def module_name(lesson: str) -> str:
    """02-random-oracles has the folder rolab/lessons/random_oracles."""
    return lesson.partition("-")[2].replace("-", "_")


@cache
def all_contents() -> list[Content]:
    return sorted(map(_load, _module_names()), key=lambda content: content.name)


def content_of(lesson: str) -> Content:
    module = module_name(lesson)
    if module in _module_names() and (content := _load(module)).name == lesson:
        return content
    names = ", ".join(content.name for content in all_contents())
    raise ValueError(f"There is no lesson named {lesson!r}. The lessons are {names}.")
