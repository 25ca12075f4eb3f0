"""Puts what is given on record, works each lab out afresh from that, and writes the results."""

import io
import zipfile
from pathlib import Path

import pandas as pd
from nbformat import v4

from rolab._files import csv_text
from rolab.grading.folder import Course
from rolab.grading.formgrader import exchange
from rolab.grading.layouts import feedback_name
from rolab.grading.pages import add_to_report
from rolab.grading.record import Entry
from rolab.grading.releasing import Lab
from rolab.grading.results import COLUMNS, GRADED, HELD, changes, listed, results_of
from rolab.grading.roster import Roster
from rolab.grading.running import run_all
from rolab.grading.submissions import Submission, submissions
from rolab.grading.uploads import read_download, show_in_submitted, take_in_submitted
from rolab.reports.page import Page


def released(course: Course) -> dict[str, Lab]:
    return {name: Lab(course.record(name)) for name in course.labs("release")}


def grade(
    course: Course,
    export: Path | None,
    *,
    lab: str | None = None,
    roster: Path | None = None,
    jobs: int | None = None,
    force: bool = False,
) -> None:
    labs, names = released(course), course.labs("release", lab)
    sheet = roster and Roster.checked(roster)
    download = export and read_download(course, export.expanduser(), labs, lab and names[0])
    for name in download or names:
        record = labs[name].record
        take_in_submitted(course, record)
        if download:
            record.add("uploads", files=download[name])
        if sheet:
            record.add("roster", file=record.keep(sheet))
    for name in download or names:
        _grade_lab(course, labs[name], submissions(labs[name], labs), jobs, force)
    rows, report = [], Page("The class")
    for name in labs:
        if results := list(listed(labs[name].record).values()):
            rows += (ours := [result["row"] for result in results])
            add_to_report(report, name, pd.DataFrame(ours, columns=COLUMNS), results)
    course.replace_file(
        course.root / "grades.csv", csv_text(pd.DataFrame(rows, columns=COLUMNS)).encode()
    )
    course.replace_file(course.root / "report.html", report.html().encode())
    print(
        f"Wrote grades.csv, report.html, feedback/ and any upload/ in {course.root}"
        if rows
        else "There are no submissions yet."
    )


def _grade_lab(
    course: Course, lab: Lab, works: list[Submission], jobs: int | None, force: bool
) -> None:
    record, roster, before = lab.record, Roster.of(lab.record), listed(lab.record)
    if not (works or before or roster.row_of):
        return
    readable = [work for work in works if work.upload.lab and not work.is_unknown]
    show_in_submitted(course, record, {work.student: work.upload.file for work in readable})
    run_all(course, lab, [work for work in readable if not work.held], jobs, force)
    markings = exchange(course, lab, [work for work in readable if work.run and not work.held])
    results, pages = results_of(lab, roster, works, markings)
    course.replace_copies(
        "feedback", f"{lab.name}.html", {s: page.html().encode() for s, page in pages.items()}
    )
    _write_sheet(course, lab, roster, results)
    marked = [work for work in readable if work.run and not work.held]
    _write_zip(course, lab.name, {work.student: work for work in marked}, pages)
    print(_summary(lab.name, results, changes(before, results)), flush=True)
    if changed := {s: results.get(s) for s in before | results if results.get(s) != before.get(s)}:
        record.add("results", changed=changed)


def _summary(lab: str, results: dict[str, Entry], changed: list[str]) -> str:
    rows = [results[student]["row"] for student in sorted(results)]
    counts = pd.Series([row["status"] for row in rows]).value_counts()
    lines = [
        f"{lab}: marks that changed (code + written):" if changed else f"{lab}: no mark changed.",
        *changed,
    ]
    lines.append(
        f"{lab}: {', '.join(f'{n} {status}' for status, n in counts.items()) or 'no work'}"
    )
    lines += [
        f"  {row['student'] or '?'} ({row['status']}): {row['notes']}"
        for row in rows
        if row.get("notes")
    ]
    if HELD in counts:
        lines.append("Held work has no mark until you settle it: see `rolab course settle --help`.")
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def _write_sheet(course: Course, lab: Lab, roster: Roster, results: dict[str, Entry]) -> None:
    """Only final marks go in. A row whose entry on the platform is kept gets a note."""
    path, rows = (
        course.root / "upload" / f"{lab.name}-marks.csv",
        [r["row"] for r in results.values()],
    )
    earlier = [
        r["row"] for entry in lab.record.of("results") for r in entry["changed"].values() if r
    ]
    final = {
        roster.place_of(r["student"], r["platform_id"]): r for r in rows if r["status"] == GRADED
    }
    totals: dict[int, list[float]] = {place: [] for place in final if place}
    for row in earlier + rows:
        if (place := roster.place_of(row["student"], row["platform_id"])) in totals and row.get(
            "total"
        ) is not None:
            totals[place].append(row["total"])
    out_of = max((row.get("total_max", 0) for row in rows), default=0)
    filled, kept = (
        roster.sheet.filled(lab.name, out_of, totals) if roster.sheet and out_of else (b"", {})
    )
    for place, entry in kept.items():
        note = f"the platform's sheet has {entry!r}, which is kept: clear it there to use this mark"
        final[place]["notes"] = "; ".join(filter(None, [final[place]["notes"], note]))
    if filled:
        course.replace_file(path, filled)
    else:
        course.keep_in_history(path)


def _write_zip(
    course: Course, lab: str, marked: dict[str, Submission], pages: dict[str, Page]
) -> None:
    """A page goes back only under a name that its own student sent."""
    names = {
        s: feedback_name(work.entry.path[0]) if work.entry and work.entry.owner.platform else ""
        for s, work in marked.items()
    }
    path, packed = course.root / "upload" / f"{lab}-feedback.zip", io.BytesIO()
    if not any(names.values()):
        return course.keep_in_history(path)
    with zipfile.ZipFile(packed, "w") as archive:
        for student, name in names.items():
            text = pages[student].html()
            if name.endswith(".ipynb"):  # Canvas gives feedback the name of the student's file
                shown = v4.new_output("display_data", {"text/html": pages[student].fragment()})
                text = v4.writes(
                    v4.new_notebook(cells=[v4.new_code_cell(outputs=[shown], id="feedback")])
                )
            if name:
                archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)  # with no date
    if left := [student for student, name in names.items() if not name]:
        print(
            f"{lab}: the feedback zip lacks {', '.join(left)}, who sent nothing by the platform. "
            "Send them their pages from feedback/."
        )
    course.replace_file(path, packed.getvalue())
