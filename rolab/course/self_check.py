"""What is wrong with a lesson's own code."""

import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import nbformat

from rolab.course.checks import Feedback, check
from rolab.course.kernels import OwnPythonClient
from rolab.course.syllabus import Syllabus
from rolab.panels import Panel

SECONDS_FOR_A_CELL = 300
LAST_CELL = "from rolab.course.self_check import faults_in\nprint(*faults_in({!r}, Out), sep='\\0')"


def run_lesson(folder: Path, name: str) -> list[str]:
    """The faults that show when a student's copy is run from the top."""
    notebook = nbformat.read(folder / f"{name}.ipynb", as_version=4)
    notebook.cells.append(last := nbformat.v4.new_code_cell(LAST_CELL.format(name)))
    client = OwnPythonClient(
        notebook, allow_errors=True, store_widget_state=False, timeout=SECONDS_FOR_A_CELL
    )
    client.execute(cwd=folder, stderr=subprocess.DEVNULL)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":  # later ones mostly follow from it
                start = "its code" if cell is last else f"the cell `{cell.source.splitlines()[-1]}`"
                return [f"{start} stopped with {output.ename}: {output.evalue}"]
    printed = "".join(output.get("text", "") for output in last.outputs)
    return [fault for fault in printed.strip().split("\0") if fault]


def faults_in(lesson: str, shown: Mapping[int, Any]) -> Iterator[str]:
    """In a kernel that has just run the notebook. `shown` has the value of each cell."""
    outline = Syllabus(Path.cwd())[lesson]
    for value in shown.values():
        if isinstance(value, Panel) and value.error:
            yield f"the panel “{value.title}” says: {value.error}"
        if isinstance(value, Feedback) and value.passed:
            yield f"the notebook holds a right answer to {value.name}. Put its stub back."
    for name in outline.questions:
        question = outline.question(name)
        if not question.offers(answer := question.answer().value):
            yield f"the answer to {name}, {answer!r}, is not among its choices"
    for name in outline.exercises:
        exercise = outline.exercise(name)
        if not callable(exercise.solution):
            continue
        if not (feedback := check(name, exercise, exercise.solution)).passed:
            yield f"the solution of {name} fails its own check: {feedback.advice}"
        for advice, slip in exercise.slips.items():
            if check(name, exercise, slip).advice != advice:
                yield f"a slip of {name} does not get its own advice, “{advice}”"
