"""The student's side of a graded lab: an own draw of the data, checks that earn marks, the copies.

Nothing here needs nbgrader.
"""

from __future__ import annotations

import ast
import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, AnyStr

import numpy as np

from rolab._shipped import shipped
from rolab.datasets.dataset import Dataset

if TYPE_CHECKING:
    from nbformat import NotebookNode

__all__ = ["Marks", "Student", "student_copies"]

FORMAT = 1  # of a lab notebook, and so of a submission
PASSED, FAILED = "✓", "✗"
GRADED_AS = "ROLAB_GRADED_AS"  # the grader puts the id to draw for in this environment variable
CODE_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"


class Student:
    """The source of one student's own numbers. The same id always gives the same draws.

    When the lab is graded, the grader says which id: the typed one, or the owner's if it is blank.
    """

    _course = ""

    @classmethod
    def use_draws_of(cls, course: str) -> None:
        """Give every id other numbers than it has in any other course."""
        cls._course = course

    def __init__(self, student_id: str | int = "", *, draws: str | None = None) -> None:
        """`draws` does for this student alone what `use_draws_of` does for all."""
        self._draws = draws
        self.id = plain_id(_graded_as() or str(student_id))

    def __repr__(self) -> str:
        if not self.id:
            return "No id yet: these are practice numbers, which earn no marks. Type your id above."
        return f"Your numbers are drawn for the id {self.id}"

    def rng(self, topic: str) -> np.random.Generator:
        """A new generator, which starts at the same place for the same id and topic."""
        course = self._course if self._draws is None else self._draws
        whose = f"{course}/{self.id}" if course else self.id
        digest = hashlib.sha256(f"{whose}/{topic}".encode()).digest()
        return np.random.default_rng(int.from_bytes(digest))

    def draw(self, data: Dataset, topic: str, *, rows: int, columns: int | None = None) -> Dataset:
        """Some rows of `data`, in random order, and some of its columns (by default, all)."""
        n_rows, n_columns = data.X.shape
        columns = n_columns if columns is None else columns
        for name, wanted, most in [("rows", rows, n_rows), ("columns", columns, n_columns)]:
            if not 1 <= wanted <= most:
                raise ValueError(f"{name} must be from 1 to {most} for {data.name}, not {wanted}.")
        # Sorting uniform numbers leans on less of NumPy than `choice` does, so a student and a
        # grader with different versions are likelier to agree.
        rng = self.rng(topic)
        chosen = rng.random(n_rows).argsort()[:rows]
        kept = np.sort(rng.random(n_columns).argsort()[:columns])
        return Dataset(data.X.iloc[chosen, kept], data.y.iloc[chosen], data.name)


class Marks:
    """Partial credit in a test cell. End the cell with `marks.earned`, which nbgrader reads."""

    def __init__(self) -> None:
        self.earned = 0

    @contextmanager
    def part(self, points: int, claim: str) -> Iterator[None]:
        """Earn `points` if the block raises nothing, and say so either way."""
        try:
            yield
        except Exception as error:
            print(f"{FAILED} {claim}{f' (0 of {points})' if points else ''}: {_reason(error)}")
        else:
            self.earned += points
            print(f"{PASSED} {claim}{f' ({points} of {points})' if points else ''}")


def student_copies() -> dict[str, NotebookNode]:
    """The bundled labs by file name, without solutions, hidden tests or mark schemes.

    But for the stamp, they equal what `rolab course release` writes.
    """
    import nbformat  # slow to load, and a running lab never needs it

    copies = {}
    for path in bundled_sources():
        notebook = stamped(nbformat.read(path, as_version=4), path.stem)
        for cell in notebook.cells:
            _prepare_for_student(cell)
        copies[path.name] = notebook
    return copies


def bundled_sources() -> list[Path]:
    return sorted((shipped("notebooks") / "labs").glob("*.ipynb"))


