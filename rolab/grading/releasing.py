"""A lab as it was handed out: writing each edition, and reading them all back."""

import ast
import logging
import re
import sys
import tempfile
import warnings
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from rolab._files import files_in
from rolab.course.labs import bundled_sources, stamped, without_solutions
from rolab.grading.folder import Course, digest_of
from rolab.grading.lab_files import named_files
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
        pools = [entry["pool"] for entry in record.entries if entry.get("pool")]
        self.pool: dict[str, str] = pools[-1] if pools else {}

    def has_handed_out(self, copy: NotebookNode) -> bool:
        return any(copy.course in (ours, None) and copy.draws == d for ours, d in self.stamps)


def has_changed(course: Course, name: str) -> bool:
    return digest_of(course.root / "source" / name) != Lab(course.record(name)).source


def release(course: Course, name: str) -> Path:
    """Write the students' copy, and put the lab's tests in the gradebook."""
    make_pool(course, name)
    lab = Lab(course.record(name))
    source, target = course.notebook("source", name), course.notebook("release", name)
    notebook = prepared_source(course, lab)
    draws = draws_of(course, lab)
    if draws != course.config().Rolab.get("draws", ""):
        print(f"{lab.name} keeps the draws {draws!r}, with which it was released.")
    # A bundled lab that is released as it is cannot be told from the public copy, and need not be.
    is_bundled = source.read_bytes() in map(Path.read_bytes, bundled_sources())
    is_public = is_bundled and not (draws or lab.pool)
    stamped(notebook, name, "" if is_public else course.public_name(), draws)
    files = {target.name: _generated(course, name, notebook)}
    files |= files_going_out(course, lab, notebook)
    is_new = files != files_in(target.parent)
    if is_new or has_changed(course, name):
        copy = lab.record.keep(files[target.name])
        lab.record.add("release", notebook=copy, source=digest_of(source.parent), pool=lab.pool)
    if is_new:
        course.keep_in_history(target.parent)
        for path, content in files.items():
            course.replace_file(target.parent / path, content)
    return target


def restore_gradebook(course: Course) -> None:
    """Put back any released lab that it lacks. `grade` then fills in the marks from the record."""
    released = [Lab(course.record(path.name)) for path in course.root.glob("release/[!.]*/")]
    if not released:
        return
    with course.gradebook() as book:
        known = {each.name for each in book.assignments if each.notebooks}
    for lab in released:
        if lab.editions and lab.name not in known:
            is_edited = has_changed(course, lab.name)
            _generated(
                course, lab.name, lab.editions[-1] if is_edited else prepared_source(course, lab)
            )
            print(f"gradebook.db lacked {lab.name}, so it is rebuilt from the record.")


def prepared_source(course: Course, lab: Lab) -> NotebookNode:
    """The source, solutions and all, with the course's own draws and pool in it."""
    notebook = _source(course, lab.name)
    _prepare(notebook, draws_of(course, lab), *_studies(lab))
    return notebook


def files_going_out(course: Course, lab: Lab, source: NotebookNode) -> dict[str, bytes]:
    """Beside the notebook. It prints those that stay behind."""
    files = files_in(course.root / "source" / lab.name)
    del files[f"{lab.name}.ipynb"]
    named = named_files("\n".join(map(without_solutions, source.cells)), files)
    if kept := ", ".join(path for path in files if path not in named):
        print(f"{lab.name}: kept back, as backups or as files that the lab does not name: {kept}")
    return named | {name: lab.record.file(lab.pool[name]) for name in _studies(lab)}


def draws_of(course: Course, lab: Lab) -> str:
    """A lab keeps those that it was first released with."""
    if lab.stamps:
        return str(ast.literal_eval(lab.stamps[-1][1]))
    return str(course.config().Rolab.get("draws", ""))


def make_pool(course: Course, name: str) -> None:
    """The studies to referee and their answers, if the lab needs them. They are made once."""
    lab = Lab(course.record(name))
    if lab.pool or not any(PRACTICE in cell.source for cell in _source(course, name).cells):
        return
    from rolab.referee.making import pool_files

    print(f"Making {POOL_SIZE} studies for {name}. This is done once.", flush=True)
    stem = f"studies-{digest('name', course.secret(), name)[:6]}"
    files = pool_files(stem, int(digest("studies", course.secret(), name), 16), POOL_SIZE)
    lab.record.add("pool", pool={file: lab.record.keep(content) for file, content in files.items()})


def _studies(lab: Lab) -> list[str]:
    """The file of its pool that students get, if it has one."""
    return [name for name in lab.pool if name.endswith(".zip")]


def _source(course: Course, name: str) -> NotebookNode:
    source = course.notebook("source", name)
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise ValueError(f"Rename {source.parent}: use only letters, digits, '.', '_' and '-'.")
    if not source.is_file():
        raise ValueError(f"{source.parent} must hold a notebook named {source.name}.")
    try:
        return nbformat.read(source, as_version=4)
    except Exception as error:
        raise ValueError(f"{source} cannot be read as a notebook.") from error


def _generated(course: Course, name: str, notebook: NotebookNode) -> bytes:
    """The students' notebook. It is made in a scratch folder, so a failure removes nothing."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:  # a picture pasted into a model answer or a mark scheme
        given = unquote(without_solutions(cell))
        for picture in list(cell.get("attachments", {})):
            if f"attachment:{unquote(picture)}" not in given:
                del cell.attachments[picture]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Course(Path(folder))
        draft = scratch.notebook("source", name)
        draft.parent.mkdir(parents=True)
        nbformat.write(notebook, draft)
        _generate(course, scratch, name)
        return scratch.notebook("release", name).read_bytes()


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
