"""The course on disk: nbgrader's usual folders, a record for each lab, and a history."""

import hashlib
import os
import re
import secrets
import shutil
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import filelock
from nbgrader.api import Gradebook
from traitlets.config import Config, PyFileConfigLoader

from rolab._files import files_in, write_files
from rolab.course.labs import bundled_sources
from rolab.grading.record import Record, digest

# nbgrader puts the course's path into a database's address, and into patterns of file names.
AS_ADDRESS = r"\?|%[0-9A-Fa-f]{2}"
AS_PATTERN = r"\[.*\]"
CONFIG = "nbgrader_config.py"
CONFIG_TEXT = '''\
"""Settings for this course, read by `rolab course` and by nbgrader's own commands and pages."""

from pathlib import Path

c = get_config()  # noqa: F821
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "rolab"

# Any text, such as "spring 2027", gives this course draws of its own. A lab keeps its first ones.
c.Rolab.draws = ""

# Whether the lessons' exam questions, with their answers, go out in a handout.
c.Rolab.exam_questions = False

# Where students' code cannot be confined, True accepts that it runs with all of your rights.
c.Rolab.accept_unconfined = False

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


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def create(cls, directory: Path) -> "Course":
        course = cls(directory.expanduser().resolve())
        if (course.root / CONFIG).is_file():
            return cls.open(directory)
        if course.root.exists() and (course.root.is_file() or any(course.root.iterdir())):
            raise ValueError(f"{directory} is in use already: name a new or empty folder.")
        if misread := re.search(f"{AS_ADDRESS}|{AS_PATTERN}", str(course.root)):
            raise ValueError(
                f"nbgrader misreads the {misread[0]} in {course.root}. Choose a path without it."
            )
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
        if misread := re.search(AS_ADDRESS, str(course.root)):
            raise ValueError(
                f"nbgrader misreads the {misread[0]} in {course.root}, and keeps the gradebook "
                "somewhere else. Rename that folder. If you have marks that `grade` has not yet "
                "listed, move that gradebook into the course too, as gradebook.db."
            )
        if misread := re.search(AS_PATTERN, str(course.root)):
            print(f"The formgrader lists no lab while the course's path has {misread[0]} in it.")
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

    def sources(self) -> list[str]:
        """The labs in source/. A course may have none."""
        return sorted(path.name for path in (self.root / "source").glob("[!.]*/"))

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

    def record(self, lab: str) -> Record:
        return Record(self.root / "records" / lab / "record.jsonl")

    def secret(self) -> str:
        path = self.root / "secret.txt"
        if not path.exists():
            write_files(self.root, {path.name: secrets.token_hex(16)})
        return path.read_text(encoding="utf-8").strip()

    def public_name(self) -> str:
        """Tells this course's labs and handouts from any other's, and gives no secret away."""
        return digest("course", self.secret())[:12]

    def database(self) -> str:
        default = f"sqlite:///{self.root / 'gradebook.db'}?timeout=120"  # a marker may be at work
        return self.config().CourseDirectory.get("db_url", default)

    def gradebook(self) -> Gradebook:
        # A new gradebook runs alembic, which is not on the PATH of an inactive environment.
        path = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")
        with patch.dict(os.environ, PATH=path):
            return Gradebook(self.database())

    def keep_in_history(self, path: Path) -> None:
        if path.exists():
            suffix = path.suffix if path.is_file() else ""
            folder = self.root / "history" / str(path.relative_to(self.root)).removesuffix(suffix)
            folder.mkdir(parents=True, exist_ok=True)
            try:
                path.rename(folder / f"{datetime.now(UTC):%Y-%m-%d_%H-%M-%S.%f}{suffix}")
            except OSError as error:
                raise ValueError(f"Cannot replace {path}: close it, and try again.") from error

    def replace_file(self, path: Path, content: bytes) -> None:
        if not path.is_file() or path.read_bytes() != content:
            self.keep_in_history(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_files(path.parent, {path.name: content})

    def replace_copies(self, step: str, name: str, contents: dict[str, bytes]) -> None:
        """Only these students are left with a file step/STUDENT/LAB/`name`."""
        lab = Path(name).stem
        for path in sorted(self.root.glob(f"{step}/*/{lab}/{name}")):
            if path.parts[-3].lower() not in map(str.lower, contents):
                self.keep_in_history(path if len(files_in(path.parent)) > 1 else path.parent)
                with suppress(OSError):  # unless it holds another lab
                    path.parents[1].rmdir()
        for student, content in contents.items():
            self.replace_file(self.root / step / student / lab / name, content)


def digest_of(folder: Path) -> str:
    files = (os.fsencode(Path(name).name) + content for name, content in files_in(folder).items())
    return hashlib.sha256(b"".join(files)).hexdigest()