def stamped(notebook: NotebookNode, lab: str, course: str = "", draws: str = "") -> NotebookNode:
    """The stamp tells the grader which lab a file is, and whose copy (none: the public one)."""
    notebook.metadata["rolab"] = {"format": FORMAT, "lab": lab, "course": course, "draws": draws}
    return notebook


def with_todays_import(text: AnyStr) -> AnyStr:
    """A notebook or a cell of lab 5 from 0.3, when its machinery was among the lessons."""
    old, new = "rolab.lessons.referee", "rolab.referee"
    if isinstance(text, bytes):
        return text.replace(old.encode(), new.encode())
    return text.replace(old, new)


def plain_id(text: str) -> str:
    """One spelling for an id, whatever its case and spacing, that is safe as a folder's name."""
    text = unicodedata.normalize("NFKC", text).strip().lower()[:80]
    return re.sub(r"[^\w.@+-]|^\.|\.$", "_", text)


def typed_id(lab: NotebookNode) -> str:
    """What the last `me = Student(...)` is given, directly or through a name."""
    code = "\n".join(cell.source for cell in lab.cells if cell.cell_type == "code")
    given = _last_value(code, r"me\s*=\s*Student\(\s*(?:student_id\s*=)?")
    if given.isidentifier():
        given = _last_value(code, rf"{given}\s*=") or given
    with suppress(ValueError, SyntaxError):
        given = str(ast.literal_eval(given))
    return given.strip()


def _last_value(code: str, lead: str) -> str:
    values = re.findall(rf"""(?m)^[ \t]*{lead}\s*((?:"[^"\n]*"|'[^'\n]*'|[^,)#;\n])*)""", code)
    return values[-1].strip() if values else ""


def _graded_as() -> str | None:
    if GRADED_AS in os.environ:
        return os.environ[GRADED_AS]
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        return Path.cwd().parent.name  # nbgrader on its own runs in autograded/<student>/<lab>
    return None


def _reason(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return "not tried yet"
    if isinstance(error, NameError) and error.name:
        return f"{error.name} is not set yet"
    # Only the first line: the rest of a NumPy or pandas assertion shows the expected values.
    line = str(error).strip().partition("\n")[0][:300]
    if isinstance(error, AssertionError):
        return line or "not so"
    return f"{type(error).__name__}: {line}"


def _prepare_for_student(cell: NotebookNode) -> None:
    """What nbgrader's generate_assignment does to a cell of a bundled lab."""
    role = cell.metadata.get("nbgrader")
    if role is None:
        return
    cell.source = without_solutions(cell)
    cell.metadata["deletable"] = False
    if not role.solution:
        cell.metadata["editable"] = False
    facts = [cell.source, cell.cell_type, role.grade, role.solution, not role.solution]
    facts += [role.grade_id, float(role.points) if role.grade else ""]
    role["checksum"] = hashlib.md5("".join(map(str, facts)).encode()).hexdigest()
    role["cell_type"] = cell.cell_type


def without_solutions(cell: NotebookNode) -> str:
    """A cell's text as students get it. An answer cell with no marked region is all solution."""
    stub = CODE_STUB if cell.cell_type == "code" else TEXT_STUB
    if cell.metadata.get("nbgrader", {}).get("solution") and "BEGIN SOLUTION" not in cell.source:
        return stub
    source = _replace_regions(cell.source, "SOLUTION", stub)
    source = _replace_regions(source, "HIDDEN TESTS", "")
    return _replace_regions(source, "MARK SCHEME", "")


def _replace_regions(source: str, region: str, stub: str) -> str:
    kept: list[str] = []
    inside = False
    for line in source.split("\n"):
        if f"BEGIN {region}" in line:
            inside = True
            indent = line.removesuffix(line.lstrip())
            kept += [indent + stub_line for stub_line in stub.splitlines()]
        elif f"END {region}" in line:
            inside = False
        elif not inside:
            kept.append(line)
    return "\n".join(kept)
