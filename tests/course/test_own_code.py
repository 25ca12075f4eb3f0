"""A student's code travels between lessons whole, or the student is told what it lacks."""

import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolab
from rolab.course import Lesson, own_code, recall
from rolab.course.progress import FILE_NAME, Progress
from tests.lessons.running import SYLLABUS, exercises_of, run_cell

LESSON = "02-random-oracles"
ORACLE = """
class MyOracle:
    def fit(self, points, rng):
        self.shift = rng.random()

    def side(self, points):
        return (points[:, 0] + self.shift) // WIDTH % 2 == 0
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def notebook(*cells):
    names = {"__name__": "__main__", "np": np, "rolab": rolab}
    for cell in cells:
        run_cell(cell, names)
    return names


def checked(names):
    return Lesson(LESSON).check("MyOracle", names["MyOracle"])


def sides_of_the_saved_oracle():
    oracle = recall(LESSON, "MyOracle")()
    oracle.shift = 0
    return oracle.side(np.array([[0.1], [0.3], [0.6]])).tolist()


def test_a_constant_that_was_worked_out_in_another_cell_is_saved():
    assert checked(notebook("N_STRIPES = 4", "WIDTH = 1 / N_STRIPES", ORACLE)).advice == ""
    assert sides_of_the_saved_oracle() == [True, False, True]


def under_percent_time():
    names = notebook("WIDTH = 0.5")
    exec(compile(ORACLE, "<timed exec>", "exec"), names)  # which keeps no source
    return names


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (under_percent_time, "%%time"),
        (
            lambda: notebook(
                "dice = np.random.default_rng()", ORACLE.replace("WIDTH", "(dice and 0.5)")
            ),
            "`dice` (Generator)",
        ),
        (lambda: notebook(ORACLE.replace("WIDTH", "(rolab and 0.5)")), "uses rolab"),
        (
            lambda: notebook(ORACLE.replace("WIDTH", "self.width"), "MyOracle.width = 0.5"),
            "by itself",
        ),
    ],
)
def test_code_that_cannot_travel_is_not_saved_over_the_good_copy(names, cause):
    checked(notebook("WIDTH = 0.25", ORACLE))
    verdict = checked(names())
    assert verdict.passed and "NOT SAVED" in verdict.advice and cause in verdict.advice
    assert sides_of_the_saved_oracle() == [True, False, True]


def test_two_lessons_may_give_one_name_two_meanings():
    cells = "K = {}", "def helper(x):\n    return x * K", "def piece(x):\n    return helper(x)"
    first, second = (notebook(cells[0].format(k), *cells[1:])["piece"] for k in (2, 3))
    names = notebook("def main():\n    return one(10), two(10)")
    names.update(one=first, two=second)
    assert own_code.run(own_code.program(names["main"], "main"))["main"]() == (20, 30)


@pytest.mark.parametrize(
    ("saved", "why"),
    [(None, "not passed it in lesson 02"), ("", "not passed"), (ORACLE, "does not pass now")],
)
def test_a_piece_that_is_missing_or_broken_gives_the_reference_and_says_so(
    saved, why, tmp_path, capsys
):
    if saved is not None:  # as the release saved them
        Progress(tmp_path, SYLLABUS).record(LESSON, "passed", "MyOracle", saved)
    piece = Lesson("06-rank-experiment").piece("MyOracle")
    assert piece is exercises_of(LESSON)["MyOracle"].solution
    assert why in capsys.readouterr().out


@pytest.mark.parametrize(
    ("released", "split", "question", "exercise"),
    [
        ("01-naive-bayes", "01b-honest-scores", "pure-noise", None),
        ("06-rank-experiment", "06b-beyond-luck", "coin", "wins_needed"),
        ("07-mcnemar", "07b-audit-a-paper", "other-folds", "holm"),
    ],
)
def test_progress_from_before_a_lesson_was_split_shows_in_its_new_place(
    released, split, question, exercise, tmp_path
):
    done = {"guesses": {question: 7}, "passed": {exercise: ""} if exercise else {}}
    (tmp_path / FILE_NAME).write_text(json.dumps({"version": 1, "lessons": {released: done}}))
    counts = f"Guesses made: 1. Exercises passed: {len(done['passed'])}."
    assert repr(Lesson(split).progress()) == counts
    assert "You said: <b>7" in Lesson(split).predict(question).result.value
    assert repr(Lesson(released).progress()) == "Guesses made: 0. Exercises passed: 0."


def test_a_pass_of_an_exercise_that_is_no_longer_set_still_counts(tmp_path):
    Progress(tmp_path, SYLLABUS).record("08-your-own-data", "passed", "withdrawn", "")
    assert "Exercises passed: 1" in repr(Lesson("08-your-own-data").progress())


FLOATS = st.floats() | st.floats(width=32).map(np.float32)
CONSTANTS = st.recursive(
    FLOATS | st.integers() | st.text(max_size=3) | st.none() | st.booleans(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.integers(), inner),
    max_leaves=6,
)


@given(CONSTANTS | st.lists(st.floats(), max_size=4).map(np.array) | st.sets(st.integers()))
def test_any_plain_constant_comes_back_as_it_was(constant):
    names = notebook("def mine():\n    return CONSTANT")
    names["CONSTANT"] = constant
    np.testing.assert_equal(own_code.run(own_code.program(names["mine"]))["mine"](), constant)


@pytest.mark.parametrize("line", ["import xml.dom.minidom", "import xml.dom.minidom, xml as x"])
def test_an_answer_that_imports_a_submodule_runs_in_a_new_python(line):
    package = "x" if " as " in line else "xml"
    names = notebook(line, f"def mine():\n    return {package}.dom.minidom.parseString('<a/>')")
    code = f"{own_code.program(names['mine'])}\nprint(mine().firstChild.tagName)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "a\n"


@pytest.mark.parametrize("line", ["from scipy.special import expit as f", "f = np.exp"])
def test_an_answer_that_uses_a_compiled_function_is_saved(line):
    names = notebook(line, "def answer(x):\n    return f(x)")
    assert own_code.run(own_code.program(names["answer"]))["f"] is names["f"]
