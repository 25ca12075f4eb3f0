"""Take a generated class from the handout to the platform's filled sheet, and check every mark.
Then time the progress page of a class that has done every lesson.

Run from the repository's root: python -m tests.benchmarks.grade_class [STUDENTS] [Canvas|Moodle]
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from pathlib import Path

import nbformat
import numpy as np
from nbgrader.api import Gradebook

from rolab.course import Scale
from rolab.course.labs import student_copies
from rolab.course.progress import VERSION
from tests.grading.classroom import answered, cell, course_command, grades, hand_in, zipped
from tests.grading.platforms import download, roster
from tests.lessons.running import LESSONS, exercises_of, questions_of

LAB = "lab4-mcnemar"
ON_THE_PAGE = 300  # students
# In its own process, so that the CPU time of its workers and kernels is counted when it ends.
GRADE = "import sys; from tests.grading.classroom import *; course_command(*sys.argv[1:])"


def submission(course, n, platform):
    """Its kind, the notebook, and the automatic marks that it should get."""
    typed = f"AB{n}@uni.example" if n % 3 and platform == "Moodle" else f"ab{n}"
    notebook = answered(course, LAB, typed)
    if n % 50 == 7:
        return "corrupt", json.dumps(notebook)[:999], None
    if n % 50 == 8:
        return "a classmate's", answered(course, LAB, f"ab{n - 2}"), None
    if n % 20 == 3:
        return "blank", answered(course, LAB, typed, only=[]), 0
    if n % 5 == 4:
        return "half done", answered(course, LAB, typed, only=["by-class", "power"]), 9
    if n == 15:
        return "the public copy", student_copies()[f"{LAB}.ipynb"], None
    faults = {
        10: ("a missing package", "import not_installed", None),
        11: ("endless loop", "while True: pass", 15),
        12: ("crash", "import os; os._exit(1)", 15),
    }
    if n in faults:
        kind, cell(notebook, "findings").source, marks = faults[n]
        return kind, notebook, marks
    return "complete", notebook, 22


def mark_written_answers(course):
    """What the formgrader does. Returns the marks that each student was given."""
    given = Counter()
    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        for notebook in book.notebook_submissions(LAB, LAB):
            for mark in notebook.grades:
                if mark.needs_manual_grade and mark.auto_score is None:
                    mark.manual_score, mark.needs_manual_grade = 2, False
                    given[notebook.student.id.partition("@")[0]] += 2
        book.db.commit()
    return given


def progress_file(rng):
    def guess(choices):
        if isinstance(choices, Scale):
            return float(rng.choice(np.arange(choices.low, choices.high, choices.step)))
        return str(rng.choice(choices))

    lessons = {}
    for lesson in LESSONS:
        exercises = exercises_of(lesson).items()
        lessons[lesson] = {
            "guesses": {name: guess(q.choices) for name, q in questions_of(lesson).items()},
            "passed": {name: e.solution_source for name, e in exercises if rng.random() < 0.7},
            "failed": {
                name: [slip for slip in e.known_slips if rng.random() < 0.2]
                for name, e in exercises
            },
        }
    return json.dumps({"version": VERSION, "lessons": lessons})


def time_the_page(course, export):
    rng = np.random.default_rng(0)
    files = {f"s_{n}_{n}_rolab-progress.json": progress_file(rng) for n in range(ON_THE_PAGE)}
    export.write_bytes(zipped(files))
    seconds, _ = timed("progress", course, export)
    page = (course / "progress.html").read_text("utf-8")
    assert page.count(f"begun by {ON_THE_PAGE} of {ON_THE_PAGE}") == len(LESSONS)
    assert "code stopped with" not in page
    return seconds


def timed(*words):
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-c", GRADE, *map(str, words)], check=True)
    after = os.times()
    cpu = after.children_user + after.children_system
    return time.perf_counter() - start, cpu - before.children_user - before.children_system


def main(size, platform):
    with tempfile.TemporaryDirectory() as scratch:
        course, handout, export, listed = (Path(scratch, name) for name in "chzr")
        course_command("init", course)
        with open(course / "nbgrader_config.py", "a") as config:
            config.write('c.Rolab.draws = "the benchmark"\n')
        course_command("handout", course, "--labs", LAB, "--out", handout)
        assert nbformat.read(handout / f"labs/{LAB}/{LAB}.ipynb", 4) == answered(
            course, LAB, only=[]
        )
        work = {n: submission(course, n, platform) for n in range(size)}
        export.write_bytes(zipped(download(platform, LAB, {n: work[n][1] for n in work})))
        hand_in(listed, roster(platform, range(size + 1)))
        wall, cpu = timed("grade", course, export, "--roster", listed)
        load, written = os.getloadavg()[1], mark_written_answers(course)
        again, _ = timed("grade", course)
        statuses = Counter(row["status"] for row in grades(course).values())
        with open(course / f"upload/{LAB}-marks.csv", encoding="utf-8-sig") as sheet:
            rows = list(csv.reader(sheet))[-size - 1 :]
        pages = len(zipfile.ZipFile(course / f"upload/{LAB}-feedback.zip").namelist())
        drawing = time_the_page(course, export)
    column, scale = {"Canvas": (6, 1), "Moodle": (4, 100 / 30)}[platform]
    wrong = {}
    for n, row in enumerate(rows):
        marks = work[n][2] if n in work else None
        if row[column] != ("" if marks is None else f"{(marks + written[f'ab{n}']) * scale:.2f}"):
            wrong[n] = row[column]
    print(f"{size} students on {platform}: {dict(Counter(kind for kind, _, _ in work.values()))}")
    print(f"{wall:.0f} s on {os.cpu_count()} cores (load {load:.1f}), {cpu:.0f} CPU s")
    print(f"Refreshing the results: {again:.0f} s, {again / wall:.0%} of the first run")
    print(f"The page for {ON_THE_PAGE}: {drawing:.0f} s, {drawing / wall:.0%} of the first run")
    print(f"{dict(statuses)}; {pages} feedback files; wrong in the sheet: {wrong or 'none'}")
    return bool(wrong)


if __name__ == "__main__":
    size, platform = [*sys.argv[1:], *["200", "Canvas"][len(sys.argv) - 1 :]]
    sys.exit(main(int(size), platform))
