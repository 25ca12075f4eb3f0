"""Checking a student's answer, and saying what is wrong in a way that teaches."""

import copy
import inspect
import linecache
import traceback
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from types import FrameType
from typing import Any, Literal

import numpy as np

from rolab._colours import GREEN, GREY, RED
from rolab._underflow import underflow_allowed
from rolab.course.content import Exercise, Fault
from rolab.course.markup import card, code_block, folded, prose

RUN_AGAIN = "run both cells again"
_OURS = ("rolab.", "lessons.")  # the starts of the names of modules that no student wrote
_LOOKS = {"passed": ("✓", GREEN), "not yet right": ("✗", RED), "not tried yet": ("○", GREY)}


@dataclass(frozen=True, repr=False)
class Feedback:
    name: str
    exercise: Exercise
    status: Literal["passed", "not yet right", "not tried yet"]
    advice: str = ""
    example: str = ""
    """The smallest input that fails, with what was expected and what came."""

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return f"{self.name}: {self.status}. {self.advice}\n{self.example}".strip()

    def _repr_html_(self) -> str:
        sign, colour = _LOOKS[self.status]
        text = f"<b>{sign} {prose(f'`{self.name}`')}: {self.status}.</b> {prose(self.advice)}"
        solution = code_block(self.exercise.solution_source)
        more = folded("Compare with ours" if self.passed else "Show the solution", solution)
        if not self.passed:  # each hint holds the next, and the last holds the solution
            for number, hint in reversed(list(enumerate(self.exercise.hints, start=1))):
                more = folded(f"Hint {number}", f"<div>{prose(hint)}</div>{more}")
        return card(colour, text + (code_block(self.example) if self.example else "") + more)


@underflow_allowed()
def check(name: str, exercise: Exercise, answer: Any, **context: Any) -> Feedback:
    untried = Feedback(name, exercise, "not tried yet", f"Write it above, then {RUN_AGAIN}.")
    if answer is ... or answer is None:
        return untried
    if callable(exercise.solution) and not callable(answer):
        kind = "class" if inspect.isclass(exercise.solution) else "function"
        advice = f"Give the check the {kind} itself, `{name}`, with no brackets after it."
        return Feedback(name, exercise, "not yet right", advice)
    # Outside the `try`: a fault in the lesson's own solution must not be put down to the student.
    worked = [(case, _call(exercise, exercise.solution, case)) for case in exercise.cases]
    case = None
    try:
        for case, expected in worked:
            got = _call(exercise, answer, case)
            if not same(expected, got, exercise.tolerance):
                stage = next((s for s in exercise.stages if not same(expected[s], got[s])), "")
                if stage:
                    expected = expected[stage]
                    got = got[stage]
                advice = _usual_slip(exercise, answer) or exercise.stages.get(stage, "")
                advice = advice or _difference(expected, got)
                example = _example(exercise, case, expected=expected, got=got)
                return Feedback(name, exercise, "not yet right", advice, example)
        case = None
        if exercise.judge and (complaint := exercise.judge(answer, **context)):
            return Feedback(name, exercise, "not yet right", complaint)
    except NotImplementedError as stub:
        return replace(untried, advice=_stub_left(stub) or untried.advice)
    except Fault as fault:
        return Feedback(name, exercise, "not yet right", str(fault))
    except Exception as problem:
        example = _example(exercise, case) if case else ""
        return Feedback(name, exercise, "not yet right", _describe(problem), example)
    tried = "Right on every input that we tried." if exercise.cases else ""
    return Feedback(name, exercise, "passed", tried + _spoilt_argument(exercise, answer))


def same(expected: Any, got: Any, tolerance: float = 1e-6) -> bool:
    """Equal up to rounding, whether it comes as a list, a tuple, an array or a Series."""
    if got is None:  # NumPy would read it as nan
        return expected is None
    if isinstance(expected, Mapping):
        got = got.to_dict() if _is_series(got) else got
        if not isinstance(got, Mapping) or got.keys() != expected.keys():
            return False
        return all(same(expected[key], got[key], tolerance) for key in expected)
    if isinstance(expected, tuple):  # its parts may differ in shape
        is_sequence = isinstance(got, tuple | list) or np.ndim(got) > 0
        close = partial(same, tolerance=tolerance)
        return is_sequence and len(got) == len(expected) and all(map(close, expected, got))
    if _is_series(expected) and (_is_series(got) or isinstance(got, Mapping)):
        return same(expected.to_dict(), got, tolerance)
    try:
        expected, got = np.asarray(expected), np.asarray(got)
        if expected.shape != got.shape or (got.dtype.kind in "US") != (expected.dtype.kind in "US"):
            return np.array_equal(expected.astype(object), got.astype(object))
        if expected.dtype.kind not in "biuf":
            return bool(np.all(expected == got))
        return np.allclose(got.astype(float), expected, tolerance, atol=1e-12, equal_nan=True)
    except (TypeError, ValueError):
        return False


