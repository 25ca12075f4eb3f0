"""Running each submission with its hidden tests, unless the record has that very run already."""

import logging
import os
import re
import site
import tempfile
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import TypeVar

import joblib
import nbformat
from nbformat import NotebookNode
from nbgrader.utils import determine_grade
from tqdm import tqdm
from traitlets.config import Config

from rolab._files import files_in
from rolab.course.labs import GRADED_AS
from rolab.grading import confinement
from rolab.grading.folder import CONFIG, Course
from rolab.grading.kernel import SturdyExecute
from rolab.grading.lab_files import without_copies
from rolab.grading.mending import mend, role
from rolab.grading.record import Entry, digest
from rolab.grading.releasing import Lab, has_changed, prepared_source
from rolab.grading.shielding import shielded
from rolab.grading.submissions import Submission
from rolab.grading.uploads import SUBMITTED, grouped

PRINTED_MARKS = re.compile(r"print\(.*\.earned")
Result = TypeVar("Result")


def run_all(
    course: Course, lab: Lab, works: list[Submission], jobs: int | None, force: bool
) -> None:
    """Give each its run, its failure or its hold. A run goes on record as soon as it ends."""
    helpers = {work.student: helpers_of(course, lab.name, work) for work in works}
    # Up to 0.3, a test that printed its marks always gave them all. Those runs must not count.
    prints_marks = any(PRINTED_MARKS.search(cell.source) for cell in lab.editions[-1].cells)
    tests_key = f"{lab.source} printed" if prints_marks else lab.source
    same = grouped(works, lambda w: run_key(w.upload.file, tests_key, w.draw, helpers[w.student]))

    def take_best_runs() -> None:
        runs = grouped(lab.record.of("run"), lambda run: run["key"])
        for key, theirs in same.items():
            for work in theirs:  # the same work on the same tests never earns less than it did
                work.run = max(reversed(runs[key]), key=_earned, default={})

    take_best_runs()
    due = {key: w for key, (w, *_) in same.items() if force or not w.run or _lacks(w)}
    if due:
        _check_confinement(course)
        if has_changed(course, lab.name):
            raise ValueError(
                f"source/{lab.name} is not as it was last released. "
                f"Run `rolab course release` with --lab {lab.name}, then grade again."
            )
        tests = tests_in(prepared_source(course, lab))
        files = files_for_grading(course, lab)
        config = course.config()

        def task(work: Submission) -> Callable[[], NotebookNode]:
            notebook, _ = mend(work.upload.notebook, lab.editions)
            return partial(run, notebook, tests, helpers[work.student] | files, work.draw, config)

        for key, done in run_each({key: task(work) for key, work in due.items()}, "Grading", jobs):
            if isinstance(done, str):
                for work in same[key]:
                    work.failure = done
            else:
                kept = lab.record.keep(nbformat.writes(done.notebook).encode())
                lab.record.add("run", key=key, notebook=kept, scores=done.scores, lacks=done.lacks)
        take_best_runs()
    for work in filter(_lacks, works):
        work.held = f"it needs what the grader lacks: {work.run['lacks']}"


def _check_confinement(course: Course) -> None:
    why = confinement.why_unconfined(course.root)
    if not why:
        print("Grading runs the students' code, confined to a folder of its own.", flush=True)
    elif course.config().Rolab.get("accept_unconfined", False) is True:
        print("Grading runs the students' code with your account's rights.", flush=True)
    else:
        raise ValueError(
            f"The students' code cannot be confined here: {why}. It could read and change all that "
            "your account can, this course included. Grade on another machine, or accept that "
            f"risk by adding this line to {course.root / CONFIG}:\n"
            "c.Rolab.accept_unconfined = True"
        )


def files_for_grading(course: Course, lab: Lab) -> dict[str, bytes]:
    files = without_copies(files_in(course.root / "source" / lab.name))
    return files | {name: lab.record.file(file) for name, file in lab.pool.items()}


def run_each(
    tasks: Mapping[str, Callable[[], Result]], doing: str, jobs: int | None = None
) -> Iterator[tuple[str, Result | str]]:
    """Each task's key with its result, or with why it has none, as they finish."""
    if not tasks:
        return
    n_workers = min(jobs or joblib.cpu_count(), len(tasks))
    workers = joblib.Parallel(n_workers, return_as="generator_unordered", batch_size=1)
    results = workers(joblib.delayed(_attempt)(key, task) for key, task in tasks.items())
    yield from tqdm(results, doing, len(tasks), unit="notebook", disable=None)


def run_key(file: str, source: str, draw: str, helpers: dict[str, bytes]) -> str:
    return digest(file, source, draw, {name: content.hex() for name, content in helpers.items()})


