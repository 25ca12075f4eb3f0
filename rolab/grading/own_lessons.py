"""The lecturer's own copy of the lessons, in the course's notebooks/."""

from pathlib import PurePosixPath

import nbformat

import rolab
from rolab._files import files_in
from rolab._shipped import shipped
from rolab.course.edition import Edition, as_file, each_alone
from rolab.course.receipt import Receipt
from rolab.course.syllabus import OUTLINE, Syllabus, holds_a_course
from rolab.course.updating import Update, update
from rolab.grading.folder import Course

SOURCES = "a lecturer's copy of rolab's lessons"  # in place of a course's name


def write_lessons(course: Course) -> Update:
    """Each file is renewed alone, unless the lecturer has changed it or deleted it."""
    folder = course.root / "notebooks"
    syllabus = Syllabus(shipped("notebooks"))
    deleted = {path for path in Receipt.read(folder).parts if not (folder / path).exists()}
    dropped = [PurePosixPath(path).parent for path in deleted if path.endswith(f"/{OUTLINE}")]
    notebooks = {f"{name}.ipynb" for name in syllabus.lessons}
    files = {}
    for path, content in files_in(syllabus.root).items():
        is_ours = path.startswith(("lessons/", "reference/")) or path in notebooks
        if not is_ours or path in deleted or any(map(PurePosixPath(path).is_relative_to, dropped)):
            continue
        if path.endswith(".ipynb"):
            content = as_file(nbformat.reads(content.decode(), as_version=4))
        files[path] = content
    return update(folder, Edition(SOURCES, rolab.__version__, each_alone(files), []))


def syllabus_of(course: Course) -> Syllabus:
    """A lesson whose notebook has been deleted is dropped. A course of 0.3 uses rolab's own."""
    folder = course.root / "notebooks"
    is_theirs = holds_a_course(folder) or Receipt.read(folder).course == SOURCES
    syllabus = Syllabus(folder if is_theirs else shipped("notebooks"))
    for name in list(syllabus.lessons):
        if not (syllabus.root / f"{name}.ipynb").is_file():
            del syllabus.lessons[name]
    return syllabus


def gives_exam_questions(course: Course) -> bool:
    return bool(course.config().Rolab.get("exam_questions", False))
