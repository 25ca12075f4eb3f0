"""From the record alone: which upload counts for each student, and whether it is held."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from rolab.grading.owners import UNKNOWN, identify
from rolab.grading.record import Entry, Record
from rolab.grading.releasing import Lab
from rolab.grading.roster import Roster, username
from rolab.grading.uploads import SUBMITTED, Upload, grouped, uploads_of


@dataclass(frozen=True)
class Decision:
    """What the lecturer has said about one upload."""

    students: tuple[str, ...] = ()
    draw: str = ""
    removed: bool = False
    held: str = ""
    joined: int = -1  # when, as a position in the record
    accepted: int = -1


@dataclass
class Submission:
    student: str
    upload: Upload
    uploads: list[Upload]  # all that are this student's, removed or not
    owners: tuple[str, ...]  # of `upload`
    decision: Decision
    held: str
    notes: list[str]
    kin: dict[str, Upload] = field(default_factory=dict)  # those whose written marks may carry over
    entry: Upload | None = None  # what the student sent last: feedback goes back under its name
    run: Entry = field(default_factory=dict)
    failure: str = ""  # why it could not be run

    @property
    def is_unknown(self) -> bool:
        return self.student.startswith(UNKNOWN)

    @property
    def draw(self) -> str:
        return self.decision.draw or self.upload.typed or self.owners[0]


def standing(record: Record) -> list[Entry]:
    undone = {entry["decision"] for entry in record.of("undo")}
    return [entry for entry in record.of("decision") if entry["position"] not in undone]


def decisions(record: Record) -> dict[str, Decision]:
    decided: dict[str, Decision] = defaultdict(Decision)
    for entry in standing(record):
        says = {"removed": False, **entry["says"]}
        says |= {"joined": entry["position"]} if "students" in says else {}
        says |= {"accepted": entry["position"]} if "draw" in says else {}
        for upload in entry["uploads"]:
            decided[upload] = replace(decided[upload], **says)
    return decided


def submissions(lab: Lab, labs: dict[str, Lab]) -> list[Submission]:
    uploads, roster, decided = uploads_of(lab, labs), Roster.of(lab.record), decisions(lab.record)
    settled = {
        upload for upload, said in decided.items() if len(said.students) == 1 or said.removed
    }
    joined = [name for said in decided.values() if not said.removed for name in said.students]
    senders = identify(uploads, roster, settled, joined)
    known = roster if roster.has_logins else Roster(senders.values())
    owners = {}
    for upload_id, sender in senders.items():
        names = [known.find(name) or name for name in decided[upload_id].students or [sender]]
        owners[upload_id] = tuple(dict.fromkeys(names))
    uploads = [upload for upload in uploads if upload.id in owners]
    sent = grouped([u for u in uploads if u.owner.platform != SUBMITTED], lambda u: senders[u.id])
    by_first_owner, found = grouped(uploads, lambda upload: owners[upload.id][0]), []
    for student in sorted({name for names in owners.values() for name in names}):
        theirs = [upload for upload in uploads if student in owners[upload.id]]
        if kept := [upload for upload in theirs if not decided[upload.id].removed]:
            # A blank or unreadable file never displaces work.
            usable = [u for u in kept if u.answers] or [u for u in kept if u.lab] or kept
            upload, doubt = _latest(usable, decided)
            name = UNKNOWN + upload.id if student.startswith(UNKNOWN) else student
            said, notes = decided[upload.id], _notes(upload, kept)
            found.append(
                work := Submission(name, upload, theirs, owners[upload.id], said, doubt, notes)
            )
            work.kin = {u.id: u for u in by_first_owner[work.owners[0]] if u.lab}
            work.entry = max(sent[student], key=_as_entry, default=None)
    everyone = roster if roster.has_logins else Roster(s.student for s in found if not s.is_unknown)
    for work in found:
        work.held = _doubt(work, found, everyone, lab) or work.held
        if len(work.owners) > 1:
            work.notes.append(f"shared by {', '.join(work.owners)}")
            ahead = [w for w in found if w.student in work.owners and w.upload.id != work.upload.id]
            work.notes += [f"{w.student} has a later upload, which is not shared" for w in ahead]
    return found


def _as_entry(upload: Upload) -> tuple[Any, ...]:
    return upload.owner.platform != "", upload.owner.attempt, upload.position


def _rank(upload: Upload) -> tuple[Any, ...]:
    """Within a download: the latest attempt, then the most answered, an original, the newest."""
    is_canvas = "Canvas" in upload.owner.platform  # whose download holds a single attempt
    attempt, is_original = upload.owner.attempt, "-Copy" not in upload.path[-1]
    file = (upload.answers, upload.typed != "", is_original, attempt, upload.modified, upload.id)
    return "" if is_canvas else attempt, *file


def _latest(uploads: list[Upload], decided: dict[str, Decision]) -> tuple[Upload, str]:
    """The upload that counts, and why that is in doubt, if it is."""
    current: dict[str, Upload] = {}
    since: dict[str, int] = {}
    returned: dict[str, int] = {}
    for (position, sender), files in grouped(uploads, lambda u: (u.position, u.owner.id)).items():
        upload, before = max(files, key=_rank), current.get(sender)
        # On Canvas a student can attach an old file again, and it keeps its number.
        may_return = upload.id in since and "Canvas" in upload.owner.platform
        is_older = before and "" < upload.owner.attempt < before.owner.attempt and not may_return
        if not before or upload.id != before.id and not is_older:
            is_undated = not upload.owner.attempt and upload.owner.platform != SUBMITTED
            if upload.id in since or before and is_undated and upload.modified < before.modified:
                returned[upload.id] = position
            current[sender], since[upload.id] = upload, position
    last = max(uploads, key=lambda u: (max(since.get(u.id, -1), decided[u.id].joined), _rank(u)))
    if returned.get(last.id, -1) > max(decided[last.id].joined, decided[last.id].accepted):
        return last, (
            f"{last.name} is older than the file that it would replace: accept it if it is a new "
            "attempt, or --remove it if it is from an old download"
        )
    return last, ""


def _notes(upload: Upload, kept: list[Upload]) -> list[str]:
    def is_earlier(other: Upload) -> bool:
        if other.owner.attempt and upload.owner.attempt:
            return other.owner.attempt < upload.owner.attempt
        return other.position < max(u.position for u in kept if u.id == upload.id)

    problems = sorted(
        {f"{u.path[-1]} {u.problem}" for u in kept if u.problem and not is_earlier(u)}
    )
    if not upload.lab:
        names = ", ".join(sorted({u.path[-1] for u in kept})[:5])
        return problems[:5] or [f"no notebook among the files: {names}"]
    notes = [f"passed over: {problem}" for problem in problems[:5]]
    if (versions := len({u.file for u in kept if u.lab})) > 1:
        notes.append(f"{versions} versions were handed in; {upload.path[-1]} counts")
    return notes


def _doubt(work: Submission, everyones: list[Submission], everyone: Roster, lab: Lab) -> str:
    upload, typed = work.upload, work.upload.typed
    if work.is_unknown:
        about = (
            f"the typed id is {typed!r}" if typed else "; ".join(work.notes) or "no id was typed"
        )
        return f"{upload.name!r} cannot be matched to a student: {about}"
    if work.decision.accepted >= 0 or not upload.lab:
        return ""
    if typed and (whose := everyone.find(typed)) not in work.owners:
        if whose:
            return f"the typed id {typed!r} belongs to {whose}"
        if everyone.has_logins and typed != upload.owner.id:
            return f"the typed id {typed!r} is not in the roster"
        if not upload.owner.platform:
            return f"the typed id {typed!r} is not the name that it came under"
        same = [s for s in everyones if username(s.upload.typed) == username(typed)]
        if others := [s.student for s in same if s.upload.id != upload.id]:
            return f"the typed id {typed!r} is also in the work of {', '.join(others)}"
    if not lab.has_handed_out(upload.notebook):
        return "its stamp is not this course's: it may be the public copy or another year's"
    return work.decision.held
