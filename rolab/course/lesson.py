"""A lesson as its notebook sees it, and the student's progress through all of them."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from rolab.course import own_code
from rolab.course.checks import Verdict, check
from rolab.course.content import Content, Exercise, all_contents, content_of
from rolab.course.markup import Shown
from rolab.course.progress import KINDS, Progress
from rolab.course.questions import Prediction
from rolab.panels._live import is_static
from rolab.plots.theme import GREEN, GREY

_Item = TypeVar("_Item")


class Lesson:
    """One lesson's questions and checks. Progress is kept in the notebook's folder."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._content = content_of(name)
        self._progress = Progress(Path.cwd())

    def predict(self, name: str) -> Prediction:
        """Ask a question. The answer is computed and explained once you commit to a guess."""
        question, guess = _named(self._content.questions, name, "question"), None
        with suppress(ValueError):  # saving the guess will run into the same trouble, and say so
            guess = self._progress.read(self.name, "guesses").get(name)
        return Prediction(question, guess, lambda value: self._save("guesses", name, value))

    def check(self, name: str, answer: Any, **context: Any) -> Verdict:
        """Try your answer to an exercise. Hints and the solution fold out below the verdict."""
        exercise = _named(self._content.exercises, name, "exercise")
        verdict = check(name, exercise, answer, **context)
        if not verdict.passed:
            return verdict
        try:
            code = _proved_code(name, exercise, answer) if callable(exercise.solution) else ""
        except ValueError as lack:
            trouble = f"But it is NOT SAVED, because {lack} Any earlier copy is kept."
        else:
            trouble = self._save("passed", name, code)
        return replace(verdict, advice=f"{verdict.advice} {trouble}".strip())

    def piece(self, name: str) -> Any:
        """Your saved answer to an exercise of any lesson, or else the reference version.

        It prints which of the two you get.
        """
        homes = {key: content for content in all_contents() for key in content.exercises}
        home = _named(homes, name, "exercise", where="The course")
        exercise, lesson = home.exercises[name], f"lesson {home.name.partition('-')[0]}"
        try:
            answer = recall(home.name, name)
            why = f"you have not passed it in {lesson}" if answer is None else ""
        except ValueError as trouble:
            why = f"yours cannot be loaded: {str(trouble).rstrip('.')}"
        if not why and not check(name, exercise, answer).passed:
            why = f"your saved copy does not pass now. Check it again in {lesson}"
        print(f"{name}: the reference version, as {why}." if why else f"{name}: yours.")
        in_notebook = sys._getframe(1).f_globals.get(name)
        if not why and in_notebook is not None and _differs(name, in_notebook, answer):
            print(f"That is the saved copy. The {name} above differs: check it to use it.")
        return exercise.solution if why else answer

    def progress(self) -> Shown:
        """How far you are through this lesson."""
        return _progress_table([content_of(self.name)], self._progress)

    def _save(self, kind: str, name: str, value: Any) -> str:
        try:
            self._progress.record(self.name, kind, name, value)
        except ValueError as trouble:
            return str(trouble)
        return ""


def course_map() -> Shown:
    """Every lesson, with its question and how far you are through it."""
    return _progress_table(all_contents(), Progress(Path.cwd()))


def recall(lesson: str, exercise: str) -> Any:
    """The function or class with which you passed an exercise, or None if you have not yet.

    It runs the code that is saved in your progress file.
    """
    content = content_of(lesson)
    _named(content.exercises, exercise, "exercise")
    code = Progress(Path.cwd()).read(content.name, "passed").get(exercise)
    try:
        namespace = own_code.run(code or "", np=np)  # an earlier rolab saved no `import numpy`
    except Exception as problem:
        message = (
            f"Your saved {exercise} does not run by itself ({problem}). Paste it here instead."
        )
        raise ValueError(message) from None
    return namespace.get(exercise)


def _named(items: Mapping[str, _Item], name: str, kind: str, where: str = "This lesson") -> _Item:
    if not isinstance(name, str) or name not in items:
        raise ValueError(f"{where} has no {kind} named {name!r}. It has: {', '.join(items)}.")
    return items[name]


def _proved_code(name: str, exercise: Exercise, answer: Any) -> str:
    """The answer as text, once that text has run by itself and passed the check again."""
    code = own_code.program(answer, name, without_rolab=exercise.is_piece)
    try:
        verdict = check(name, exercise, own_code.run(code)[name])
    except Exception as problem:
        raise ValueError(f"it does not run by itself ({problem}).") from None
    if not verdict.passed:
        raise ValueError(
            f"by itself, without the rest of this notebook, it fails. {verdict.advice}"
        )
    return code


def _differs(name: str, one: Any, other: Any) -> bool:
    try:
        return own_code.program(one, name) != own_code.program(other, name)
    except ValueError:
        return True


def _progress_table(contents: list[Content], progress: Progress) -> Shown:
    rows, totals, trouble = [], dict.fromkeys(KINDS, 0), ""
    for content in contents:
        page = f"{content.name}.{'html' if is_static() else 'ipynb'}"
        cells = [f'<a href="{page}">{content.name}</a>', escape(content.asks)]
        for kind in KINDS:
            try:
                saved = progress.read(content.name, kind).keys()
            except ValueError as problem:
                saved, trouble = {}.keys(), str(problem)
            # What the course no longer sets was done all the same.
            names = [*content.names(kind), *sorted(saved - set(content.names(kind)))]
            totals[kind] += len(saved & names)
            cells.append(" ".join(_dot(name, name in saved) for name in names))
        rows.append(_row("td", cells))
    head = _row("th", ["Lesson", "Its question", "Guesses", "Exercises"])
    text = f"Guesses made: {totals['guesses']}. Exercises passed: {totals['passed']}. {trouble}"
    table = f'<table style="font-size:14px;margin-left:0">{head}{"".join(rows)}</table>'
    return Shown(text.strip(), {"text/html": f"{table}<p>{escape(text)}</p>"})


def _dot(name: str, done: bool) -> str:
    colour, sign = (GREEN, "●") if done else (GREY, "○")
    return f'<span title="{escape(name)}" style="color:{colour};font-size:18px">{sign}</span>'


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{c}</{tag}>' for c in cells) + "</tr>"
