"""What goes wrong in a term, and what must become of the marks."""

import glob
import os
import signal
import subprocess
import sys
import time
import unicodedata
import zipfile
from tempfile import TemporaryDirectory

import nbformat
import pytest
from nbgrader.api import Gradebook

from rolab.cli import main
from tests.grading.classroom import (
    answered,
    cell,
    course_command,
    feedback,
    grade,
    grades,
    hand_in,
    mark,
    own_work,
    settle,
    zipped,
)
from tests.grading.platforms import download, roster


def canvas(entries, most=10):
    rows = "".join(f"S {n},470{n},ab{n},{entry}\n" for n, entry in entries.items())
    return f"Student,ID,SIS Login ID,Own (5)\nPoints Possible,,,{most}\n{rows}"


def sheet(course):
    return [
        row.rpartition(",")[2] for row in (course / "upload/own-marks.csv").read_text().split("\n")
    ][2:-1]


def written_work(course, students):
    work = {n: own_work(course, f"ab{n}") for n in students}
    for n, notebook in work.items():
        cell(notebook, "why").source = f"Reason {n}."
    return work


def set_points(course, points):
    source = nbformat.read(course / "source/own/own.ipynb", 4)
    cell(source, "why").metadata.nbgrader.points = points
    hand_in(course / "source/own/own.ipynb", source)
    course_command("release", course)


@pytest.mark.parametrize("most", [10, 4])
def test_a_question_that_is_cut_gives_no_mark_over_its_points_and_our_totals_follow(own, most):
    grade(own, download("Canvas", "own", written_work(own, [1, 2])), canvas({1: "", 2: ""}))
    mark(own, "own", "ab1", 2)
    mark(own, "own", "ab2", 0.5)
    grade(own)
    assert sheet(own) == ["10.00", "7.00"]
    set_points(own, 1)
    grade(own, None, canvas({1: "10.00", 2: "7.00"}, most))
    assert [row["total"] for row in grades(own).values()] == ["", "3.5"]
    assert "why was marked 2, but is now worth 1" in grades(own)["ab1"]["notes"]
    assert sheet(own)[1] == f"{3.5 / 4 * most:.2f}"
    with Gradebook(f"sqlite:///{own}/gradebook.db") as book:
        assert book.find_grade("why", "own", "own", "ab1").needs_manual_grade
    mark(own, "own", "ab1", 1)
    grade(own)
    assert sheet(own)[0] == f"{most:.2f}"


def test_extra_credit_stops_at_the_maximum(own):
    grade(own, download("Canvas", "own", written_work(own, [1])))
    with Gradebook(f"sqlite:///{own}/gradebook.db") as book:
        box = book.find_grade("why", "own", "own", "ab1")
        box.manual_score, box.extra_credit = 1, 4
        book.db.commit()
    grade(own)
    assert grades(own)["ab1"]["total"] == "5.0"


@pytest.mark.parametrize(
    ("kind", "typed", "got"),
    [
        ("Canvas", "ab1@mail338.example", "held"),
        ("Moodle", "ab1@mail338.example", "held"),
        ("Moodle", "ab1@uni.example", "3.0"),
        ("Moodle", "ab1", "3.0"),
        ("Canvas", "20271", "3.0"),
    ],
)
def test_a_student_cannot_choose_a_draw_by_making_up_an_address(own, kind, typed, got):
    found = grade(own, download(kind, "own", {1: own_work(own, typed)}), roster(kind, [1]))
    assert list(found.values()) == [got]


def test_a_mark_that_0_3_gave_on_another_address_stands(own, capsys):
    work = {1: own_work(own, "ab1@uni.example")}
    grade(own, download("Canvas", "own", work), roster("Canvas", [1]))
    settle(own, "ab1")
    record = own / "records/own/record.jsonl"
    lines = [line for line in record.read_text().splitlines(True) if '"decision"' not in line]
    record.write_text("".join(lines).replace('"format": 4', '"format": 3'))
    assert grade(own) == {"ab1": "3.0"} and "The mark stands" in capsys.readouterr().out


def test_undoing_one_of_all_that_were_accepted_leaves_the_rest_and_names_its_uploaded_mark(own):
    work = {n: own_work(own, "ab1") for n in (1, 2, 3)}
    grade(own, download("Canvas", "own", work), canvas(dict.fromkeys(work, "")))
    assert settle(own, "*") == dict.fromkeys(["ab1", "ab2", "ab3"], "3.0")
    assert settle(own, "ab2", "--undo") == {"ab1": "3.0", "ab2": "held", "ab3": "3.0"}
    with pytest.raises(ValueError, match="No decision"):
        settle(own, "ab2", "--undo")
    for listed, note in [
        (None, "its total of 3 is withdrawn"),
        (canvas(dict.fromkeys(work, "6.00")), "the platform still has '6.00'"),
        (None, "the platform still has '6.00'"),
    ]:
        grade(own, None, listed)
        assert note in grades(own)["ab2"]["notes"]
    grade(own, None, canvas({1: "6.00", 2: "", 3: "6.00"}))
    assert "withdrawn" not in grades(own)["ab2"]["notes"]
    assert settle(own, "*", "--undo") == {"ab1": "3.0", "ab2": "held", "ab3": "held"}


