"""The class's progress files become one page, which names nobody, and a table, which does."""

import csv
import json
import re

import pytest
from bs4 import BeautifulSoup

from rolab.course import Lesson
from tests.grading.classroom import course_command, zipped
from tests.lessons.running import SYLLABUS, run_cell

COUNTS, *_ = SYLLABUS["00-start-here"].exercise("accuracy").slips
ANSWERS = {
    "right": "np.mean(truth == said)",
    "counts": "np.sum(truth == said)",
    "crashes": "my_private_name",
}
LAYOUTS = [
    "student{n}_470{n}_9{n}_rolab-progress.json",
    "Student {n}_470{n}_assignsubmission_file/rolab-progress.json",
    "class/470{n}/rolab-progress.json",
    "class/470{n}.json",
]


@pytest.fixture
def student(tmp_path_factory, monkeypatch):
    def progress(guess, *answers):
        monkeypatch.chdir(folder := tmp_path_factory.mktemp("student"))
        lesson = Lesson("00-start-here")
        lesson.predict("straight-cut").commit(str(guess))
        for answer in answers:
            names = {"__name__": "__main__"}
            run_cell(
                f"import numpy as np\ndef accuracy(truth, said): return {ANSWERS[answer]}", names
            )
            lesson.check("accuracy", names["accuracy"])
        return (folder / "rolab-progress.json").read_text()

    return progress


def results(course, files):
    (course.parent / "in.zip").write_bytes(zipped(files))
    course_command("progress", course, course.parent / "in.zip")
    page = BeautifulSoup((course / "progress.html").read_text("utf-8"), "html.parser")
    with open(course / "progress.csv", encoding="utf-8-sig", newline="") as file:
        return page.main, list(csv.DictReader(file))


def tables(page):
    return [[cell.text for cell in row("td")] for row in page("tr") if row("td")]


def test_the_file_keeps_a_known_slip_and_nothing_that_the_student_wrote(student):
    saved = student(50, "counts", "counts", "crashes")
    assert json.loads(saved)["lessons"]["00-start-here"]["failed"] == {"accuracy": [COUNTS]}
    assert "my_private_name" not in saved and "NameError" not in saved


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_page_counts_tries_passes_slips_and_guesses(own, student, layout):
    work = [student(50, "counts", "right"), student(60, "counts"), student(90, "crashes")]
    work.append(student(100))
    page, rows = results(own, {layout.format(n=n): saved for n, saved in enumerate(work, 1)})
    assert tables(page) == [["accuracy", "3", "1"], ["accuracy", COUNTS, "2"]]
    assert "The median of 4 guesses is 75%. The answer is 99.5%." in page.text
    [bars] = json.loads(page.find("script").text)["data"]
    assert (bars["x"], bars["y"]) == ([50, 60, 90, 100], [1, 1, 1, 1])
    assert not re.search(r"470\d|[Ss]tudent ?\d", str(page))
    assert [(row["student"], row["00-start-here: accuracy"]) for row in rows] == [
        ("4701", "passed"),
        ("4702", "tried"),
        ("4703", "tried"),
        ("4704", ""),
    ]


def test_a_choice_is_drawn_with_its_answer_marked(own):
    question = SYLLABUS["02-random-oracles"].question("nothing-to-mend")
    picks = [question.choices[0], question.choices[0], question.choices[1], "No longer an option"]
    saved = [{"02-random-oracles": {"guesses": {"nothing-to-mend": pick}}} for pick in picks]
    files = {f"s{n}.json": json.dumps({"version": 1, "lessons": s}) for n, s in enumerate(saved)}
    page, _ = results(own, files)
    [bars] = json.loads(page.find("script").text)["data"]
    assert bars["x"] == [2, 1, 0]
    assert question.choices[bars["text"].index("the answer")] == question.answer().value


def test_odd_files_stop_nothing_run_nothing_and_put_no_word_on_the_page(own, student, tmp_path):
    mark = tmp_path / "ran"
    lesson = {
        "passed": {"accuracy": f"open({str(mark)!r}, 'w')", "<b>Ada</b>": ""},
        "failed": {"accuracy": ["Ada is slow", {"a": 1}], "posterior": 7},
        "guesses": {"straight-cut": "=cmd|' /C calc'!A0", "Ada": 1},
    }
    odd = {"version": 2, "lessons": {"00-start-here": lesson, "Ada": lesson}}
    not_a_number = (
        '{"version": 1, "lessons": {"00-start-here": {"guesses": {"straight-cut": NaN}}}}'
    )
    files = {
        "=1+1_4701_1_rolab-progress.json": json.dumps(odd),
        "b_4702_2_rolab-progress.json": student(70, "right"),
        "c_4703_3_rolab-progress.json": '{"version": 1, "less',
        "d_4704_4_rolab-progress.json": '{"version": 99, "lessons": {}}',
        "e_4705_5_00-start-here.ipynb": '{"nbformat": 4}',
        "f_4706_6_rolab-progress.json": "[" * 100_000,
        "g_4707_7_rolab-progress.json": not_a_number,
    }
    page, rows = results(own, files)
    assert not mark.exists() and not re.search("Ada|calc", str(page))
    assert "of 3 students. 4 more could not be read" in page.text
    assert "The median of 1 guess is 70%" in page.text
    assert [bool(row["problem"]) for row in rows] == [False, False, True, True, True, True, False]
    assert rows[0]["name"] == "'=1+1" and rows[0]["00-start-here: guess straight-cut"][:2] == "'="


@pytest.mark.parametrize("release", ["4647907", "12c5d1c", "88ac8f4"])
def test_a_progress_file_of_any_release_is_counted(own, release):
    saved = (SYLLABUS.root.parent / "tests/released" / release / "progress.json").read_bytes()
    page, [row] = results(own, {"ab1/rolab-progress.json": saved})
    assert ["MyOracle", "1", "1"] in tables(page) and row["guesses made"] == "2"


def test_a_download_with_no_progress_file_is_refused_and_the_last_page_is_kept(own, student):
    results(own, {"ab1.json": student(50)})
    with pytest.raises(ValueError, match="holds no rolab-progress.json"):
        results(own, {"ab1.ipynb": '{"nbformat": 4}'})
    results(own, {"ab1.json": student(60)})
    assert len(list(own.glob("history/progress/*"))) == 2


def test_the_table_is_in_order_and_has_whole_counts(course, student):
    files = {"cd34/rolab-progress.json": student(50), "ab12/rolab-progress.json": student(10)}
    _, rows = results(course, files | {"ef56/rolab-progress.json": "{"})
    assert [(row["student"], row["guesses made"]) for row in rows] == [
        ("ab12", "1"),
        ("cd34", "1"),
        ("ef56", ""),
    ]
