"""Each student's row and page, and what has changed since they were last listed."""

from collections import defaultdict
from typing import Any

import nbformat
from nbformat import NotebookNode

from rolab.datasets.summary import some
from rolab.grading import pages
from rolab.grading.formgrader import Marking
from rolab.grading.kernel import CRASHED, NOT_RUN, TIMED_OUT
from rolab.grading.mending import mend, role, written_answers
from rolab.grading.record import Entry, Record, digest
from rolab.grading.releasing import Lab
from rolab.grading.roster import Roster, username
from rolab.grading.submissions import Submission
from rolab.reports.page import Page

GRADED, NEEDS_MARKING, NOT_GRADED, HELD = "graded", "needs marking", "not graded", "held"
NOT_SUBMITTED = "no submission"
MARKS = ["auto", "auto_max", "written", "written_max", "total", "total_max"]
COLUMNS = ["student", "platform_id", "name", "lab", "status", *MARKS, "late", "notes"]


def listed(record: Record) -> dict[str, Entry]:
    """By student: the `row`, the `failed` checks and the `basis` of the marks, as last listed."""
    last = {s: result for entry in record.of("results") for s, result in entry["changed"].items()}
    return {student: last[student] for student in sorted(last) if last[student]}


def results_of(
    lab: Lab, roster: Roster, works: list[Submission], markings: dict[str, Marking]
) -> tuple[dict[str, Entry], dict[str, Page]]:
    """A mark that is not known is left empty."""
    results: dict[str, Entry] = {}
    feedback = {}
    numbers = {student: number for number, student in roster.numbers.items()}
    for work in works:
        sender = work.entry and work.entry.owner
        marking = markings.get(work.upload.id)
        row: dict[str, Any] = {"student": work.student, "lab": lab.name}
        row["platform_id"] = numbers.get(work.student) or (sender.id if sender else "")
        row["name"] = roster.names.get(work.student) or (sender.name if sender else "")
        lateness = roster.sheet.lateness(roster.place_of(row)) if roster.sheet else ""
        row["late"] = lateness or ("yes" if work.upload.owner.late else "")
        failed = []
        if work.is_unknown:
            row |= {"student": "", "status": HELD, "notes": f"{work.student}: {work.held}"}
        elif work.held or not work.run or marking is None:
            notes = "; ".join(filter(None, [work.held or work.failure, *work.notes]))
            row |= {"status": HELD if work.held else NOT_GRADED, "notes": notes}
            feedback[work.student] = pages.no_mark(row, "" if work.held else notes)
        else:
            graded = nbformat.v4.reads(lab.record.file(work.run["notebook"]))
            scores = _add_marks(row, graded, work.run, marking)
            row["notes"] = "; ".join(_notes(work, lab, graded, marking))
            feedback[work.student] = pages.feedback(row, graded, scores, marking.boxes)
            failed = pages.failed_checks(graded)
        basis = {
            "upload": f"{work.upload.name} (upload {work.upload.id}) counts now",
            "a decision of yours": digest(
                work.decision.students, work.decision.draw, work.decision.is_accepted
            ),
            "the lab was changed": lab.source,
            "it is graded on other numbers": work.draw,
            "it is no longer held": bool(work.held),
            "your marks in the formgrader": marking and digest(marking.boxes),
        }
        results[work.student] = {"row": row, "failed": failed, "basis": basis}
    present = {roster.place_of(result["row"]) for result in results.values()}
    for student in (s for s, place in roster.row_of.items() if place not in present):
        row = {"student": student, "platform_id": numbers.get(student, ""), "lab": lab.name}
        row |= {"name": roster.names[student], "status": NOT_SUBMITTED}
        results[student] = {"row": row, "failed": [], "basis": {}}
        feedback[student] = pages.no_mark(results[student]["row"], "")
    return results, feedback


def _add_marks(
    row: dict[str, Any], graded: NotebookNode, run: Entry, marking: Marking
) -> dict[str, float | None]:
    """Returns each cell's score."""
    cells = _marked_cells(graded)
    scores = {}
    for name in cells:
        box = marking.boxes.get(name, {})
        score = box.get("score", run["scores"].get(name))
        if "score" in marking.outdated.get(name, {}) or name in _over_the_points(graded, marking):
            score = None
        scores[name] = None if score is None else score + box.get("extra", 0)
    written = [name for name, cell in cells.items() if cell["solution"] or cell.get("task")]
    for column, names in [("auto", cells.keys() - written), ("written", written), ("total", cells)]:
        got = [scores[name] for name in sorted(names)]
        row[column] = None if None in got else float(sum(filter(None, got)))
        row[f"{column}_max"] = float(sum(cells[name]["points"] for name in names))
    if row["total"] is not None:  # extra credit makes up for lost marks, and no more
        row["total"] = min(row["total"], row["total_max"])
    row["status"] = NEEDS_MARKING if row["total"] is None else GRADED
    return scores


