"""Before a lab goes out, its own solution must earn every automatic mark, and a blank none."""

import json
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from rolab._shipped import shipped
from rolab.course.labs import FAILED, Student, without_solutions
from rolab.grading.folder import Course
from rolab.grading.mending import role
from rolab.grading.pages import said_by
from rolab.grading.releasing import Lab, draws_of, has_changed, prepared_source, release
from rolab.grading.running import files_for_grading, run, run_each, tests_in
from rolab.referee import PRACTICE
from rolab.referee.study import study_number

MADE_UP_IDS = [f"student{number:02}" for number in range(1, 21)]
BLANK = "a blank notebook"


def proved_release(course: Course, name: str) -> Path:
    """Release a lab. If it has changed, it must first pass the proof on one id."""
    if has_changed(course, name) and (faults := prove(course, name, MADE_UP_IDS[:1])):
        listed = "\n  ".join(faults)
        raise ValueError(
            f"{name} does not go out, because:\n  {listed}\n"
            "No handout was changed. To find the line, run the lab's source in JupyterLab."
        )
    return release(course, name)


def prove(course: Course, name: str, ids: Sequence[str]) -> list[str]:
    """Its faults, in words. Lab 5 is answered from its pool, or else from the practice pool."""
    lab = Lab(course.record(name))
    source = prepared_source(course, lab)
    files = files_for_grading(course, lab)
    graded = partial(run, tests=tests_in(source), files=files, config=course.config())
    tasks = {
        f"its own solution, for the id {id_},": partial(
            graded, _solved(source, _stored_findings(course, lab, source, id_)), draw=id_
        )
        for id_ in ids
    }
    tasks[BLANK] = partial(graded, _blank(source), draw=ids[0])
    runs = dict(run_each(tasks, f"Proving {name}"))
    faults = []
    for who in tasks:
        if isinstance(done := runs[who], str):
            faults.append(f"{who} could not be graded: {done}")
        elif who == BLANK:
            faults += _free_marks(done)
        else:
            faults += _lost_marks(done, who)
    return list(dict.fromkeys(faults))


def _stored_findings(course: Course, lab: Lab, source: NotebookNode, student: str) -> str:
    """As a student would type them. Empty for a lab that has no pool."""
    if lab.pool:
        [stored] = (lab.record.file(lab.pool[name]) for name in lab.pool if name.endswith(".json"))
    elif any(PRACTICE in cell.source for cell in source.cells):
        stored = (shipped("notebooks") / "labs" / PRACTICE).with_suffix(".json").read_bytes()
    else:
        return ""
    answers = json.loads(stored)
    me = Student(student, draws=draws_of(course, lab))
    findings = answers[study_number(me, len(answers))]
    return "".join(f"\n{name} = {value!r}" for name, value in findings.items())


def _solved(source: NotebookNode, findings: str) -> NotebookNode:
    notebook = deepcopy(source)
    for cell in _answer_cells(notebook):
        cell.source += findings
    return notebook


def _blank(source: NotebookNode) -> NotebookNode:
    notebook = deepcopy(source)
    for cell in _answer_cells(notebook):
        cell.source = without_solutions(cell)
    return notebook


def _answer_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [c for c in notebook.cells if c.cell_type == "code" and role(c).get("solution")]


def _tests(done: NotebookNode) -> Iterator[tuple[NotebookNode, str, float, float]]:
    """Each test cell, with its name, the marks that it gave and its points."""
    for cell in done.notebook.cells:
        if cell.cell_type == "code" and role(cell).get("grade") and not role(cell)["solution"]:
            name = role(cell)["grade_id"]
            yield cell, name, done.scores[name], role(cell)["points"]


def _free_marks(done: NotebookNode) -> Iterator[str]:
    for _, name, got, points in _tests(done):
        if got:
            yield f"{BLANK} gets {got:g} of {points:g} in {name}, and should get none"


def _lost_marks(done: NotebookNode, who: str) -> Iterator[str]:
    for cell, name, got, points in _tests(done):
        if got == points:
            continue
        crosses = [line for line in said_by(cell) if line.startswith(FAILED)]
        if reason := _first_error(done.notebook, cell) or "; ".join(crosses):
            yield f"{who} gets {got:g} of {points:g} in {name}: {reason}"
        else:
            yield f"the parts of {name} add up to {got:g}, but the cell has {points:g} points"


def _first_error(notebook: NotebookNode, last: NotebookNode) -> str:
    """An error above a test is the likely cause of its failure."""
    for cell in notebook.cells[: notebook.cells.index(last) + 1]:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                where = role(cell).get("grade_id", "a cell")
                return f"{where} stopped with {output.ename}: {output.evalue}"
    return ""
