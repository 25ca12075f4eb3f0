"""CSV, TSV and their kin: find the separator, and split the text into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from rolab._advice import option
from rolab.datasets.reading.layout import SAMPLE_ROWS, lay_out
from rolab.datasets.reading.source import text_lines
from rolab.datasets.reading.spelling import tidy
from rolab.datasets.reading.table import Row, Table

SAMPLE_BYTES = 3_000_000
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}


def read_delimited(text: bytes, table: Table, separator: str | None, header: int | None) -> None:
    if hint := re.match(rb'"?sep=([\t -~])"?[,;\t ]*(?=\n)', text):  # a first line meant for Excel
        separator = separator or hint[1].decode()
        text = text[hint.end() :]
    if fenced := re.fullmatch(rb"```\w*(\n.*\n)```\s*", text, re.DOTALL):  # pasted from Markdown
        text = fenced[1]
    if table.expected == {tidy(text.partition(b"\n")[0].decode()).strip('"').casefold()}:
        separator = separator or "\t"  # the one column that is needed, and no other
    separator = SEPARATOR_NAMES.get(separator or "", separator) or _find_separator(text)
    if len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator must be one character, 'tab' or 'space', not {separator!r}.")
    if separator != " ":  # the csv module allows no space after a closing quote
        text = re.sub(rb'" +(?=%b|\n|\Z)' % re.escape(separator.encode()), b'"', text)
    table.separator = separator
    table.ends_mid_line = not text.endswith(b"\n")
    lay_out(_rows(text, separator, table.notes), table, header)


def _split(lines: Iterable[str], separator: str, *, strict: bool) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(text: bytes, separator: str, notes: list[str]) -> Iterator[Row]:
    reader = _split(text_lines(text), separator, strict=True)
    line, spanning = 1, 0
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            if reader.line_num > line:
                spanning = spanning or line
                _refuse_ditto_marks(cells, separator, line)
            line = reader.line_num + 1
    except csv.Error as error:
        if "expected after" in str(error):
            problem = 'has a stray quote; inside a quoted value, write a quote twice ("")'
        elif "end of data" in str(error):
            problem = "opens a quote that is never closed, so the file may be cut short"
        else:
            limit = csv.field_size_limit()
            problem = f"has an unclosed quote, or a value over the limit of {limit:,} characters"
        raise ValueError(f"line {line} {problem}.") from None
    if spanning:
        notes.append(f"Joined quoted text that runs over several lines, first at line {spanning}.")


def _refuse_ditto_marks(cells: list[str], separator: str, line: int) -> None:
    """Two lone quotes make one value of the whole rows between them."""
    for cell in (cell for cell in cells if "\n" in cell and cell.startswith((separator, "\n"))):
        if cell.count(separator) == cell.count("\n") * (len(cells) - 1):
            raise ValueError(f'line {line} has a lone quote (") as a value; write the value out.')


def _find_separator(text: bytes) -> str:
    start = text[: text.find(b"\n", SAMPLE_BYTES) + 1] or text
    lines = list(islice(filter(str.strip, text_lines(start)), SAMPLE_ROWS))
    scores = {separator: _regularity(lines, separator) for separator in "\t;|,"}
    if max(scores[separator] for separator in "\t;|") >= 0.5:
        undecimal = [re.sub(r"(?<=\d),(?=\d)", "", line) for line in lines]
        if _regularity(undecimal, ",") < 0.5:  # the commas are inside numbers
            scores[","] = 0
    best, second = sorted(scores, key=lambda separator: -scores[separator])[:2]
    if scores[best] < 0.5 and _regularity(lines, " ") >= 0.8:
        return " "
    if scores[best] == 0:
        raise ValueError(
            "no commas, semicolons or tabs split the lines into columns; if another character "
            f"does, name it, as in {option('separator', ':')}."
        )
    if scores[best] == scores[second] and best != "\t":
        raise ValueError(
            f"both {best!r} and {second!r} split the lines evenly; pass "
            f"{option('separator', best)} or {option('separator', second)}."
        )
    return best


def _regularity(lines: list[str], separator: str) -> float:
    """The share of rows that have the commonest number of fields, above one."""
    widths: list[int] = []
    try:
        for cells in _split(lines, separator, strict=False):
            widths.append(len(cells))
    except csv.Error:  # an overlong field: the rows before it must do
        widths.append(1)
    several = Counter(width for width in widths if width > 1)
    return max(several.values()) / len(widths) if several else 0