def _marked_cells(graded: NotebookNode) -> dict[str, dict[str, Any]]:
    roles = map(role, graded.cells)
    return {cell["grade_id"]: cell for cell in roles if cell.get("grade") or cell.get("task")}


def _over_the_points(graded: NotebookNode, marking: Marking) -> dict[str, str]:
    """The marks that were given when their cell was worth more, each with a note."""
    notes = {}
    for name, cell in _marked_cells(graded).items():
        if (score := marking.boxes.get(name, {}).get("score", 0)) > cell["points"]:
            notes[name] = f"{name} was marked {score:g}, but is now worth {cell['points']:g}"
    return notes


def add_private_notes(
    results: dict[str, Entry], works: list[Submission], lab: Lab, roster: Roster
) -> None:
    """For the lecturer alone, so they come after the feedback has been written."""
    writers: dict[tuple[str, str], list[Submission]] = defaultdict(list)
    for work in works:
        if work.upload.lab and not work.is_unknown:
            for name, text in written_answers(work.upload.notebook, lab.editions[-1]).items():
                writers[name, " ".join(text.lower().split())].append(work)
    for (name, _), same in writers.items():
        for work in same:
            if others := [other.student for other in same if other.upload.id != work.upload.id]:
                add_note(
                    results[work.student]["row"], f"{name} has the same words as {some(others, 3)}"
                )
    for work in works:
        row = results[work.student]["row"]
        if roster.sheet and roster.sheet.is_draft(roster.place_of(row)):
            add_note(row, "on Moodle this is a draft, which was never submitted")


def add_note(row: dict[str, Any], note: str) -> None:
    row["notes"] = "; ".join(filter(None, [row.get("notes"), note]))


def _notes(work: Submission, lab: Lab, graded: NotebookNode, marking: Marking) -> list[str]:
    notes = list(work.notes)
    typed = work.upload.typed
    if work.failure:
        notes.insert(0, f"these marks stand, but it could not be run again: {work.failure}")
    if not work.upload.answers:
        notes.append("no answer cell was filled in")
    elif typed != work.draw or username(typed) not in map(username, work.owners):
        said = f"typed the id {typed!r}" if typed else "no id was typed"
        notes.append(f"{said}; graded on the numbers of {work.draw}")
    notes += mend(work.upload.notebook, lab.editions)[1]
    notes += _over_the_points(graded, marking).values()
    for number, cell in enumerate(graded.cells, start=1):
        mishaps = [
            o for o in cell.get("outputs", []) if o.get("ename") in (TIMED_OUT, CRASHED, NOT_RUN)
        ]
        notes += [f"cell {role(cell).get('grade_id', number)} {o.evalue}" for o in mishaps]
    outdated = {name: box["score"] for name, box in marking.outdated.items() if "score" in box}
    return notes + [
        f"{name} changed after it was marked {outdated[name]:g}" for name in sorted(outdated)
    ]


def changes(before: dict[str, Entry], now: dict[str, Entry]) -> list[str]:
    """A line for each mark that has changed, come or gone, with the reason."""
    lines = []
    for student in sorted(before | now):
        old, new = (results.get(student, {"row": {}, "basis": {}}) for results in (before, now))
        if _mark(old["row"]) == _mark(new["row"]):
            continue
        moved = [
            why for why, fact in new["basis"].items() if old["basis"].get(why) not in (fact, None)
        ]
        if not new["basis"]:
            upload = old["basis"].get("upload", "")
            heirs = ", ".join(s for s in now if now[s]["basis"].get("upload") == upload)
            reason = (
                f"this work is now under {heirs}" if heirs else "no upload counts under this name"
            )
        elif new["row"]["status"] in (HELD, NOT_GRADED):
            reason = new["row"]["notes"]
        elif "upload" in moved or (_mark(old["row"]) == "no mark" and not old["basis"]):
            reason = new["basis"]["upload"]
        else:
            reason = ", ".join(moved) or "it was run again"
        lines.append(f"  {student}: {_mark(old['row'])} -> {_mark(new['row'])}: {reason}")
    return lines


def _mark(row: dict[str, Any]) -> str:
    auto, written, total = (row.get(column) for column in ("auto", "written", "total"))
    if row.get("status") not in (GRADED, NEEDS_MARKING):
        return "no mark"
    parts = " + ".join("?" if mark is None else f"{mark:g}" for mark in (auto, written))
    return parts if total is None else f"{total:g} ({parts})"
