"""What goes back to the platform: its sheet with the final marks, and a zip of the feedback."""

import io
import math
import zipfile
from collections import defaultdict
from typing import Any

from nbformat import v4

from rolab.grading.folder import Course
from rolab.grading.layouts import feedback_name
from rolab.grading.record import Record
from rolab.grading.results import GRADED, add_note
from rolab.grading.roster import Roster
from rolab.grading.sheet import Sheet
from rolab.grading.submissions import Submission
from rolab.reports.page import Page


def write_sheet(course: Course, record: Record, roster: Roster, rows: list[dict[str, Any]]) -> None:
    """A row that had an entry on the platform gets a note, as does a mark with no row there."""
    path = course.root / "upload" / f"{record.lab}-marks.csv"
    listings = [
        (entry["position"], result["row"])
        for entry in record.of("results")
        for result in entry["changed"].values()
        if result
    ]
    earlier = [row for _, row in listings if row["status"] == GRADED]
    out_of = max((row.get("total_max", 0) for row in rows), default=0)
    out_of = out_of or (earlier[-1]["total_max"] if earlier else 0)
    if not (roster.sheet and out_of):
        return course.keep_in_history(path)
    final = {roster.place_of(row): row["total"] for row in rows if row["status"] == GRADED}
    final.pop(0, None)  # the headings' place stands for no row
    ours = _ever_written(record, roster, earlier, out_of)
    filled, notes = roster.sheet.filled(record.lab, out_of, final, ours)
    if not filled:
        return course.keep_in_history(path)
    for row in rows:
        if place := roster.place_of(row):
            add_note(row, notes.get(place, ""))
            if place in ours and place not in final and place not in notes:
                add_note(row, _perhaps_uploaded(record, roster, place, listings))
        elif row["status"] == GRADED:
            add_note(row, "it has no row in the platform's sheet")
    course.replace_file(path, filled)


def _ever_written(
    record: Record, roster: Roster, earlier: list[dict[str, Any]], out_of: float
) -> dict[int, set[float]]:
    """By row of the sheet: every earlier total, on each scale that the platform has had."""
    files = {entry["file"] for entry in record.of("roster")}
    maxima = {Sheet(record.file(file)).maximum(record.lab) for file in files}
    written: dict[int, set[float]] = defaultdict(set)
    for row in earlier:
        scales = [(most or row["total_max"]) / (row["total_max"] or out_of) for most in maxima]
        written[roster.place_of(row)] |= {float(f"{row['total'] * scale:.2f}") for scale in scales}
    written.pop(0, None)
    return dict(written)


def _perhaps_uploaded(
    record: Record, roster: Roster, place: int, listings: list[tuple[int, dict[str, Any]]]
) -> str:
    """Only an export that was given after a total was withdrawn can show that it is gone."""
    theirs = [(position, row) for position, row in listings if roster.place_of(row) == place]
    last_final, row = [(position, row) for position, row in theirs if row["status"] == GRADED][-1]
    withdrawn = next((position for position, _ in theirs if position > last_final), math.inf)
    if record.of("roster")[-1]["position"] > withdrawn:
        return ""
    return (
        f"its total of {row['total']:g} is withdrawn: if you uploaded that, clear it on the "
        "platform, and give a fresh export with --roster"
    )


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
