"""A course as students get it: its files, in the parts that are updated together."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import nbformat

import rolab
from rolab._files import files_in
from rolab._shipped import shipped
from rolab.course.labs import student_copies
from rolab.course.receipt import PUBLIC
from rolab.course.stamps import stamp_for
from rolab.course.syllabus import PACKAGE, Outline, Syllabus

FOR_LECTURERS = ("slides.md", "teaching-notes.md")
LABS = "labs/"
Part = dict[str, bytes]  # by path. A lesson's notebook and code are one part; any other file is too


@dataclass(frozen=True)
class Edition:
    course: str  # whose it is
    rolab: str  # the least version that runs it
    parts: dict[str, Part]  # each under the path of its notebook, or of its only file
    lessons: list[Outline]


def public_edition() -> Edition:
    syllabus = Syllabus(shipped("notebooks"))
    if not syllabus.lessons:
        raise ValueError(
            "This rolab came with a handout: run `python -m jupyterlab` in its folder."
        )
    lessons = list(syllabus.lessons.values())
    labs = {LABS + name: as_file(lab) for name, lab in student_copies().items()}
    parts = lesson_parts(syllabus.root, lessons) | each_alone(labs)
    return Edition(PUBLIC, rolab.__version__, parts, lessons)


def lesson_parts(root: Path, lessons: Iterable[Outline]) -> dict[str, Part]:
    """These lessons, with the code that they share and the pages that they link to."""
    parts = {}
    for lesson in lessons:
        notebook = nbformat.read(root / f"{lesson.name}.ipynb", as_version=4)
        notebook.metadata["rolab"] = stamp_for(cell.source for cell in notebook.cells)
        files = _under(root, lesson.folder)
        code = {path: files[path] for path in files if Path(path).name not in FOR_LECTURERS}
        # The notebook comes last, so that its code is in place before it is.
        parts[f"{lesson.name}.ipynb"] = code | {f"{lesson.name}.ipynb": as_file(notebook)}
    common = _under(root, root / PACKAGE / "_shared") | _under(root, root / "reference")
    return each_alone(common) | parts if parts else {}


def each_alone(files: dict[str, bytes]) -> dict[str, Part]:
    return {path: {path: content} for path, content in files.items()}


def as_file(notebook: nbformat.NotebookNode) -> bytes:
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a stored output would give a guess away
            cell.update(outputs=[], execution_count=None)
    return f"{nbformat.writes(notebook)}\n".encode()


def _under(root: Path, folder: Path) -> dict[str, bytes]:
    prefix = folder.relative_to(root).as_posix()
    return {f"{prefix}/{path}": content for path, content in files_in(folder).items()}
