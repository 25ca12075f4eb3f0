"""The class list: who is in it, and by what ids."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rolab.course.labs import plain_id
from rolab.grading.record import Record
from rolab.grading.sheet import Sheet

# Headings, in lower case: our own, Moodle's, Canvas's, Brightspace's and Gradescope's.
NUMBERS = ["platform_id", "identifier", "id"]
LOGINS = ["student", "sis login id", "email address", "username", "email"]  # the first names them
LOGINS += ["sis user id", "id number", "orgdefinedid", "sid"]
NAMES = ["name", "full name", "first name", "last name"]


def username(login: str) -> str:
    return login.partition("@")[0]


class Roster:
    """From a file, or else just these students."""

    def __init__(self, students: Iterable[str] = ()) -> None:
        self.sheet: Sheet | None = None
        self.has_logins = False  # an anonymous worksheet has only the platform's numbers
        self.row_of: dict[str, int] = {}
        self.numbers: dict[str, str] = {}  # the student, by the platform's id
        self.names: dict[str, str] = {}
        self._logins = {(student, student) for student in students}

    @classmethod
    def of(cls, record: Record) -> "Roster":
        """The one last given for this lab. It still knows whoever was only in an earlier one."""
        files = dict.fromkeys(entry["file"] for entry in reversed(record.of("roster")))
        if not files:
            return cls()
        latest, *earlier = (cls.parsed(record.file(file), "the roster") for file in files)
        for roster in earlier:
            latest._remember(roster)
        return latest

    @classmethod
    def checked(cls, path: Path) -> bytes:
        try:
            cls.parsed(content := path.expanduser().read_bytes(), str(path))
        except OSError as error:
            raise ValueError(f"Cannot read the roster {path}: {error.strerror}.") from error
        return content

    @classmethod
    def parsed(cls, content: bytes, name: str) -> "Roster":
        roster = cls()
        try:
            roster.sheet = sheet = Sheet(content)
        except ValueError as error:
            raise ValueError(f"Cannot read the roster {name}: {error}") from error
        for place in range(1, len(sheet.rows)):
            if repeated := roster._add(place, sheet.cells(place)):
                raise ValueError(f"Line {place + 1} of {name} repeats {repeated}.")
        if not roster.row_of:
            raise ValueError(f"The roster {name} needs columns named platform_id and student.")
        return roster

    def _add(self, place: int, cells: dict[str, str]) -> str:
        """Returns what the row has in common with another student's, if anything."""
        numbers, logins = (
            [plain_id(cells[h].lstrip("#")) for h in headings if cells.get(h, "").strip("# ")]
            for headings in (NUMBERS, LOGINS)
        )
        numbers = [number.removeprefix("participant_") for number in numbers[:1]]
        if not (student := next(iter(logins + numbers), "")):
            return ""
        self.has_logins |= bool(logins)
        known = [self.numbers.get(number) for number in numbers]
        if known != [student] and (student in self.row_of or any(known)):
            return " or ".join([*numbers, student])
        self.row_of[student] = place
        self.numbers |= dict.fromkeys(numbers, student)
        self._logins |= {(login, student) for login in logins}
        self.names[student] = " ".join(filter(None, map(cells.get, NAMES)))
        return ""

    def _remember(self, earlier: "Roster") -> None:
        """Keep the students who have left, and logins that have changed, where nothing clashes."""
        if not (self.has_logins and earlier.has_logins):
            return
        number_of = {student: number for number, student in earlier.numbers.items()}
        taken = {username(login) for login, _ in self._logins}
        for student, name in earlier.names.items():
            if username(student) in taken:
                continue
            now = student
            if student in number_of:
                now = self.numbers.setdefault(number_of[student], student)
            self.names.setdefault(now, name)
            self._logins |= {(login, now) for login, whose in earlier._logins if whose == student}

    def ids_of(self, student: str) -> set[str]:
        """Those that the roster gives them. Any other would be a draw of their own choosing."""
        logins = {login for login, whose in self._logins if whose == student}
        numbers = {number for number, whose in self.numbers.items() if whose == student}
        return logins | set(map(username, logins)) | numbers

    def typable_ids(self) -> list[str]:
        """What each student is likely to type: their first id, and its username."""
        return list(dict.fromkeys(id_ for s in self.row_of for id_ in (s, username(s))))

    def find(self, login: str) -> str:
        """The one student who has this id, or its username. Empty if there is not just one."""
        exact = {student for known, student in self._logins if known == login}
        alike = {
            student
            for known, student in self._logins
            if username(known) == username(login)
            and (self.sheet or "@" not in known or "@" not in login)  # else they may be two people
        }
        return _only(exact or alike) or self.numbers.get(login, "")

    def named(self, name: str) -> str:
        return _only({s for s, full in self.names.items() if _words(full) == _words(name) != ()})

    def place_of(self, row: dict[str, Any]) -> int:
        """A result's row in the sheet, or 0. Without logins, only the platform's number tells."""
        listed = self.numbers.get(row["platform_id"]) if not self.has_logins else None
        return self.row_of.get(listed or row["student"], 0)


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\w+", unicodedata.normalize("NFKC", name).lower())))


def _only(students: set[str]) -> str:
    return min(students) if len(students) == 1 else ""
