"""From the record alone: which upload counts for each student, and whether it is held."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from rolab.grading.owners import UNKNOWN, identify
from rolab.grading.record import Entry, Record
from rolab.grading.releasing import Lab
from rolab.grading.roster import Roster, username
from rolab.grading.uploads import SUBMITTED, Upload, grouped, uploads_of

NEVER = -1  # as a position in the record
MOST_LISTED = 5  # files, in a note


@dataclass(frozen=True)
class Decision:
    """What the lecturer has said about one upload."""

    students: tuple[str, ...] = ()
    draw: str = ""
    removed: bool = False
    held: str = ""
    joined: int = NEVER  # when, as a position in the record
    accepted: int = NEVER

    @property
    def is_accepted(self) -> bool:
        return self.accepted != NEVER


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
    """The decisions, each with only those of its uploads for which it has not been undone."""
    found = {entry["position"]: entry for entry in record.of("decision")}
    for undo in record.of("undo"):
        entry = found[undo["decision"]]
        undone = undo.get("uploads") or entry["uploads"]  # format 3 always undid all
        left = [upload for upload in entry["uploads"] if upload not in undone]
        found[undo["decision"]] = entry | {"uploads": left}
    return [entry for entry in found.values() if entry["uploads"]]


def decisions(record: Record) -> dict[str, Decision]:
    decided: dict[str, Decision] = defaultdict(Decision)
    for entry in standing(record):
        says = {"removed": False, **entry["says"]}
        if "students" in says:
            says["joined"] = entry["position"]
        if "draw" in says:
            says["accepted"] = entry["position"]
        for upload in entry["uploads"]:
            decided[upload] = replace(decided[upload], **says)
    return decided


def submissions(lab: Lab, labs: dict[str, Lab]) -> list[Submission]:
    """One for each student who has an upload that is not removed."""
    roster = Roster.of(lab.record)
    decided = decisions(lab.record)
    uploads = uploads_of(lab, labs)
    senders = _senders(uploads, roster, decided)
    owners = _owners(senders, roster, decided)
    uploads = [upload for upload in uploads if upload.id in owners]
    downloaded = [upload for upload in uploads if upload.owner.platform != SUBMITTED]
    by_sender = grouped(downloaded, lambda upload: senders[upload.id])
    by_first_owner = grouped(uploads, lambda upload: owners[upload.id][0])

    found = []
    for student in sorted({name for names in owners.values() for name in names}):
        theirs = [upload for upload in uploads if student in owners[upload.id]]
        kept = [upload for upload in theirs if not decided[upload.id].removed]
        if not kept:
            continue
        upload, doubt = _latest(_usable(kept), decided)
        work = Submission(
            student=UNKNOWN + upload.id if student.startswith(UNKNOWN) else student,
            upload=upload,
            uploads=theirs,
            owners=owners[upload.id],
            decision=decided[upload.id],
            held=doubt,
            notes=_notes(upload, kept),
            kin={kin.id: kin for kin in by_first_owner[owners[upload.id][0]] if kin.lab},
            entry=max(by_sender[student], key=_as_entry, default=None),
        )
        found.append(work)

    if not roster.has_logins:
        roster = Roster(work.student for work in found if not work.is_unknown)
    for work in found:
        work.held = _doubt(work, found, roster, lab) or work.held
        work.notes += _about_sharing(work, found)
    return found


def _senders(uploads: list[Upload], roster: Roster, decided: dict[str, Decision]) -> dict[str, str]:
    settled = {
        upload for upload, said in decided.items() if len(said.students) == 1 or said.removed
    }
    joined = [name for said in decided.values() if not said.removed for name in said.students]
    return identify(uploads, roster, settled, joined)


def _owners(
    senders: dict[str, str], roster: Roster, decided: dict[str, Decision]
) -> dict[str, tuple[str, ...]]:
    """Each upload's students: those whom the lecturer has named, or else its sender."""
    known = roster if roster.has_logins else Roster(senders.values())
    owners = {}
    for upload_id, sender in senders.items():
        names = decided[upload_id].students or [sender]
        owners[upload_id] = tuple(dict.fromkeys(known.find(name) or name for name in names))
    return owners


def _usable(uploads: list[Upload]) -> list[Upload]:
    """A blank or unreadable file never displaces work."""
    answered = [upload for upload in uploads if upload.answers]
    readable = [upload for upload in uploads if upload.lab]
    return answered or readable or uploads


def _about_sharing(work: Submission, everyones: list[Submission]) -> list[str]:
    if len(work.owners) == 1:
        return []
    partners = [other for other in everyones if other.student in work.owners]
    ahead = [other.student for other in partners if other.upload.id != work.upload.id]
    later = [f"{student} has a later upload, which is not shared" for student in ahead]
    return [f"shared by {', '.join(work.owners)}", *later]


def _as_entry(upload: Upload) -> tuple[Any, ...]:
    return upload.owner.platform != "", upload.owner.attempt, upload.position