def helpers_of(course: Course, lab: str, work: Submission) -> dict[str, bytes]:
    """The files beside the notebook in submitted/."""
    owner = work.upload.owner
    names = list(work.owners)
    if owner.platform == SUBMITTED:
        names.append(owner.id.removeprefix(SUBMITTED))
    return helpers_in(*(course.notebook("submitted", lab, name).parent for name in names))


def helpers_in(*folders: Path) -> dict[str, bytes]:
    files = {name: content for folder in folders for name, content in files_in(folder).items()}
    return {name: files[name] for name in files if not name.endswith((".ipynb", "timestamp.txt"))}


def _earned(run: Entry) -> float:
    return sum(score or 0 for score in run["scores"].values())


def _lacks(work: Submission) -> bool:
    return bool(work.run.get("lacks")) and not work.decision.is_accepted


def tests_in(source: NotebookNode) -> dict[str, tuple[str, str]]:
    """Each locked cell with its hidden parts: as the marker sees it, and as it is run."""
    locked = [cell for cell in source.cells if role(cell) and not role(cell).get("solution")]
    code = {role(c)["grade_id"]: _with_its_marks(c) for c in locked if c.cell_type == "code"}
    others = [c.source for c in source.cells if c.cell_type == "code" and c not in locked]
    runnable = shielded(code, others)
    whole = {role(cell)["grade_id"]: cell.source for cell in locked}
    return {name: (text, runnable.get(name, text)) for name, text in whole.items()}


def _with_its_marks(cell: NotebookNode) -> str:
    """nbgrader gives full marks to a test that raises nothing, unless it ends in a number."""
    names = re.findall(r"\bwith (\w+)\.part\(", cell.source)
    if role(cell).get("grade") and names and not cell.source.rstrip().endswith(".earned"):
        return f"{cell.source}\n{names[-1]}.earned"
    return cell.source


def _attempt(key: str, task: Callable[[], Result]) -> tuple[str, Result | str]:
    """One bad file never stops the rest."""
    try:
        return key, task()
    except Exception as error:
        return key, str(error) or repr(error)


def run(
    notebook: NotebookNode,
    tests: dict[str, tuple[str, str]],
    files: dict[str, bytes],
    draw: str,
    config: Config,
) -> NotebookNode:
    """The notebook with its outputs, each cell's score, and what it could not find here."""
    runnable = deepcopy(notebook)
    for shown, cell in zip(notebook.cells, runnable.cells, strict=True):
        shown.source, cell.source = tests.get(role(cell).get("grade_id", ""), (cell.source,) * 2)
    done = execute(runnable, files, draw, config)
    for shown, cell in zip(notebook.cells, done.cells, strict=True):
        cell.source = shown.source
    graded = [cell for cell in done.cells if role(cell).get("grade")]
    marks = {role(cell)["grade_id"]: _marks(cell) for cell in graded}
    scores = {name: got for name, (got, _) in marks.items()}
    tested = [marks[role(cell)["grade_id"]] for cell in graded if cell.cell_type == "code"]
    has_lost_marks = any(got is not None and got < most for got, most in tested)
    lacks = _not_found(done) if has_lost_marks else ""
    return NotebookNode(notebook=done, scores=scores, lacks=lacks)


def _marks(cell: NotebookNode) -> tuple[float | None, float]:
    try:
        return determine_grade(cell)
    except ValueError:
        name, points = role(cell)["grade_id"], role(cell)["points"]
        raise ValueError(f"the parts of {name} add up to more than its {points:g} points") from None


def _not_found(done: NotebookNode) -> str:
    """The modules and files that the notebook asked for in vain."""
    outputs = [output for cell in done.cells for output in cell.get("outputs", [])]
    said = "\n".join(o.get("text") or f"{o.get('ename')}: {o.get('evalue')}" for o in outputs)
    lacks = re.findall(
        r"(?:ModuleNotFound|Import|FileNotFound|Permission|OS)Error: (.{1,200})", said
    )
    return "; ".join(dict.fromkeys(lacks))


def execute(
    notebook: NotebookNode, files: dict[str, bytes], draw: str, config: Config
) -> NotebookNode:
    """In a home and a working folder that are thrown away."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        (folder := Path(home, "work")).mkdir()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        kernel = SturdyExecute(config=config, log=logging.Logger("nbgrader", logging.CRITICAL))
        given = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "IPYTHONDIR"))}
        if confinement.landlock_version():
            kernel.home = home
            given = confinement.environment(Path(home))
        kernel.environment = {
            **given,
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], home),
            "PYTHONUSERBASE": site.getuserbase(),  # where `pip install --user` puts packages
            "NBGRADER_EXECUTION": "autograde",
            GRADED_AS: draw,
        }
        return kernel.preprocess(notebook, {"metadata": {"path": str(folder)}})[0]
