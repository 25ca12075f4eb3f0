"""Whose work it is, on which numbers it is marked, what is held, and how that is settled."""

import csv
import io
import os
import shutil
import zipfile
from unittest.mock import patch

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbgrader.api import Gradebook

from rolab.course.labs import GRADED_AS, Student
from rolab.grading import grading
from rolab.grading.converter import gradebook
from rolab.grading.roster import Roster
from tests.grading.classroom import cell, course_command, grades, hand_in, own_work, zipped
from tests.grading.platforms import LAYOUTS, UNKNOWN_LAYOUTS, download, roster

pytestmark = pytest.mark.filterwarnings("ignore:Object of type")  # SQLAlchemy's, about nbgrader
SPELLINGS = ["ab{}", " AB{} ", "ab{}@uni.example", "Ab{}@Student.Uni.example", "ａｂ{}", ""]
ROSTER_OF = {"Moodle": "Moodle", "Brightspace": "Brightspace", "Canvas": "Canvas"}


def autograde_here(course, record, notebook, draw):
    """The same cells on the same draw, without the two seconds that a kernel takes."""
    names, score = {}, 3
    with patch.dict(os.environ, {GRADED_AS: draw}), patch.object(Student, "_course", ""):
        try:
            exec("\n".join(c.source for c in notebook.cells if c.cell_type == "code"), names)
        except (AssertionError, NotImplementedError):
            score = 0
    with gradebook(course) as book:
        book.update_or_create_student(record.student)
        book.update_or_create_submission("own", record.student)
        book.find_grade("check-findings", "own", "own", record.student).auto_score = score
        if cell(notebook, "why").source == "YOUR ANSWER HERE":
            book.find_grade("why", "own", "own", record.student).auto_score = 0
        book.db.commit()
    return notebook


def grade(course, files=None, roster=None, *more):
    words = ["grade", course, "--jobs", 1, *more]
    if files:
        (course.parent / "download.zip").write_bytes(zipped(files))
        words.insert(2, course.parent / "download.zip")
    if roster:
        hand_in(course.parent / "roster.csv", roster)
        words += ["--roster", course.parent / "roster.csv"]
    course_command(*words)
    return marks(course)


def marks(course):
    return {name: row["auto"] or row["status"] for name, row in grades(course).items()}


def settle(course, *words):
    course_command("settle", course, *words)
    return marks(course)


@pytest.fixture
def own(released_draws, tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "autograde", autograde_here)
    monkeypatch.setattr(grading.joblib, "cpu_count", lambda: 1)
    return shutil.copytree(released_draws, tmp_path / "course")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    layout=st.sampled_from([*LAYOUTS, *UNKNOWN_LAYOUTS]),
    spellings=st.lists(st.sampled_from(SPELLINGS), min_size=1, max_size=3),
    has_roster=st.booleans(),
    has_copier=st.booleans(),
)
def test_right_work_gets_full_marks_or_is_held(
    released_draws, tmp_path_factory, layout, spellings, has_roster, has_copier
):
    course = shutil.copytree(released_draws, tmp_path_factory.mktemp("class") / "course")
    work = {n: own_work(course, typed.format(n)) for n, typed in enumerate(spellings, start=1)}
    honest = [f"ab{n}" for n in work]
    has_copier = has_copier and spellings[0] != "" and layout in LAYOUTS
    if has_copier:
        work[8] = work[1]
    listed = roster(ROSTER_OF.get(layout, "own"), [*work, 9]) if has_roster else None
    with patch.object(grading, "autograde", autograde_here):
        got = grade(course, download(layout, "own", work), listed)
    got = {name.partition("@")[0]: mark for name, mark in got.items()}

    assert set(got.values()) <= {"3.0", "held", "no submission"}
    if layout in LAYOUTS or "" not in spellings:
        assert sum(mark != "no submission" for mark in got.values()) == len(work)
    assert list(got.values()).count("3.0") <= len(honest)  # the copier has no mark
    if has_roster:
        students = {row["student"].partition("@")[0] for row in grades(course).values()}
        assert students - {""} == {f"ab{n}" for n in [*work, 9]}
        assert got["ab9"] == "no submission"
    is_anonymous = layout not in LAYOUTS or layout == "anonymous Canvas"
    if has_roster and not is_anonymous or "" not in spellings and not has_copier:
        assert [got[name] for name in honest] == ["3.0"] * len(honest)


def test_a_real_kernel_draws_for_the_typed_id(released_draws, tmp_path):
    course = shutil.copytree(released_draws, tmp_path / "course")
    work = {1: own_work(course, "AB1@uni.example")}
    assert grade(course, download("Blackboard", "own", work)) == {"ab1": "3.0"}
    assert grades(course)["ab1"]["notes"] == ""


