"""A student's guesses and passed exercises, in one file beside the notebooks."""

import json
import os
from pathlib import Path
from typing import Any

from filelock import FileLock

from rolab.course.content import all_contents

VERSION = 1
FILE_NAME = "rolab-progress.json"
KINDS = ("guesses", "passed")


class Progress:
    """{"version": 1, "lessons": {lesson: {"guesses": {name: guess}, "passed": {name: code}}}}.

    A file that cannot be understood is left as it is, and a ValueError says so.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

    def read(self, lesson: str, kind: str) -> dict[str, Any]:
        return self._lessons().get(lesson, {}).get(kind, {})

    def record(self, lesson: str, kind: str, name: str, value: Any) -> None:
        """Read afresh under a lock, and swap in a whole new file, so that no kernel's is lost."""
        try:
            with FileLock(self.path.with_name(f".{FILE_NAME}.lock"), timeout=10):
                lessons = self._lessons()
                lessons.setdefault(lesson, {}).setdefault(kind, {})[name] = value
                draft = self.path.with_name(f".{FILE_NAME}.new")
                with draft.open("w", encoding="utf-8") as file:
                    json.dump({"version": VERSION, "lessons": lessons}, file, indent=1)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self.path)
        except OSError as problem:
            raise ValueError(f"Your progress could not be saved: {problem}") from None

    def _lessons(self) -> dict[str, dict[str, dict[str, Any]]]:
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["version"] <= VERSION:
                return _migrated(stored["lessons"])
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


def _migrated(stored: dict[str, Any]) -> dict[str, dict[str, dict[str, Any]]]:
    """What has moved to another lesson since it was saved is filed under that one."""
    lessons = {name: {k: {**saved.get(k, {})} for k in KINDS} for name, saved in stored.items()}
    for lesson, saved in list(lessons.items()):
        for kind in KINDS:
            for name in list(saved[kind]):
                homes = [content.name for content in all_contents() if name in content.names(kind)]
                if homes and lesson not in homes:
                    home = lessons.setdefault(homes[0], {k: {} for k in KINDS})
                    home[kind][name] = saved[kind].pop(name)
    return lessons
