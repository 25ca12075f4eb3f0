"""A course as students get it: its files, in the parts that are updated together."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

import nbformat

import rolab
from rolab._files import files_in, is_backup
from rolab._shipped import shipped
from rolab.course.labs import student_copies
from rolab.course.links import EXAM_QUESTIONS, without_dead_links
from rolab.course.receipt import FILE_NAME as RECEIPT
from rolab.course.receipt import PUBLIC, Receipt
from rolab.course.stamps import cell_digests, edition_of
from rolab.course.syllabus import PACKAGE, Outline, Syllabus

COVER = "cover.webp"  # a lesson's picture on the site
# Anywhere in a path, so that a copy, an export or a folder of them stays behind too.
FOR_LECTURERS = ("slides", "teaching-notes", COVER)
LABS = "labs/"
Part = dict[str, bytes]  # by path. A lesson's notebook and code are one part; any other file is too


@dataclass(frozen=True)
class Edition:
    course: str  # whose it is
    rolab: str  # the least version that runs it
    parts: dict[str, Part]  # each under the path of its notebook, or of its only file
    lessons: list[Outline]
    issued: str = ""  # when a handout was written


def public_edition() -> Edition:
    syllabus = Syllabus(shipped("notebooks"))
    if not syllabus.lessons:
        raise ValueError(
            "This rolab came with a handout, and has no lessons of its own. Run `rolab lab` in "
            "the handout's folder. For `rolab copy`, add --from and the newest handout's path."
        )
    lessons = list(syllabus.lessons.values())
    labs = {LABS + name: as_file(lab) for name, lab in student_copies().items()}
    parts = lesson_parts(syllabus.root, lessons, exam_questions=True) | each_alone(labs)
    return Edition(PUBLIC, rolab.__version__, parts, lessons)


def handout_edition(handout: Path) -> Edition:
    """From a lecturer's handout: its folder, or a zip of that."""
    with TemporaryDirectory() as scratch:
        top = handout.expanduser()
        if not top.is_dir():
            try:
                with ZipFile(top) as archive:
                    archive.extractall(top := Path(scratch))
            except (OSError, BadZipFile):
                raise ValueError(f"{handout} is not a folder, or a zip that can be read.") from None
        found = [*top.glob(RECEIPT)] or [*top.glob(f"*/{RECEIPT}")]
        if len(found) != 1:
            raise ValueError(f"{handout} is not a handout: it must hold one {RECEIPT}.")
        folder = found[0].parent
        receipt = Receipt.read(folder)
        if not receipt.issued:
            raise ValueError(f"{handout} is not a handout: `rolab course handout` writes those.")
        try:
            parts = {
                name: {path: (folder / path).read_bytes() for path in paths}
                for name, paths in receipt.parts.items()
            }
        except OSError as problem:
            lost = Path(problem.filename).relative_to(folder)
            raise ValueError(f"{handout} lacks {lost}. Fetch the whole handout again.") from None
        lessons = [
            each for each in Syllabus(folder).lessons.values() if f"{each.name}.ipynb" in parts
        ]
    return Edition(receipt.course, receipt.rolab, parts, lessons, receipt.issued)


def lesson_parts(root: Path, lessons: list[Outline], *, exam_questions: bool) -> dict[str, Part]:
    """These lessons, with the code that they share and the pages that they link to."""
    if not lessons:
        return {}
    withheld = FOR_LECTURERS if exam_questions else (*FOR_LECTURERS, Path(EXAM_QUESTIONS).stem)
    parts = each_alone(_under(root, root / PACKAGE / "_shared") | _under(root, root / "reference"))
    for lesson in lessons:
        files = _under(root, lesson.folder)
        start = len(lesson.folder.relative_to(root).as_posix())
        code = {p: files[p] for p in files if not any(w in p[start:].casefold() for w in withheld)}
        name = f"{lesson.name}.ipynb"
        parts[name] = code | {name: (root / name).read_bytes()}  # its code is in place before it
    going_out = {path for part in parts.values() for path in part}
    for name, part in parts.items():
        for path, content in part.items():
            if path.endswith(".md"):
                text = without_dead_links(content.decode(errors="replace"), path, going_out)
                part[path] = text.encode()
        if name.endswith(".ipynb"):
            part[name] = _students_notebook(root / name, going_out)
    return parts


def _students_notebook(path: Path, going_out: set[str]) -> bytes:
    try:
        notebook = nbformat.read(path, as_version=4)
    except Exception:  # nbformat has no one error for a damaged file
        raise ValueError(f"{path} cannot be read as a notebook.") from None
    # A link that comes alive with next week's lesson makes no new edition.
    edition = edition_of(cell.source for cell in notebook.cells)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = without_dead_links(cell.source, path.name, going_out)
    cells = cell_digests(cell.source for cell in notebook.cells)
    notebook.metadata["rolab"] = {"edition": edition, "cells": cells}
    return as_file(notebook)


def each_alone(files: dict[str, bytes]) -> dict[str, Part]:
    return {path: {path: content} for path, content in files.items()}


def as_file(notebook: nbformat.NotebookNode) -> bytes:
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a stored output would give a guess away
            cell.update(outputs=[], execution_count=None)
    return f"{nbformat.writes(notebook)}\n".encode()


def _under(root: Path, folder: Path) -> dict[str, bytes]:
    prefix = folder.relative_to(root).as_posix()
    files = files_in(folder)
    return {f"{prefix}/{path}": files[path] for path in files if not is_backup(path)}
