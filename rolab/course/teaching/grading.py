"""Takes a class from the platform's download to its results. One bad file never stops the rest."""

from pathlib import Path

import joblib
import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from rolab.course.teaching import marks
from rolab.course.teaching.candidates import Candidate, Released, submitted
from rolab.course.teaching.converter import autograde, store_graded
from rolab.course.teaching.doubts import missing_from_grader, review
from rolab.course.teaching.folder import Course, Record
from rolab.course.teaching.intake import take_in
from rolab.course.teaching.kernel import CRASHED, NOT_RUN, TIMED_OUT
from rolab.course.teaching.mending import mend, role
from rolab.course.teaching.results import summary, write_results
from rolab.course.teaching.roster import username


def grade(
    course: Course,
    export: Path | None,
    *,
    lab: str | None = None,
    roster: Path | None = None,
    jobs: int | None = None,
    force: bool = False,
) -> None:
    """Grade whatever is new or changed, then write every result afresh from the gradebook."""
    labs = course.labs("release", lab)
    released = {name: _released(course, name) for name in course.labs("release")}
    if export:
        labs = take_in(course, export.expanduser(), released, labs[0] if lab else None, roster)
    elif roster:
        course.keep_roster(labs[0], roster)
    for name in labs:
        review(course, name, released)
    due = [
        record
        for name in labs
        for record in course.records(name).values()
        if course.folder("submitted", record).is_dir()
        and not record.held
        and (force or record.graded != course.digest_of_work(record))
    ]
    for name in {record.lab for record in due}:
        digest = course.released_digest(name)
        if not digest.is_file() or digest.read_text() != course.digest("source", name):
            raise ValueError(
                f"source/{name} is not as it was last released. "
                f"Run `rolab course release` with --lab {name}, then grade again."
            )
    if due:
        print("Grading runs the students' code with your account's rights.", flush=True)
        workers = joblib.Parallel(
            min(jobs or joblib.cpu_count(), len(due)), return_as="generator_unordered", batch_size=1
        )
        finished = workers(joblib.delayed(_grade_one)(course, record, released) for record in due)
        list(tqdm(finished, total=len(due), desc="Grading", unit="notebook"))
    table = write_results(course)
    print(summary(table[table["lab"].isin(labs)]))
    print(f"Wrote grades.csv, report.html, feedback/ and any upload/ in {course.root}")


def _released(course: Course, lab: str) -> NotebookNode:
    try:
        return nbformat.read(course.notebook("release", lab), as_version=4)
    except (OSError, ValueError) as error:
        raise ValueError(f"release/{lab} is damaged: run `rolab course release` again.") from error


def _grade_one(course: Course, record: Record, released: Released) -> None:
    """Saves its own record, so that an interrupted batch resumes where it stopped."""
    is_recorded = record.graded == course.digest_of_work(record)
    try:
        _run(course, record, released, marks.automatic_marks(course, record) if is_recorded else {})
    except Exception as error:
        record.failure = str(error) or repr(error)
        record.graded = record.graded if is_recorded else ""
    course.save(record)


def _run(
    course: Course, record: Record, released: Released, recorded: dict[str, tuple[float, float]]
) -> None:
    work, notes = submitted(course, record, released)
    notebook, repairs = mend(work.notebook, released[record.lab])
    draw = record.draw or work.typed or record.student
    marked_before = marks.marked_work(course, record)
    graded = autograde(course, record, notebook, draw)
    earned = marks.automatic_marks(course, record)
    if sum(got for got, _ in earned.values()) < sum(got for got, _ in recorded.values()):
        marks.restore_marks(course, record, recorded)  # the same work never earns less than it did
    else:
        store_graded(course, record, graded)
        record.run_notes = notes + _about_draw(record, work, draw) + repairs + _mishaps(graded)
    marks.keep_manual_marks(course, record, marked_before)
    digest, missing = course.digest("submitted", record.lab, record.student), ""
    if record.accepted != digest and any(got < most for got, most in earned.values()):
        missing = missing_from_grader(graded)
    if missing:
        record.held, record.graded = f"it needs what the grader lacks: {missing}", ""
    else:
        record.accepted, record.graded = digest, course.digest_of_work(record)
    record.failure = ""


def _about_draw(record: Record, work: Candidate, draw: str) -> list[str]:
    if not work.answers:
        return ["no answer cell was filled in"]
    if not work.typed:
        return [f"no id was typed; graded on the numbers of {draw}"]
    if draw != work.typed or username(draw) != username(record.student):
        return [f"typed the id {work.typed!r}; graded on the numbers of {draw}"]
    return []


def _mishaps(graded: NotebookNode) -> list[str]:
    return [
        f"cell {role(cell).get('grade_id', number)} {output.evalue}"
        for number, cell in enumerate(graded.cells, start=1)
        for output in cell.get("outputs", [])
        if output.get("ename") in (TIMED_OUT, CRASHED, NOT_RUN)
    ]
