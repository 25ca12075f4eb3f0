"""Code that misbehaves, and grading again, on a small lab that starts quickly."""

import json
import os
import shutil
import sys
import zipfile

import pytest
from nbformat import v4

from rolab.grading.folder import Course
from rolab.grading.releasing import release
from tests.grading.classroom import (
    answered,
    cell,
    course_command,
    feedback,
    grades,
    hand_in,
    mark,
)

pytestmark = pytest.mark.slow

BODIES = {
    "loop": "while True: print('x' * 1000)",
    "deaf": "import signal; signal.signal(2, signal.SIG_IGN); import time; time.sleep(600)",
    "crash": "import os; os._exit(1)",
    "greedy": "return len(bytearray(3 * 2**30)) and 2 * x",
    "wrong": "return x + 1",
}


@pytest.fixture(scope="module")
def unruly(released_sums, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unruly")
    course = shutil.copytree(released_sums, folder / "course")
    with open(course / "nbgrader_config.py", "a") as config:
        config.write("c.Execute.timeout = 6\nc.Execute.iopub_timeout = 3\n")
    for student, body in BODIES.items():
        notebook = answered(course, "sums", student)
        cell(notebook, "double").source = f"def double(x):\n    {body}"
        cell(notebook, "why").source = "<script>alert(1)</script>"
        if student == "wrong":
            show = "from IPython.display import HTML\nHTML('<script>alert(2)</script>')"
            notebook.cells.append(v4.new_code_cell(show))
        hand_in(folder / "export" / f"{student}.ipynb", notebook)
    course_command("grade", course, folder / "export", "--jobs", 2)
    return course


@pytest.mark.parametrize(
    ("student", "reason"),
    [("loop", "was stopped after 6 s"), ("deaf", "was stopped after 6 s"), ("crash", "crashed")],
)
def test_a_loop_or_a_crash_costs_only_its_own_test(unruly, student, reason):
    row = grades(unruly)[student]
    assert float(row["auto"]) == 3
    assert f"cell check-double {reason}" in row["notes"]
    assert (unruly / f"autograded/{student}/sums/sums.ipynb").stat().st_size < 2_000_000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a kernel's memory")
def test_a_kernel_cannot_take_all_the_memory(unruly):
    assert float(grades(unruly)["greedy"]["auto"]) == 3
    assert "MemoryError" in feedback(unruly, "greedy", "sums")


def test_a_failed_hidden_assert_is_not_shown(unruly):
    page = feedback(unruly, "wrong", "sums")
    assert "AssertionError" in page
    assert "double(777)" not in page


def test_a_students_html_stays_text_for_the_student_and_the_marker(unruly):
    assert "<script>alert" not in feedback(unruly, "wrong", "sums")
    notebook = json.loads((unruly / "autograded/wrong/sums/sums.ipynb").read_text("utf-8"))
    assert "<script" not in "".join(notebook["cells"][-2]["source"])
    assert list(notebook["cells"][-1]["outputs"][0]["data"]) == ["text/plain"]


def test_grading_again_keeps_manual_marks_and_earlier_results(course, tmp_path):
    def grade(*more):
        course_command("grade", course, "--lab", "sums", *more)
        return grades(course)["ada"]

    file = tmp_path / "export" / "Ada" / "sums.ipynb"
    hand_in(file, answered(course, "sums", "ADA", only=["double", "why"]))
    first = file.read_bytes()
    assert grade(file.parents[1])["status"] == "needs marking"

    mark(course, "sums", "ada", 3, "Say <b>why</b>.")
    row = grade()
    assert (row["status"], float(row["total"]), row["notes"]) == ("graded", 2 + 3, "")
    assert "Say &lt;b&gt;why&lt;/b&gt;." in feedback(course, "ada", "sums")
    assert not (course / "history" / "autograded").exists()  # it was not run a second time

    hand_in(file, better := answered(course, "sums", "ada"))
    assert float(grade(file.parents[1])["total"]) == 5 + 3
    assert [p.read_bytes() for p in course.glob("history/submitted/ada/sums/sums/*")] == [first]
    assert len(list(course.glob("history/grades/*.csv"))) == 2

    hand_in(file, "{ not a notebook")
    row = grade(file.parents[1])
    assert float(row["total"]) == 8
    assert "passed over: sums.ipynb is corrupt" in row["notes"]

    cell(better, "why").source = "A new answer."
    hand_in(file, better)
    for row in [grade(file.parents[1]), grade("--force")]:
        assert (row["status"], row["written"], row["total"]) == ("needs marking", "", "")
        assert row["notes"].endswith("why changed after it was marked 3")
    mark(course, "sums", "ada", 3)  # the same mark again
    assert float(grade()["total"]) == 8


def test_a_mended_hidden_test_is_used_once_it_is_released(course, tmp_path, monkeypatch):
    # Another Python that calls itself python3 must not be the one that grades.
    other = '{"argv": ["no-such-python"], "display_name": "Other", "language": "python"}'
    hand_in(tmp_path / "kernels/python3/kernel.json", other)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    work = answered(course, "sums", "ada")
    cell(work, "double").source = "def double(x): return 2 * abs(x)"
    hand_in(course / "submitted/ada/sums/renamed.ipynb", work)
    source = course / "source/sums/sums.ipynb"
    source.write_text(source.read_text().replace("== 1554", "== -double(-777)"))
    with pytest.raises(ValueError, match="source/sums is not as it was last released"):
        course_command("grade", course)
    course_command("release", course)
    course_command("grade", course)
    assert float(grades(course)["ada"]["auto"]) == 3


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('"python3"', '"not_installed"'), ("Student = str", "import not_installed")],
)
def test_a_fault_on_the_lecturers_side_is_a_named_reason_and_not_a_0(
    course, tmp_path, right, wrong
):
    source = course / "source/sums/sums.ipynb"
    source.write_text(source.read_text().replace(right, wrong))
    release(Course(course), "sums")  # unproved, as if the grader had lost it since
    hand_in(tmp_path / "export/ada.ipynb", answered(course, "sums", "ada"))
    course_command("grade", course, tmp_path / "export")
    row = grades(course)["ada"]
    assert (row["status"], row["auto"]) == ("not graded", "")
    assert "not_installed" in row["notes"]


