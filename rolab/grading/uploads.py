"""Putting uploads on record, and reading them back. A file is known by what it holds."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from nbformat import NotebookNode

from rolab._files import write_files
from rolab.course.labs import plain_id, typed_id
from rolab.grading.exports import File, read_files
from rolab.grading.folder import Course
from rolab.grading.layouts import Owner, canvas_owner, plain_owner, with_owners
from rolab.grading.mending import count_answers, lab_of, parse
from rolab.grading.record import Entry, Record, digest
from rolab.grading.releasing import Lab
from rolab.grading.roster import Roster

SUBMITTED = "submitted/"  # as a platform
TAKEN = ".taken.json"  # in a folder of submitted/: the digests of its files that are on record
T = TypeVar("T")


@dataclass(frozen=True)
class Upload:
    """One file, as it came in one download. The same file in the next one has the same id."""

    id: str
    path: Sequence[str]
    owner: Owner
    file: str
    modified: float
    position: int
    problem: str = ""
    lab: str = ""
    answers: int = 0
    typed: str = ""
    notebook: NotebookNode = field(default_factory=NotebookNode)

    @property
    def name(self) -> str:
        return "/".join(self.path)


def grouped(things: Iterable[T], key: Callable[[T], Hashable]) -> dict[Any, list[T]]:
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return groups


def examine(content: bytes, labs: dict[str, Lab]) -> dict[str, Any]:
    released = {name: lab.editions[-1] for name, lab in labs.items()}
    try:
        notebook = parse(content)
    except ValueError as error:
        return {"problem": str(error)}
    if (lab := lab_of(notebook, released)) not in labs:
        return {"problem": "is not a lab that this course has released"}
    answers = count_answers(notebook, released[lab])
    typed = plain_id(typed_id(notebook))
    return {"lab": lab, "answers": answers, "typed": typed, "notebook": notebook}


def described(record: Record, file: File, owner: Owner, *salt: str) -> Entry:
    """An upload as the record holds it. A notebook is kept byte for byte."""
    kept = record.keep(file.content) if file.is_notebook else ""
    facts = {"path": file.parts, "file": kept, "modified": file.modified, "problem": file.problem}
    return {"id": digest(owner.id, file.parts, kept, *salt)[:10], "owner": asdict(owner), **facts}


def uploads_of(lab: Lab, labs: dict[str, Lab]) -> list[Upload]:
    """In the order in which they came."""
    contents = cache(lambda file: examine(lab.record.file(file), labs))
    uploads = []
    for entry in lab.record.of("uploads"):
        for facts in entry["files"]:
            facts = facts | (contents(facts["file"]) if facts["file"] else {})
            if facts.get("lab", lab.name) != lab.name:
                facts |= {"problem": f"is {facts['lab']}, not {lab.name}", "answers": 0, "lab": ""}
            uploads.append(
                Upload(**facts | {"owner": Owner(**facts["owner"])}, position=entry["position"])
            )
    numbers = Roster.of(lab.record).numbers
    from_canvas = grouped(
        [u for u in uploads if u.owner.platform == "Canvas"], lambda u: u.owner.id
    )

    def owner_of(upload: Upload) -> Owner:
        if upload.owner.platform != "Canvas" or upload.owner.id in numbers:
            return upload.owner
        if listed := canvas_owner(upload.path[0], numbers):
            return listed
        # A plain name such as ada_2027_02_lab.ipynb looks like Canvas's, until someone else's file
        # has its number.
        others = from_canvas[upload.owner.id]
        if len({u.owner.name for u in others}) > 1 and len({u.file for u in others}) > 1:
            return plain_owner(upload.path, list(labs))
        return upload.owner

    return [replace(upload, owner=owner_of(upload)) for upload in uploads]


def read_download(
    course: Course, export: Path, labs: dict[str, Lab], wanted: str | None
) -> dict[str, list[Entry]]:
    """Its uploads, for each lab that it is for."""
    if course.root.is_relative_to(export.resolve()):
        raise ValueError(f"{export} holds the course itself: name the folder of submissions.")
    owned = with_owners(read_files(export), list(labs))
    if not owned:
        raise ValueError(f"{export} holds no student's files.")
    facts = {file: examine(file.content, labs) for file, _ in owned}
    students = grouped(owned, lambda pair: pair[1].id).values()
    names = [wanted] if wanted else _commonest([[facts[f] for f, _ in s] for s in students], labs)
    found: dict[str, list[Entry]] = {name: [] for name in names}
    for files in students:
        handed_in = [name for name in names if any(facts[f].get("lab") == name for f, _ in files)]
        for name in handed_in or names[:1]:
            theirs = [
                (f, o) for f, o in files if not handed_in or facts[f].get("lab", name) == name
            ]
            found[name] += [described(labs[name].record, *pair) for pair in theirs]
    for name, uploads in found.items():
        known = [upload for entry in labs[name].record.of("uploads") for upload in entry["files"]]
        # Formats 1 and 2 kept no paths, so their files are known by owner and content.
        old = {(u["owner"]["id"], u["file"]): u["id"] for u in known if not u["modified"]}
        for upload in uploads:
            upload["id"] = old.get((upload["owner"]["id"], upload["file"] or None), upload["id"])
        if known and not wanted and {u["id"] for u in uploads} - {u["id"] for u in known}:
            raise ValueError(
                f"{export} holds {name}, which has uploads already. Say with --lab which lab this "
                "download is for: a student may have handed in the wrong one."
            )
    return found


def _commonest(students: list[list[dict[str, Any]]], labs: dict[str, Lab]) -> list[str]:
    """The labs that the class handed in. One student's wrong file is not a new lab."""
    counts: Counter[str] = Counter()
    for files in students:
        worked_on = [file for file in files if file.get("answers")] or files
        counts.update(sorted({file["lab"] for file in worked_on if "lab" in file}))
    if not counts and len(labs) > 1:
        raise ValueError("No file here can be read as a released lab: name the lab with --lab.")
    return [lab for lab, n in counts.most_common() if 2 * n > max(counts.values())] or list(labs)


def take_in_submitted(course: Course, record: Record) -> None:
    """A notebook that was put into submitted/ is a new upload, whatever came before."""
    for folder in sorted(course.root.glob(f"submitted/[!.]*/{record.lab}/")):
        student = folder.parent.name
        now = datetime.now(UTC).isoformat()
        owner = Owner(SUBMITTED + student, SUBMITTED, logins=[plain_id(student)])
        files = [described(record, f, owner, now) for f in read_files(folder) if f.is_notebook]
        if new := [file for file in files if file["file"] not in _taken(folder)]:
            record.add("uploads", files=new)
        mark_as_taken(folder, [file["file"] for file in files])


def show_in_submitted(course: Course, record: Record, files: dict[str, str]) -> None:
    """Each student's file that counts, where nbgrader and the lecturer look for it."""
    for student, file in files.items():
        folder = course.notebook("submitted", record.lab, student).parent
        mark_as_taken(folder, [*_taken(folder), file])
    contents = {student: record.file(file) for student, file in files.items()}
    course.replace_copies("submitted", f"{record.lab}.ipynb", contents)


def mark_as_taken(folder: Path, files: list[str]) -> None:
    if set(files) != set(_taken(folder)):
        folder.mkdir(parents=True, exist_ok=True)
        write_files(folder, {TAKEN: json.dumps(sorted(set(files)))})


def _taken(folder: Path) -> list[str]:
    return json.loads((folder / TAKEN).read_bytes()) if (folder / TAKEN).exists() else []
