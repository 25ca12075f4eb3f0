"""From a platform's download to submitted/<student>/<lab>, with a record of every upload in it."""

import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from rolab.course.teaching.candidates import Released, best_of, choose, examine
from rolab.course.teaching.exports import read_files
from rolab.course.teaching.folder import UNKNOWN, Course, Record
from rolab.course.teaching.layouts import attempt_of, with_owners
from rolab.course.teaching.owners import Upload, grouped, identify, unknown_name
from rolab.course.teaching.settling import join


def take_in(
    course: Course, export: Path, released: Released, lab: str | None, roster: Path | None
) -> list[str]:
    """File each student's notebook, byte for byte. Returns the labs that the export is for."""
    if course.root.is_relative_to(export.resolve()):
        raise ValueError(f"{export} holds the course itself: name the folder of submissions.")
    owned = with_owners(read_files(export), list(released))
    uploads = grouped([examine(*pair, released) for pair in owned], lambda c: c.owner.id)
    if not uploads:
        raise ValueError(f"{export} holds no student's files.")
    labs = [lab] if lab else _labs_of_export(uploads, list(released))
    for name in labs:
        if roster:
            course.keep_roster(name, roster)
        theirs = [
            [c for c in upload if c.lab in (name, "")] if name in handed_in else upload
            for upload in uploads
            if name in ((handed_in := {c.lab for c in upload} & set(labs)) or labs[:1])
        ]
        _file_class(course, name, identify(theirs, course.roster(name), course.records(name)))
    return labs


def _file_class(course: Course, lab: str, uploads: list[tuple[str, Upload]]) -> None:
    records, misnamed = course.records(lab), []
    pooled: dict[str, Upload] = defaultdict(list)
    earlier = {record.platform_id: record for record in records.values() if record.platform_id}
    for student, upload in uploads:
        if _was_set_aside(course, records.get(student, Record(student, lab)), upload):
            print(
                f"Passed over {best_of(upload).entry!r}, which is not the latest, or was removed."
            )
            continue
        pooled[student] += upload
        record = records.get(unknown_name(upload)) or earlier.get(upload[0].owner.id)
        if record and record.student != student and (record.is_unknown or UNKNOWN not in student):
            # By way of a spare name, as a roster may give two students each other's.
            misnamed.append((join(course, record, f"{unknown_name(upload)}-moving"), student))
    for record, student in misnamed:
        join(course, record, student)
    records = course.records(lab)
    for student, upload in pooled.items():
        record = records.get(student, Record(student, lab))
        _file_away(course, record, upload)
        course.save(record)


def _was_set_aside(course: Course, record: Record, upload: Upload) -> bool:
    """An old download, given again, must not undo a later upload or the lecturer's decision."""
    with suppress(ValueError):
        best = choose(upload, record.lab)[0]
        content = best.file.content
        if not record.problem and "" < best.owner.attempt < attempt_of(record.upload):
            return True
        current = course.notebook("submitted", record.lab, record.student)
        older = course.history_of(current.parent).glob("*/*.ipynb")
        is_current = current.is_file() and current.read_bytes() == content
        return not is_current and any(path.read_bytes() == content for path in older)
    saved = course.record_file(record)
    return not saved.exists() and course.history_of(saved).exists()


def _file_away(course: Course, record: Record, upload: Upload) -> None:
    """A file that cannot be graded never displaces an earlier one that can."""
    named = best_of([c for c in upload if c.owner.platform] or upload)
    if named.owner.platform or not record.upload:
        is_an_id = named.owner.platform or named.owner.id == record.student
        record.platform_id = named.owner.id if is_an_id else record.platform_id
        record.name, record.upload = named.owner.name, named.entry
    try:
        best, record.intake_notes = choose(upload, record.lab)
    except ValueError as error:
        record.problem, record.intake_notes = str(error), []
        return
    record.problem = ""
    target = course.notebook("submitted", record.lab, record.student)
    if not target.is_file() or target.read_bytes() != best.file.content:
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch, record.lab)
            draft.mkdir()
            (draft / target.name).write_bytes(best.file.content)
            course.replace_folder(target.parent, draft)


def _labs_of_export(uploads: list[Upload], labs: list[str]) -> list[str]:
    """What the class handed in, commonest first. One student's wrong file is not a new lab."""
    counts: Counter[str] = Counter()
    for upload in uploads:
        worked_on = {c.lab for c in upload if c.answers} or {c.lab for c in upload}
        counts.update(sorted(worked_on - {""}))
    if not counts and len(labs) > 1:
        raise ValueError("No file here can be read as a released lab: name the lab with --lab.")
    return [lab for lab, n in counts.most_common() if 2 * n > max(counts.values())] or labs
