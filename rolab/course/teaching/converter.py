"""The two calls to nbgrader. Each works on a scratch copy, so a failure removes nothing."""

import logging
import os
import re
import shutil
import sys
import sysconfig
import tempfile
import warnings
from pathlib import Path
from typing import Any
from unittest.mock import patch

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute

from rolab.course.labs import GRADED_AS, stamped
from rolab.course.teaching.folder import Course, Record
from rolab.course.teaching.kernel import SturdyExecute


def gradebook(course: Course) -> Gradebook:
    # A new gradebook runs the alembic command, which is not on the PATH of an inactive environment.
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")
    with patch.dict(os.environ, PATH=path):
        return Gradebook(_database(course))


def release(course: Course, lab: str) -> Path:
    """Write the students' copy, and put the lab's tests in the gradebook."""
    source, target = course.notebook("source", lab), course.notebook("release", lab)
    if not re.fullmatch(r"\w[\w.-]*", lab):
        raise ValueError(f"Rename {source.parent}: use only letters, digits, '.', '_' and '-'.")
    if list(source.parent.glob("*.ipynb")) != [source]:
        raise ValueError(f"{source.parent} must hold exactly one notebook, named {source.name}.")
    try:
        notebook = nbformat.read(source, as_version=4)
    except Exception as error:
        raise ValueError(f"{source} cannot be read as a notebook.") from error
    _add_draws(notebook, str(course.config().Rolab.get("draws", "")))
    gradebook(course).close()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Course(Path(folder))
        shutil.copytree(source.parent, scratch.notebook("source", lab).parent)
        nbformat.write(stamped(notebook, lab), scratch.notebook("source", lab))
        try:
            _convert(GenerateAssignment, course, scratch, lab)
        except ValueError as error:
            raise ValueError(f"nbgrader cannot release {source}: {error}") from error
        if course.digest("release", lab) != scratch.digest("release", lab):
            course.replace_folder(target.parent, scratch.notebook("release", lab).parent)
    course.released_digest(lab).parent.mkdir(parents=True, exist_ok=True)
    course.released_digest(lab).write_text(course.digest("source", lab))
    return target


def autograde(course: Course, record: Record, notebook: NotebookNode, draw: str) -> NotebookNode:
    """Run the notebook with its hidden tests, on this id's numbers. Marks go to the gradebook."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch, lab, student = Course(Path(folder)), record.lab, record.student
        shutil.copytree(course.notebook("source", lab).parent, scratch.root / "source" / lab)
        others = shutil.ignore_patterns("*.ipynb")  # a timestamp, or a helper file
        folders = [each.folder("submitted", record) for each in (course, scratch)]
        shutil.copytree(folders[0], folders[1], symlinks=True, ignore=others)
        nbformat.write(notebook, scratch.notebook("submitted", lab, student))
        steps = Autograde.class_traits()["autograde_preprocessors"].default()
        steps = [SturdyExecute if step is Execute else step for step in steps]
        with patch.dict(os.environ, {GRADED_AS: draw}):
            _convert(Autograde, course, scratch, lab, autograde_preprocessors=steps)
        return nbformat.read(scratch.notebook("autograded", lab, student), as_version=4)


def store_graded(course: Course, record: Record, graded: NotebookNode) -> None:
    folder = course.folder("autograded", record)
    course.keep_in_history(folder)
    folder.mkdir(parents=True)
    nbformat.write(graded, folder / f"{record.lab}.ipynb")
    for timestamp in course.folder("submitted", record).glob("timestamp.txt"):
        shutil.copy(timestamp, folder)


def _add_draws(notebook: NotebookNode, draws: str) -> None:
    for cell in notebook.cells:
        if draws and cell.cell_type == "code" and re.search(r"import .*\bStudent\b", cell.source):
            cell.source += f"\n\nStudent.use_draws_of({draws!r})"
            return


def _database(course: Course) -> str:
    default = f"sqlite:///{course.root / 'gradebook.db'}?timeout=120"  # workers queue to write
    return course.config().CourseDirectory.get("db_url", default)


class _LastError(logging.Handler):
    """nbgrader logs the cause of a failure, then raises an error that only says "see above"."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        if error := sys.exception():
            self.cause = self.cause or str(error).strip().partition("\n")[0] or repr(error)


def _convert(converter: Any, course: Course, scratch: Course, lab: str, **options: Any) -> None:
    config = course.config()
    config.CourseDirectory.update(
        root=str(scratch.root), db_url=_database(course), assignment_id=lab
    )
    log, errors = logging.Logger("nbgrader"), _LastError(logging.ERROR)
    log.addHandler(errors)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="nbgrader")  # SQLAlchemy's, about nbgrader
            converter(CourseDirectory(config=config), config=config, log=log, **options).start()
    except NbGraderException as error:
        os.environ.pop("NBGRADER_EXECUTION", None)  # nbgrader leaves it set when it fails
        raise ValueError(errors.cause or str(error)) from error
