"""The student's side, and labs 1 to 4 run as plain Python."""

import re
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from itertools import permutations, product

import nbformat
import numpy as np
import pytest
from nbformat import v4

import rolab
from rolab.course import check_lab, labs
from rolab.course.labs import Marks, Student, bundled_sources, student_copies, typed_id
from tests.course.lab_slips import SLIPS

SOURCES = {path.stem[:4]: nbformat.read(path, as_version=4) for path in bundled_sources()[:4]}
QUESTIONS_ASSUME = {
    "lab1": "best_weight < 1 and np.ptp(sweep.accuracy[[best_weight, 1.0]]) < 0.05",
    "lab2": "team_seen < all_seen and (parts[0.5] < parts[0.01]).tolist() == [True, False, True]",
    "lab3": "gaps[0] < gaps[1]",
    "lab4": "power_100 < 0.5 and alarms_once < alarms_peeking < 10 * alarms_once",
}


def role(cell):
    return cell.metadata.get("nbgrader", {})


def run(notebook, student, *, figures=False, answers=None):
    """The marks of each test cell, and the notebook's names. `answers` replace cells' code."""
    names, earned = {}, {}
    for cell in notebook.cells:
        name = role(cell).get("grade_id")
        if cell.cell_type == "code" and (
            (name == "figure" and figures) or not cell.metadata.get("tags")
        ):
            code = (answers or {}).get(name, cell.source)
            exec(code.replace('Student("")', f"Student({student!r})"), names)
            if role(cell).get("grade"):
                earned[name] = names["marks"].earned
    return earned, names


def source_of(lab, name):
    return next(cell.source for cell in SOURCES[lab].cells if role(cell).get("grade_id") == name)


def findings_of(lab):
    listed = source_of(lab, "findings").partition("###")[0]
    return [word for word in re.findall(r"\w+", listed) if word not in ("Set", "and")]


def visible_crosses(lab, task, names, capsys):
    """What the check that the student has makes of these names."""
    capsys.readouterr()
    exec(
        re.sub(r"(?s)### BEGIN HID.*?END HIDDEN TESTS", "", source_of(lab, f"check-{task}")), names
    )
    return [line for line in capsys.readouterr().out.splitlines() if line.startswith("✗")]


@pytest.fixture(scope="module")
def model_runs():
    return {lab: run(notebook, "s1", figures=True) for lab, notebook in SOURCES.items()}


@pytest.mark.parametrize("lab", SOURCES)
def test_the_model_answer_earns_each_test_cells_points(lab, model_runs):
    tests = [role(c) for c in SOURCES[lab].cells if c.cell_type == "code" and role(c).get("grade")]
    assert model_runs[lab][0] == {test["grade_id"]: test["points"] for test in tests}
    assert sum(model_runs[lab][0].values()) == 22
    assert sum(role(cell).get("points", 0) for cell in SOURCES[lab].cells) == 30


@pytest.mark.parametrize("lab", SOURCES)
def test_findings_typed_to_three_decimals_earn_their_owner_all_and_a_copier_little(lab, model_runs):
    earned, names = model_runs[lab]
    plain = {name: np.array(names[name]) for name in findings_of(lab)}
    typed = "\n".join(
        f"{name} = {(value.round(3) if value.dtype == float else value).tolist()!r}"
        for name, value in plain.items()
    )
    assert run(SOURCES[lab], "s1", answers={"findings": typed})[0] == earned
    copied, _ = run(SOURCES[lab], "s2", answers={"findings": typed})
    assert copied.pop("check-findings") <= 1  # a choice among a few can be right by chance
    assert copied.items() < earned.items()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("lab", "task", "right", "wrong"),
    [(lab, task, *slip) for lab in SLIPS for task in SLIPS[lab] for slip in SLIPS[lab][task]],
)
@pytest.mark.slow
def test_a_slip_that_costs_two_marks_fails_a_visible_check(lab, task, right, wrong, capsys):
    assert right in source_of(lab, task)
    slipped = {task: source_of(lab, task).replace(right, wrong)}
    up_to_it = deepcopy(SOURCES[lab])
    del up_to_it.cells[[role(c).get("grade_id") for c in up_to_it.cells].index(task) + 1 :]
    _, names = run(up_to_it, "s1", answers=slipped)
    if not visible_crosses(lab, task, names, capsys):
        assert sum(run(SOURCES[lab], "s1", answers=slipped)[0].values()) >= 21


