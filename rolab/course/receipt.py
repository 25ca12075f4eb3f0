"""What rolab has written to a student's folder, so that it can tell that from their work."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from packaging.version import Version

import rolab

VERSION = 1
FILE_NAME = ".rolab-course.json"
PUBLIC = "rolab"  # the course that comes with rolab


@dataclass
class Receipt:
    course: str = ""  # whose course the folder holds, if that is known
    rolab: str = "0"  # the least version that runs it
    parts: dict[str, dict[str, str]] = field(default_factory=dict)  # each file's digest, by part
    editions: dict[str, str] = field(default_factory=dict)  # of the code that each notebook has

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
                return cls(stored["course"], stored["rolab"], parts, {**stored["editions"]})
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError(
                f"{path} is damaged. Delete it: it holds none of your work, and rolab will then "
                "ask before it replaces anything."
            ) from None
        raise ValueError(
            f"The course in {folder} needs rolab {stored['rolab']} or later, and this is "
            f"{rolab.__version__}. Get the newer rolab from where you got the course, and install "
            "it as its README says."
        )

    def as_file(self) -> bytes:
        return json.dumps({"version": VERSION, **asdict(self)}, indent=1, sort_keys=True).encode()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