@pytest.mark.parametrize("layout", ["Moodle", "Canvas", "Brightspace", "Gradescope"])
def test_a_late_upload_without_the_roster_joins_the_first_and_is_not_undone(own, layout):
    first = download(layout, "own", {1: own_work(own, "ab1")})
    half_done = next(iter(first.values()))
    cell(half_done, "findings").source = "found = 0"
    assert grade(own, first, roster("own", [1, 2])) == {"ab1": "0.0", "ab2": "no submission"}
    late = download(layout, "own", {1: own_work(own, "ab1"), 2: own_work(own, "ab2")})
    assert grade(own, late) == grade(own, first) == {"ab1": "3.0", "ab2": "3.0"}


def test_a_roster_given_later_renames_students_and_keeps_their_manual_marks(own):
    work = {1: own_work(own, "ab2", written=True), 2: own_work(own, "ab1"), 3: own_work(own, "")}
    work[4] = own_work(own, "ab4@uni.example", written=True)
    files = download("Canvas", "own", work)
    assert set(grade(own, files)) == {"ab1", "ab2", "4703", "ab4@uni.example"}
    with Gradebook(f"sqlite:///{own}/gradebook.db") as book:
        book.find_grade("why", "own", "own", "ab4@uni.example").manual_score = 2
        book.db.commit()
    got = grade(own, files, roster("Canvas", work))
    assert got == {"ab1": "held", "ab2": "held", "ab3": "3.0", "ab4": "3.0"}
    assert grades(own)["ab4"]["total"] == "5.0"
    assert "ab2" in (own / "submitted/ab1/own/own.ipynb").read_text("utf-8")


def test_a_doubtful_id_is_held_until_it_is_settled(own):
    work = {1: own_work(own, "ab1"), 2: own_work(own, "ab1"), 3: own_work(own, "ba3")}
    files = download("Canvas", "own", work)
    assert grade(own, files, roster("Canvas", work)) == {"ab1": "3.0", "ab2": "held", "ab3": "held"}
    assert grades(own)["ab3"]["notes"] == "the typed id 'ba3' is not in the roster"
    assert settle(own, "ab2", "--draw", "ab2")["ab2"] == "0.0"
    assert settle(own, "ab1@uni.example", "--draw", "typo")["ab1"] == "0.0"
    assert settle(own, "ab1")["ab1"] == "3.0"
    settled = settle(own, "*")
    assert (
        settled == {"ab1": "3.0", "ab2": "0.0", "ab3": "3.0"} == grade(own, files, None, "--force")
    )
    again = download("Canvas", "own", {3: own_work(own, "ab1")})
    assert grade(own, again)["ab3"] == "held"  # what was settled was the earlier file


def test_a_stranger_is_joined_or_removed_and_does_not_come_back(own):
    work = {1: own_work(own, "ab1"), 5: own_work(own, "ab2"), 6: own_work(own, "zz"), 7: "{"}
    files = download("Canvas", "own", work)
    got = grade(own, files, roster("Canvas", [1, 2]))
    assert sorted(got.values()) == ["3.0", "held", "held", "held", "no submission"]
    for words, message in [
        (["4705"], "Say whose"),
        (["4705", "--join", "zz"], "not in the roster"),
        (["ab1", "--join", "AB1"], "already"),
        (["nobody"], "No record matches"),
    ]:
        with pytest.raises(ValueError, match=message):
            settle(own, *words)
    settle(own, "4705", "--join", "ab2@uni.example")
    settle(own, "4706", "--remove")
    assert settle(own, "4707", "--remove") == {"ab1": "3.0", "ab2": "3.0"} == grade(own, files)
    [kept] = [p for p in own.glob("history/submitted/*/own/*/*") if "zz" in p.read_text("utf-8")]
    assert kept.read_text("utf-8") == nbformat.writes(work[6])


def test_folders_by_lab_group_lose_no_work_and_give_nobody_anothers_mark(own):
    typed = {"mon/ab1": "ab1", "mon/ab2": "", "tue/ab3": "ab3", "tue/ab4": "ab3", "tue/x": ""}
    files = {f"{path}.ipynb": own_work(own, text) for path, text in typed.items()}
    got = grade(own, files, roster("own", [1, 2, 3, 4]))
    assert list(got.values()) == ["3.0", "3.0", "3.0", "held", "held"]


def test_an_earlier_attempt_that_comes_later_is_passed_over(own):
    name = "47-88 - A B - Feb {}, 2027 900 AM/own.ipynb".format
    grade(own, {name(3): (work := own_work(own, "ab1"))})
    cell(work, "findings").source = "found = 0"
    assert grade(own, {name(1): work}) == {"ab1": "3.0"}
    assert grade(own, {name(4): work}) == {"ab1": "0.0"}


def test_an_answer_outside_its_box_waits_for_the_marker(own):
    work = own_work(own, "ab1")
    work.cells.insert(-1, nbformat.v4.new_markdown_cell("Above the box."))
    hand_in(own.parent / "ab1.ipynb", work)
    course_command("grade", own, own.parent / "ab1.ipynb")
    assert grades(own)["ab1"]["status"] == "needs marking"