def _is_series(value: Any) -> bool:
    """Asked without pandas, which the checker must not need."""
    return hasattr(value, "to_dict") and np.ndim(value) == 1


def _call(exercise: Exercise, answer: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """On a copy, which the answer may spoil. The verdict says more than a warning would."""
    function = partial(exercise.use, answer) if exercise.use else answer
    with warnings.catch_warnings(action="ignore"):
        return function(*copy.deepcopy(case))


def _spoilt_argument(exercise: Exercise, answer: Any) -> str:
    for case in () if exercise.use else exercise.cases[-1:]:
        with warnings.catch_warnings(action="ignore"):
            answer(*(after := copy.deepcopy(case)))
        names = inspect.signature(exercise.solution).parameters
        for name, old, new in zip(names, case, after, strict=False):
            if isinstance(old, np.ndarray) and not same(old, new):
                return f" But it changes `{name}`, which its caller may still need: use a copy."
    return ""


def _usual_slip(exercise: Exercise, answer: Callable[..., Any]) -> str | None:
    for advice, slip in exercise.slips.items():
        try:
            pairs = ((_call(exercise, f, case) for f in (slip, answer)) for case in exercise.cases)
            if all(same(*pair) for pair in pairs):
                return advice
        except Exception:
            continue  # one of the two breaks on a later case, so they are not alike
    return None


def _difference(expected: Any, got: Any) -> str:
    if got is None:
        return "Your code gives back nothing. Is a `return` missing?"
    are_numbers = all(isinstance(value, np.ndarray | float) for value in (expected, got))
    if are_numbers and np.shape(got) != np.shape(expected):
        shapes = f"{np.shape(got)}, and should have {np.shape(expected)}"
        return f"Your result has shape {shapes}. If you sum or average, check the `axis`."
    return "Here is the smallest input that it gets wrong. Try working it by hand."


def _stub_left(stub: NotImplementedError) -> str:
    """Names the line, since the student may have written everything but left it in."""
    *_, (frame, _) = traceback.walk_tb(stub.__traceback__)
    if not _is_the_students(frame):  # a judge that found blanks
        return ""
    return (
        f"`{frame.f_code.co_name}` still has its line `raise NotImplementedError`. Put your code "
        f"in place of that line, then {RUN_AGAIN}."
    )


def _describe(problem: Exception) -> str:
    """The error and the student's own line, without the frames of libraries around it."""
    frames = traceback.walk_tb(problem.__traceback__)
    own = [(frame.f_code.co_filename, line) for frame, line in frames if _is_the_students(frame)]
    if not own:  # the error is not in the student's lines, so they are not to be sent there
        return (
            "The check could not call your answer, or could not use what it gave back "
            f"({type(problem).__name__}: {problem}). Compare its arguments and its result with "
            "the task."
        )
    lines = [linecache.getline(*place).strip() for place in (own[-1], own[0])]
    where = ", called from".join(f" `{line}`" for line in dict.fromkeys(lines) if line)
    where = where and f" at{where}"
    notes = "".join(f" ({note})" for note in getattr(problem, "__notes__", ()))
    return f"Your code stopped{where} with {type(problem).__name__}: {problem}{notes}"


def _is_the_students(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    is_library = "site-packages" in file or file.endswith(".pyx")  # as NumPy's compiled parts do
    return not (is_library or frame.f_globals.get("__name__", "").startswith(_OURS))


def _example(exercise: Exercise, case: tuple[Any, ...], **results: Any) -> str:
    function = partial(exercise.use, None) if exercise.use else exercise.solution
    rows = [*zip(inspect.signature(function).parameters, case, strict=False)]
    rows += results.items()
    width = max(len(label) for label, _ in rows)
    indent = "\n" + " " * (width + 3)
    return "\n".join(f"{k:>{width}} = " + _brief(v).replace("\n", indent) for k, v in rows)


def _brief(value: Any) -> str:
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if isinstance(value, float | np.floating):
        return f"{value:.7g}"
    with np.printoptions(precision=7, threshold=40, edgeitems=3, legacy="1.25"):
        text = np.array2string(value, separator=", ") if isinstance(value, np.ndarray) else None
        text = text or repr(value)
    return text if len(text) <= 600 else f"{text[:600]} …"
