"""What rolab has written to a student's folder, so that it can tell that from their work."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path, PureWindowsPath

from packaging.version import Version

import rolab

VERSION = 1
FILE_NAME = "rolab-course.json"  # not hidden, or zipping the folder might leave it out
PUBLIC = "rolab"  # the course that comes with rolab


@dataclass
class Receipt:
    course: str = ""  # whose course the folder holds, if that is known
    rolab: str = "0"  # the least version that runs it
    issued: str = ""  # when a handout was written
    parts: dict[str, dict[str, str]] = field(default_factory=dict)  # each file's digest, by part
    editions: dict[str, str] = field(default_factory=dict)  # of the code that each notebook has
    waiting: list[str] = field(default_factory=list)  # the parts that have a newer edition

    @classmethod
    def read(cls, folder: Path) -> "Receipt":
        """A ValueError says if the folder needs a newer rolab."""
        path = folder / FILE_NAME
        if not path.is_file():
            return cls()
        try:
            stored = json.loads(path.read_bytes())
            is_newer = Version(stored["rolab"]) > Version(rolab.__version__)
            if stored["version"] <= VERSION and not is_newer:
                parts = {name: {**files} for name, files in stored["parts"].items()}
                if not all(_is_inside(path) for files in parts.values() for path in files):
                    raise ValueError("a path leads out of the folder")
                return cls(
                    course=stored["course"],
                    rolab=stored["rolab"],
                    issued=str(stored["issued"]),
                    parts=parts,
                    editions={**stored["editions"]},
                    waiting=list(stored["waiting"]),
                )
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError(
                f"{path} is damaged. Delete it: it holds none of your work, and rolab will then "
                "ask before it replaces anything."
            ) from None
        raise ValueError(
            f"This course needs rolab {stored['rolab']} or later, and this is {rolab.__version__}. "
            "A handout carries it: unzip the newest, and run `python -m pip install "
            "./rolab-package` in it, with your course's Python. In a clone, run `git pull`."
        )

    def as_file(self) -> bytes:
        return json.dumps({"version": VERSION, **asdict(self)}, indent=1).encode()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _is_inside(path: str) -> bool:
    """Windows reads both kinds of slash, so its rules are the stricter."""
    windows = PureWindowsPath(path)
    return not windows.anchor and ".." not in windows.parts
