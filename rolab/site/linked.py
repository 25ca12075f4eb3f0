"""What a page may link to or show. A file goes into the site only once some page asks for it."""

import mimetypes
from dataclasses import dataclass, field
from pathlib import Path

COURSE = "notebooks/"  # where a course's folder lies in its site


def is_page(path: str) -> bool:
    return path.endswith((".md", ".ipynb"))


@dataclass
class Linked:
    """All paths are from the top of the site."""

    public: dict[str, bytes]  # what students get, and the manual
    course: Path  # whose pictures may be shown, though students do not get them
    elsewhere: str = ""  # where any other file can be read, if anywhere
    used: dict[str, bytes] = field(default_factory=dict)

    def picture(self, path: str) -> bytes:
        """Empty if there is none."""
        file = self.course / path.removeprefix(COURSE)
        is_picture = (mimetypes.guess_type(path)[0] or "").startswith("image/")
        if path.startswith(COURSE) and (is_picture or path.endswith(".webp")) and file.is_file():
            return file.read_bytes()
        return self.public.get(path, b"")
