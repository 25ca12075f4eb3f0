"""The progress files that a class has handed in. They are read as data: no code in them is run."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from rolab.course.progress import FILE_NAME, Saved, parsed
from rolab.course.syllabus import Syllabus
from rolab.grading.exports import File, read_files
from rolab.grading.layouts import Owner, with_owners
from rolab.grading.uploads import grouped


@dataclass(frozen=True)
class Handed:
    """One student's file, or why there is none to read."""

    owner: Owner
    file: str
    lessons: Saved = field(default_factory=dict)
    problem: str = ""

    def saved(self, lesson: str, kind: str) -> dict[str, Any]:
        return self.lessons.get(lesson, {}).get(kind, {})

    def status(self, lesson: str, exercise: str) -> str:
        if exercise in self.saved(lesson, "passed"):
            return "passed"
        return "tried" if exercise in self.saved(lesson, "failed") else ""


def read_class(download: Path, syllabus: Syllabus) -> list[Handed]:
    owned = with_owners(read_files(download), [Path(FILE_NAME).stem])
    # With no id, as in a folder of "rolab-progress (2).json", each file is a student's.
    students = grouped(owned, lambda pair: pair[1].id or pair[0].parts)
    handed = [_latest(files, syllabus) for files in students.values()]
    if not any(each.lessons or not each.problem for each in handed):
        first = f" {handed[0].file}: {handed[0].problem}." if handed else ""
        raise ValueError(f"{download} holds no {FILE_NAME} that can be read.{first}")
    return handed


def _latest(files: list[tuple[File, Owner]], syllabus: Syllabus) -> Handed:
    """Of one student's files. A readable one comes before any that is not."""
    newest_first = sorted(files, key=lambda pair: (pair[1].attempt, pair[0].modified), reverse=True)
    newest_first.sort(key=lambda pair: "progress" not in pair[0].name.lower())
    read = [_read(file, owner, syllabus) for file, owner in newest_first]
    return next((each for each in read if not each.problem), read[0])


def _read(file: File, owner: Owner, syllabus: Syllabus) -> Handed:
    name = "/".join(file.parts)
    if file.problem or not file.content or file.is_notebook:
        return Handed(owner, name, problem=f"it {file.problem or 'is not a progress file'}")
    try:
        return Handed(owner, name, parsed(file.content, syllabus))
    except ValueError as problem:
        return Handed(owner, name, problem=f"it {problem}")


def class_table(handed: list[Handed], syllabus: Syllabus) -> pd.DataFrame:
    """A row for each student: how many guesses and exercises, and then each of them."""
    rows = []
    for each in sorted(handed, key=lambda each: (each.owner.id, each.file)):
        guesses: dict[str, Any] = {}
        statuses: dict[str, str] = {}
        for name, lesson in syllabus.lessons.items():
            made = each.saved(name, "guesses")
            guesses |= {f"{name}: guess {q}": made.get(q) for q in lesson.questions}
            statuses |= {f"{name}: {e}": each.status(name, e) for e in lesson.exercises}
        row = {"student": each.owner.id, "name": each.owner.name, "file": each.file}
        row["problem"] = each.problem
        counts = {
            "guesses made": sum(guess is not None for guess in guesses.values()),
            "exercises tried": sum(map(bool, statuses.values())),
            "exercises passed": list(statuses.values()).count("passed"),
        }
        cells = counts | statuses | guesses
        shown = {name: "" if cell is None else str(cell) for name, cell in cells.items()}
        rows.append(row if each.problem else row | shown)
    return pd.DataFrame(rows)
