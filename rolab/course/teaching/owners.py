"""Whose each upload is: by the roster, by a layout that we know, or by a unique typed id."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from rolab.course.teaching.candidates import Candidate, best_of
from rolab.course.teaching.folder import UNKNOWN, Record
from rolab.course.teaching.layouts import labels_in
from rolab.course.teaching.roster import Roster, username

Upload = list[Candidate]  # the files under one owner


def grouped(files: list[Candidate], key: Callable[[Candidate], Hashable]) -> list[Upload]:
    groups = defaultdict(list)
    for file in files:
        groups[key(file)].append(file)
    return list(groups.values())


def unknown_name(upload: Upload) -> str:
    """What an upload is filed under while nobody is known to own it."""
    file = best_of(upload).file
    return UNKNOWN + hashlib.sha256("/".join(file.parts).encode() + file.content).hexdigest()[:6]


def identify(
    uploads: list[Upload], roster: Roster | None, records: dict[str, Record]
) -> list[tuple[str, Upload]]:
    """Each upload with its student, or with its unknown name."""
    known = {name: record for name, record in records.items() if not record.is_unknown}
    everyone = roster or Roster(known)
    earlier = {record.platform_id: name for name, record in known.items() if record.platform_id}
    # Plain names are taken for ids unless most of the typed ids say otherwise.
    plain = [best for best in map(best_of, uploads) if best.typed and not best.owner.platform]
    agree = sum(username(best.typed) == username(best.owner.id) for best in plain)
    has_the_numbers = bool(everyone.numbers.keys() & {*earlier, *(u[0].owner.id for u in uploads)})

    def by_layout(best: Candidate) -> str:
        owner = best.owner
        found = [everyone.numbers.get(owner.id), *map(everyone.find, owner.logins)]
        if roster:
            found += [roster.find(earlier.get(owner.id, ""))]
            found += [] if has_the_numbers else [roster.named(owner.name)]
        else:
            found.insert(0, earlier.get(owner.id))
            if owner.platform or 2 * agree >= len(plain):
                found += sorted(owner.logins, key=lambda login: login != best.typed)
        return next(filter(None, found), "")

    def by_inner_name(file: Candidate) -> str:
        """Such as monday/ab12.ipynb. A number there is more likely a version than a student."""
        if file.owner.platform or everyone.find(file.owner.id):
            return ""
        labels = [
            label
            for label in labels_in(file.file, [file.lab] * bool(file.lab))
            if not label.isdecimal()
        ]
        return next(filter(None, map(everyone.find, labels)), "")

    named, rest = [], []
    for upload in (part for whole in uploads for part in grouped(whole, by_inner_name)):
        if student := by_inner_name(upload[0]) or by_layout(best_of(upload)):
            named.append((student, upload))
        elif upload[0].owner.platform:
            rest.append(upload)
        else:  # in a folder that we cannot place, each notebook may be another student's
            rest += [[file] for file in upload if file.answers or file.problem] or [upload]

    typed = [best_of(upload).typed for upload in rest]
    claims = [everyone.find(text) or ("" if roster else text) for text in typed]
    taken = Counter(map(username, claims + [student for student, _ in named]))
    for student, upload in zip(claims, rest, strict=True):
        owner, record = upload[0].owner, known.get(student)
        has_other_work = record and record.has_handed_in and record.upload != best_of(upload).entry
        is_stranger = has_the_numbers and owner.platform in ("Moodle", "Canvas")
        if not student or taken[username(student)] > 1 or has_other_work or is_stranger:
            student = owner.id if owner.platform and not roster else unknown_name(upload)
        named.append((student, upload))
    return named
