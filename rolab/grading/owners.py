"""Whose each upload is: by the roster, by a layout that we know, or by a unique typed id."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from rolab.grading.record import digest
from rolab.grading.roster import Roster, username
from rolab.grading.uploads import Upload, grouped

UNKNOWN = "unknown-"  # starts the name of work whose student is not known


def identify(
    uploads: list[Upload], roster: Roster, settled: set[str], joined: Iterable[str]
) -> dict[str, str]:
    """The student who sent each upload, by its id. A `settled` upload makes no claim to an id."""
    plain = {u.id: u for u in uploads if u.typed and not u.owner.platform}.values()
    # Plain names are taken for ids unless most of the typed ids say otherwise.
    are_ids = 2 * sum(username(u.typed) == username(u.owner.id) for u in plain) >= len(plain)
    has_the_numbers = any(upload.owner.id in roster.numbers for upload in uploads)
    with_work = {upload.owner.id for upload in uploads if upload.answers or upload.problem}

    def named(upload: Upload) -> str:
        owner = upload.owner
        if roster.has_logins:
            found = [roster.numbers.get(owner.id), *map(roster.find, owner.logins)]
            found += [] if has_the_numbers else [roster.named(owner.name)]
        elif are_ids and not owner.platform:
            found = [owner.id]
        else:
            found = [login for login in owner.logins if username(login) == username(upload.typed)]
            found += owner.logins if owner.platform else []
        return _first(found)

    def claim(upload: Upload) -> str:
        if upload.id in settled:
            return ""
        if not roster.has_logins:
            return upload.typed
        is_stranger = has_the_numbers and upload.owner.platform in ("Moodle", "Canvas")
        return "" if is_stranger else roster.find(upload.typed)

    def sender(upload: Upload) -> Hashable:
        if upload.owner.platform:
            return upload.owner.id
        if student := named(upload):
            return "named", student
        if upload.answers or upload.problem:  # in a folder that we cannot place, each is its own
            return upload.name, upload.typed or upload.id
        return None if upload.owner.id in with_work else ("blank", upload.owner.id)

    def recency(upload: Upload) -> tuple[Any, ...]:
        return upload.id not in settled, upload.typed != "", upload.owner.attempt, upload.position

    senders = {key: files for key, files in grouped(uploads, sender).items() if key}
    latest = {key: max(files, key=recency) for key, files in senders.items()}
    students = {key: _first(map(named, [latest[key], *senders[key]])) for key in senders}
    taken = Counter(map(username, students.values()))
    # A platform's upload comes first, so that a file sent by email displaces nobody's work.
    for is_platform in (True, False):
        rest = [
            k for k in senders if not students[k] and bool(latest[k].owner.platform) == is_platform
        ]
        claims = {key: claim(latest[key]) for key in rest}
        taken.update(map(username, claims.values()))
        for key, student in claims.items():
            if student and taken[username(student)] == 1:
                students[key] = student
            elif is_platform and not roster.has_logins:
                students[key] = latest[key].owner.id
            else:
                students[key] = UNKNOWN + digest(key)
        taken.update(map(username, joined))
    return {upload.id: students[key] for key, files in senders.items() for upload in files}


def _first(names: Iterable[str | None]) -> str:
    return next(filter(None, names), "")
