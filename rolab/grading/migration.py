"""Opening a course that an earlier rolab made.

Formats 1 and 2 kept a file for each student, and rewrote it. This makes a record of them.
Their owners, acceptances and runs come in as given. None of those files is changed.
"""

import csv
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbgrader.api import SubmittedNotebook

from rolab.course.labs import plain_id, typed_id, with_todays_import
from rolab.grading.exports import File, read_files
from rolab.grading.folder import Course, digest_of
from rolab.grading.formgrader import boxes_in
from rolab.grading.layouts import Owner, platform_owner
from rolab.grading.mending import parse
from rolab.grading.owners import UNKNOWN
from rolab.grading.record import Record
from rolab.grading.releasing import Lab, has_changed, release
from rolab.grading.results import HELD, MARKS, listed
from rolab.grading.roster import Roster
from rolab.grading.running import helpers_in, run_key
from rolab.grading.submissions import is_chosen, submissions
from rolab.grading.uploads import described, mark_as_taken


def migrate(course: Course) -> None:
    for folder in course.root.glob("release/[!.]*/"):
        if not (path := course.record(folder.name).path).exists():
            (draft := path.with_suffix(".draft")).unlink(missing_ok=True)
            _fill(course, Record(draft))
            draft.rename(path)
    _keep_marks_on_other_spellings(course)
    for folder in course.root.glob("source/[!.]*/"):
        _mend_import(course, folder.name)


def _keep_marks_on_other_spellings(course: Course) -> None:
    """Up to format 3, any email address with a student's username was theirs. Those marks stand."""
    labs = {path.name: Lab(course.record(path.name)) for path in course.root.glob("release/[!.]*/")}
    for name, lab in labs.items():
        results = lab.record.of("results")
        if not results or results[-1]["format"] > 3 or lab.record.entries[-1]["format"] > 3:
            continue
        marked = {s for s, result in listed(lab.record).items() if result["row"]["status"] != HELD}
        roster = Roster.of(lab.record)
        for work in submissions(lab, labs):
            if work.student in marked and work.held and is_chosen(work, roster):
                lab.record.add(
                    "decision", uploads=[work.upload.id], says={"draw": ""}, names=[work.student]
                )
                print(
                    f"{name}: {work.student} typed {work.upload.typed!r}, which is not as in the "
                    "roster. The mark stands."
                )


def _mend_import(course: Course, lab: str) -> None:
    """Lab 5 of 0.3. It is released again, unless that would send out the lecturer's edits too."""
    source = course.notebook("source", lab)
    old = source.read_bytes() if source.is_file() else b""
    if (new := with_todays_import(old)) != old:
        is_as_released = not has_changed(course, lab)
        course.replace_file(source, new)
        print(f"Changed an import in {source} to rolab.referee. The old file is in history/.")
        if is_as_released:
            release(course, lab)


def _fill(course: Course, record: Record) -> None:
    lab = record.lab
    folder = record.path.parent
    history = course.root / "history"
    source = "".join(path.read_text() for path in folder.glob("released.sha256"))
    for path in [
        *sorted(history.glob(f"release/{lab}/*/{lab}.ipynb")),
        course.notebook("release", lab),
    ]:
        record.add("release", notebook=record.keep(path.read_bytes()), source=source, pool={})
    for path in folder.glob("roster.csv"):
        record.add("roster", file=record.keep(path.read_bytes()))
    present = {path.stem: _read(path) for path in sorted(folder.glob("*.json"))}
    gone = {p.parent.name: _read(p) for p in sorted(history.glob(f"records/{lab}/*/*.json"))}
    for student in sorted(gone.keys() - present):
        _add_uploads(course, record, gone[student], removed=True)
    uploads = {student: _add_uploads(course, record, old) for student, old in present.items()}
    typed = [ours[-1]["typed"] for ours in uploads.values() if ours]
    with course.gradebook() as book:
        found = book.db.query(SubmittedNotebook).all()
        rows = {row.student.id: row for row in found if row.notebook.name == lab}
        for student, ours in uploads.items():
            if ours and not student.startswith(UNKNOWN):
                _add_marks(course, record, present[student], ours, rows.get(student), typed)
    for path in [*sorted(history.glob("grades/*.csv")), *course.root.glob("grades.csv")]:
        _add_results(record, path)


def _read(path: Path) -> dict[str, Any]:
    try:
        old = json.loads(path.read_bytes())
        if old["format"] <= 2:
            return {"upload": "", "held": "", "accepted": old["graded"][:64], "draw": None} | old
    except (ValueError, TypeError, KeyError) as error:
        raise ValueError(f"{path} is damaged: delete it, and that lab is graded again.") from error
    raise ValueError(f"{path} was written by a newer rolab: upgrade rolab.")


