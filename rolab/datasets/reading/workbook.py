"""Excel's .xlsx, through openpyxl: choose the sheet, and write its cells as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from rolab._advice import option
from rolab.datasets.reading import limits
from rolab.datasets.reading.layout import lay_out
from rolab.datasets.reading.table import UNCALCULATED, Table, listed, quoted

Cells = dict[int, dict[int, str]]  # row number -> column number -> text, for filled cells only
EXCEL_ROWS = 1_048_576
# openpyxl's streaming mode tells of neither formulas nor merged cells, so we look in the XML.
FORMULA = re.compile(
    rb"<(?:\w+:)?c (?P<tag>[^<>]*+)>\s*<(?:\w+:)?f\b[^<>]*+>(?:[^<]*+</(?:\w+:)?f>)?\s*"
    rb"(?:<(?:\w+:)?v>(?P<result>[^<]*+))?"
)
BOOLEAN = re.compile(rb'(t="b"(?:[^<]*+<(?!(?:\w+:)?[cv]\b))*+[^<]*+<(?:\w+:)?v>)(?:(true)|false)')
STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(\w+)/")
MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')


def read_workbook(
    data: bytes, table: Table, sheet: str | None, header: int | None, decimal: str | None
) -> None:
    from openpyxl.reader.excel import ExcelReader  # slow to import, and seldom needed
    from openpyxl.utils import range_boundaries

    archive, size = _unpack(data)
    with _damage_explained():
        reader = ExcelReader(_plain_copy(archive), read_only=True, data_only=True, keep_links=False)
        reader.read()
        book = reader.wb
        parts = {tab.name: part.target for tab, part in reader.parser.find_sheets()}
        for worksheet in book.worksheets:
            worksheet.reset_dimensions()  # some programs state too small a size
        with_tables = [worksheet.title for worksheet in book.worksheets if _has_table(worksheet)]
    worksheet = book[_choose_sheet([w.title for w in book.worksheets], with_tables, sheet, table)]
    cells = _cells(worksheet, size, decimal or ".")
    with _damage_explained():
        xml = archive.read(parts[worksheet.title])
        stale = b"fullCalcOnLoad" in archive.read("xl/workbook.xml")
        _mark_uncalculated(cells, xml, may_be_placeholders=stale)
        merged = [range_boundaries(ref.decode()) for ref in MERGED.findall(xml)]
    _fill_merged(cells, merged, size, table.notes)
    used = sorted({j for row in cells.values() for j in row})
    limits.check_cells(len(cells) * len(used), size)
    table.unit = "row"
    lay_out(((i, [cells[i].get(j, "") for j in used]) for i in sorted(cells)), table, header)


@contextmanager
def _damage_explained() -> Iterator[None]:
    """zipfile and openpyxl meet a damaged file with almost any exception."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we don't use
            yield
    except MemoryError:
        raise
    except Exception as error:
        raise ValueError("the workbook is damaged or cut short; save it again.") from error


def _unpack(data: bytes) -> tuple[zipfile.ZipFile, int]:
    with _damage_explained():
        archive = zipfile.ZipFile(io.BytesIO(data))
    size = sum(member.file_size for member in archive.infolist())
    limits.check_bytes(size, "unpacked, the workbook")
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError(
            "this is a zip archive but no .xlsx workbook; unpack it, or save the table as CSV "
            "or .xlsx."
        )
    with _damage_explained():
        if archive.testzip():  # reads in small pieces, so a part that hides its size stops here
            raise zipfile.BadZipFile
    return archive, size


