"""Puts what is given on record, works each lab out afresh from that, and writes the results."""

from pathlib import Path

import pandas as pd

from rolab._files import csv_text
from rolab.grading.folder import Course
from rolab.grading.formgrader import exchange
from rolab.grading.pages import add_to_report
from rolab.grading.record import Entry
from rolab.grading.releasing import Lab, has_changed
from rolab.grading.results import COLUMNS, HELD, add_private_notes, changes, listed, results_of
from rolab.grading.returning import write_sheet, write_zip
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
    labs = released(course)
    names = course.labs("release", lab)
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
    rows = []
    report = Page("The class")
    for name in labs:
        if results := list(listed(labs[name].record).values()):
            rows += (ours := [result["row"] for result in results])
            add_to_report(report, name, pd.DataFrame(ours, columns=COLUMNS), results)
    table = csv_text(pd.DataFrame(rows, columns=COLUMNS))
    course.replace_file(course.root / "grades.csv", table.encode())
    course.replace_file(course.root / "report.html", report.html().encode())
    for path in course.root.glob("submitted/[!.]*/[!.]*"):
        if path.name not in labs:
            print(f"Ignored {str(path)!r}, which is not a folder with a released lab's full name.")
    for_the_platform = ", upload/" if any(course.root.glob("upload/*")) else ""
    wrote = f"Wrote grades.csv, report.html{for_the_platform} and feedback/ in {course.root}"
    print(wrote if rows else "There are no submissions yet.")


def _grade_lab(
    course: Course, lab: Lab, works: list[Submission], jobs: int | None, force: bool
) -> None:
    record = lab.record
    roster = Roster.of(lab.record)
    before = listed(lab.record)
    if not (works or before or roster.row_of):
        return
    if has_changed(course, lab.name):
        print(f"source/{lab.name} has changed since its last release.")
    readable = [work for work in works if work.upload.lab and not work.is_unknown]
    show_in_submitted(course, record, {work.student: work.upload.file for work in readable})
    run_all(course, lab, [work for work in readable if not work.held], jobs, force)
    marked = [work for work in readable if work.run and not work.held]
    results, pages = results_of(lab, roster, works, exchange(course, lab, marked))
    files = {student: page.html().encode() for student, page in pages.items()}
    course.replace_copies("feedback", f"{lab.name}.html", files)
    add_private_notes(results, works, lab, roster)
    write_sheet(course, record, roster, [result["row"] for result in results.values()])
    write_zip(course, lab.name, marked, pages)
    print(_summary(lab.name, results, changes(before, results)), flush=True)
    if changed := {s: results.get(s) for s in before | results if results.get(s) != before.get(s)}:
        record.add("results", changed=changed)


def _summary(lab: str, results: dict[str, Entry], changed: list[str]) -> str:
    rows = [results[student]["row"] for student in sorted(results)]
    counts = pd.Series([row["status"] for row in rows]).value_counts()
    heading = "marks that changed (code + written):" if changed else "no mark changed."
    tally = ", ".join(f"{n} {status}" for status, n in counts.items()) or "no work"
    lines = [f"{lab}: {heading}", *changed, f"{lab}: {tally}"]
    noted = [row for row in rows if row.get("notes")]
    lines += [f"  {row['student'] or '?'} ({row['status']}): {row['notes']}" for row in noted]
    if HELD in counts:
        lines.append("Held work has no mark until you settle it: see `rolab course settle --help`.")
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)