def _add_uploads(
    course: Course, record: Record, old: dict[str, Any], **says: Any
) -> list[dict[str, Any]]:
    """Each version of the student's work, oldest first. Returns those that are notebooks."""
    student = old["student"]
    top = old["upload"] or old["student"]
    found = []
    number = old["platform_id"] or student
    owner = replace(platform_owner(top) or Owner(""), id=number, name=old["name"])
    if not student.startswith(UNKNOWN):
        owner = replace(owner, platform=owner.platform or "format 2", logins=[student])
        says["students"] = [student]
    latest = course.notebook("submitted", record.lab, student).parent
    earlier = sorted(course.root.glob(f"history/submitted/{student}/{record.lab}/*/"))
    for folder in filter(Path.is_dir, [*earlier, latest]):
        files = [file for file in read_files(folder) if file.is_notebook]
        new = []
        for file in files:
            is_in_a_folder = owner.platform and top != file.name
            path = (top, file.name) if is_in_a_folder else (top,)
            new.append(described(record, File(path, file.content), owner, student))
        if folder == latest:
            mark_as_taken(folder, [upload["file"] for upload in new])
        if new:
            _add(record, new, says, student if folder == latest else "")
            ids = [upload["id"] for upload in new]
            found.append(
                {
                    "ids": ids,
                    "files": [u["file"] for u in new],
                    "folder": digest_of(folder),
                    "typed": _typed(files),
                }
            )
    if old["problem"] not in ("", "no submission") or (not found and old["upload"]):
        unread = File((top,), problem=f"could not be graded ({old['problem']})")
        _add(record, [described(record, unread, owner, student)], says, "" if found else student)
    return found


def _add(record: Record, uploads: list[dict[str, Any]], says: dict[str, Any], name: str) -> None:
    if name.startswith(UNKNOWN):  # it keeps the name that the lecturer has seen
        uploads[0]["id"] = name.removeprefix(UNKNOWN)
    record.add("uploads", files=uploads)
    record.add("decision", uploads=[upload["id"] for upload in uploads], says=says, names=[])


def _typed(files: list[File]) -> str:
    try:
        return plain_id(typed_id(parse(files[0].content)))
    except ValueError:
        return ""


def _add_marks(
    course: Course,
    record: Record,
    old: dict[str, Any],
    versions: list[dict[str, Any]],
    row: SubmittedNotebook | None,
    typed: list[str],
) -> None:
    student = old["student"]
    latest = versions[-1]
    (work, _, source) = old["graded"].partition(" ")
    marked = next((v for v in reversed(versions) if v["folder"] in (work, old["accepted"])), latest)
    if old["draw"] is None and typed.count(marked["typed"]) > 1:  # format 1 drew for the owner
        old["draw"] = student
    draw = old["draw"] or marked["typed"] or student
    if old["accepted"] == marked["folder"]:
        record.add("decision", uploads=marked["ids"], says={"draw": draw}, names=[])
    if old["held"].startswith("its cell"):  # the one hold that cannot be worked out again
        record.add("decision", uploads=latest["ids"], says={"held": old["held"]}, names=[])
    if row is None:
        return
    copy = course.notebook("autograded", record.lab, student)
    if work == marked["folder"] and copy.exists():
        helpers = helpers_in(course.notebook("submitted", record.lab, student).parent)
        scores = {mark.name: mark.auto_score for mark in row.grades}
        for file in marked["files"]:
            key = run_key(file, source, draw, helpers)
            record.add(
                "run", key=key, notebook=record.keep(copy.read_bytes()), scores=scores, lacks=""
            )
    boxes = boxes_in(row)
    stale = [
        m.name for m in row.grades if m.name in old["marked_before_change"] and m.needs_manual_grade
    ]
    for upload in marked["ids"]:
        facts = {"row": row.id, "upload": upload, "boxes": boxes}
        record.add("marks", **facts, typed=stale, outdated=True)
        record.add("marks", **facts, typed=[cell for cell in boxes if cell not in stale])


def _add_results(record: Record, path: Path) -> None:
    """So that the next run lists what differs from it. A spreadsheet may have mangled it."""
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = [
            row
            for row in csv.DictReader(file)
            if row.get("lab") == record.lab and row.get("student")
        ]
    for row in rows:
        row |= {
            c: float(row[c]) if row.get(c, "").replace(".", "", 1).isdigit() else None
            for c in MARKS
        }
    record.add(
        "results", changed={row["student"]: {"row": row, "failed": [], "basis": {}} for row in rows}
    )