def _plain_copy(archive: zipfile.ZipFile) -> io.BytesIO:
    """With the usual namespaces and booleans, and with no styling but the number formats."""
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as plain:
        for name in dict.fromkeys(archive.namelist()):
            content = STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", archive.read(name))
            content = BOOLEAN.sub(lambda cell: cell[1] + (b"1" if cell[2] else b"0"), content)
            if name == "xl/styles.xml":
                styles = ElementTree.fromstring(content)
                styles[:] = styles.findall("{*}numFmts") + styles.findall("{*}cellXfs")
                for style in styles.findall("{*}cellXfs/*"):
                    style[:], style.attrib = [], {"numFmtId": style.get("numFmtId", "0")}
                content = ElementTree.tostring(styles)
            plain.writestr(name, content)
    return copy


def _has_table(worksheet: Any) -> bool:
    rows = islice(worksheet.iter_rows(values_only=True), 200)
    wide_rows = sum(len(row) - row.count(None) >= 2 for row in rows)
    return worksheet.sheet_state == "visible" and wide_rows >= 3


def _choose_sheet(
    titles: list[str], with_tables: list[str], sheet: str | None, table: Table
) -> str:
    if sheet is not None and sheet not in titles:
        raise ValueError(f"{option('sheet', sheet)} is not among the sheets, {listed(titles, 20)}.")
    if sheet is None and len(with_tables) > 1:
        raise ValueError(
            f"several sheets hold a table ({listed(with_tables, 20)}); choose one, as in "
            f"{option('sheet', with_tables[0])}."
        )
    if not titles:
        raise ValueError("the workbook has no sheet of cells.")
    sheet = sheet or (with_tables or titles)[0]
    if others := [title for title in titles if title != sheet]:
        table.notes.append(
            f"Read sheet {quoted(sheet)}, not {listed(others)}; {option('sheet')} chooses."
        )
    return sheet


def _cells(worksheet: Any, size: int, decimal: str) -> Cells:
    cells: Cells = {}
    seen = number = 0
    with _damage_explained():
        for number, row in enumerate(worksheet.iter_rows(values_only=True), start=1):
            texts = {j: _text(v, decimal) for j, v in enumerate(row, start=1) if v is not None}
            if any(map(str.strip, texts.values())):
                cells[number] = texts
            seen += len(row)
            if number > EXCEL_ROWS or seen > max(limits.FREE_CELLS, size):
                break
    limits.check_cells(seen, size)
    if number > EXCEL_ROWS:
        raise ValueError(f"the sheet has more than Excel's limit of {EXCEL_ROWS:,} rows.")
    return cells


def _text(value: object, decimal: str) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        if text[-4:-3] == "." and "e" not in text:
            text += "0"  # 1.2340 cannot be taken for a thousand and more
        return text.replace(".", decimal)
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).replace("_x000D_", "")  # Excel's spelling of a carriage return


def _mark_uncalculated(cells: Cells, xml: bytes, *, may_be_placeholders: bool) -> None:
    """A program that writes formulas saves no result for them, or 0 for every one."""
    from openpyxl.utils import coordinate_to_tuple

    formulas = FORMULA.findall(xml)
    all_zero = may_be_placeholders and all(result == b"0" for _, result in formulas)
    for tag, result in formulas:
        place = re.search(rb'\br="(\w+)"', tag)
        if place and (all_zero or (not result and b't="str"' not in tag)):
            row, column = coordinate_to_tuple(place[1].decode())
            cells.setdefault(row, {})[column] = UNCALCULATED


def _fill_merged(cells: Cells, merged: list[Any], size: int, notes: list[str]) -> None:
    """A cell merged downwards shows its value beside every row that it spans."""
    tall = [(j, top, bottom) for j, top, right, bottom in merged if j == right and top < bottom]
    limits.check_cells(sum(bottom - top for _, top, bottom in tall), size)
    tall = [(j, top, bottom) for j, top, bottom in tall if j in cells.get(top, {})]
    for j, top, bottom in tall:
        for row in filter(cells.__contains__, range(top + 1, bottom + 1)):
            cells[row][j] = cells[top][j]
    if tall:
        first = min(top for _, top, _ in tall)
        notes.append(f"Gave each merged cell's value to all its rows, first at row {first}.")
