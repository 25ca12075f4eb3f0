"""Makes courses and submissions for the tests and the benchmark."""

import argparse
import contextlib
import csv
import io
import itertools
import os
import re
import shutil
import zipfile
from datetime import datetime, timedelta
from unittest.mock import patch

import nbformat
from nbformat import v4
from nbgrader.api import Gradebook

from rolab.course.labs import Student
from rolab.grading import add_commands, running

_ZIPS = itertools.count()


def course_command(*words):
    parser = argparse.ArgumentParser()
    add_commands(parser)
    args = parser.parse_args([str(word) for word in words])
    return args.run(args)


def grades(course):
    with open(course / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {
            row["student"] or row["notes"].partition(":")[0]: row for row in csv.DictReader(file)
        }


def marks(course):
    return {name: row["auto"] or row["status"] for name, row in grades(course).items()}


def mark(course, lab, student, score, comment=None, name="why"):
    """What the formgrader does."""
    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        grade = book.find_grade(name, lab, lab, student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            book.find_comment(name, lab, lab, student).manual_comment = comment
        book.db.commit()


def _execute_here(notebook, files, draw, config):
    names = {}
    with patch.dict(os.environ, {running.GRADED_AS: draw}), patch.object(Student, "_course", ""):
        for code in (c for c in notebook.cells if c.cell_type == "code"):
            try:
                exec(code.source, names)
            except Exception as error:
                facts = {"ename": type(error).__name__, "evalue": str(error), "traceback": []}
                code.outputs = [v4.new_output("error", **facts)]
    return notebook


@contextlib.contextmanager
def without_kernels():
    """The same cells on the same draw, without the two seconds that a kernel takes."""
    with patch.object(running, "execute", _execute_here), patch("joblib.cpu_count", lambda: 1):
        yield


def grade(course, files=None, roster=None, *more, lab="own"):
    words = ["grade", course, "--lab", lab, *more]
    if files:
        (course.parent / "download.zip").write_bytes(zipped(files))
        words.append(course.parent / "download.zip")
    if roster:
        (course.parent / "roster.csv").write_bytes(roster.encode())
        words += ["--roster", course.parent / "roster.csv"]
    course_command(*words)
    return marks(course)


def settle(course, *words):
    course_command("settle", course, *words)
    return marks(course)


def feedback(course, student, lab):
    return (course / "feedback" / student / lab / f"{lab}.html").read_text(encoding="utf-8")


def cell(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


def answered(course, lab, student_id="", *, only=None):
    """The released copy, with the model's answers in all answer cells or in those named."""
    notebook = nbformat.read(course / "release" / lab / f"{lab}.ipynb", 4)
    source = nbformat.read(course / "source" / lab / f"{lab}.ipynb", 4)
    for theirs, model in zip(notebook.cells, source.cells, strict=True):
        role = theirs.metadata.get("nbgrader", {})
        if role.get("solution") and (only is None or role["grade_id"] in only):
            theirs.source = re.sub(r".*(BEGIN|END) SOLUTION.*\n?", "", model.source).strip()
        theirs.source = theirs.source.replace('Student("")', f'Student("{student_id}")')
    return notebook


def hand_in(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else nbformat.writes(content), "utf-8")


def lab_cell(name, source, *, kind="code", solution=False, points=None):
    made = (v4.new_code_cell if kind == "code" else v4.new_markdown_cell)(source)
    made.metadata.nbgrader = {
        "grade_id": name,
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        "schema_version": 3,
    } | ({} if points is None else {"points": points})
    return made


def draws_course(course):
    """A released course with one quick lab, whose 3 marks need the student's own number."""
    course_command("init", course)
    shutil.rmtree(course / "source")
    found = "### BEGIN SOLUTION\nfound = my_number()\n### END SOLUTION"
    cells = [
        lab_cell("setup", "from rolab.course.labs import Student"),
        v4.new_code_cell('me = Student("")'),
        lab_cell("your-data", 'def my_number():\n    return me.rng("own").random()'),
        lab_cell("findings", found, solution=True),
        lab_cell("check-findings", "assert found == my_number()", points=3),
        lab_cell("why", "Because it is so.", kind="markdown", solution=True, points=2),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    hand_in(
        course / "source/own/own.ipynb",
        v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}),
    )
    course_command("release", course)
    return course


def own_work(course, typed, *, written=False):
    """Right work on that lab, with the finding typed in as a number."""
    notebook = answered(course, "own", typed, only=["findings", *["why"] * written])
    if typed:
        cell(notebook, "findings").source = f"found = {Student(typed).rng('own').random()!r}"
    return notebook


def zipped(files):
    """Each zip's files are newer than the last one's, unless they come with their dates."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        later = (datetime(2027, 1, 1) + timedelta(minutes=next(_ZIPS))).timetuple()[:6]
        for name, data in files.items():
            name = zipfile.ZipInfo(name, later) if isinstance(name, str) else name
            archive.writestr(name, data if isinstance(data, str | bytes) else nbformat.writes(data))
    return content.getvalue()


def sums_course(course):
    """A released course with one lab, as a lecturer might write it. It imports nothing."""
    course_command("init", course)
    shutil.rmtree(course / "source")
    cells = [lab_cell("setup", "Student = str"), v4.new_code_cell('me = Student("")')]
    for name, factor in [("double", 2), ("triple", 3)]:
        solution = f"    ### BEGIN SOLUTION\n    return {factor} * x\n    ### END SOLUTION"
        hidden = (
            f"### BEGIN HIDDEN TESTS\nassert {name}(777) == {777 * factor}\n### END HIDDEN TESTS"
        )
        cells.append(lab_cell(name, f"def {name}(x):\n{solution}", solution=True))
        cells.append(
            lab_cell(f"check-{name}", f"assert {name}(1) == {factor}\n{hidden}", points=factor)
        )
    cells.append(lab_cell("why", "Because it is so.", kind="markdown", solution=True, points=4))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    hand_in(course / "source" / "sums" / "sums.ipynb", notebook)
    course_command("release", course)
    return course
