"""The lecturer's word on an upload. It goes on record, and moves nothing."""

from collections.abc import Sequence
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
    record = labs[lab].record
    if "undo" in says:
        record.add("undo", decision=max(found), uploads=found[max(found)])
        print(f"Took back the last decision about {name}.")
        return lab
    students = list(dict.fromkeys(student for owners in found.values() for student in owners))
    known = [student for student in students if not student.startswith(UNKNOWN)]
    if names := says.get("join") or says.get("share"):
        named = [_student(Roster.of(record), name) for name in names]
        says = {"students": known + named if "share" in says else named}
    elif "draw" in says and known != students:
        raise ValueError(f"Say whose {name} is with --join, or --remove it.")
    names = [name, *known, *says.get("students", [])]
    record.add("decision", uploads=sorted(found), says=says, names=list(map(_plain, names)))
    print(f"Settled {', '.join(known) or name}. The same name with --undo takes that back.")
    return lab


def _uploads_called(lab: Lab, labs: dict[str, Lab], name: str) -> dict[Any, Sequence[str]]:
    """Their ids, each with its owners. "*" is all that are held and have an owner."""
    everyone = submissions(lab, labs)
    text = _plain(name)
    if name == "*":
        held = [s for s, result in listed(lab.record).items() if result["row"]["status"] == HELD]
        return {w.upload.id: w.owners for w in everyone if w.student in held and not w.is_unknown}
    student = Roster(w.student for w in everyone).find(text) or Roster.of(lab.record).find(text)
    found = [work for work in everyone if work.student == student]
    for work in found or [work for work in everyone if work.upload.owner.id == text]:
        return dict.fromkeys(_sent_together(work), work.owners)
    # An upload that does not count now: by its id, or as the last that was settled by this name.
    ids = [u.id for u in uploads_of(lab, labs) if u.id == text.removeprefix(UNKNOWN)]
    said = [
        entry["uploads"]
        for entry in standing(lab.record)
        if text in entry["names"] and "*" not in entry["names"]
    ]
    owners = {upload.id: [work.student] for work in everyone for upload in work.uploads}
    return {upload: owners.get(upload, []) for upload in ids or (said[-1] if said else [])}


def _sent_together(work: Submission) -> list[str]:
    """The files of one attempt stand or fall together."""
    ours = work.upload.owner
    last = max(upload.position for upload in work.uploads if upload.id == work.upload.id)
    files = [u for u in work.uploads if (u.position, u.owner.id) == (last, ours.id)]
    return [u.id for u in files if "Canvas" in ours.platform or u.owner.attempt == ours.attempt]


def _decisions_called(lab: Lab, labs: dict[str, Lab], name: str) -> dict[Any, Sequence[str]]:
    """Their positions in the record, each with the uploads to take it back for."""
    uploads = _uploads_called(lab, labs, name)
    ever = _ever(lab, labs, name)
    found = {}
    for entry in standing(lab.record):
        theirs = [upload for upload in entry["uploads"] if upload in uploads]
        if "*" in entry["names"] and name != "*":  # it is about other students too
            found[entry["position"]] = [u for u in entry["uploads"] if u in ever]
        elif _plain(name) in entry["names"] or (entry["names"] and theirs):
            found[entry["position"]] = entry["uploads"]
    return {position: uploads for position, uploads in found.items() if uploads}


def _ever(lab: Lab, labs: dict[str, Lab], name: str) -> set[str]:
    """The ids of all of a student's uploads, whether or not they count now."""
    called = _uploads_called(lab, labs, name)
    works = [work for work in submissions(lab, labs) if work.upload.id in called]
    return {*called, *(upload.id for work in works for upload in work.uploads)}


def _plain(name: str) -> str:
    return name if name == "*" else plain_id(name)


def _student(roster: Roster, name: str) -> str:
    if not plain_id(name) or (roster.has_logins and not roster.find(plain_id(name))):
        raise ValueError(f"{name!r} is not in the roster. Grade again with a roster that has them.")
    return plain_id(name)