@pytest.mark.parametrize("lab", SOURCES)
@pytest.mark.slow
def test_twenty_students_have_their_own_findings_and_the_questions_fit_them(lab, capsys):
    runs = [run(SOURCES[lab], f"s{number}") for number in range(1001, 1021)]
    assert "✗" not in capsys.readouterr().out
    for finding in findings_of(lab):
        values = Counter(str(names[finding]) for _, names in runs)
        assert max(values.values()) <= 14, finding
    for _, names in runs:
        assert eval(QUESTIONS_ASSUME[lab], names)


@pytest.mark.parametrize(
    ("lab", "change"),
    [
        ("lab1", "X_train[X_train < 0] = 0"),
        ("lab2", "truth = truth[::-1]"),
        ("lab3", "scores *= 100"),
        ("lab4", "a, b = b, a"),
    ],
)
def test_data_that_was_changed_in_place_shows_a_cross(lab, change, capsys):
    _, names = run(SOURCES[lab], "s1")
    exec(change, names)
    assert "as it was drawn" in visible_crosses(lab, "findings", names, capsys)[0]


def test_an_answer_fitted_to_the_visible_checks_earns_nothing(model_runs):
    names = dict(model_runs["lab4"][1])
    names["unpaired_z"] = lambda a, b: {50: 2, 8: 4 / 3**0.5}.get(len(a), 0)
    exec(source_of("lab4", "check-unpaired-z"), names)
    assert names["marks"].earned == 0


def test_the_shuffle_tests_expected_value_is_a_full_count():
    tables = np.array(list(product(permutations([1, 2, 3]), repeat=4)))
    count = ((tables.sum(axis=1) ** 2).sum(axis=1) >= 5**2 + 8**2 + 11**2).sum()
    assert f"{count} / {len(tables)}" in source_of("lab3", "check-shuffle-test")


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ('me = Student("ab12")\nme', "ab12"),
        ("me=Student( ' A.B@uni.example ' )  # mine", "A.B@uni.example"),
        ("me = Student(4711)", "4711"),
        ('me = Student(student_id="a,b (#1)")', "a,b (#1)"),
        ('my_id = "ab12"; x = 1\nme = Student(my_id)', "ab12"),
        ('me = Student(\n    "ab12",\n)', "ab12"),
        ('me = Student("")\n%time 1\nme = Student("ab12")\n# me = Student("cd34")', "ab12"),
        ('me = Student("ab12")\nfriend = Student("cd34")', "ab12"),
        ("me = Student()", ""),
    ],
)
def test_the_typed_id_is_read_without_running_the_code(code, typed):
    assert typed_id(v4.new_notebook(cells=[v4.new_code_cell(code)])) == typed


def test_a_courses_own_draws_differ_from_the_public_ones(monkeypatch):
    monkeypatch.setattr(Student, "_course", "")
    firsts = []
    for course in ["", "2026", "2027", "2026", ""]:
        Student.use_draws_of(course)
        firsts.append(Student("ab12").rng("t").random())
    assert len(set(firsts)) == 3 and firsts[:2] == firsts[:2:-1]


