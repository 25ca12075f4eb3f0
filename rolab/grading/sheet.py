"""The platform's own sheet, which goes back byte for byte but for the marks that we put in."""

import re

from rolab._files import decoded


class Sheet:
    def __init__(self, content: bytes) -> None:
        text, self.encoding, self.mark = decoded(content)
        self.delimiter = d = max(",;\t", key=text.partition("\n")[0].count)
        # The csv module would forget each cell's quotes and each line's end.
        cell = re.compile(rf'("(?:[^"]|"")*"[^{d}\r\n]*|[^{d}\r\n]*)({d}|\r\n?|\n|\Z)')
        self.rows: list[list[str]] = [[]]
        self.ends: list[str] = []
        for written, end in cell.findall(text):
            self.rows[-1].append(written)
            if end != d:
                self.rows.append([])
                self.ends.append(end)
        self.rows.pop()
        names = [_value(heading).lower() for heading in self.rows[0]]
        self.headings = ["name" if h == "student" and "id" in names else h for h in names]  # Canvas

    def cells(self, place: int) -> dict[str, str]:
        return dict(zip(self.headings, map(_value, self.rows[place]), strict=False))

    def lateness(self, place: int) -> str:
        """As Moodle words it: "Submitted for grading - 2 days 3 hours late"."""
        found = re.search(r"- ([^-]+) late\b", self.cells(place).get("status", ""))
        return found[1] if found else ""

    def is_draft(self, place: int) -> bool:
        return self.cells(place).get("status", "").startswith("Draft")

    def maximum(self, lab: str) -> float | None:
        """The points that the platform has for this lab, if it says."""
        found = self._column([list(row) for row in self.rows], lab, 0)
        return _number(found[1]) if found else None

    def filled(
        self, lab: str, out_of: float, totals: dict[int, float], ours: dict[int, set[float]]
    ) -> tuple[bytes, dict[int, str]]:
        """Moodle's or Canvas's sheet with these rows' totals, and notes on rows that had an entry.

        An entry is replaced only if it is one of `ours`: what rolab has written in that row before.
        """
        rows = [list(row) for row in self.rows]
        if not (found := self._column(rows, lab, out_of)):
            if {"identifier", "scale"} <= set(self.headings):
                print(
                    f"{lab}: no sheet is filled, because Moodle grades it on a scale. Use points."
                )
            return b"", {}
        column, most = found
        scale = (_number(most) or out_of) / out_of
        notes = {}
        for place in totals.keys() | ours.keys():
            row = rows[place]
            entry = _value(row[column]) if column < len(row) else ""
            is_ours = _number(entry) in ours.get(place, ())
            if place not in totals:
                if is_ours:
                    notes[place] = f"the platform still has {entry!r}, which is withdrawn: clear it"
                continue
            mark = f"{totals[place] * scale:.2f}"
            if _number(entry) == _number(mark):
                continue
            if entry and not is_ours:
                notes[place] = f"the platform's {entry!r} is kept: clear it there to use this mark"
                continue
            if entry:
                notes[place] = f"the platform's {entry!r}, an earlier total, is replaced"
            if "," in most:
                mark = mark.replace(".", ",")
            row += [""] * (column + 1 - len(row))
            row[column] = f'"{mark}"' if self.delimiter in mark else mark
        print(f"{lab}: the final marks go in the roster's column {_value(rows[0][column])!r}.")
        lines = (self.delimiter.join(row) + end for row, end in zip(rows, self.ends, strict=True))
        return self.mark + "".join(lines).encode(self.encoding, "replace"), notes

    def _column(self, rows: list[list[str]], lab: str, out_of: float) -> tuple[int, str] | None:
        """Where the marks go, and the most that one can be. Canvas may need a column added."""
        if {"identifier", "grade", "maximum grade"} <= set(self.headings):
            return self.headings.index("grade"), self.cells(1)["maximum grade"]
        if {"id", "sis login id"} <= set(self.headings):
            return _canvas_column(rows, lab, out_of)
        return None


def _canvas_column(rows: list[list[str]], lab: str, out_of: float) -> tuple[int, str]:
    """The one assignment named as the lab is, such as "Lab 2: Oracles (901)", or a new column."""
    points = next((row for row in rows if _value(row[0]) == "Points Possible"), None)
    headings = [_value(h) for h in rows[0]]
    names = [_words(lab), _words(lab.partition("-")[0])]
    titles = [re.fullmatch(r"(.*)\(\d+\)", heading) for heading in headings]
    named = [i for i, title in enumerate(titles) if title and _words(title[1]) in names]
    if len(named) == 1:
        return named[0], _value("".join((points or [])[named[0] : named[0] + 1]))
    # Canvas takes the columns at the far right for its own totals.
    totals = [i for i, h in enumerate(headings) if re.search("(Current|Final) (Score|Points)", h)]
    column = min(totals, default=len(headings))
    for row in filter(any, rows):
        row += [""] * (column - len(row))
        row.insert(column, lab if row is rows[0] else f"{out_of:g}" if row is points else "")
    return column, ""


def _value(written: str) -> str:
    return (written[1:-1].replace('""', '"') if written.startswith('"') else written).strip()


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d*)?", text) else None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name.lower())