def test_an_emailed_file_never_displaces_a_students_work_on_a_guess(own):
    grade(own, download("Moodle", "own", {1: own_work(own, "ab1")}))
    emailed = own_work(own, "ab1")
    cell(emailed, "findings").source = "found = 0"
    got = grade(own, {"final.ipynb": emailed})
    [unknown] = got.keys() - {"ab1"}
    assert got == {"ab1": "3.0", unknown: "held"}
    assert settle(own, unknown, "--join", "ab1") == {"ab1": "0.0"}
    assert grade(own, {"final.ipynb": emailed}) == {"ab1": "0.0"}


@pytest.mark.parametrize("how", ["one setting", "another topic"])
def test_the_public_copy_is_held_in_a_course_with_draws_of_its_own(own, how, monkeypatch):
    public = own_work(own, "ab1")
    file, old, new = {
        "one setting": ("nbgrader_config.py", 'draws = ""', 'draws = "spring \'27"'),
        "another topic": ("source/own/own.ipynb", r"rng(\"own", r"rng(\"own 2027"),
    }[how]
    hand_in(own / file, (own / file).read_text("utf-8").replace(old, new))
    course_command("release", own)
    ours = own_work(own, "")
    ours.cells[1].source = 'me = Student("ab2")'
    ours.cells[0].source = "import math\n" + ours.cells[0].source
    last_years_findings = own_work(own, "ab3")
    got = grade(own, download("folders", "own", {1: public, 2: ours, 3: last_years_findings}))
    assert got == {"ab1": "held", "ab2": "3.0", "ab3": "0.0"}
    assert "public copy" in grades(own)["ab1"]["notes"]


def sheet(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=delimiter))


@pytest.mark.parametrize(
    ("layout", "feedback"),
    [
        ("Moodle", "Student 1_4701_assignsubmission_file_/feedback.html"),
        ("Canvas", "student1_4701_94701_own.ipynb"),
        ("anonymous Canvas", "anon_q1xZ_94701_own.ipynb"),
        ("Brightspace", "4701-88001 - Student 1 - Feb 1, 2027 900 AM/feedback.html"),
    ],
)
def test_feedback_goes_back_under_the_platforms_names(own, layout, feedback):
    grade(own, download(layout, "own", {1: own_work(own, "ab1"), 2: "{"}))
    with zipfile.ZipFile(own / "upload/own-feedback.zip") as archive:
        assert archive.namelist() == [feedback]
        text = archive.read(feedback).decode()
    assert "Total: 3 of 5" in text
    if feedback.endswith(".ipynb"):
        nbformat.validate(nbformat.reads(text, 4))
    grade(own)
    assert not (own / "history/upload").exists()


def test_moodles_worksheet_comes_back_with_only_the_final_marks_changed(own):
    work = {1: own_work(own, "ab1"), 2: own_work(own, "ab2", written=True), 3: own_work(own, "ab1")}
    grade(own, download("Moodle", "own", work), listed := roster("Moodle", [1, 2, 3, 4]))
    expected = sheet(listed)
    expected[1][4] = "60.00"  # 3 of 5, on Moodle's scale of 100
    assert sheet((own / "upload/own-marks.csv").read_text("utf-8")) == expected


def test_canvass_gradebook_is_filled_in_the_labs_column_or_in_a_new_one(tmp_path):
    hand_in(tmp_path / "r.csv", listed := roster("Canvas", [1, 2]))
    expected, canvas = sheet(listed), Roster.read(tmp_path / "r.csv")
    expected[3][6] = "24.50"
    assert sheet(canvas.filled("lab4-mcnemar", {"ab1": 24.5}, 30)) == expected
    added = sheet(canvas.filled("lab40", {"ab2": 0}, 22))
    assert [row.pop(7) for row in added] == ["lab40", "", "22", "", "0.00"]
    assert added == sheet(listed)


def test_a_sheet_keeps_its_separators_and_its_text_stays_text(tmp_path):
    rows = "Student;ID;SIS Login ID;Section;Lab 2 (5)\n    Points Possible;;;;10,00\n=1+Ł;7;ab;A;"
    hand_in(tmp_path / "r.csv", rows)
    filled = Roster.read(tmp_path / "r.csv").filled("lab2-oracles", {"ab": 22}, 30)
    assert sheet(filled, ";")[2] == ["'=1+Ł", "7", "ab", "A", "7,33"]


def test_another_assignments_column_and_excels_own_encoding_are_left_alone(tmp_path):
    rows = "Student,ID,SIS Login ID,Section,Lab 2 prep quiz (5)\r\nJosé,7,ab,A,4.00"
    (tmp_path / "r.csv").write_bytes(rows.encode("cp1252"))
    filled = Roster.read(tmp_path / "r.csv").filled("lab2-oracles", {"ab": 22}, 30)
    back = filled.encode(errors="surrogateescape").decode("cp1252")
    assert sheet(back)[1] == ["José", "7", "ab", "A", "4.00", "22.00"]


def test_two_students_with_one_username_are_never_mixed_up(tmp_path):
    hand_in(tmp_path / "r.csv", "student\nab@one.example\nab@two.example")
    found = map(Roster.read(tmp_path / "r.csv").find, ["ab@two.example", "ab", "ab@three.example"])
    assert list(found) == ["ab@two.example", "", ""]