@pytest.mark.parametrize("name", ["married", "team_2", "4702"])
@pytest.mark.parametrize("is_the_same_file", [True, False])
def test_a_new_name_on_canvas_changes_nothing(own, name, is_the_same_file):
    work = nbformat.writes(own_work(own, "ab1"))
    grade(own, {"maiden_4701_1_own.ipynb": work}, canvas({1: ""}))
    again = work if is_the_same_file else work + "\n"
    assert grade(own, {f"{name}_4701_{2 - is_the_same_file}_own.ipynb": again}) == {"ab1": "3.0"}


def test_an_old_canvas_download_withdraws_nothing_and_says_how_to_take_it_for_new(own):
    wrong = own_work(own, "ab1")
    cell(wrong, "findings").source = "found = 0"
    grade(own, first := {"s_4701_1_own.ipynb": wrong}, canvas({1: ""}))
    grade(own, {"s_4701_2_own.ipynb": own_work(own, "ab1")})
    assert grade(own, first) == {"ab1": "3.0"}
    upload = grades(own)["ab1"]["notes"].partition("`settle ")[2].split()[0]
    assert settle(own, upload, "--join", "ab1") == {"ab1": "0.0"}


def test_an_old_moodle_download_is_known_by_its_dates(own):
    def dated(day, typed):
        [(name, work)] = download("Moodle", "own", {1: own_work(own, "ab1")}).items()
        cell(work, "findings").source += typed
        return {zipfile.ZipInfo(name, (2027, 2, day, 0, 0, 0)): work}

    got = [grade(own, dated(*each))["ab1"] for each in [(1, "* 0"), (2, ""), (1, "* 0")]]
    assert got == ["0.0", "3.0", "3.0"]


def test_marks_stand_when_a_student_leaves_the_roster_or_gets_another_login(own):
    work = {n: own_work(own, f"ab{n}") for n in (1, 2)}
    grade(own, download("Canvas", "own", work), canvas({1: "", 2: "", 3: ""}))
    assert grade(own, None, canvas({2: ""}).replace("ab2", "cd2")) == {"ab1": "3.0", "cd2": "3.0"}
    assert "no row in the platform's sheet" in grades(own)["ab1"]["notes"]


def test_identical_answers_and_a_draft_are_noted_for_the_lecturer_alone(own):
    work = written_work(own, [1, 2, 3])
    cell(work[2], "why").source = "reason  1.\n"
    listed = roster("Moodle", work).replace(
        "ab3@uni.example,Submitted", "ab3@uni.example,Draft (no)"
    )
    grade(own, download("Moodle", "own", work), listed)
    assert [row["notes"] for row in grades(own).values()] == [
        "why has the same words as ab2@uni.example",
        "why has the same words as ab1@uni.example",
        "on Moodle this is a draft, which was never submitted",
    ]
    assert "ab2" not in feedback(own, "ab1@uni.example", "own")


@pytest.mark.parametrize("says_utf8", [True, False])
def test_an_accented_name_matches_after_a_mac_has_zipped_it(own, says_utf8):
    name = unicodedata.normalize("NFD", "4712-88 - Zoé Müller - Feb 1, 2027 900 AM/own.ipynb")
    stand_in = name if says_utf8 else "x" * len(name.encode())
    packed = zipped({stand_in: own_work(own, "")}).replace(stand_in.encode(), name.encode())
    (own.parent / "in.zip").write_bytes(packed)
    hand_in(own.parent / "r.csv", "Username,First Name,Last Name\n#cd2,Zoé,Müller\n")
    course_command("grade", own, own.parent / "in.zip", "--roster", own.parent / "r.csv")
    assert {name: row["auto"] for name, row in grades(own).items()} == {"cd2": "3.0"}
    assert "Zoé Müller" in zipfile.ZipFile(own / "upload/own-feedback.zip").namelist()[0]


@pytest.mark.parametrize("name", ["[CS301] ML", "Machine%20Learning", "why?"])
def test_init_refuses_a_path_that_nbgrader_would_misread(tmp_path, capsys, name):
    assert main(["course", "init", str(tmp_path / name / "course")]) == 2
    assert "nbgrader misreads" in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_lost_gradebook_is_rebuilt_with_its_marks_and_comments(own, is_edited):
    grade(own, download("Canvas", "own", written_work(own, [1, 2])))
    mark(own, "own", "ab1", 1.5, "Nearly.")
    grade(own)
    before = grades(own), feedback(own, "ab1", "own")
    (own / "gradebook.db").unlink()
    if is_edited:
        (own / "source/own/notes.txt").write_text("not released")
    grade(own)
    assert (grades(own), feedback(own, "ab1", "own")) == before
    mark(own, "own", "ab2", 2)
    grade(own)
    assert grades(own)["ab2"]["total"] == "5.0"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_grading_with_one_line(course, tmp_path, jobs):
    for student in ("ab1", "ab2", "ab3"):
        work = answered(course, "sums", student)
        cell(work, "triple").source = "open('begun', 'w'); import time; time.sleep(25)"
        hand_in(tmp_path / f"in/{student}.ipynb", work)
    command = [sys.executable, "-m", "rolab", "course", "grade", course, tmp_path / "in"]
    with TemporaryDirectory() as temp:  # a short path, for the kernels' sockets
        grading = subprocess.Popen(
            [*command, "--jobs", jobs],
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"TMPDIR": temp},
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        while grading.poll() is None and not glob.glob(f"{temp}/*/work/begun"):
            time.sleep(0.1)
        os.killpg(grading.pid, signal.SIGINT)
        said = grading.communicate()[1]
    assert grading.returncode == 130 and len(said.strip().splitlines()) == 1, said
    assert '"kind": "run"' not in (course / "records/sums/record.jsonl").read_text()
