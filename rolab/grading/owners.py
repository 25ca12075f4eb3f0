"""Whose each upload is: by the roster, by a layout that we know, or by a unique typed id."""

from collections import Counter
from collections.abc import Hashable, Iterable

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
        return next(filter(None, found), "")

    def sender(upload: Upload) -> Hashable:
        if upload.owner.platform or (student := named(upload)):
            return upload.owner.id if upload.owner.platform else ("named", student)
        if upload.answers or upload.problem:  # in a folder that we cannot place, each is its own
            return upload.name, upload.typed or upload.id
        return None if upload.owner.id in with_work else ("blank", upload.owner.id)

    senders = {key: files for key, files in grouped(uploads, sender).items() if key}
    latest = {
        key: max(
            files, key=lambda u: (u.id not in settled, u.typed != "", u.owner.attempt, u.position)
        )
        for key, files in senders.items()
    }
    students = {
        key: next(filter(None, map(named, [u, *senders[key]])), "") for key, u in latest.items()
    }
    taken = Counter(username(student) for student in students.values())
    # A platform's upload comes first, so that a file sent by email displaces nobody's work.
    for is_platform in (True, False):
        claims = {
            key: roster.find(upload.typed) if roster.has_logins else upload.typed
            for key, upload in latest.items()
            if not students[key] and bool(upload.owner.platform) == is_platform
        }
        taken.update(username(claims[key]) for key in claims if latest[key].id not in settled)
        for key, claim in claims.items():
            owner, rivals = (
                latest[key].owner,
                taken[username(claim)] - (latest[key].id not in settled),
            )
            is_listed = (
                has_the_numbers and roster.has_logins and owner.platform in ("Moodle", "Canvas")
            )
            if claim and not rivals and not is_listed:  # else the roster would have had its number
                students[key] = claim
            else:
                students[key] = (
                    owner.id if is_platform and not roster.has_logins else UNKNOWN + digest(key)
                )
        taken.update(map(username, joined))
    return {upload.id: students[key] for key, files in senders.items() for upload in files}
