"""The course on disk: nbgrader's usual folders, with a record and a history of each submission."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import filelock
from traitlets.config import Config, PyFileConfigLoader

from rolab._files import write_files
from rolab.course.labs import bundled_sources
from rolab.course.teaching.roster import Roster

RECORD_FORMAT = 2
NOT_SUBMITTED = "no submission"
UNKNOWN = "unknown-"  # starts the name of a record whose student is not known
CONFIG = "nbgrader_config.py"
CONFIG_TEXT = '''\
"""Settings for this course, read by `rolab course` and by nbgrader's own commands and pages."""

from pathlib import Path

c = get_config()  # noqa: F821
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "rolab"

# Any text, such as "spring 2027", gives this course draws of its own. Set it before you hand out.
c.Rolab.draws = ""

# Seconds that a cell may run. Once a cell has overrun, later ones get a third of this.
c.Execute.timeout = 30

# Mark schemes stand in read-only cells beside the answers, where the marker sees them.
c.ClearMarkScheme.enforce_metadata = False

# Should anyone use nbgrader's own "Generate feedback", it too must not show hidden tests.
c.Execute.extra_arguments = ["--InteractiveShell.xmode=Minimal"]
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
'''


@dataclass
class Record:
    """What the gradebook does not know about one student's lab."""

    student: str
    lab: str
    platform_id: str = ""
    name: str = ""
    upload: str = ""  # its entry at the top of the download
    problem: str = ""  # why the latest file could not be read
    failure: str = ""  # why nbgrader could not grade it
    held: str = ""  # why it waits for the lecturer
    accepted: str = ""  # digest of the submission that was marked or settled, and is not held again
    draw: str | None = ""  # the id whose numbers to use, if not the typed one
    intake_notes: list[str] = field(default_factory=list)
    run_notes: list[str] = field(default_factory=list)
    graded: str = ""  # digest of the files that the automatic marks belong to
    marked_before_change: list[str] = field(default_factory=list)  # cells to look at again

    @property
    def is_unknown(self) -> bool:
        return self.student.startswith(UNKNOWN)

    @property
    def has_handed_in(self) -> bool:
        return self.problem != NOT_SUBMITTED


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def create(cls, directory: Path) -> "Course":
        course = cls(directory.expanduser().resolve())
        if course.root.exists() and (course.root.is_file() or any(course.root.iterdir())):
            raise ValueError(f"{directory} is in use already: name a new or empty folder.")
        try:
            for path in bundled_sources():
                course.notebook("source", path.stem).parent.mkdir(parents=True)
                shutil.copyfile(path, course.notebook("source", path.stem))
            (course.root / "source").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ValueError(f"Cannot write to {directory}: {error.strerror}.") from error
        write_files(course.root, {CONFIG: CONFIG_TEXT})
        return course

    @classmethod
    def open(cls, directory: Path) -> "Course":
        course = cls(directory.expanduser().resolve())
        if not (course.root / CONFIG).is_file():
            raise ValueError(
                f"{directory} is not a course: it has no {CONFIG}. "
                "Make one with `rolab course init`."
            )
        return course

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            lock = filelock.FileLock(self.root / ".lock").acquire(blocking=False)
        except filelock.Timeout:
            raise ValueError(f"Another `rolab course` is at work in {self.root}.") from None
        with lock:
            yield

    def config(self) -> Config:
        try:
            return PyFileConfigLoader(CONFIG, path=str(self.root)).load_config()
        except Exception as error:
            raise ValueError(f"{self.root / CONFIG} has a fault: {error}") from error

    def labs(self, step: str, wanted: str | None = None) -> list[str]:
        """The labs in source/ or release/, or the one whose name is or starts with `wanted`."""
        labs = sorted(path.name for path in (self.root / step).glob("[!.]*/"))
        if not labs:
            hint = ": run `rolab course release` first" if step == "release" else ""
            raise ValueError(f"{self.root / step} holds no lab{hint}.")
        if wanted is None:
            return labs
        matches = [wanted] if wanted in labs else [lab for lab in labs if lab.startswith(wanted)]
        if len(matches) != 1:
            raise ValueError(f"{wanted} must name one lab in {step}/: {', '.join(labs)}.")
        return matches

    def notebook(self, step: str, lab: str, student: str = "") -> Path:
        return self.root / step / student / lab / f"{lab}.ipynb"

    def folder(self, step: str, record: Record) -> Path:
        return self.root / step / record.student / record.lab

    def digest(self, step: str, lab: str, student: str = "") -> str:
        """Changes when any file of this lab does."""
        folder, digest = self.notebook(step, lab, student).parent, hashlib.sha256()
        for path in sorted(folder.rglob("*")):
            hidden = any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
            if path.is_file() and not hidden:
                digest.update(os.fsencode(path.name) + path.read_bytes())
        return digest.hexdigest()

    def digest_of_work(self, record: Record) -> str:
        """Changes when the automatic marks may: with the submission, or with the tests."""
        submitted = self.digest("submitted", record.lab, record.student)
        return f"{submitted} {self.digest('source', record.lab)}"

    def released_digest(self, lab: str) -> Path:
        """The file that holds the digest of the lab's source, as it was when last released."""
        return self.root / "records" / lab / "released.sha256"

    def records(self, lab: str) -> dict[str, Record]:
        """By student: all that are saved, and new ones for work put straight into submitted/."""
        students = [path.parent.name for path in self.root.glob(f"submitted/[!.]*/{lab}")]
        records = {student: Record(student, lab) for student in students}
        for path in (self.root / "records" / lab).glob("*.json"):
            records[path.stem] = _read_record(path)
        return dict(sorted(records.items()))

    def record_file(self, record: Record) -> Path:
        return self.root / "records" / record.lab / f"{record.student}.json"

    def roster(self, lab: str) -> Roster | None:
        """The one last given for this lab."""
        path = self.root / "records" / lab / "roster.csv"
        return Roster.read(path) if path.is_file() else None

    def keep_roster(self, lab: str, path: Path) -> None:
        Roster.read(path)
        self.replace_file(self.root / "records" / lab / "roster.csv", path.read_bytes())

    def save(self, record: Record) -> None:
        text = json.dumps({"format": RECORD_FORMAT, **asdict(record)}, indent=1)
        write_files(self.root / "records" / record.lab, {f"{record.student}.json": text})

    def history_of(self, path: Path) -> Path:
        """The folder that holds the earlier versions of a file or folder."""
        relative = path.relative_to(self.root)
        return self.root / "history" / (relative.with_suffix("") if _is_file(path) else relative)

    def keep_in_history(self, path: Path) -> None:
        if path.exists():
            name = f"{datetime.now(UTC):%Y-%m-%d_%H-%M-%S.%f}{path.suffix * _is_file(path)}"
            self.history_of(path).mkdir(parents=True, exist_ok=True)
            path.rename(self.history_of(path) / name)

    def replace_file(self, path: Path, content: bytes) -> None:
        if not path.is_file() or path.read_bytes() != content:
            try:
                self.keep_in_history(path)
            except OSError as error:
                raise ValueError(f"Cannot replace {path}: close it, and grade again.") from error
            path.parent.mkdir(parents=True, exist_ok=True)
            write_files(path.parent, {path.name: content})

    def replace_folder(self, folder: Path, new: Path) -> None:
        with tempfile.TemporaryDirectory(dir=self.root, prefix=".copying-") as draft:
            copy = shutil.copytree(new, Path(draft, "copy"))  # a full disk leaves no half of it
            self.keep_in_history(folder)
            folder.parent.mkdir(parents=True, exist_ok=True)
            copy.rename(folder)


def _is_file(path: Path) -> bool:
    return path.is_file() or path.suffix == ".json"  # a record that is gone has a history too


def _read_record(path: Path) -> Record:
    try:
        fields = json.loads(path.read_text(encoding="utf-8"))
        version = fields.pop("format")
        if version == 1 and fields["graded"]:
            fields |= {"accepted": fields["graded"].split()[0], "draw": None}
        if version <= RECORD_FORMAT:
            return Record(**fields)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ValueError(f"{path} is damaged: delete it, and that lab is graded again.") from error
    raise ValueError(f"{path} was written by a newer rolab: upgrade rolab to use this course.")
