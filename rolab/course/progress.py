"""A student's guesses and passed exercises, in one file beside the notebooks."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from rolab.course.syllabus import Outline, Syllabus

VERSION = 2  # version 1 has only "guesses" and "passed"
FILE_NAME = "rolab-progress.json"
DOWNLOADS = "rolab-site-progress*.json"  # a browser numbers the second one
KINDS = ("guesses", "passed", "failed", "remembered")
Saved = dict[str, dict[str, dict[str, Any]]]  # by lesson, kind and name


class Progress:
    """{"version": 2, "lessons": {lesson: {kind: {name: value}}}}.

    The value is a guess, an answer's code, the known slips that were made, or a panel's state.
    A file that cannot be understood is left as it is, and a ValueError says so.
    """

    def __init__(self, folder: Path, syllabus: Syllabus) -> None:
        self.path = folder / FILE_NAME
        self._syllabus = syllabus

    def read(self, lesson: str, kind: str) -> dict[str, Any]:
        return self.lessons().get(lesson, {}).get(kind, {})

    def record(self, lesson: str, kind: str, name: str, value: Any) -> None:
        with self._changing() as lessons:
            lessons.setdefault(lesson, {}).setdefault(kind, {})[name] = value

    def take_in_downloads(self) -> Iterator[str]:
        """Add what the site's downloads hold and this file lacks. Yields what to tell of it."""
        for path in sorted(self.path.parent.glob(DOWNLOADS), key=os.path.getmtime, reverse=True):
            try:
                theirs = parsed(path.read_bytes(), self._syllabus)
            except (OSError, ValueError) as problem:
                fault = problem if isinstance(problem, ValueError) else "cannot be read"
                yield f"{path.name} {fault}, so it is left out."
                continue
            with suppress(ValueError):  # saving a guess will run into the same trouble, and say so
                if _merge(self.lessons(), theirs):
                    with self._changing() as lessons:
                        _merge(lessons, theirs)
                    yield f"Your progress from the site, in {path.name}, has been added to yours."

    @contextmanager
    def _changing(self) -> Iterator[Saved]:
        """Read afresh under a lock, and swap in a whole new file, so that no kernel's is lost."""
        try:
            with FileLock(self.path.with_name(f".{FILE_NAME}.lock"), timeout=10):
                yield (lessons := self.lessons())
                draft = self.path.with_name(f".{FILE_NAME}.new")
                with draft.open("w", encoding="utf-8") as file:
                    json.dump({"version": VERSION, "lessons": lessons}, file, indent=1)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self.path)
        except OSError as problem:
            raise ValueError(f"Your progress could not be saved: {problem}") from None

    def lessons(self) -> Saved:
        try:
            return parsed(self.path.read_bytes(), self._syllabus)
        except FileNotFoundError:
            return {}
        except OSError as problem:
            trouble = f"cannot be read ({problem.strerror})"
        except TooNew as problem:
            trouble = f"{problem}. Upgrade rolab to go on with it"
        except ValueError as problem:
            trouble = f"{problem}. Mend it, or rename it to start afresh"
        raise ValueError(
            f"{FILE_NAME} {trouble}. Until then it is left alone, and nothing is saved."
        )


class TooNew(ValueError):
    pass


def parsed(content: bytes, syllabus: Syllabus) -> Saved:
    """A progress file's lessons. A ValueError says what it is instead, as in "is damaged"."""
    try:
        stored = json.loads(content)
        if stored["version"] > VERSION:
            raise TooNew("comes from a newer rolab")
        saved = {lesson: _by_kind(kinds) for lesson, kinds in stored["lessons"].items()}
    except TooNew:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("is damaged") from None
    _follow_moves(saved, syllabus.lessons)
    return saved


def _merge(ours: Saved, theirs: Saved) -> bool:
    """Where both have a value, ours stays. Says whether anything was added."""
    has_grown = False
    for lesson, kinds in theirs.items():
        for kind, values in kinds.items():
            known = ours.setdefault(lesson, _by_kind({}))[kind]
            has_grown = has_grown or not values.keys() <= known.keys()
            known |= values | known
    return has_grown


def _follow_moves(saved: Saved, outlines: dict[str, Outline]) -> None:
    """What has moved to another lesson since it was saved is filed under that one."""
    for lesson in sorted(saved.keys() & outlines.keys()):
        for kind in ("guesses", "passed", "failed"):
            for name in sorted(saved[lesson][kind].keys() - names_in(outlines[lesson], kind)):
                homes = [each for each in outlines if name in names_in(outlines[each], kind)]
                if not homes:
                    continue
                home = saved.setdefault(homes[0], _by_kind({}))[kind]
                if name not in home:
                    home[name] = saved[lesson][kind].pop(name)


def names_in(outline: Outline, kind: str) -> list[str]:
    return outline.questions if kind == "guesses" else outline.exercises


def _by_kind(saved: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {kind: {**saved.get(kind, {})} for kind in KINDS}
