"""Run a lesson's cells in this process, where its panels and checks can be got at."""

import ast
import contextlib
import io
import linecache
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import nbformat

from rolab.course import Lesson
from rolab.course.syllabus import Syllabus
from rolab.panels import Panel

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
SYLLABUS = Syllabus(NOTEBOOKS)


def module_name(lesson):
    return SYLLABUS[lesson].folder.name


def exercises_of(lesson):
    return {name: SYLLABUS[lesson].exercise(name) for name in SYLLABUS[lesson].exercises}


def questions_of(lesson):
    return {name: SYLLABUS[lesson].question(name) for name in SYLLABUS[lesson].questions}


@dataclass
class Run:
    namespace: dict = field(default_factory=lambda: {"__name__": "__main__"})
    shown: list = field(default_factory=list)
    panels: list = field(default_factory=list)
    verdicts: dict = field(default_factory=dict)
    contexts: dict = field(default_factory=dict)


def read(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4)


def prose(lesson):
    """As the notebook shows it."""
    texts = [cell.source for cell in read(lesson).cells if cell.cell_type == "markdown"]
    return re.sub(r'<span data-site="[^"]*">|</span>', "", "\n\n".join(texts))


def code_cells(lesson):
    return [cell.source for cell in read(lesson).cells if cell.cell_type == "code"]


def with_a_cell(lesson):
    """Its exercises, less any that the text offers for the student's own table."""
    offered = re.findall(r'`lesson\.check\("(\w+)"', prose(lesson))
    return sorted(set(SYLLABUS[lesson].exercises) - set(offered))


def run_cell(code, namespace):
    """As IPython does: the source is kept, and a last expression is the cell's value."""
    name = f"<cell {hash(code)}>"
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    tree = ast.parse(code)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), namespace)
    return eval(compile(ast.Expression(last.value), name, "eval"), namespace) if last else None


def with_solutions(code, exercises):
    """The cell with each exercise's stub replaced by its solution."""

    def filled(statement):
        target = statement.targets[0] if isinstance(statement, ast.Assign) else statement
        name = getattr(target, "name", None) or getattr(target, "id", None)
        return exercises[name].solution_source if name in exercises else ast.unparse(statement)

    return "\n".join(map(filled, ast.parse(code).body))


@cache
def solved(lesson):
    """The lesson, run once with its solutions filled in. All tests share the run."""
    run, exercises = Run(), exercises_of(lesson)
    make_panel, check = Panel.__init__, Lesson.check

    def recording_panel(panel, *arguments, **options):
        make_panel(panel, *arguments, **options)
        run.panels.append(panel)

    def recording_check(self, name, answer, **context):
        run.verdicts[name], run.contexts[name] = check(self, name, answer, **context), context
        return run.verdicts[name]

    with (
        TemporaryDirectory() as empty,
        contextlib.chdir(empty),
        contextlib.redirect_stdout(io.StringIO()),
        patch.object(Panel, "__init__", recording_panel),
        patch.object(Lesson, "check", recording_check),
    ):
        for cell in read(lesson).cells:
            if cell.cell_type == "code":
                for name in re.findall(r"if (\w+)\.scores is not None", cell.source):
                    run.namespace[name].run()  # the text has told the student to press Run
                run.shown.append(run_cell(with_solutions(cell.source, exercises), run.namespace))
    return run
