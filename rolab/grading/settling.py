"""The lecturer's word on an upload. It goes on record, and moves nothing."""

from typing import Any

from rolab.course.labs import plain_id
from rolab.grading.owners import UNKNOWN
from rolab.grading.releasing import Lab
from rolab.grading.results import HELD, listed
from rolab.grading.roster import Roster
from rolab.grading.submissions import Submission, standing, submissions
from rolab.grading.uploads import uploads_of


def settle(labs: dict[str, Lab], among: list[str], name: str, says: dict[str, Any]) -> str:
    """Returns the lab. `says` has `draw`, `join`, `share`, `removed` or `undo`."""
    find = _decisions_called if "undo" in says else _uploads_called
    matches = {lab: found for lab in among if (found := find(labs[lab], labs, name))}
    if len(matches) > 1:
        raise ValueError(f"{name!r} matches in {' and '.join(matches)}: choose one with --lab.")
    if not matches:
        what = "decision" if "undo" in says else "upload"
        raise ValueError(f"No {what} matches {name!r}. `rolab course grade` lists the held work.")
    [(lab, found)] = matches.items()
    record, students = labs[lab].record, sorted(set(found.values()) - {""})
    if "undo" in says:
        record.add("undo", decision=max(found))
        return lab
    if names := says.get("join") or says.get("share"):
        partners = [s for s in students if "share" in says and not s.startswith(UNKNOWN)]
        says = {"students": [*partners, *(_student(Roster.of(record), name) for name in names)]}
    elif "draw" in says and any(student.startswith(UNKNOWN) for student in students):
        raise ValueError(f"Say whose {students[0]} is with --join, or --remove it.")
    names = [name, *students, *says.get("students", [])]
    record.add("decision", uploads=sorted(found), says=says, names=list(map(plain_id, names)))
    print(f"Settled {', '.join(students) or name}. The same name with --undo takes that back.")
    return lab


def _uploads_called(lab: Lab, labs: dict[str, Lab], name: str) -> dict[Any, str]:
    """Their ids, each with its student. "*" is all that are held and have an owner."""
    everyone, text = submissions(lab, labs), plain_id(name)
    if name == "*":
        rows = {student: result["row"] for student, result in listed(lab.record).items()}
        held = [w for w in everyone if rows.get(w.student, {}).get("status") == HELD]
        return {work.upload.id: work.student for work in held if not work.is_unknown}
    student = Roster(work.student for work in everyone).find(text) or Roster.of(lab.record).find(
        text
    )
    found = [work for work in everyone if work.student == student]
    for work in found or [work for work in everyone if work.upload.owner.id == text]:
        return dict.fromkeys(_sent_together(work), work.student)
    # An upload that does not count now: by its id, or as the last that was settled by this name.
    ids = [u.id for u in uploads_of(lab, labs) if u.id == text.removeprefix(UNKNOWN)]
    said = [entry["uploads"] for entry in standing(lab.record) if text in entry["names"]]
    owners = {upload.id: work.student for work in everyone for upload in work.uploads}
    return {upload: owners.get(upload, "") for upload in ids or (said[-1] if said else [])}


def _sent_together(work: Submission) -> list[str]:
    """The files of one attempt stand or fall together."""
    ours = work.upload.owner
    last = max(upload.position for upload in work.uploads if upload.id == work.upload.id)
    files = [u for u in work.uploads if (u.position, u.owner.id) == (last, ours.id)]
    return [u.id for u in files if "Canvas" in ours.platform or u.owner.attempt == ours.attempt]


def _decisions_called(lab: Lab, labs: dict[str, Lab], name: str) -> dict[Any, str]:
    """Their positions in the record."""
    uploads = _uploads_called(lab, labs, name)
    return {
        entry["position"]: ""
        for entry in standing(lab.record)
        if plain_id(name) in entry["names"] or entry["names"] and uploads.keys() & entry["uploads"]
    }


def _student(roster: Roster, name: str) -> str:
    if not plain_id(name) or roster.has_logins and not roster.find(plain_id(name)):
        raise ValueError(f"{name!r} is not in the roster. Grade again with a roster that has them.")
    return plain_id(name)
