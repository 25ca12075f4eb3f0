"""What the front page says of a course, from its lessons/course.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from rolab.course.syllabus import PACKAGE

FILE_NAME = "course.toml"


@dataclass(frozen=True)
class Part:
    starts_at: str  # a lesson's number
    title: str
    about: str = ""


@dataclass(frozen=True)
class About:
    name: str = "The course"
    headline: str = ""
    summary: str = ""
    panel_caption: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    parts: list[Part] = field(default_factory=list)

    @classmethod
    def read(cls, root: Path) -> "About":
        file = root / PACKAGE / FILE_NAME
        if not file.is_file():
            return cls()
        try:
            given = tomllib.loads(file.read_text("utf-8-sig"))
            parts = [Part(**part) for part in given.pop("parts", [])]
            return cls(**given, parts=parts)
        except (ValueError, TypeError) as problem:
            raise ValueError(f"{file} cannot be read: {problem}.") from None

    def part_of(self, lesson: str) -> Part:
        begun = [part for part in self.parts if str(part.starts_at) <= lesson]
        return max(begun, key=lambda part: str(part.starts_at), default=Part("", "The lessons"))
