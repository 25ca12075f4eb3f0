"""Whose each upload is: by the roster, by a layout that we know, or by a unique typed id."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from rolab.grading.record import digest
from rolab.grading.roster import Roster, username
from rolab.grading.uploads import Upload, grouped

UNKNOWN = "unknown-"  # starts the name of work whose student is not known
NUMBERING = ("Moodle", "Canvas")  # platforms whose rosters and downloads use the same numbers


def identify(
    uploads: list[Upload], roster: Roster, settled: set[str], joined: Iterable[str]
) -> dict[str, str]:
    """The student who sent each upload, by its id. A `settled` upload makes no claim to an id.

    `joined` are the students whom the lecturer has given an upload.
    """
    clues = _Clues(uploads, roster, settled)
    senders = grouped(uploads, clues.sender)
    senders.pop(None, None)
    latest = {sender: max(files, key=clues.recency) for sender, files in senders.items()}
    students = {
        sender: _first(map(clues.named, [latest[sender], *files]))
        for sender, files in senders.items()
    }

    # The others go by the id that they typed. A platform's uploads come first, so that a file sent
    # by email displaces nobody's work.
    unnamed = {sender: latest[sender] for sender in senders if not students[sender]}
    from_platform = {sender: upload for sender, upload in unnamed.items() if upload.owner.platform}
    by_email = {sender: upload for sender, upload in unnamed.items() if not upload.owner.platform}
    taken = Counter(map(username, students.values()))
    students |= clues.by_typed_id(from_platform, taken)
    taken.update(map(username, joined))
    students |= clues.by_typed_id(by_email, taken)
    return {upload.id: students[sender] for sender, files in senders.items() for upload in files}


class _Clues:
    """What one upload says about its student, in the light of the roster and the other uploads."""

    def __init__(self, uploads: list[Upload], roster: Roster, settled: set[str]) -> None:
        self.roster = roster
        self.settled = settled
        self.names_are_ids = _names_are_ids(uploads)
        self.roster_has_the_numbers = any(upload.owner.id in roster.numbers for upload in uploads)
        self.owners_with_work = {upload.owner.id for upload in uploads if _is_work(upload)}

    def named(self, upload: Upload) -> str:
        """The student whom the platform or the file's name gives, if any."""
        owner = upload.owner
        if self.roster.has_logins:
            found = [self.roster.numbers.get(owner.id), *map(self.roster.find, owner.logins)]
            if not self.roster_has_the_numbers:
                found.append(self.roster.named(owner.name))
            return _first(found)
        if self.names_are_ids and not owner.platform:
            return owner.id
        as_typed = [login for login in owner.logins if username(login) == username(upload.typed)]
        if owner.platform:
            return _first([*as_typed, *owner.logins])
        return _first(as_typed)

    def sender(self, upload: Upload) -> Hashable:
        """The same for all of one person's uploads. None for a blank file that lies beside work."""
        if upload.owner.platform:
            return upload.owner.id
        if student := self.named(upload):
            return "named", student
        if _is_work(upload):  # in a folder that we cannot place, each file is its own
            return upload.name, upload.typed or upload.id
        if upload.owner.id in self.owners_with_work:
            return None
        return "blank", upload.owner.id

    def recency(self, upload: Upload) -> tuple[Any, ...]:
        """Of one sender's uploads, the highest speaks for them all."""
        is_open = upload.id not in self.settled
        return is_open, upload.typed != "", upload.owner.attempt, upload.position

    def by_typed_id(
        self, latest: dict[Hashable, Upload], taken: Counter[str]
    ) -> dict[Hashable, str]:
        """Each sender gets the id that they typed, if no other has it. Claims go into `taken`."""
        claims = {sender: self._claim(upload) for sender, upload in latest.items()}
        taken.update(map(username, claims.values()))
        students = {}
        for sender, claim in claims.items():
            owner = latest[sender].owner
            if claim and taken[username(claim)] == 1:
                students[sender] = claim
            elif owner.platform and not self.roster.has_logins:
                students[sender] = owner.id
            else:
                students[sender] = UNKNOWN + digest(sender)
        return students

    def _claim(self, upload: Upload) -> str:
        if upload.id in self.settled:
            return ""
        if not self.roster.has_logins:
            return upload.typed
        if self.roster_has_the_numbers and upload.owner.platform in NUMBERING:
            return ""  # the roster would have named a student of this class
        return self.roster.find(upload.typed)


def _names_are_ids(uploads: list[Upload]) -> bool:
    """Plain files' and folders' names are taken for ids, unless most typed ids say otherwise."""
    plain = {upload.id: upload for upload in uploads if upload.typed and not upload.owner.platform}
    agreeing = sum(username(each.typed) == username(each.owner.id) for each in plain.values())
    return agreeing >= len(plain) / 2


def _is_work(upload: Upload) -> bool:
    """A file that cannot be read may hold answers too."""
    return bool(upload.answers or upload.problem)


def _first(names: Iterable[str | None]) -> str:
    return next(filter(None, names), "")
