"""What goes back to the platform: its sheet with the final marks, and a zip of the feedback."""

import io
import zipfile
from typing import Any

from nbformat import v4

from rolab.grading.folder import Course
from rolab.grading.layouts import feedback_name
from rolab.grading.record import Record
from rolab.grading.results import GRADED
from rolab.grading.roster import Roster
from rolab.grading.submissions import Submission
from rolab.reports.page import Page


def write_sheet(course: Course, record: Record, roster: Roster, rows: list[dict[str, Any]]) -> None:
    """A row that had an entry on the platform gets a note, as does a mark with no row there."""
    path = course.root / "upload" / f"{record.lab}-marks.csv"
    out_of = max((row.get("total_max", 0) for row in rows), default=0)
    if not (roster.sheet and out_of):
        return course.keep_in_history(path)
    earlier = [r["row"] for entry in record.of("results") for r in entry["changed"].values() if r]
    totals: dict[int, list[float]] = {}
    for row in earlier + rows:
        if row["status"] == GRADED:
            totals.setdefault(roster.place_of(row), []).append(row["total"])
    final = [(roster.place_of(row), row) for row in rows if row["status"] == GRADED]
    filled, notes = roster.sheet.filled(record.lab, out_of, {p: totals[p] for p, _ in final if p})
    if not filled:
        return course.keep_in_history(path)
    for place, row in final:
        note = notes.get(place) if place else "it has no row in the platform's sheet"
        row["notes"] = "; ".join(filter(None, [row["notes"], note]))
    course.replace_file(path, filled)


def write_zip(course: Course, lab: str, marked: list[Submission], pages: dict[str, Page]) -> None:
    """A page goes back only under a name that its own student sent."""
    entries = {w.student: w.entry.path[0] for w in marked if w.entry and w.entry.owner.platform}
    names = {student: name for student, entry in entries.items() if (name := feedback_name(entry))}
    path = course.root / "upload" / f"{lab}-feedback.zip"
    packed = io.BytesIO()
    if not names:
        return course.keep_in_history(path)
    with zipfile.ZipFile(packed, "w") as archive:
        for student, name in names.items():
            text = pages[student].html()
            if name.endswith(".ipynb"):  # Canvas gives feedback the name of the student's file
                shown = v4.new_output("display_data", {"text/html": pages[student].fragment()})
                cell = v4.new_code_cell(outputs=[shown], id="feedback")
                text = v4.writes(v4.new_notebook(cells=[cell]))
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)  # with no date
    if left := ", ".join(work.student for work in marked if work.student not in names):
        print(f"{lab}: send {left} their pages from feedback/. The platform had no file of theirs.")
    course.replace_file(path, packed.getvalue())
