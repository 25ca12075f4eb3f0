"""A lesson as its notebook sees it, and the student's progress through all of them."""

import ast
import inspect
import linecache
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from rolab.course.checks import Verdict, check
from rolab.course.content import Content, all_contents, content_of
from rolab.course.markup import Shown
from rolab.course.progress import Progress
from rolab.course.questions import Prediction
from rolab.panels._panel import is_static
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
        verdict = check(
            name, _named(self._content.all_exercises, name, "exercise"), answer, **context
        )
        if verdict.passed and (trouble := self._save("passed", name, _definitions(answer, name))):
            return replace(verdict, advice=f"{verdict.advice} {trouble}")
        return verdict

    def progress(self) -> Shown:
        """How far you are through this lesson."""
        return _progress_table([self._content], self._progress)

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

    It runs the imports, constants and definitions of the cell that you wrote it in, as saved in
    your progress file, with numpy as `np`.
    """
    _named(content_of(lesson).all_exercises, exercise, "exercise")
    code = Progress(Path.cwd()).read(lesson, "passed").get(exercise)
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np}
    try:
        exec(code or "", namespace)
    except Exception as problem:
        message = (
            f"Your saved {exercise} does not run by itself ({problem}). Paste it here instead."
        )
        raise ValueError(message) from None
    return namespace.get(exercise)


def _named(items: Mapping[str, _Item], name: str, kind: str) -> _Item:
    if not isinstance(name, str) or name not in items:
        raise ValueError(f"This lesson has no {kind} named {name!r}. It has: {', '.join(items)}.")
    return items[name]


def _definitions(answer: Any, name: str) -> str:
    """The imports, constants and definitions in the cell that defines `answer`."""
    parts = vars(answer).values() if inspect.isclass(answer) else [answer]
    function = next(filter(inspect.isfunction, parts), None)
    cell = "".join(linecache.getlines(function.__code__.co_filename)) if function else ""
    try:
        statements = ast.parse(cell).body
    except SyntaxError:  # the cell has an IPython magic in it
        return ""
    kinds = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
    kept = [
        ast.unparse(s)
        for s in statements
        if isinstance(s, kinds) or (isinstance(s, ast.Assign) and _is_literal(s.value))
    ]
    if kept and answer.__name__ != name and answer.__name__.isidentifier():
        kept.append(f"{name} = {answer.__name__}")
    return "\n".join(kept)


def _is_literal(expression: ast.expr) -> bool:
    return not any(isinstance(node, ast.Name) for node in ast.walk(expression))


def _progress_table(contents: list[Content], progress: Progress) -> Shown:
    rows, totals, trouble = [], {"guesses": 0, "passed": 0}, ""
    for content in contents:
        page = f"{content.name}.{'html' if is_static() else 'ipynb'}"
        cells = [f'<a href="{page}">{content.name}</a>', escape(content.asks)]
        for kind, names in (("guesses", content.questions), ("passed", content.all_exercises)):
            try:
                done = progress.read(content.name, kind).keys() & set(names)
            except ValueError as problem:
                done, trouble = set(), str(problem)
            totals[kind] += len(done)
            shown = [name for name in names if name in done or name not in content.retired]
            cells.append(" ".join(_dot(name, name in done) for name in shown))
        rows.append(_row("td", cells))
    head = _row("th", ["Lesson", "Its question", "Guesses", "Exercises"])
    text = f"Guesses made: {totals['guesses']}. Exercises passed: {totals['passed']}. {trouble}"
    table = f'<table style="font-size:14px;margin-left:0">{head}{"".join(rows)}</table>'
    return Shown(text.strip(), {"text/html": f"{table}<p>{escape(text)}</p>"})


def _dot(name: str, done: bool) -> str:
    colour, sign = (GREEN, "●") if done else (GREY, "○")
    return f'<span title="{name}" style="color:{colour};font-size:18px">{sign}</span>'


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{c}</{tag}>' for c in cells) + "</tr>"