@pytest.mark.slow
def test_the_last_cell_says_what_is_left_and_changes_nothing(tmp_path, capsys):
    file, lab = tmp_path / "mine.ipynb", deepcopy(SOURCES["lab1"])
    lab.cells[3].source = 'me = Student("ab12")'
    lab.metadata.kernelspec.name = "conda-base-py"
    nbformat.write(lab, file)
    check_lab(file)
    assert "✓ Id ab12: every check passes" in capsys.readouterr().out

    lab.cells[3].source = 'me = Student("")'
    lab.cells[-3].source = "YOUR ANSWER HERE"
    lab.cells[7].source = lab.cells[7].source.replace("+= start", "+= 1")
    lab.cells.insert(8, v4.new_code_cell("from_a_deleted_cell"))
    nbformat.write(lab, file)
    before = file.read_bytes()
    check_lab(file)
    said = capsys.readouterr().out
    for left in [
        "Type your id",
        "1. Smoothing of any strength\n    every count starts",
        "NameError",
        "Question 2 has no answer",
    ]:
        assert left in said
    assert "Hand in" not in said and file.read_bytes() == before
    check_lab(tmp_path / "renamed.ipynb")
    assert "no notebook called" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "copy"), list(student_copies().items())[:4], ids=list(SOURCES))
def test_a_student_copy_holds_no_secret_and_earns_nothing_untouched(name, copy):
    nbformat.validate(copy)
    assert copy.metadata.rolab == {"format": 1, "lab": name[:-6], "course": "", "draws": ""}
    text = "\n".join(cell.source for cell in copy.cells)
    assert not re.search("BEGIN|END|For the marker", text)
    source = "\n".join(cell.source for cell in SOURCES[name[:4]].cells)
    secrets = "\n".join(re.findall(r"(?s)BEGIN .*?\n(.*?)\n[^\n]*END ", source)).splitlines()
    assert len(secrets) > 50
    assert not [line for line in secrets if len(line) > 70 and line in text]
    earned, _ = run(copy, "", answers={"findings": ""})
    assert set(earned.values()) == {0}


def test_the_students_side_needs_no_nbgrader():
    code = (
        "import sys; sys.modules['nbgrader'] = None\n"
        "import rolab.grading\n"
        "from rolab.course.labs import student_copies\n"
        "assert len(student_copies()) == 5"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_draw_depends_on_the_id_and_topic_but_not_on_spelling():
    iris = rolab.load("iris")

    def draw(student, topic="t"):
        return Student(student).draw(iris, topic, rows=20, columns=3)

    assert draw(" AB12 ").X.equals(draw("ab12").X)
    assert draw(12).X.equals(draw("12").X)
    assert not draw("ab12").X.equals(draw("ab13").X)
    assert not draw("ab12").X.equals(draw("ab12", "other").X)
    drawn, whole = draw("ab12"), iris.X.assign(y=iris.y)
    assert drawn.X.shape == (20, 3)
    assert len(drawn.X.assign(y=drawn.y).merge(whole, how="left").dropna()) >= 20
    with pytest.raises(ValueError, match="rows must be from 1 to 150"):
        Student("a").draw(iris, "t", rows=151)


def test_the_graders_id_replaces_the_typed_one(monkeypatch, tmp_path):
    assert "practice" in repr(Student(""))
    folder = tmp_path / "autograded" / "from-folder" / "lab"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    assert Student("typed").id == "typed"
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert Student("typed").id == "from-folder"
    monkeypatch.setenv(labs.GRADED_AS, "from-rolab")
    assert Student("typed").id == "from-rolab"


def test_marks_add_the_parts_that_pass_and_keep_expected_values_back(capsys):
    marks = Marks()
    with marks.part(2, "right"):
        pass
    with marks.part(3, "wrong"):
        np.testing.assert_allclose(1, 777)
    with marks.part(1, "blank"):
        raise NotImplementedError
    assert marks.earned == 2
    printed = capsys.readouterr().out
    assert "✓ right (2 of 2)" in printed and "✗ blank (0 of 1): not tried yet" in printed
    assert "777" not in printed
