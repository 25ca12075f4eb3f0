"""Whose work it is, on which numbers it is marked, what is held, and how that is settled."""

import shutil
import zipfile

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grading.classroom import (
    cell,
    course_command,
    feedback,
    grade,
    grades,
    hand_in,
    mark,
    own_work,
    settle,
    without_kernels,
)
from tests.grading.platforms import LAYOUTS, UNKNOWN_LAYOUTS, download, roster

SPELLINGS = ["ab{}", " AB{} ", "ab{}@uni.example", "Ab{}@Student.Uni.example", "ａｂ{}", ""]
ROSTER_OF = {"Moodle": "Moodle", "Brightspace": "Brightspace", "Canvas": "Canvas"}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    layout=st.sampled_from([*LAYOUTS, *UNKNOWN_LAYOUTS]),
    spellings=st.lists(st.sampled_from(SPELLINGS), min_size=1, max_size=3),
    has_roster=st.booleans(),
    has_copier=st.booleans(),
)
@pytest.mark.slow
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
    with without_kernels():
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
    domains = {typed.lower().partition("@")[2] for typed in spellings} - {""}
    if has_roster and not all(f"@{domain}" in listed for domain in domains):
        assert "held" in got.values()  # an address that the roster lacks is a draw of one's choice
    elif (has_roster and not is_anonymous) or ("" not in spellings and not has_copier):
        assert [got[name] for name in honest] == ["3.0"] * len(honest)


@pytest.mark.slow
def test_a_real_kernel_draws_for_the_typed_id(released_draws, tmp_path):
    course = shutil.copytree(released_draws, tmp_path / "course")
    work = {1: own_work(course, "AB1@uni.example")}
    assert grade(course, download("Blackboard", "own", work)) == {"ab1": "3.0"}
    assert grades(course)["ab1"]["notes"] == ""


def first_download_after_a_late_one(own, layout):
    first = download(layout, "own", {1: own_work(own, "ab1")})
    half_done = next(iter(first.values()))
    cell(half_done, "findings").source = "found = 0"
    assert grade(own, first, roster("own", [1, 2])) == {"ab1": "0.0", "ab2": "no submission"}
    late = download(layout, "own", {1: own_work(own, "ab1"), 2: own_work(own, "ab2")})
    assert grade(own, late) == {"ab1": "3.0", "ab2": "3.0"}
    return first


@pytest.mark.parametrize("layout", ["Canvas", "Brightspace"])
def test_an_old_download_that_names_its_attempts_does_not_undo_a_late_upload(own, layout):
    first = first_download_after_a_late_one(own, layout)
    assert grade(own, first) == {"ab1": "3.0", "ab2": "3.0"}


@pytest.mark.parametrize("layout", ["Moodle", "Gradescope"])
def test_an_old_file_with_a_new_date_may_be_a_third_attempt_and_is_held(own, layout):
    first = first_download_after_a_late_one(own, layout)
    assert grade(own, first) == {"ab1": "held", "ab2": "3.0"}
    assert settle(own, "ab1", "--remove") == grade(own, first) == {"ab1": "3.0", "ab2": "3.0"}
    assert settle(own, "ab1", "--undo")["ab1"] == "held"
    assert settle(own, "ab1")["ab1"] == "0.0"


def test_a_roster_given_later_renames_students_and_keeps_their_manual_marks(own):
    work = {1: own_work(own, "ab2", written=True), 2: own_work(own, "ab1"), 3: own_work(own, "")}
    work[4] = own_work(own, "ab4@uni.example", written=True)
    files = download("Canvas", "own", work)
    assert set(grade(own, files)) == {"ab1", "ab2", "4703", "ab4@uni.example"}
    mark(own, "own", "ab4@uni.example", 2)
    got = grade(own, None, roster("Canvas", work).replace("20274", "ab4@uni.example"))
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
        (["nobody"], "No upload matches"),
        (["ab1", "--undo"], "No decision matches"),
    ]:
        with pytest.raises(ValueError, match=message):
            settle(own, *words)
    settle(own, "4705", "--join", "ab2@uni.example")
    settle(own, "4706", "--remove")
    assert settle(own, "4707", "--remove") == {"ab1": "3.0", "ab2": "3.0"} == grade(own, files)
    assert nbformat.writes(work[6]) in [p.read_text("utf-8") for p in own.glob("records/*/files/*")]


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


def test_an_emailed_file_never_displaces_a_students_work_on_a_guess(own):
    grade(own, download("Moodle", "own", {1: own_work(own, "ab1")}))
    emailed = own_work(own, "ab1")
    cell(emailed, "findings").source = "found = 0"
    got = grade(own, {"final.ipynb": emailed})
    [unknown] = got.keys() - {"ab1"}
    assert got == {"ab1": "3.0", unknown: "held"}
    assert settle(own, unknown, "--join", "ab1") == {"ab1": "0.0"}
    assert grade(own, {"final.ipynb": emailed}) == {"ab1": "0.0"}


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    hand_in(path, path.read_text("utf-8").replace(old, new))