def _rank(upload: Upload) -> tuple[Any, ...]:
    """Within a download: the latest attempt, then the most answered, an original, the newest."""
    attempt = upload.owner.attempt
    is_original = "-Copy" not in upload.path[-1]
    of_file = upload.answers, upload.typed != "", is_original, attempt, upload.modified, upload.id
    if _is_from_canvas(upload):  # whose download holds a single attempt
        return "", *of_file
    return attempt, *of_file


def _is_from_canvas(upload: Upload) -> bool:
    return "Canvas" in upload.owner.platform


def _latest(uploads: list[Upload], decided: dict[str, Decision]) -> tuple[Upload, str]:
    """The upload that counts, and why that is in doubt, if it is."""
    arrived, stepped_back = _arrivals(uploads)

    def recency(upload: Upload) -> tuple[Any, ...]:
        return max(arrived.get(upload.id, NEVER), decided[upload.id].joined), _rank(upload)

    last = max(uploads, key=recency)
    settled = max(decided[last.id].joined, decided[last.id].accepted)
    if stepped_back.get(last.id, NEVER) > settled:
        return last, (
            f"{last.name} is older than the file that it would replace: accept it if it is a new "
            "attempt, or --remove it if it is from an old download"
        )
    return last, ""


def _arrivals(uploads: list[Upload]) -> tuple[dict[str, int], dict[str, int]]:
    """Go through the downloads in order, and follow each sender's current upload.

    Returns when each upload last became the current one, and when that looked like a step back.
    """
    current: dict[str, Upload] = {}
    arrived: dict[str, int] = {}
    stepped_back: dict[str, int] = {}
    seen = set()  # the same file, of the same attempt or date, is from an old download
    downloads = grouped(uploads, lambda upload: (upload.position, upload.owner.id))
    for (position, sender), files in downloads.items():
        upload = max(files, key=_rank)
        before = current.get(sender)
        sending = upload.id, upload.owner.attempt or upload.modified
        if sending in seen or (before and not _replaces(upload, before)):
            continue
        seen.add(sending)
        if upload.id in arrived or (before and _seems_older(upload, before)):
            stepped_back[upload.id] = position
        current[sender] = upload
        arrived[upload.id] = position
    return arrived, stepped_back


def _replaces(upload: Upload, before: Upload) -> bool:
    if upload.id == before.id:
        return False
    attempt = upload.owner.attempt
    return not attempt or attempt >= before.owner.attempt


def _seems_older(upload: Upload, before: Upload) -> bool:
    """Where the platform does not date its attempts, only the file's own time can tell."""
    is_undated = not upload.owner.attempt and upload.owner.platform != SUBMITTED
    return is_undated and upload.modified < before.modified


def _notes(upload: Upload, kept: list[Upload]) -> list[str]:
    def is_earlier(other: Upload) -> bool:
        if other.owner.attempt and upload.owner.attempt:
            return other.owner.attempt < upload.owner.attempt
        return other.position < max(u.position for u in kept if u.id == upload.id)

    problems = sorted(
        {f"{u.path[-1]} {u.problem}" for u in kept if u.problem and not is_earlier(u)}
    )
    if not upload.lab:
        names = ", ".join(sorted({u.path[-1] for u in kept})[:MOST_LISTED])
        return problems[:MOST_LISTED] or [f"no notebook among the files: {names}"]
    notes = [f"passed over: {problem}" for problem in problems[:MOST_LISTED]]
    if (versions := len({u.file for u in kept if u.lab})) > 1:
        notes.append(f"{versions} versions were handed in; {upload.path[-1]} counts")
    last = max(kept, key=lambda other: (other.position, _rank(other)))
    if _is_from_canvas(last) and last.lab and is_earlier(last):
        # Canvas lets a student attach an old file again, and it keeps its number.
        notes.append(f"an earlier file came last; `settle {last.id} --join` would make it count")
    return notes


def _doubt(work: Submission, everyones: list[Submission], everyone: Roster, lab: Lab) -> str:
    upload = work.upload
    typed = work.upload.typed
    if work.is_unknown:
        about = "; ".join(work.notes) or "no id was typed"
        if typed:
            about = f"the typed id is {typed!r}"
        return f"{upload.name!r} cannot be matched to a student: {about}"
    if work.decision.is_accepted or not upload.lab:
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
    if is_chosen(work, everyone):
        return f"the typed id {typed!r} is not as in the roster, and another id draws other numbers"
    if not lab.has_handed_out(upload.notebook):
        return "its stamp is not this course's: it may be the public copy or another year's"
    return work.decision.held


def is_chosen(work: Submission, roster: Roster) -> bool:
    """Is the typed id theirs only by its username, as with a made-up email address?"""
    typed = work.upload.typed
    if not (roster.has_logins and typed) or roster.find(typed) not in work.owners:
        return False
    return typed not in roster.ids_of(roster.find(typed))
