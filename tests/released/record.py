"""Record what a release offers and stores, for the tests here to hold later versions to.

In a checkout of the release, with this folder copied in: python -m tests.released.record OUT
"""

import contextlib
import io
import json
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import nbformat
import numpy as np
from nbclient import NotebookClient
from nbgrader.api import Gradebook
from sklearn.tree import DecisionTreeClassifier

import rolab
from rolab.course import Lesson
from rolab.course.labs import Student, bundled_sources
from rolab.course.workspace import copy_course
from rolab.grading import releasing
from rolab.referee.study import my_study
from tests.grading.classroom import (
    answered,
    cell,
    course_command,
    draws_course,
    hand_in,
    own_work,
    zipped,
)
from tests.grading.platforms import download, roster
from tests.lessons.running import NOTEBOOKS, exercises_of, read, run_cell
from tests.lessons.test_spine import STUB, filled_in
from tests.referee.test_referee import typed
from tests.released import surface

IDS = [f"s{number:04}" for number in range(1001, 1021)]
FIRST_STUDY = {  # as 4647907 recorded it
    "methods": {"Single": "Single", "S-Bagging": "S-Bagging", "tree": DecisionTreeClassifier()},
    "datasets": ["iris", "labor"],
    "folds": 3,
    "repeats": 2,
    "n_jobs": 1,
}


class AxisOracle:
    share = 0.5

    def fit(self, points, rng):
        self.column = rng.integers(points.shape[1])

    def side(self, points):
        return points[:, self.column] < self.share


STUDY = FIRST_STUDY | {
    "methods": FIRST_STUDY["methods"]
    | {
        "weka": rolab.NaiveBayes(numeric="weka"),
        "axis": rolab.OracleEnsemble(DecisionTreeClassifier(max_depth=1), oracle=AxisOracle()),
    },
    "datasets": ["iris", "labor", "zoo", "tic-tac-toe"],
}
NARROW_STUDY = STUDY | {"datasets": ["iris", "yeast", "zoo"]}  # yeast has two narrow columns
GRADED_LAB, REFEREE = "lab2-oracles", "lab5-referee"
IMPORTS = """
import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
"""
ORACLE = """
WIDTH = 0.25


class MyOracle:
    def fit(self, points, rng):
        self.column = rng.integers(points.shape[1])
        self.shift = rng.random()

    def side(self, points):
        return (points[:, self.column] / WIDTH + self.shift) % 2 < 1
"""


def write_json(path, entries):
    """One entry to a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def findings(lab, student):
    """What the model answer finds, as a student would type it in."""
    names = {}
    for code in lab.cells:
        if code.cell_type == "code" and not code.metadata.get("tags"):
            exec(code.source.replace('Student("")', f"Student({student!r})"), names)
    listed = cell(lab, "findings").source.partition("###")[0]
    found = {n: np.array(names[n]) for n in re.findall(r"\w+", listed) if n not in ("Set", "and")}
    return {n: (v.round(3) if v.dtype == float else v).tolist() for n, v in found.items()}


def record_notebooks(out):
    shutil.make_archive(out / "notebooks", "zip", NOTEBOOKS)
    labs = {path.stem: nbformat.read(path, 4) for path in bundled_sources()}
    del labs[REFEREE]  # its findings are stored with its pool
    with contextlib.redirect_stdout(io.StringIO()):
        found = {f"{name} {id_}": findings(labs[name], id_) for name in labs for id_ in IDS}
    write_json(out / "lab-findings.json", found)


def record_study(out):
    def stop_halfway(share):
        if share >= 0.5:
            raise KeyboardInterrupt

    shutil.copytree(Path(__file__).parent / "4647907" / "study", out / "upgraded-study")
    for name, study in {"study": NARROW_STUDY, "upgraded-study": FIRST_STUDY}.items():
        with contextlib.suppress(KeyboardInterrupt):
            rolab.run_study(**study, out_dir=out / name, progress=stop_halfway)
        (out / name / "study.lock").unlink(missing_ok=True)


def record_progress(out):
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        lesson, names = Lesson("02-random-oracles"), {"__name__": "__main__"}
        run_cell(ORACLE, names)
        assert lesson.check("MyOracle", names["MyOracle"]).passed
        lesson.predict("blind-cuts").commit("70")
        lesson.predict("nothing-to-mend").commit(0)
        bayes = exercises_of("01-naive-bayes")["MyNaiveBayes"].solution_source
        (given,) = (c for c in read("01-naive-bayes").cells if "def least_variance" in c.source)
        run_cell(f"{IMPORTS}\n{given.source}\n{bayes}", names)
        assert Lesson("01-naive-bayes").check("MyNaiveBayes", names["MyNaiveBayes"]).passed
        shutil.copy("rolab-progress.json", out / "progress.json")


def record_student(out):
    """A student's folder: four lessons done, one begun, two labs begun, and notes of their own."""

    def save(name, notebook):
        notebook.metadata = nbformat.read(name, 4).metadata  # it has the edition's stamp
        nbformat.write(notebook, name)

    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        copy_course(Path.cwd())
        for lesson in ("00-start-here", "01-naive-bayes", "02-random-oracles", "03-bagging"):
            done = NotebookClient(filled_in(lesson), store_widget_state=False).execute()
            save(f"{lesson}.ipynb", done)
        Lesson("02-random-oracles").predict("blind-cuts").commit("70")
        Lesson("02-random-oracles").predict("nothing-to-mend").commit(0)

        begun = nbformat.read("04-boosting.ipynb", 4)
        stub = next(c for c in begun.cells if c.cell_type == "code" and STUB.search(c.source))
        stub.source = stub.source.replace("raise NotImplementedError", "total = sum(weights  # ?")
        begun.cells.append(nbformat.v4.new_markdown_cell("Ask about the vote on Tuesday."))
        save("04-boosting.ipynb", begun)

        for lab, answer in {GRADED_LAB: "radius = 0.4", REFEREE: 'flaw = "seed"'}.items():
            path = f"labs/{lab}.ipynb"
            begun = nbformat.reads(Path(path).read_text().replace('(\\"\\")', '(\\"s1001\\")'), 4)
            cell(begun, "findings").source = answer
            save(path, begun)
        Path("notes.txt").write_text("Bagging: 63.2% of the rows.\n")
        shutil.make_archive(out / "student", "zip", folder)


