"""The class list: who is in it, by what ids, and the platform's own sheet with the marks put in."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from rolab._files import decoded, inert
from rolab.course.labs import plain_id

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
        self.rows: list[list[str]] = []  # the file's, from its headings on
        self.delimiter, self.encoding, self.mark = ",", "utf-8", b""  # to write it back in
        self.row_of: dict[str, int] = {}
        self.numbers: dict[str, str] = {}  # the student, by the platform's id
        self._logins = {(student, student) for student in students}
        self._names: dict[tuple[str, ...], set[str]] = defaultdict(set)

    @classmethod
    def read(cls, path: Path) -> "Roster":
        roster = cls()
        try:
            text, roster.encoding, roster.mark = decoded(path.read_bytes())
            roster.delimiter = max(",;\t", key=text.partition("\n")[0].count)
            roster.rows = list(
                csv.reader(io.StringIO(text, newline=None), delimiter=roster.delimiter)
            )
        except (OSError, ValueError, csv.Error) as error:
            raise ValueError(f"Cannot read the roster {path}: {error}.") from error
        for place, row in enumerate(roster.rows[1:], start=1):
            if repeated := roster._add(place, dict(zip(roster.headings, row, strict=False))):
                raise ValueError(f"Line {place + 1} of {path} repeats {repeated}.")
        if not roster.row_of:
            raise ValueError(f"The roster {path} needs columns named platform_id and student.")
        return roster

    @property
    def headings(self) -> list[str]:
        headings = [heading.strip().lower() for heading in self.rows[0]]
        return ["name" if h == "student" and "id" in headings else h for h in headings]  # Canvas

    def _add(self, place: int, cells: dict[str, str]) -> str:
        """Returns what the row has in common with another student's, if anything."""
        numbers, logins = (
            [plain_id(cells[h].lstrip("#")) for h in headings if cells.get(h, "").strip("# ")]
            for headings in (NUMBERS, LOGINS)
        )
        if not logins:
            return ""
        student, numbers = logins[0], [n.removeprefix("participant_") for n in numbers[:1]]
        known = [self.numbers.get(number) for number in numbers]
        if known != [student] and (student in self.row_of or any(known)):
            return " or ".join([*numbers, student])
        self.row_of[student] = place
        self.numbers |= dict.fromkeys(numbers, student)
        self._logins |= {(login, student) for login in logins}
        self._names[_words(" ".join(cells.get(h, "") for h in NAMES))].add(student)
        return ""

    def find(self, login: str) -> str:
        """The one student who has this id, or its username. Empty if there is not just one."""
        exact = {student for known, student in self._logins if known == login}
        alike = {
            student
            for known, student in self._logins
            if username(known) == username(login)
            and (self.rows or "@" not in known or "@" not in login)  # else they may be two people
        }
        return _only(exact or alike) or self.numbers.get(login, "")

    def named(self, name: str) -> str:
        return _only(self._names[_words(name)]) if _words(name) else ""

    def filled(self, lab: str, totals: Mapping[str, float], out_of: float) -> bytes:
        """Moodle's worksheet or Canvas's gradebook with these marks in it. Empty for any other."""
        headings = self.headings
        rows = [row + [""] * (len(headings) - len(row)) for row in self.rows]
        if {"identifier", "grade", "maximum grade"} <= set(headings):
            column, most = headings.index("grade"), rows[1][headings.index("maximum grade")]
        elif {"id", "sis login id"} <= set(headings):
            column, most = _canvas_column(rows, lab, out_of)
        else:
            return b""
        scale = float(most.replace(",", ".") or 0) / out_of or 1
        for student in totals.keys() & self.row_of:
            mark = f"{totals[student] * scale:.2f}"
            rows[self.row_of[student]][column] = mark.replace(".", ",") if "," in most else mark
        text = io.StringIO()
        lines = [map(inert, row) for row in rows if any(row)]
        csv.writer(text, delimiter=self.delimiter).writerows(lines)
        print(f"{lab}: the final marks go in the roster's column {rows[0][column]!r}.")
        return self.mark + text.getvalue().encode(self.encoding, "replace")


def _canvas_column(rows: list[list[str]], lab: str, out_of: float) -> tuple[int, str]:
    """The one assignment named as the lab is, such as "Lab 2: Oracles (901)", or a new column."""
    points = next((row for row in rows if row[0].strip() == "Points Possible"), None)
    words, named = _name_parts(lab), []
    for i, heading in enumerate(rows[0]):
        title = _name_parts(re.sub(r"\(\d+\)$", "", heading))
        if heading.endswith(")") and title in (words, _name_parts(lab.partition("-")[0])):
            named.append(i)
    if len(named) == 1:
        return named[0], points[named[0]] if points else ""
    # Canvas takes the columns at the far right for its own totals.
    totals = [i for i, h in enumerate(rows[0]) if re.search("(Current|Final) (Score|Points)", h)]
    column = min(totals, default=len(rows[0]))
    for row in rows:
        row.insert(column, lab if row is rows[0] else f"{out_of:g}" if row is points else "")
    return column, ""


def _name_parts(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name.lower())


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\w+", name.lower())))


def _only(students: set[str]) -> str:
    return min(students) if len(students) == 1 else ""
