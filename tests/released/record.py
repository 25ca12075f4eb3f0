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

import nbformat
import numpy as np
from nbgrader.api import Gradebook
from sklearn.tree import DecisionTreeClassifier

import rolab
from rolab.course import Lesson
from rolab.course.labs import bundled_sources
from tests.course.teaching.classroom import answered, cell, course_command, hand_in
from tests.lessons.running import NOTEBOOKS, run_cell
from tests.released import surface

IDS = [f"s{number:04}" for number in range(1001, 1021)]
STUDY = {
    "methods": {"Single": "Single", "S-Bagging": "S-Bagging", "tree": DecisionTreeClassifier()},
    "datasets": ["iris", "labor"],
    "folds": 3,
    "repeats": 2,
    "n_jobs": 1,
}
GRADED_LAB = "lab2-oracles"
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
    with contextlib.redirect_stdout(io.StringIO()):
        found = {f"{name} {id_}": findings(labs[name], id_) for name in labs for id_ in IDS}
    write_json(out / "lab-findings.json", found)


def record_study(out):
    def stop_halfway(share):
        if share >= 0.5:
            raise KeyboardInterrupt

    with contextlib.suppress(KeyboardInterrupt):
        rolab.run_study(**STUDY, out_dir=out / "study", progress=stop_halfway)
    (out / "study" / "study.lock").unlink(missing_ok=True)


def record_progress(out):
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        lesson, names = Lesson("02-random-oracles"), {"__name__": "__main__"}
        run_cell(ORACLE, names)
        assert lesson.check("MyOracle", names["MyOracle"]).passed
        for question in map(lesson.predict, ["blind-cuts", "nothing-to-mend"]):
            question.control.value = getattr(question.control, "options", [70])[0]
            question.button.click()
        shutil.copy("rolab-progress.json", out / "progress.json")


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
        course_command("grade", course, "in")
        with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
            for mark in book.find_submission_notebook(GRADED_LAB, GRADED_LAB, "s1001").grades:
                if mark.needs_manual_grade:
                    mark.manual_score, mark.needs_manual_grade = 3, False
            book.db.commit()
        course_command("grade", course)
        shutil.make_archive(out / "course", "zip", course)


if __name__ == "__main__":
    out = Path(sys.argv[1]).resolve()
    out.mkdir(exist_ok=True)
    write_json(out / "names.json", surface.names())
    (out / "flags.txt").write_text("".join(f"{flag}\n" for flag in surface.flags()))
    for record in (record_study, record_progress, record_course, record_notebooks):
        record(out)