def record_referee_course(out):
    """Lab 5, handed out and graded: one student is right, and one has the wrong lead."""
    with (
        TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        patch.object(releasing, "POOL_SIZE", 7),
    ):
        course_command("init", course := Path("course"))
        course_command("handout", course, "--lessons", "00,01", "--labs", "lab5", "--out", "out")
        [pool] = Path("out", "labs", REFEREE).glob("*.zip")
        files = course.glob(f"records/{REFEREE}/files/*")
        [answers] = [json.loads(f.read_bytes()) for f in files if f.read_bytes()[:1] == b"["]
        for student, slip in {"s1001": {}, "s1002": {"corrected_lead": 0.4}}.items():
            answer = answers[my_study(Student(student), pool).number]
            work = answered(course, REFEREE, student)
            cell(work, "findings").source = typed(answer | slip)
            hand_in(Path(f"in/{student}.ipynb"), work)
        course_command("grade", course, "in")
        shutil.make_archive(out / "referee-course", "zip", course)
        shutil.rmtree("out/rolab-package")  # a copy of the release, which git has
        shutil.make_archive(out / "handout", "zip", "out")


def record_course(out):
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        course = Path("course")
        course_command("init", course)
        for lab in (course / "source").iterdir():
            if lab.name != GRADED_LAB:
                shutil.rmtree(lab)
        course_command("release", course)
        for student, only in {"s1001": None, "s1002": ["cut-oracle"]}.items():
            hand_in(Path(f"in/{student}.ipynb"), answered(course, GRADED_LAB, student, only=only))
        hand_in(Path("in/s1003.ipynb"), answered(course, GRADED_LAB, "s1001"))  # a copy: held
        course_command("grade", course, "in")
        with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
            for mark in book.find_submission_notebook(GRADED_LAB, GRADED_LAB, "s1001").grades:
                if mark.needs_manual_grade:
                    mark.manual_score, mark.needs_manual_grade = 3, False
            for comment in book.find_submission_notebook(GRADED_LAB, GRADED_LAB, "s1001").comments:
                comment.manual_comment = "Say why the radius matters."
            book.db.commit()
        hand_in(Path("late/s1002.ipynb"), answered(course, GRADED_LAB, "s1002"))
        course_command("grade", course, "late", "--lab", GRADED_LAB)
        shutil.make_archive(out / "course", "zip", course)


def record_term(out):
    """A course with a join, a removal, a stranger, a stale mark, a bad file and two holds."""

    def grade(work, *more):
        Path("in.zip").write_bytes(zipped(download("Canvas", "own", work)))
        course_command("grade", course, "in.zip", "--lab", "own", *more)

    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        course = draws_course(Path("course"))
        typed = {1: "ab1", 2: "ab2", 3: "ab1", 4: "ab4", 5: "ab5", 7: "ab6", 8: "zz", 9: "yy"}
        work = {n: own_work(course, text, written=True) for n, text in typed.items()}
        work[4].cells[2].source = work[4].cells[2].source.replace("own", "public")
        hand_in(Path("roster.csv"), roster("Canvas", range(1, 7)))
        grade(work, "--roster", "roster.csv")
        for words in (["4707", "--join", "ab6"], ["4708", "--remove"], ["ab3", "--draw", "ab3"]):
            course_command("settle", course, *words)
        with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
            for student in ("ab1", "ab2", "ab6"):
                mark = book.find_grade("why", "own", "own", student)
                mark.manual_score, mark.needs_manual_grade = 1.5, False
                book.find_comment("why", "own", "own", student).manual_comment = f"For {student}."
            book.db.commit()
        shutil.copy("in.zip", course / "first-download.zip")
        cell(work[2], "why").source = "Another answer."
        grade({2: work[2], 5: "{"})
        shutil.make_archive(out / "term", "zip", course)


if __name__ == "__main__":
    out = Path(sys.argv[1]).resolve()
    out.mkdir(exist_ok=True)
    write_json(out / "names.json", surface.names())
    (out / "flags.txt").write_text("".join(f"{flag}\n" for flag in surface.flags()))
    for record in (record_study, record_progress, record_student, record_notebooks):
        record(out)
    with patch("joblib.cpu_count", lambda: 1):  # a worker would outlive its working folder
        for record in (record_course, record_referee_course, record_term):
            record(out)
