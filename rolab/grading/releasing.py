"""A lab as it was handed out: writing each edition, and reading them all back."""

import ast
import logging
import re
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from rolab._files import write_files
from rolab.course.labs import bundled_sources, stamped
from rolab.grading.folder import Course, digest_of
from rolab.grading.mending import parse, role
from rolab.grading.record import Record, digest
from rolab.referee import POOL_SIZE, PRACTICE

TYPED_ID = re.compile(r"(?m)^(me\s*=\s*Student)\(.*\)")


class Lab:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.name = record.lab
        releases = record.of("release")
        files = [record.file(entry["notebook"]) for entry in releases]
        self.editions = [nbformat.reads(file.decode(), as_version=4) for file in files]
        self.stamps = [(copy.course, copy.draws) for copy in map(parse, files)]
        self.source: str = releases[-1]["source"] if releases else ""  # its digest
        self.pool: dict[str, str] = releases[-1]["pool"] if releases else {}

    def has_handed_out(self, copy: NotebookNode) -> bool:
        return any(copy.course in (ours, None) and copy.draws == d for ours, d in self.stamps)


def release(course: Course, name: str) -> Path:
    """Write the students' copy, and put the lab's tests in the gradebook."""
    source, target = course.notebook("source", name), course.notebook("release", name)
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise ValueError(f"Rename {source.parent}: use only letters, digits, '.', '_' and '-'.")
    if list(source.parent.glob("*.ipynb")) != [source]:
        raise ValueError(f"{source.parent} must hold exactly one notebook, named {source.name}.")
    try:
        notebook = nbformat.read(source, as_version=4)
    except Exception as error:
        raise ValueError(f"{source} cannot be read as a notebook.") from error
    lab = Lab(course.record(name))
    draws = _draws(course, lab)
    pool = _pool(course, lab, notebook)
    handed_out = {file: lab.record.file(pool[file]) for file in pool if file.endswith(".zip")}
    _prepare(notebook, draws, *handed_out)
    # A bundled lab that is released as it is cannot be told from the public copy, and need not be.
    is_public = not (draws or pool) and source.read_bytes() in map(
        Path.read_bytes, bundled_sources()
    )
    stamped(notebook, name, "" if is_public else course.public_name(), draws)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Course(Path(folder))  # so that a failure removes nothing
        draft, made = scratch.notebook("source", name), scratch.notebook("release", name)
        shutil.copytree(source.parent, draft.parent)
        write_files(draft.parent, {draft.name: nbformat.writes(notebook), **handed_out})
        _generate(course, scratch, name)
        is_new = digest_of(made.parent) != digest_of(target.parent)
        source_digest = digest_of(source.parent)
        if is_new or lab.source != source_digest:
            copy = lab.record.keep(made.read_bytes())
            lab.record.add("release", notebook=copy, source=source_digest, pool=pool)
        if is_new:
            course.keep_in_history(target.parent)
            shutil.copytree(made.parent, target.parent)
    return target


def _draws(course: Course, lab: Lab) -> str:
    wanted = str(course.config().Rolab.get("draws", ""))
    draws = ast.literal_eval(lab.stamps[-1][1]) if lab.stamps else wanted
    if draws != wanted:
        print(f"{lab.name} keeps the draws {draws!r}, with which it was released.")
    return str(draws)


def _pool(course: Course, lab: Lab, notebook: NotebookNode) -> dict[str, str]:
    """The studies to referee and their answers, if the lab needs them. They are made once."""
    if lab.pool or not any(PRACTICE in cell.source for cell in notebook.cells):
        return lab.pool
    from rolab.referee.making import pool_files

    print(f"Making {POOL_SIZE} studies for {lab.name}. This is done once.", flush=True)
    name = f"studies-{digest('name', course.secret(), lab.name)[:6]}"
    files = pool_files(name, int(digest("studies", course.secret(), lab.name), 16), POOL_SIZE)
    return {file: lab.record.keep(content) for file, content in files.items()}


def _prepare(notebook: NotebookNode, draws: str, pool: str = PRACTICE) -> None:
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in code:
        cell.source = cell.source.replace(PRACTICE, pool)
        if not role(cell).get("grade"):  # the lecturer may have typed an id, to see the ticks
            cell.source = TYPED_ID.sub(r'\1("")', cell.source)
    for cell in code:
        if draws and re.search(r"import .*\bStudent\b", cell.source):
            cell.source += f"\n\nStudent.use_draws_of({draws!r})"
            return


class _FirstError(logging.Handler):
    """nbgrader logs the cause of a failure, then raises an error that only says "see above"."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        if error := sys.exception():
            self.cause = self.cause or str(error).strip().partition("\n")[0] or repr(error)


def _generate(course: Course, scratch: Course, lab: str) -> None:
    course.gradebook().close()
    config = course.config()
    log = logging.Logger("nbgrader")
    errors = _FirstError(logging.ERROR)
    config.CourseDirectory.update(
        root=str(scratch.root), db_url=course.database(), assignment_id=lab
    )
    log.addHandler(errors)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="nbgrader")  # SQLAlchemy's, about nbgrader
            GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
    except NbGraderException as error:
        source = course.notebook("source", lab)
        raise ValueError(f"nbgrader cannot release {source}: {errors.cause or error}") from error
