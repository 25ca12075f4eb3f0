"""The reasons to hold a submission, with no mark, until the lecturer has looked at it."""

import re
from contextlib import suppress

from nbformat import NotebookNode

from rolab.course.teaching.candidates import Released, submitted
from rolab.course.teaching.folder import Course, Record
from rolab.course.teaching.mending import other_edition
from rolab.course.teaching.roster import Roster, username


def review(course: Course, lab: str, released: Released) -> None:
    """Hold whatever is in doubt, unless it was marked or settled before."""
    records, roster, work = course.records(lab), course.roster(lab), {}
    for student, record in records.items():
        with suppress(ValueError):
            work[student] = submitted(course, record, released)[0]
    typed = {student: candidate.typed for student, candidate in work.items()}
    everyone = roster or Roster(name for name in records if not records[name].is_unknown)
    for student, record in records.items():
        doubt = _of_id(record, typed, everyone) if typed.get(student) else ""
        if record.draw is None:  # marked in format 1, on its owner's numbers
            record.draw = student if doubt else ""
        if record.is_unknown:
            about = doubt or record.problem or "no id was typed"
            doubt = f"{record.upload!r} cannot be matched to a student: {about}"
        elif record.accepted == course.digest("submitted", lab, student):
            doubt = ""
        elif student in work:
            record.draw = ""
            if cell := other_edition(work[student].notebook, released[lab]):
                doubt = (
                    f"its cell {cell} is not as this course released it, "
                    "so it may be the public copy or another year's"
                )
        record.held = doubt
        course.save(record)


def _of_id(record: Record, typed: dict[str, str], everyone: Roster) -> str:
    text = typed[record.student]
    whose = everyone.find(text)
    if whose == record.student or not whose and text == record.platform_id:
        return ""
    if whose and not record.is_unknown:
        return f"the typed id {text!r} belongs to {whose}"
    if everyone.rows and not whose:
        return f"the typed id {text!r} is not in the roster"
    if others := [s for s in typed if s != record.student and username(typed[s]) == username(text)]:
        return f"the typed id {text!r} is also in the work of {', '.join(others)}"
    return f"the typed id is {text!r}" if record.is_unknown else ""


def missing_from_grader(graded: NotebookNode) -> str:
    """What the notebook imported or opened, and could not find here."""
    outputs = [output for cell in graded.cells for output in cell.get("outputs", [])]
    lines = [
        output.get("text") or f"{output.get('ename')}: {output.get('evalue')}" for output in outputs
    ]
    errors = r"(?:ModuleNotFound|Import|FileNotFound|OS)Error: (.{1,200})"
    return "; ".join(dict.fromkeys(re.findall(errors, "\n".join(lines))))
