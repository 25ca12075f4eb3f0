"""A submission can touch only its own folder. Each one here is aimed at this test's own things."""

import json
import socket
import sys

import nbformat
import pytest

from rolab.grading import confinement
from tests.grading.classroom import answered, cell, course_command, grade, grades, marks, own_work

TRY = """
import subprocess, sys
for name, code in {attempts!r}.items():
    try:
        exec(code)
        print(name, "DONE")
    except PermissionError:
        print(name, "refused")
    child = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    print(name, "refused" if "PermissionError" in child.stderr else "DONE", "to a child")
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine it")


def printed(course, student):
    notebook = nbformat.read(course / "autograded" / student / "sums/sums.ipynb", 4)
    return "".join(o.get("text", "") for c in notebook.cells for o in c.get("outputs", []))


@on_linux
@pytest.mark.slow
def test_a_submission_cannot_reach_the_course_a_classmate_or_a_server(course, monkeypatch):
    monkeypatch.setenv("LECTURERS_TOKEN", "hunter2")
    grade(course, {"ab1.ipynb": answered(course, "sums", "ab1")}, lab="sums")
    record = course / "records/sums/record.jsonl"
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "secret": f"open({str(course / 'secret.txt')!r}).read()",
            "classmate": f"open({str(course / 'submitted/ab1/sums/sums.ipynb')!r}).read()",
            "download": f"open({str(course.parent / 'download.zip')!r}, 'rb').read()",
            "listing": f"import os; os.listdir({str(course)!r})",
            "record": f"open({str(record)!r}, 'a').write('forged')",
            "neighbour": f"open({str(course.parent / 'new.txt')!r}, 'w')",
            "server": f"import socket; socket.create_connection({server.getsockname()})",
        }
        work = answered(course, "sums", "ab2")
        work.cells.append(nbformat.v4.new_code_cell(TRY.format(attempts=attempts)))
        work.cells.append(nbformat.v4.new_code_cell("import os; print(os.environ.values())"))
        assert grade(course, {"ab2.ipynb": work}, lab="sums")["ab2"] == "5.0"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    expected = [f"{name} refused{by}" for name in attempts for by in ("", " to a child")]
    assert printed(course, "ab2").splitlines()[:-1] == expected
    assert "hunter2" not in printed(course, "ab2")
    assert all(json.loads(line) for line in record.read_text().splitlines())


@on_linux
@pytest.mark.slow
def test_honest_work_may_use_its_folder_a_shell_joblib_and_rolabs_data(course):
    work = answered(course, "sums", "ab1")
    cell(work, "double").source = (
        "import joblib, pathlib, rolab, tempfile\n"
        "name = 'mine.txt'\npathlib.Path(name).write_text('2')\n!cat {name}\n"
        "tempfile.TemporaryFile().close()\n"
        "[rows] = joblib.Parallel(2)([joblib.delayed(len)(rolab.load('iris').y)])\n"
        "rolab.compare(rolab.load('iris'), ['NB', 'S-Ensemble'], repeats=1, n_jobs=2)\n"
        "def double(x): return x * int(pathlib.Path(name).read_text()) * rows // 150"
    )
    assert grade(course, {"ab1.ipynb": work}, lab="sums") == {"ab1": "5.0"}
    assert printed(course, "ab1").startswith("2")


@on_linux
def test_work_that_loses_marks_to_its_confinement_is_held(course):
    work = answered(course, "sums", "ab1")
    cell(work, "double").source = "import multiprocessing\nlock = multiprocessing.Lock()"
    assert grade(course, {"ab1.ipynb": work}, lab="sums") == {"ab1": "held"}
    assert "Permission denied" in grades(course)["ab1"]["notes"]


@on_linux
def test_nothing_of_a_clone_can_be_read_but_rolabs_own_folders():
    clone = confinement.shipped("data").parent
    assert confinement.why_unconfined(clone / "my-course") == ""
    assert "is inside" in confinement.why_unconfined(clone / "notebooks" / "my-course")


def test_where_it_cannot_be_confined_grading_waits_for_the_lecturers_word(own, monkeypatch):
    monkeypatch.setattr(confinement, "why_unconfined", lambda _: "that needs Linux")
    config = own / "nbgrader_config.py"
    config.write_text(config.read_text() + "c.Rolab.accept_unconfined = False\n")
    with pytest.raises(ValueError, match="cannot be confined here: that needs Linux") as refusal:
        grade(own, {"ab1.ipynb": own_work(own, "ab1")})
    assert not (own / "autograded").exists()
    config.write_text(config.read_text() + str(refusal.value).splitlines()[-1])
    course_command("grade", own)
    assert marks(own) == {"ab1": "3.0"}
