"""A lesson's exercises, as its page needs them. Those that need only NumPy are checked there."""

import io
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat import NotebookNode

import rolab
from rolab.course.carrying import CHECK, answer_cell, checked, statements
from rolab.course.syllabus import PACKAGE, Outline

DEFINING = re.compile(r"(import|from|def|class) |@|\w+ = ")
# Tries each solution as the browser would. Prints which pass, and the files that this took.
TRIAL = """
import json, sys

class OnlyNumPy:
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy", "rolab", "lessons"}:
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, OnlyNumPy())
from rolab.site.in_browser import verdict

opened = []
sys.addaudithook(lambda event, given: event == "open" and opened.append(str(given[0])))

def passes(request):
    try:
        return json.loads(verdict(sys.argv[1], json.dumps(request)))["status"] == "passed"
    except ImportError:
        return False

live = [request["exercise"] for request in json.load(sys.stdin) if passes(request)]
ours = [each for name, each in sys.modules.items() if name.split(".")[0] in ("rolab", "lessons")]
code = [each.__file__ for each in ours if getattr(each, "__file__", None)]
print(json.dumps([live, code, opened]))
"""


@dataclass(frozen=True)
class Task:
    name: str
    cell: NotebookNode
    stub: str
    hints: list[str]
    solution: str
    is_code: bool  # and not a plain value


def tasks_of(lesson: Outline, cells: list[NotebookNode]) -> list[Task]:
    tasks = []
    for name in lesson.exercises:
        if name in checked(cells) and (cell := answer_cell(cells, name)):
            exercise = lesson.exercise(name)
            hints, solution = list(exercise.hints), exercise.solution_source
            tasks.append(
                Task(name, cell, without_checks(cell), hints, solution, callable(exercise.solution))
            )
    return tasks


def without_checks(cell: NotebookNode) -> str:
    if not CHECK.search(cell.source):
        return cell.source
    return "\n".join(text for text, _ in statements(cell) if not CHECK.search(text))


def given_sources(cells: list[NotebookNode], tasks: list[Task]) -> dict[str, str]:
    """What the notebook imports, defines or sets for the student, by name."""
    stubs = [task.cell for task in tasks]
    given = (cell for cell in cells if cell.cell_type == "code" and cell not in stubs)
    found = [each for cell in given for each in statements(cell) if DEFINING.match(each[0])]
    return {name: text for text, names in found for name in sorted(names - {"lesson"})}


def with_numpy_alone(
    root: Path, notebooks: list[tuple[Outline, list[NotebookNode]]]
) -> tuple[set[str], bytes]:
    """The exercises that can be checked so, and a zip of the code that checks them."""
    requests = []
    for lesson, cells in notebooks:
        tasks = tasks_of(lesson, cells)
        sources = given_sources(cells, tasks) | {task.name: task.solution for task in tasks}
        asked = {"lesson": lesson.name, "sources": sources, "progress": {}}
        requests += [asked | {"exercise": task.name} for task in tasks if task.is_code]
    command = [sys.executable, "-P", "-c", TRIAL, str(root)]
    tried = subprocess.run(
        command, input=json.dumps(requests).encode(), stdout=subprocess.PIPE, check=True
    )
    live, code, opened = json.loads(tried.stdout.splitlines()[-1])
    folders = [lesson.folder.resolve() for lesson, _ in notebooks]
    folders.append(root.resolve() / PACKAGE / "_shared")
    data = [Path(file).resolve() for file in opened if "__pycache__" not in file]
    files = {file for file in data if file.is_file() and any(map(file.is_relative_to, folders))}
    return set(live), _zipped(files | {Path(file).resolve() for file in code}, root.resolve())


def _zipped(files: set[Path], root: Path) -> bytes:
    content = io.BytesIO()
    package = Path(rolab.__file__).resolve().parent
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for file in sorted(files):
            top = root if file.is_relative_to(root / PACKAGE) else package.parent
            archive.write(file, file.relative_to(top))
    return content.getvalue()
