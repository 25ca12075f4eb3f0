"""A lesson as its notebook sees it."""

import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from rolab.course import own_code
from rolab.course.attempts import Attempts
from rolab.course.checks import Feedback, check
from rolab.course.markup import Shown
from rolab.course.notices import notice_for
from rolab.course.progress import Progress
from rolab.course.progress_table import progress_table
from rolab.course.questions import Prediction
from rolab.course.syllabus import Outline, Syllabus, holds_a_course, make_importable
from rolab.course.whereabouts import likely_folders


class Lesson:
    """One lesson's panels, questions and checks. Progress is kept in the notebook's folder."""

    def __init__(self, name: str) -> None:
        folder = _notebooks_folder()
        self.name = name
        self._syllabus = Syllabus.serving(folder)
        self._outline = self._syllabus[name]
        self._progress = Progress(folder, self._syllabus)
        make_importable(self._outline.folder.parent)
        if notice := notice_for(folder, name):
            print(notice)
        for clash in self._syllabus.clashes(self._outline):
            print(clash)
        for news in self._progress.take_in_downloads():
            print(news)

    @property
    def panels(self) -> ModuleType:
        """The lesson's panels.py."""
        return self._outline.module("panels")

    def predict(self, name: str) -> Prediction:
        """Ask a question. The answer is computed and explained once you commit to a guess."""
        question = self._outline.question(name)
        guess = self._saved("guesses", name)
        return Prediction(question, guess, lambda value: self._save("guesses", name, value))

    def check(self, name: str, answer: Any, **context: Any) -> Feedback:
        """Try your answer to an exercise. Hints and the solution fold out below the verdict."""
        exercise = self._outline.exercise(name)
        return Attempts(self._saved, self._save).check(name, exercise, answer, **context)

    def piece(self, name: str) -> Any:
        """Your saved answer to an exercise of any lesson, or else the reference version.

        It prints which of the two you get.
        """
        is_own = name in self._outline.exercises
        home = self._outline if is_own else self._syllabus.home_of(name)
        try:
            answer = self._passed_answer(name, home)
        except ValueError as lack:
            reference = self._reference(name, home)
            print(f"{name}: the reference version, as {lack}.")
            return reference
        print(f"{name}: yours.")
        in_notebook = sys._getframe(1).f_globals.get(name)
        if in_notebook is not None and _differs(name, in_notebook, answer):
            print(f"That is the saved copy. The {name} above differs: check it to use it.")
        return answer

    def progress(self) -> Shown:
        """How far you are through this lesson."""
        return progress_table([self._outline], self._progress)

    def remember(self, name: str, value: Any) -> str:
        """Keep a panel's state, as JSON, past a restart. Returns any trouble, in words."""
        return self._save("remembered", name, value)

    def remembered(self, name: str) -> Any:
        """What `remember` was last given under this name, or None."""
        return self._saved("remembered", name)

    def _passed_answer(self, name: str, home: Outline | None) -> Any:
        """A ValueError says why there is none to use."""
        try:
            answer = _saved_answer(self._progress, home.name if home else None, name)
        except ValueError as trouble:
            raise ValueError(f"yours cannot be loaded: {str(trouble).rstrip('.')}") from None
        where = f" in lesson {home.name.partition('-')[0]}" if home else ""
        if answer is None:
            raise ValueError(f"you have not passed it{where}")
        if home and _fails_now(home, name, answer):
            raise ValueError(f"your saved copy does not pass now. Check it again{where}")
        return answer

    def _reference(self, name: str, home: Outline | None) -> Any:
        if shared := self._syllabus.shared_piece(name):
            return shared
        if home is None:
            known = [each for other in self._syllabus.lessons.values() for each in other.exercises]
            raise ValueError(
                f"The course has no exercise named {name!r}. It has: {', '.join(known)}. "
                "rolab's own pieces are in lessons/_shared/, which `rolab copy .` writes."
            )
        return home.exercise(name).solution

    def _saved(self, kind: str, name: str) -> Any:
        with suppress(ValueError):  # saving will run into the same trouble, and say so
            return self._progress.read(self.name, kind).get(name)
        return None

    def _save(self, kind: str, name: str, value: Any) -> str:
        try:
            self._progress.record(self.name, kind, name, value)
        except ValueError as trouble:
            return str(trouble)
        return ""


def course_map() -> Shown:
    """Every lesson, with its question and how far you are through it."""
    folder = _notebooks_folder()
    syllabus = Syllabus.serving(folder)
    return progress_table(syllabus.lessons.values(), Progress(folder, syllabus), syllabus.faults)


def recall(lesson: str, exercise: str) -> Any:
    """The function or class with which you passed an exercise, or None if you have not yet.

    It runs the code that is saved in your progress file.
    """
    folder = _notebooks_folder()
    syllabus = Syllabus.serving(folder)
    syllabus[lesson].exercise(exercise)  # refuses a wrong name
    return _saved_answer(Progress(folder, syllabus), lesson, exercise)


def _notebooks_folder() -> Path:
    """If no course is beside the notebook, `%cd` may have led to one."""
    folders = likely_folders()
    return next(filter(holds_a_course, folders), folders[0])


def _saved_answer(progress: Progress, lesson: str | None, name: str) -> Any:
    """With no `lesson`, the exercise's own has left the course, so look in all that were saved."""
    lessons = progress.lessons()
    searched = [saved for each, saved in lessons.items() if lesson in (each, None)]
    code = next((saved["passed"][name] for saved in searched if name in saved["passed"]), "")
    try:
        return own_code.run(code, np=np).get(name)  # the first release saved no `import numpy`
    except Exception as problem:
        message = f"Your saved {name} does not run by itself ({problem}). Paste it here instead."
        raise ValueError(message) from None


def _fails_now(home: Outline, name: str, answer: Any) -> bool:
    try:
        exercise = home.exercise(name)
    except Exception:  # a broken lesson must stop no other, and the answer did pass there
        return False
    return not check(name, exercise, answer).passed


def _differs(name: str, one: Any, other: Any) -> bool:
    try:
        return own_code.program(one, name) != own_code.program(other, name)
    except ValueError:
        return True
