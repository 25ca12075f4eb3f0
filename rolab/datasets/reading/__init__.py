"""Read the files that people bring: CSV, TSV, ARFF and xlsx.

`source` gets the bytes; `delimited`, `workbook` or `arff` turns them into a `table` of text, with
`layout` finding the header; `columns` gives each column its kind, with `numerals` and `spelling`;
and `assembly` makes the Dataset. Whatever is dropped, merged or guessed goes into its notes.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rolab.datasets.dataset import Dataset
from rolab.datasets.reading.arff import looks_like_arff, read_arff
from rolab.datasets.reading.assembly import assemble, drop_empty_columns, find_columns
from rolab.datasets.reading.columns import ColumnReader
from rolab.datasets.reading.delimited import read_delimited
from rolab.datasets.reading.source import fetch, load_bytes, to_utf8
from rolab.datasets.reading.table import Table
from rolab.datasets.reading.workbook import read_workbook

__all__ = ["column_names", "read"]


def read(
    source: Any,
    target: str | None = None,
    *,
    nominal: str | Iterable[str] = (),
    numeric: str | Iterable[str] = (),
    drop: str | Iterable[str] = (),
    missing: str | Iterable[str] = (),
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read a CSV, TSV, ARFF or xlsx file. Show the result to see how it was read.

    source     a path, an open binary file, or a FileUpload widget (or one entry of its value)
    target     the class column; the last one unless named
    nominal    columns to keep as labels, exactly as typed, such as codes 1, 2, 3
    numeric    columns to keep as numbers; any word in them is taken as missing
    drop       columns to leave out
    missing    values that mean "missing", besides a blank and ?

    The rest are found from the file, and a ValueError asks for one where that is in doubt:

    header     the line that holds the column names, counted from 1; 0 if there are none
    separator  one character, "tab" or "space"
    decimal    "." or ","
    encoding   such as "cp1250"
    sheet      the name of a workbook's sheet
    """
    with _table_of(source, header, separator, decimal, encoding, sheet) as table:
        reader = ColumnReader(
            table,
            nominal=find_columns(table, "nominal", _texts(nominal)),
            numeric=find_columns(table, "numeric", _texts(numeric)),
            missing=_texts(missing),
            decimal=decimal,
        )
        return assemble(reader, target, find_columns(table, "drop", _texts(drop)))


def column_names(
    source: Any,
    *,
    header: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[str]:
    """The names that `read` accepts for this file, even if it would refuse a column's values."""
    with _table_of(source, header, separator, None, encoding, sheet) as table:
        return table.names


@contextmanager
def _table_of(
    source: Any, header: Any, separator: Any, decimal: Any, encoding: Any, sheet: Any
) -> Iterator[Table]:
    """The file's cells. Any error in the block gets the file's name put before it."""
    name, content = fetch(source)
    try:
        if header is not None and (not isinstance(header, int) or header < 0):
            raise ValueError(f"header must be a line number, or 0 for no names, not {header!r}.")
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
        table, data = Table(Path(name).stem), load_bytes(content)
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            read_workbook(data, table, sheet, header, decimal)
        else:
            data = to_utf8(data, encoding, table.notes)
            if name.lower().endswith(".arff") or looks_like_arff(data):
                read_arff(data, table)
            else:
                read_delimited(data, table, separator, header)
        drop_empty_columns(table)
        yield table
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _texts(option: Any) -> list[str]:
    several = isinstance(option, Iterable) and not isinstance(option, str)
    return [str(item) for item in (option if several else [option]) if item is not None]
