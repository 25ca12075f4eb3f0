"""A student's guesses and passed exercises, in one file beside the notebooks."""

import json
import os
from pathlib import Path
from typing import Any

from filelock import FileLock

from rolab.course.syllabus import Outline, Syllabus

VERSION = 2  # version 1 has no "remembered"
FILE_NAME = "rolab-progress.json"
KINDS = ("guesses", "passed", "remembered")
Saved = dict[str, dict[str, dict[str, Any]]]  # by lesson, kind and name


class Progress:
    """{"version": 2, "lessons": {lesson: {kind: {name: a guess, an answer's code or a value}}}}.

    A file that cannot be understood is left as it is, and a ValueError says so.
    """

    def __init__(self, folder: Path, syllabus: Syllabus) -> None:
        self.path = folder / FILE_NAME
        self._syllabus = syllabus

    def read(self, lesson: str, kind: str) -> dict[str, Any]:
        return self.lessons().get(lesson, {}).get(kind, {})

    def record(self, lesson: str, kind: str, name: str, value: Any) -> None:
        """Read afresh under a lock, and swap in a whole new file, so that no kernel's is lost."""
        try:
            with FileLock(self.path.with_name(f".{FILE_NAME}.lock"), timeout=10):
                lessons = self.lessons()
                lessons.setdefault(lesson, {}).setdefault(kind, {})[name] = value
                draft = self.path.with_name(f".{FILE_NAME}.new")
                with draft.open("w", encoding="utf-8") as file:
                    json.dump({"version": VERSION, "lessons": lessons}, file, indent=1)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self.path)
        except OSError as problem:
            raise ValueError(f"Your progress could not be saved: {problem}") from None

    def lessons(self) -> Saved:
        """What has moved to another lesson since it was saved is filed under that one."""
        saved = self._stored()
        outlines = self._syllabus.lessons
        for lesson in sorted(saved.keys() & outlines.keys()):
            for kind in ("guesses", "passed"):
                for name in sorted(saved[lesson][kind].keys() - names_in(outlines[lesson], kind)):
                    homes = [each for each in outlines if name in names_in(outlines[each], kind)]
                    if not homes:
                        continue
                    home = saved.setdefault(homes[0], _by_kind({}))[kind]
                    if name not in home:
                        home[name] = saved[lesson][kind].pop(name)
        return saved

    def _stored(self) -> Saved:
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["version"] <= VERSION:
                return {lesson: _by_kind(saved) for lesson, saved in stored["lessons"].items()}
            trouble = "comes from a newer rolab. Upgrade rolab to go on with it"
        except FileNotFoundError:
            return {}
        except OSError as problem:
            trouble = f"cannot be read ({problem.strerror})"
        except (ValueError, KeyError, TypeError, AttributeError):
            trouble = "is damaged. Mend it, or rename it to start afresh"
        raise ValueError(
            f"{FILE_NAME} {trouble}. Until then it is left alone, and nothing is saved."
        )


def names_in(outline: Outline, kind: str) -> list[str]:
    """What a lesson's "guesses" or "passed" can hold."""
    return outline.questions if kind == "guesses" else outline.exercises


def _by_kind(saved: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {kind: {**saved.get(kind, {})} for kind in KINDS}
