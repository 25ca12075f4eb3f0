"""Read the files that people bring: CSV, TSV, ARFF and xlsx.

`source` gets the bytes; `delimited`, `workbook` or `arff` turns them into a `table` of text, with
`layout` finding the header; `columns` gives each column its kind, with `numerals` and `spelling`;
and `assembly` makes the Dataset, or `new_rows` types them as another one's. Whatever is dropped,
merged or guessed goes into the notes.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, overload

from rolab.datasets.dataset import Dataset
from rolab.datasets.reading.arff import looks_like_arff, read_arff
from rolab.datasets.reading.assembly import assemble, drop_empty_columns, find_columns
from rolab.datasets.reading.columns import ColumnReader
from rolab.datasets.reading.delimited import read_delimited
from rolab.datasets.reading.new_rows import NewRows, new_rows
from rolab.datasets.reading.source import fetch, load_bytes, to_utf8
from rolab.datasets.reading.spelling import tidy
from rolab.datasets.reading.table import Table
from rolab.datasets.reading.workbook import read_workbook

__all__ = ["column_names", "read"]


@overload
def read(
    source: Any, target: str | None = None, *, like: None = None, **options: Any
) -> Dataset: ...
@overload
def read(source: Any, *, like: Dataset, **options: Any) -> NewRows: ...
def read(  # type: ignore[misc]  # the options are spelt out here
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
    like: Dataset | None = None,
) -> Dataset | NewRows:
    """Read a CSV, TSV, ARFF or xlsx file. Show the result to see how it was read.

    source     a path, an open binary file, or a FileUpload widget (or one entry of its value)
    target     the class column; the last one unless named
    nominal    columns to keep as labels, exactly as typed, such as codes 1, 2, 3
    numeric    columns to keep as numbers; any word in them is taken as missing
    drop       columns to leave out
    missing    values that mean "missing", besides a blank and ?
    like       a Dataset: read new rows to predict, whose `.X` has its columns, typed alike

    The rest are found from the file, and a ValueError asks for one where that is in doubt:

    header     the line that holds the column names, counted from 1; 0 if there are none
    separator  one character, "tab" or "space"
    decimal    "." or ","
    encoding   such as "cp1250"
    sheet      the name of a workbook's sheet
    """
    if like is not None and not isinstance(like, Dataset):
        raise ValueError(f"like must be a Dataset, not a {type(like).__name__}.")
    if like is not None and (target is not None or _texts(nominal) or _texts(drop)):
        raise ValueError("like settles the columns, so it takes no target, nominal or drop.")
    first = like._file if like else None
    with _table_of(source, header, separator, decimal, encoding, sheet, like) as table:
        reader = ColumnReader(
            table,
            nominal=find_columns(table, "nominal", _texts(nominal)),
            numeric=find_columns(table, "numeric", _texts(numeric)),
            missing=_texts(missing) + (first.missing if first else []),
            decimal=decimal,
        )
        if like is not None:
            return new_rows(reader, like)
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
    source: Any,
    header: Any,
    separator: Any,
    decimal: Any,
    encoding: Any,
    sheet: Any,
    like: Dataset | None = None,
) -> Iterator[Table]:
    """The file's cells. Any error in the block gets the file's name put before it."""
    name, content = fetch(source)
    try:
        if header is not None and (not isinstance(header, int) or header < 0):
            raise ValueError(f"header must be a line number, or 0 for no names, not {header!r}.")
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
        table = Table(Path(name).stem, encoding=encoding)
        data = load_bytes(content)
        first = like._file if like else None
        if first and not first.has_header:
            header = header or 0
        elif like:
            table.expected = {tidy(str(name)).casefold() for name in like.X}
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            read_workbook(data, table, sheet, header, decimal)
        else:
            data = to_utf8(data, encoding, first.encoding if first else None, table.notes)
            if name.lower().endswith(".arff") or looks_like_arff(data):
                read_arff(data, table)
            else:
                read_delimited(data, table, separator, header)
        drop_empty_columns(table)
        if first and first.separator == table.separator:  # a few rows may not show their mark
            table.decimal_marks = table.decimal_marks or first.decimal_marks
        yield table
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _texts(option: Any) -> list[str]:
    several = isinstance(option, Iterable) and not isinstance(option, str)
    return [str(item) for item in (option if several else [option]) if item is not None]
