"""The lecturer's word on a record: accept it, join it to a student's, or remove it."""

from dataclasses import replace

from rolab.course.labs import plain_id
from rolab.course.teaching.folder import Course, Record
from rolab.course.teaching.marks import drop_marks, move_manual_marks
from rolab.course.teaching.roster import Roster


def records_called(course: Course, name: str, lab: str | None) -> list[Record]:
    """One record, by its student or the platform's id. "*" is all that are held, in one lab."""
    records = [r for each in course.labs("release", lab) for r in course.records(each).values()]
    everyone = Roster(record.student for record in records)
    found = [r for r in records if r.student == plain_id(name)]
    found = found or [r for r in records if r.platform_id == plain_id(name) != ""]
    found = found or [r for r in records if r.student == everyone.find(plain_id(name))]
    if name == "*":
        found = [record for record in records if record.held and not record.is_unknown]
    if not found:
        raise ValueError(f"No record matches {name!r}. `rolab course grade` lists the held ones.")
    if len(labs := sorted({record.lab for record in found})) > 1:
        raise ValueError(f"{name!r} matches in {' and '.join(labs)}: choose one with --lab.")
    return found


def accept(course: Course, record: Record, draw: str | None) -> None:
    """It is graded as it is: on the numbers of `draw`, or else of the id that was typed."""
    if record.is_unknown:
        raise ValueError(f"Say whose {record.student} is with --join, or --remove it.")
    record.accepted, record.held = course.digest("submitted", record.lab, record.student), ""
    if plain_id(draw or "") != record.draw:
        record.draw, record.graded = plain_id(draw or ""), ""
    course.save(record)


def student_called(course: Course, lab: str, name: str) -> str:
    roster = course.roster(lab)
    if student := roster.find(plain_id(name)) if roster else plain_id(name):
        return student
    raise ValueError(f"{name!r} is not in the roster. Grade again with a roster that has them.")


def join(course: Course, record: Record, student: str) -> Record:
    """The record's work becomes this student's latest."""
    if student == record.student:
        raise ValueError(f"That record is {student}'s already.")
    joined = replace(record, student=student, graded="", accepted="", draw="")
    if (theirs := course.records(record.lab).get(student)) and theirs.has_handed_in:
        joined.marked_before_change = theirs.marked_before_change
        if theirs.platform_id:
            joined.platform_id, joined.name = theirs.platform_id, theirs.name
            joined.upload = theirs.upload
        if not course.folder("submitted", record).is_dir():
            joined = theirs
    if course.folder("submitted", record).is_dir():
        course.replace_folder(
            course.folder("submitted", joined), course.folder("submitted", record)
        )
    if move_manual_marks(course, record, joined):
        course.replace_folder(
            course.folder("autograded", joined), course.folder("autograded", record)
        )
    course.save(joined)
    remove(course, record)
    return joined


def remove(course: Course, record: Record) -> None:
    """All of its files move to history/."""
    drop_marks(course, record)
    for step in ("submitted", "autograded", "feedback"):
        course.keep_in_history(course.folder(step, record))
    course.keep_in_history(course.record_file(record))
