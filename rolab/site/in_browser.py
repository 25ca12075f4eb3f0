"""Checks an answer in the reader's browser, where Python has only NumPy."""

import io
import json
import re
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from rolab.course import own_code
from rolab.course.attempts import Attempts
from rolab.course.checks import RUN_AGAIN, Feedback
from rolab.course.syllabus import Syllabus

MOST_PRINTED = 3000  # characters


def verdict(root: str, request: str) -> str:
    """JSON in, and JSON out.

    The request names the `lesson` and the `exercise`. It has the reader's `progress`, and the
    `sources` of the names that an answer may use: the notebook's, and the reader's own.
    """
    asked = json.loads(request)
    name, syllabus = asked["exercise"], Syllabus(Path(root))
    exercise = syllabus[asked["lesson"]].exercise(name)
    progress = asked["progress"].get(asked["lesson"], {})
    to_save = []

    def save(*kind_name_value: Any) -> str:
        to_save.append(kind_name_value)
        return ""

    attempts = Attempts(lambda kind, name: progress.get(kind, {}).get(name), save)
    with redirect_stdout(_Printed()) as printed:
        try:
            answer = _Cells(asked["sources"], _Pieces(syllabus, asked["progress"])).value(name)
        except (Exception, SystemExit) as problem:
            feedback = Feedback(name, exercise, "not yet right", _cannot_run(problem))
        else:
            feedback = attempts.check(name, exercise, answer)
    advice = feedback.advice.replace(RUN_AGAIN, "check it again")
    if re.search("No module named|but it is not installed|module 'rolab", advice):
        advice += " On this page, Python has only NumPy."
    said = {"status": feedback.status, "advice": advice, "example": feedback.example}
    return json.dumps(said | {"printed": printed.getvalue(), "save": to_save})


def _cannot_run(problem: BaseException) -> str:
    if isinstance(problem, SyntaxError):
        line = f", `{problem.text.strip()}`" if problem.text and problem.text.strip() else ""
        return f"Python cannot read line {problem.lineno}{line}: {problem.msg}."
    return f"Your code stopped with {type(problem).__name__}: {problem}"


class _Printed(io.StringIO):
    """An endless loop must not fill the memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


class _Pieces:
    """Stands for the notebook's `lesson`."""

    def __init__(self, syllabus: Syllabus, progress: dict[str, Any]) -> None:
        self._syllabus = syllabus
        self._progress = progress

    def piece(self, name: str) -> Any:
        for saved in self._progress.values():
            if code := saved.get("passed", {}).get(name):
                return own_code.run(code)[name]
        if home := self._syllabus.home_of(name):
            return home.exercise(name).solution
        raise ValueError(f"The course has no exercise named {name!r}.")


class _Cells:
    """Runs a name's source, after the sources of the names that it uses."""

    def __init__(self, sources: dict[str, str], lesson: _Pieces) -> None:
        self._waiting = dict(sources)
        self._names: dict[str, Any] = {"lesson": lesson}

    def value(self, name: str) -> Any:
        code = self._waiting.pop(name)
        for used in sorted(own_code.outside_names(code)):
            if used in self._waiting:
                self._names[used] = self.value(used)
        names = own_code.run(code, **self._names)
        if name not in names:
            raise NameError(f"nothing in it is called `{name}`. Keep the name that it was given.")
        return names[name]