def test_the_stamp_says_whose_copy_it_is_and_a_correction_holds_only_the_copier(own):
    work = {n: own_work(own, f"ab{n}") for n in (1, 3, 4, 5)}
    work[2] = work[1]
    work[3].metadata.rolab.course = ""
    work[4].metadata = {}  # as some editors save it
    work[5].metadata = {}
    work[5].cells[0].source += "\nStudent.use_draws_of('last year')"
    edit(own / "source/own/own.ipynb", "def my_number():", "def my_number():  # mended")
    edit(own / "source/own/own.ipynb", "assert found", "assert 0 + found")
    course_command("release", own)
    got = grade(own, download("Moodle", "own", work), roster("Moodle", work))
    assert list(got.values()) == ["3.0", "held", "held", "3.0", "held"]
    notes = [row["notes"] for row in grades(own).values()]
    assert notes[0] == notes[3] == "" and "belongs to ab1" in notes[1] and "public copy" in notes[2]


def test_a_lab_keeps_its_draws_and_the_lecturers_id_is_not_released(own, capsys):
    work = own_work(own, "ab1")
    edit(own / "nbgrader_config.py", 'draws = ""', 'draws = "spring \'27"')
    edit(own / "source/own/own.ipynb", 'Student(\\"\\")', 'Student(\\"prof\\")')
    shutil.copytree(own / "source/own", own / "source/two")
    (own / "source/two/own.ipynb").rename(own / "source/two/two.ipynb")
    for _ in range(2):
        course_command("release", own)
    assert "own keeps the draws ''" in capsys.readouterr().out
    assert grade(own, {"ab1.ipynb": work}) == {"ab1": "3.0"}
    later = (own / "release/two/two.ipynb").read_text("utf-8")
    assert "spring '27" in later and "prof" not in later


def test_a_second_download_must_name_its_lab(own):
    hand_in(own.parent / "in/ab1.ipynb", own_work(own, "ab1"))
    for _ in range(2):  # the same one again resumes an interrupted run
        course_command("grade", own, own.parent / "in")
    before = (own / "records/own/record.jsonl").read_bytes()
    hand_in(own.parent / "late/ab1.ipynb", own_work(own, "ab1", written=True))
    hand_in(own.parent / "other.csv", roster("own", [1]))
    with pytest.raises(ValueError, match="Say with --lab"):
        course_command("grade", own, own.parent / "late", "--roster", own.parent / "other.csv")
    assert (own / "records/own/record.jsonl").read_bytes() == before


@pytest.mark.parametrize("listed", [roster("Canvas", [1, 2]), None])
def test_who_uploads_for_a_friend_and_then_for_himself_gets_only_his_own(own, listed):
    hers, his = own_work(own, "ab2"), own_work(own, "ab1")
    cell(hers, "why").source, cell(his, "why").source = "Her words.", "His words."
    grade(own, {"student1_4701_1_own.ipynb": hers}, listed)
    settle(own, "4701", "--join", "ab2")
    mark(own, "own", "ab2", 2, "For her.")
    assert not list(own.glob("upload/*.zip"))
    grade(own, {"student1_4701_2_own.ipynb": his})
    assert [row["total"] for row in grades(own).values()] == ["", "5.0"]
    assert "For her." in feedback(own, "ab2", "own")
    with zipfile.ZipFile(own / "upload/own-feedback.zip") as archive:
        [name] = archive.namelist()
        assert name == "student1_4701_2_own.ipynb"
        assert b"His words" in archive.read(name) and b"For her" not in archive.read(name)


def test_on_canvas_the_last_attempt_counts_even_if_it_is_the_first_file_again(own):
    right, wrong = own_work(own, "ab1"), own_work(own, "ab1")
    cell(wrong, "findings").source = "found = 0"
    attempts = {"1": right, "2": wrong, "10": right}
    got = [grade(own, {f"s_LATE_47_{n}_own.ipynb": work})["ab1"] for n, work in attempts.items()]
    assert got == ["3.0", "0.0", "3.0"] and grades(own)["ab1"]["late"] == "yes"


def test_partners_share_an_upload_its_marks_and_its_feedback(own):
    work = {1: own_work(own, "ab2", written=True), 3: own_work(own, "ab3")}
    assert grade(own, download("Moodle", "own", work), roster("own", [1, 2, 3]))["ab1"] == "held"
    assert settle(own, "ab1", "--share", "ab1,ab2") == dict.fromkeys(["ab1", "ab2", "ab3"], "3.0")
    mark(own, "own", "ab1", 1, "For both.")
    grade(own)
    assert [row["total"] for row in grades(own).values()] == ["4.0", "4.0", "3.0"]
    assert "For both." in feedback(own, "ab2", "own")
    settle(own, "ab1", "--share", "ab3")
    assert [row["total"] for row in grades(own).values()] == ["4.0"] * 3

    work[1].cells[1].source = 'me = Student("ab1")'
    cell(work[1], "findings").source = "found = 0"
    grade(own, download("Moodle", "own", {1: work[1]}))
    assert [row["total"] for row in grades(own).values()] == ["1.0", "4.0", "4.0"]
    assert "ab1 has a later upload, which is not shared" in grades(own)["ab2"]["notes"]
    settle(own, "ab1", "--share", "ab2")
    assert [row["total"] for row in grades(own).values()] == ["1.0", "1.0", "4.0"]