def test_a_faulty_source_is_named_and_the_last_release_stays(course):
    source, released = course / "source/sums/sums.ipynb", course / "release/sums/sums.ipynb"
    before = released.read_bytes()
    source.write_text(source.read_text().replace("END SOLUTION", "END"))
    with pytest.raises(ValueError, match="sums.ipynb: no end solution statement"):
        course_command("release", course)
    assert released.read_bytes() == before


def test_the_same_work_never_earns_less_when_it_is_graded_again(course, tmp_path, monkeypatch):
    notebook = answered(course, "sums", "ada")
    cell(notebook, "triple").source += "\nimport os\nif os.getenv('TZ') == 'NZ': del triple"
    hand_in(tmp_path / "export/ada.ipynb", notebook)
    course_command("grade", course, tmp_path / "export")
    before = grades(course), feedback(course, "ada", "sums")
    monkeypatch.setenv("TZ", "NZ")  # one of the few variables that reach a confined kernel
    course_command("grade", course, "--force")
    assert (grades(course), feedback(course, "ada", "sums")) == before
    assert float(before[0]["ada"]["auto"]) == 5


def test_what_the_grader_lacks_is_named_and_costs_no_mark(course, tmp_path):
    work = {name: answered(course, "sums", name) for name in ["helped", "unused", "added", "pip"]}
    cell(work["helped"], "double").source = "from my_helper import double"
    work["unused"].cells.append(v4.new_code_cell("import not_installed"))
    cell(work["added"], "setup").source += "\nimport math"
    cell(work["added"], "double").source = "def double(x): return math.prod([2, x])"
    (wheel := course / "submitted/pip/sums/stray-1-py3-none-any.whl").parent.mkdir(parents=True)
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr(
            "stray-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: stray\nVersion: 1"
        )
        archive.writestr("stray-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr("stray-1.dist-info/RECORD", "")
    work["pip"].cells.append(v4.new_code_cell(f"pip install --target {tmp_path}/site {wheel.name}"))
    for name, notebook in work.items():
        hand_in(tmp_path / f"export/{name}.ipynb", notebook)
    course_command("grade", course, tmp_path / "export")
    rows = grades(course)
    assert [float(rows[name]["auto"]) for name in ["unused", "added", "pip"]] == [5, 5, 5]
    assert "Would install stray" in (course / "autograded/pip/sums/sums.ipynb").read_text("utf-8")
    assert not list(tmp_path.glob("site/*"))
    assert (rows["helped"]["status"], rows["helped"]["auto"]) == ("held", "")
    assert "No module named 'my_helper'" in rows["helped"]["notes"]

    hand_in(course / "submitted/helped/sums/my_helper.py", "def double(x): return 2 * x")
    course_command("grade", course)
    assert float(grades(course)["helped"]["auto"]) == 5


def test_grading_leaves_the_environment_as_it_was(course):
    before = dict(os.environ)
    course_command("grade", course)
    assert dict(os.environ) == before


def test_a_newer_record_is_refused(course):
    with open(course / "records/sums/record.jsonl", "a") as record:
        record.write('{"format": 5}\n')
    with pytest.raises(ValueError, match="newer rolab"):
        course_command("grade", course)


def test_a_line_that_a_crash_cut_short_is_not_part_of_the_record(course):
    with open(course / "records/sums/record.jsonl", "a") as record:
        record.write('{"format": 3, "ki')
    Course(course).record("sums").add("undo", decision=7)
    assert [entry["kind"] for entry in Course(course).record("sums").entries] == ["release", "undo"]


def test_each_run_has_a_throwaway_home(course, tmp_path, monkeypatch):
    hand_in(download := tmp_path / "home/Downloads/mine.csv", "the lecturer's")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for student in ("ada", "bob"):
        cell(notebook := answered(course, "sums", student), "double").source = (
            "import pathlib\nhome = pathlib.Path.home()\n"
            "for path in home.glob('Downloads/*.csv'): path.unlink()\n"
            "for folder in (home, pathlib.Path()): (folder / 'cache').touch(exist_ok=False)\n"
            "def double(x): return 2 * x"
        )
        hand_in(tmp_path / f"export/{student}.ipynb", notebook)
    course_command("grade", course, tmp_path / "export", "--jobs", 1)
    assert [row["auto"] for row in grades(course).values()] == ["5.0", "5.0"]
    assert download.exists() and not (tmp_path / "home/cache").exists()


def test_commands_name_what_is_wrong(course, tmp_path):
    (tmp_path / "empty").mkdir()
    for words, message in [
        (["init", tmp_path], "in use already"),
        (["release", tmp_path], "is not a course"),
        (["release", course, "--lab", "lab9"], "lab9 must name one lab"),
        (["grade", course, tmp_path / "nowhere"], "no folder or zip"),
        (["grade", course, course / "nbgrader_config.py"], "not a folder or a readable zip"),
        (["grade", course, tmp_path / "empty"], "holds no student's files"),
        (["grade", course, tmp_path], "holds the course itself"),
        (["grade", course, "--jobs", 0], "--jobs must be at least 1"),
    ]:
        with pytest.raises(ValueError, match=message):
            course_command(*words)


def test_two_commands_cannot_work_on_one_course_at_once(course):
    with Course.open(course).locked(), pytest.raises(ValueError, match="Another `rolab course`"):
        course_command("grade", course)


def test_without_nbgrader_the_error_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    with pytest.raises(ValueError, match="teach extra"):
        course_command("init", tmp_path / "new")
