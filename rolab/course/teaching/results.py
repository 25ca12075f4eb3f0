"""grades.csv, the pages and the files to upload, written afresh from nbgrader's gradebook."""

import io
import zipfile
from typing import Any

import pandas as pd
from nbformat import v4
from nbgrader.api import Gradebook, MissingEntry, SubmittedNotebook

from rolab._files import csv_text
from rolab.course.teaching.converter import gradebook
from rolab.course.teaching.folder import NOT_SUBMITTED, Course, Record
from rolab.course.teaching.layouts import feedback_name
from rolab.course.teaching.pages import add_to_report, feedback, has_score, is_waiting
from rolab.reports.page import Page

GRADED, NEEDS_MARKING, NOT_GRADED, HELD = "graded", "needs marking", "not graded", "held"
MARKS = ["auto", "auto_max", "written", "written_max", "total", "total_max"]
COLUMNS = ["student", "platform_id", "name", "lab", "status", *MARKS, "notes"]


def write_results(course: Course) -> pd.DataFrame:
    """One row and one page for each student and lab. A mark that is not known is left empty."""
    rows: list[dict[str, Any]] = []
    report = Page("The class")
    with gradebook(course) as book:
        for lab in course.labs("release"):
            first, to_upload = len(rows), {}
            for record in _with_the_absent(course, lab):
                marked = _marked(course, book, record)
                rows.append(row := _row(course, record, marked))
                page = feedback(course, record, marked, row)
                if not record.is_unknown:
                    path = course.folder("feedback", record) / f"{lab}.html"
                    course.replace_file(path, page.html().encode())
                if marked and (name := feedback_name(record.upload)):
                    to_upload[name] = page
            if rows[first:]:
                table = pd.DataFrame(rows[first:], columns=COLUMNS)
                add_to_report(report, course, lab, table)
                _write_upload(course, lab, table, to_upload)
    table = pd.DataFrame(rows, columns=COLUMNS)
    course.replace_file(course.root / "grades.csv", csv_text(table).encode())
    course.replace_file(course.root / "report.html", report.html().encode())
    return table


def summary(table: pd.DataFrame) -> str:
    lines = []
    for lab, rows in table.groupby("lab"):
        counts = ", ".join(f"{n} {status}" for status, n in rows["status"].value_counts().items())
        lines.append(f"{lab}: {counts}")
        noted = [row for row in rows.itertuples() if row.notes]
        lines += [f"  {row.student or '?'} ({row.status}): {row.notes}" for row in noted]
    if (table.status == HELD).any():
        lines.append("Held work has no mark until you settle it: see `rolab course settle --help`.")
    printable = ["".join(c if c.isprintable() else "?" for c in line) for line in lines]
    return "\n".join(printable) or "There are no submissions yet."


def _with_the_absent(course: Course, lab: str) -> list[Record]:
    records = course.records(lab)
    if roster := course.roster(lab):
        numbers = {student: number for number, student in roster.numbers.items()}
        for student in roster.row_of.keys() - records:
            records[student] = Record(student, lab, numbers.get(student, ""), problem=NOT_SUBMITTED)
    return [records[student] for student in sorted(records)]


def _marked(course: Course, book: Gradebook, record: Record) -> SubmittedNotebook | None:
    if record.held or not record.graded or not course.folder("autograded", record).exists():
        return None
    try:
        return book.find_submission_notebook(record.lab, record.lab, record.student)
    except MissingEntry:
        return None


def _row(course: Course, record: Record, marked: SubmittedNotebook | None) -> dict[str, Any]:
    row: dict[str, Any] = {
        "student": record.student,
        "platform_id": record.platform_id,
        "name": record.name,
        "lab": record.lab,
    }
    if record.is_unknown:
        return row | {"student": "", "status": HELD, "notes": f"{record.student}: {record.held}"}
    if record.held:
        return row | {"status": HELD, "notes": "; ".join([record.held, *record.intake_notes])}
    if marked is None:
        if record.problem == NOT_SUBMITTED and not record.failure:
            return row | {"status": NOT_SUBMITTED, "notes": ""}
        reason = record.failure or record.problem or "not run yet"
        return row | {"status": NOT_GRADED, "notes": "; ".join([reason, *record.intake_notes])}

    notes = record.intake_notes + record.run_notes
    if record.graded != course.digest_of_work(record):
        notes.insert(0, "the file or the lab has changed since these marks: grade this lab again")
    if record.problem not in ("", NOT_SUBMITTED):
        notes.insert(0, f"these marks are for an earlier file, because {record.problem}")
    if record.failure:
        notes.insert(0, f"these marks stand, but it could not be run again: {record.failure}")
    waiting = [mark for mark in marked.grades if is_waiting(record, mark)]
    notes += [
        f"{m.name} changed after it was marked" for m in waiting if m.manual_score is not None
    ]
    by_hand = {cell.name for cell in marked.notebook.solution_cells + marked.notebook.task_cells}
    for column, is_written in [("auto", False), ("written", True)]:
        marks = [mark for mark in marked.grades if (mark.name in by_hand) == is_written]
        row[f"{column}_max"] = sum(mark.max_score for mark in marks)
        if all(has_score(mark) for mark in marks):
            row[column] = sum(mark.score for mark in marks)
    if penalty := marked.late_submission_penalty or 0:
        notes.append(f"late: {penalty:g} marks are taken off the total")
    return row | {
        "status": NEEDS_MARKING if waiting else GRADED,
        "total": None if waiting else marked.score - penalty,
        "total_max": marked.max_score,
        "notes": "; ".join(notes),
    }


def _write_upload(course: Course, lab: str, rows: pd.DataFrame, pages: dict[str, Page]) -> None:
    """The platform's sheet with the final marks, and a zip of `pages` under their names."""
    roster, final = course.roster(lab), rows[rows.status == GRADED]
    totals, out_of = dict(zip(final.student, final.total, strict=True)), rows.total_max.max()
    if roster and out_of > 0 and (sheet := roster.filled(lab, totals, out_of)):
        course.replace_file(course.root / "upload" / f"{lab}-marks.csv", sheet)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, page in pages.items():
            text = page.html()
            if name.endswith(".ipynb"):  # Canvas gives feedback the name of the student's file
                shown = v4.new_output("display_data", {"text/html": page.fragment()})
                cell = v4.new_code_cell(outputs=[shown], id="feedback")
                text = v4.writes(v4.new_notebook(cells=[cell]))
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)  # with no date
    if pages:
        course.replace_file(course.root / "upload" / f"{lab}-feedback.zip", packed.getvalue())