def test_an_older_file_that_comes_later_is_held(own):
    for day, typed in [(9, "ab1"), (2, "AB1")]:
        [(name, work)] = download("Moodle", "own", {1: own_work(own, typed)}).items()
        got = grade(own, {zipfile.ZipInfo(name, (2027, 2, day, 0, 0, 0)): work})
    assert got == {"ab1": "held"}


def test_a_mistaken_settle_is_undone_with_the_written_marks_that_it_hid(own, capsys):
    work = {n: own_work(own, f"ab{n}", written=True) for n in (1, 2)}
    grade(own, download("Canvas", "own", work), roster("Canvas", work))
    mark(own, "own", "ab1", 1, "One.")
    mark(own, "own", "ab2", 2, "Two.")
    grade(own)
    before = grades(own), feedback(own, "ab1", "own"), feedback(own, "ab2", "own")
    for mistake in (["--join", "ab2"], ["--remove"], ["--draw", "x"], ["--share", "ab2"]):
        capsys.readouterr()
        settle(own, "ab1", *mistake)
        assert grades(own) != before[0] and "marks that changed" in capsys.readouterr().out
        settle(own, "ab1", "--undo")
        assert (grades(own), feedback(own, "ab1", "own"), feedback(own, "ab2", "own")) == before


def test_a_notebook_put_into_submitted_is_the_latest_upload(own):
    wrong = own_work(own, "ab1")
    cell(wrong, "findings").source = "found = 0"
    files = download("Moodle", "own", {1: wrong})
    assert grade(own, files, roster("own", [1])) == {"ab1": "0.0"}
    hand_in(own / "submitted/ab1/own/own.ipynb", own_work(own, "ab1"))
    assert grade(own) == grade(own, files) == {"ab1": "3.0"}
    hand_in(own / "submitted/ab1/own/own.ipynb", wrong)
    assert grade(own) == {"ab1": "0.0"}


@pytest.mark.parametrize(
    ("where", "waits"),
    [
        (lambda nb: nb.cells.insert(2, nbformat.v4.new_markdown_cell("Zebra")), True),
        (lambda nb: nb.cells.insert(2, nbformat.v4.new_raw_cell("Zebra")), True),
        (lambda nb: cell(nb, "why").update(cell_type="raw", source="Zebra"), True),
        (lambda nb: nb.cells.append(nbformat.v4.new_code_cell("# Zebra")), True),
        (lambda nb: nb.cells.append(nbformat.v4.new_code_cell("print('Zebra it is')")), True),
        (lambda nb: nb.cells.append(nbformat.v4.new_code_cell("[Zebra for x in () if x]")), False),
        (lambda nb: nb.cells.append(nbformat.v4.new_code_cell("x = ['Zebra error']")), False),
        (lambda nb: nb.cells.pop(), False),
    ],
)
def test_an_answer_gets_0_unread_only_if_there_is_no_text_anywhere(own, where, waits):
    where(work := own_work(own, "ab1"))
    grade(own, {"ab1.ipynb": work})
    assert grades(own)["ab1"]["written"] == ("" if waits else "0.0")
    seen = nbformat.read(own / "autograded/ab1/own/own.ipynb", 4)
    assert ("Zebra" in cell(seen, "why").source) == waits


@pytest.mark.parametrize("clash", ["abs = 1", "my_number = 2", "Student = abs = None"])
def test_a_students_name_does_not_break_a_hidden_test(own, clash):
    edit(
        own / "source/own/own.ipynb",
        "found == my_number()",
        "Student and not abs(found - my_number())",
    )
    course_command("release", own)
    work = own_work(own, "ab1")
    cell(work, "findings").source += f"\n{clash}"
    assert grade(own, {"ab1.ipynb": work}) == {"ab1": "3.0"}


@pytest.mark.parametrize(
    ("layout", "name"),
    [
        ("Moodle", "Student 1_4701_assignsubmission_file_/feedback.html"),
        ("Canvas", "student1_4701_94701_own.ipynb"),
        ("anonymous Canvas", "anon_q1xZ_94701_own.ipynb"),
        ("Brightspace", "4701-88001 - Student 1 - Feb 1, 2027 900 AM/feedback.html"),
    ],
)
def test_feedback_goes_back_under_the_platforms_names(own, layout, name):
    grade(own, download(layout, "own", {1: own_work(own, "ab1"), 2: "{"}))
    with zipfile.ZipFile(own / "upload/own-feedback.zip") as archive:
        assert archive.namelist() == [name]
        text = archive.read(name).decode()
    assert "Total: 3 of 5" in text
    if name.endswith(".ipynb"):
        nbformat.validate(nbformat.reads(text, 4))
    grade(own)
    assert not (own / "history/upload").exists()
