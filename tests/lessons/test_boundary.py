"""What a lesson's code may use. import-linter holds the modules, and this holds their names."""

import ast
import subprocess
import sys
from importlib import import_module

import pytest

from rolab.course.checks import check
from tests.lessons.running import LESSONS, NOTEBOOKS, SYLLABUS, code_cells
from tests.released.surface import PUBLIC

FILES = sorted((NOTEBOOKS / "lessons").rglob("*.py"))
WITH_NUMPY_ALONE = """
import sys
from importlib.abc import MetaPathFinder

class OnlyNumPy(MetaPathFinder):
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy", "rolab", "lessons"}:
            raise ModuleNotFoundError(name, name=name)

sys.meta_path.insert(0, OnlyNumPy())
from pathlib import Path
from rolab.course.checks import check
from rolab.course.syllabus import Syllabus

for lesson in Syllabus(Path(sys.argv[1])).lessons.values():
    if (lesson.folder / "exercises.py").exists():
        for name in lesson.module("exercises").EXERCISES:
            exercise = lesson.exercise(name)
            print(check(name, exercise, exercise.solution).passed)
            assert "Hint 1" in check(name, exercise, lambda *_: None)._repr_html_()
"""


def not_public(code):
    """The names that are taken from rolab, by import or as an attribute, and are in no __all__."""
    tree, modules, taken = ast.parse(code), {"rolab": "rolab"}, set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "rolab":
            for each in node.names:
                taken.add(f"{node.module}.{each.name}")
                modules[each.asname or each.name] = f"{node.module}.{each.name}"
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            first, dot, rest = ast.unparse(node.value).partition(".")
            if (module := modules.get(first, "") + dot + rest) in PUBLIC:
                taken.add(f"{module}.{node.attr}")
    offered = {f"{module}.{name}" for module in PUBLIC for name in import_module(module).__all__}
    return sorted(taken - offered - set(PUBLIC))


def test_the_lessons_code_and_notebooks_use_only_public_names():
    codes = {str(path): path.read_text("utf-8") for path in FILES}
    codes |= {lesson: "\n".join(code_cells(lesson)) for lesson in LESSONS}
    assert {name: found for name, code in codes.items() if (found := not_public(code))} == {}


@pytest.mark.parametrize(
    "code",
    [
        "from rolab.plots.theme import base_layout",
        "from rolab.experiments.runner import run_folds",
        "from rolab import stats as s\ns.binomial.at_most(1, 2)",
        "import rolab\nrolab.panels.controls.widgets",
    ],
)
def test_a_name_that_is_not_public_is_noticed(code):
    assert not_public(code)


def test_each_lessons_outline_lists_just_what_its_code_defines():
    for lesson in SYLLABUS.lessons.values():
        files = [path.stem for path in lesson.folder.glob("*exercises.py")]
        defined = [name for file in files for name in lesson.module(file).EXERCISES]
        assert sorted(defined) == sorted(lesson.exercises)
        assert list(lesson.module("questions").QUESTIONS) == lesson.questions
    every = [name for lesson in SYLLABUS.lessons.values() for name in lesson.exercises]
    assert len(set(every)) == len(every)


def test_every_piece_that_a_lesson_takes_from_another_is_shared_and_right():
    for lesson in LESSONS:
        calls = [
            n for n in ast.walk(ast.parse("\n".join(code_cells(lesson)))) if type(n) is ast.Call
        ]
        pieces = {call.args[0].value for call in calls if ast.unparse(call.func) == "lesson.piece"}
        for name in pieces - set(SYLLABUS[lesson].exercises):
            exercise = SYLLABUS.home_of(name).exercise(name)
            assert check(name, exercise, SYLLABUS.shared_piece(name)).passed


def test_the_checker_and_every_exercises_file_need_only_numpy():
    command = [sys.executable, "-c", WITH_NUMPY_ALONE, NOTEBOOKS]
    passes = subprocess.check_output(command, text=True).split()
    assert set(passes) == {"True"} and len(passes) >= 34
