"""Choose the class, the rows and the features of a table, and make the Dataset."""

import difflib
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rolab._advice import option
from rolab.datasets.dataset import Dataset, FileStyle
from rolab.datasets.reading import numerals
from rolab.datasets.reading.columns import ColumnReader
from rolab.datasets.reading.spelling import tidy
from rolab.datasets.reading.table import Column, Table, listed, quoted
from rolab.datasets.summary import count, some


def drop_empty_columns(table: Table) -> None:
    """Columns with no name and next to nothing in them are margins, not data."""
    shares = {name: table.filled_share(name) for name in table.names if name in table.unnamed}
    margins = [name for name, share in shares.items() if share == 0]
    if table.has_header and (remarks := [name for name in shares if 0 < shares[name] < 0.5]):
        table.notes.append(f"Dropped {listed(remarks)}: no name, and mostly blank.")
        margins += remarks
    table.names = [name for name in table.names if name not in margins]


def find_columns(table: Table, name_of_option: str, wanted: list[str]) -> set[str]:
    """The columns that an option names, in any letter case."""
    exact = set(table.names)
    found = set()
    for name in wanted:
        if name in exact:
            found.add(name)
            continue
        alike = [other for other in table.names if other.casefold() == tidy(name).casefold()]
        if len(alike) != 1:
            near = difflib.get_close_matches(name, table.names, n=1)
            hint = f"the nearest is {near[0]!r}" if near else f"there are {listed(table.names, 30)}"
            raise ValueError(
                f"{option(name_of_option)} names {name!r}, which is not a column; {hint}."
            )
        found.add(alike[0])
    return found


def assemble(reader: ColumnReader, target: str | None, dropped: set[str]) -> Dataset:
    table = reader.table
    if both := set(reader.nominal) & set(reader.numeric):
        raise ValueError(
            f"{listed(sorted(both))} cannot be both {option('nominal')} and {option('numeric')}."
        )
    names = [column for column in table.names if column not in dropped]
    if dropped:
        table.notes.append(f"Dropped {listed(sorted(dropped), 30)}, as asked.")
    if len(names) < 2:
        raise ValueError("the table needs two columns or more: a feature and the class.")
    target = names[-1] if target is None else find_columns(table, "target", [str(target)]).pop()
    if target in dropped:
        raise ValueError(
            f"{quoted(target)} cannot be both the {option('target')} and in {option('drop')}."
        )
    y, keep = _classes(reader, target)
    X, unused, units = {}, {}, {}
    for column in (reader.cleaned(each, keep) for each in names if each != target):
        if (values := reader.feature(column)) is None:
            unused[column.name] = _as_text(column)
        else:
            X[column.name] = values
            units[column.name] = numerals.unit_of(column) if values.dtype == float else ""
    if not X:
        raise ValueError(
            f"no feature is left, as only ids, dates, free text or blanks are in {listed(unused)}"
            f"; keep a column with {option('nominal')} or {option('numeric')}."
        )
    features = pd.DataFrame(X, copy=False)
    data = Dataset(features, pd.Series(y, name=target), table.name, notes=table.notes)
    _keep_unused(data, unused, reader, dropped, keep)
    data._file = FileStyle(
        names=table.names,
        has_header=table.has_header,
        separator=table.separator,
        encoding=table.encoding,
        decimal_marks=reader.marks_used,
        missing=list(reader.missing),
        numeric=set(reader.numeric),
        units=units,
    )
    data._lines = pd.Series(np.asarray(table.lines)[keep], name=table.unit)
    return data


def _keep_unused(
    data: Dataset, unused: dict[str, Any], reader: ColumnReader, dropped: set[str], keep: np.ndarray
) -> None:
    """A column that is no feature can still say which rows belong together, or come first."""
    quiet = replace(reader, table=replace(reader.table, notes=[]), marks_used=set())
    for name in (name for name in reader.table.names if name in dropped):
        with suppress(ValueError):  # it may have been dropped because it cannot be read
            column = quiet.cleaned(name, keep)
            values = quiet.feature(column)
            unused[name] = _as_text(column) if values is None else values
            if values is not None:
                data._dropped |= {name}
    data._unused = pd.DataFrame(unused, data.X.index)


def _as_text(column: Column) -> pd.Categorical:
    return pd.Categorical.from_codes(column.codes, pd.Index(column.values))


def _classes(reader: ColumnReader, target: str) -> tuple[pd.Categorical, np.ndarray]:
    """The classes of the rows that have one, and which rows those are."""
    column = reader.cleaned_classes(target)
    notes = reader.table.notes
    if not column.values:
        raise ValueError(
            f"the class column {quoted(target)} is empty; name another with {option('target')}."
        )
    keep = column.codes >= 0
    if not keep.all():
        lines = column.lines[~keep]
        notes.append(
            f"Dropped {count(len(lines), 'row')} with no class: {column.unit} {some(lines)}."
        )
    if reader.table.ends_mid_line:
        _check_last_label(column)
    y = reader.classes(column)[keep]
    sizes = y.value_counts()
    if (sizes > 0).sum() < 2:
        merged = f"{listed(column.values)} were merged, which {option('nominal', [target])} undoes"
        other = f"if another column is the class, name it with {option('target')}"
        raise ValueError(
            f"the class column {quoted(target)} has only one class, {y[0]!r}, so there is "
            f"nothing to tell apart; {merged if len(column.values) > 1 else other}."
        )
    if lonely := list(sizes.index[sizes == 1]):
        notes.append(f"Only one row has the class {listed(lonely)}.")
    return y, keep


def _check_last_label(column: Column) -> None:
    """A file that stops inside its last label would otherwise gain a class."""
    code = column.codes[-1]
    counts = column.counts()
    if code < 0 or counts[code] > 1:
        return
    last = column.values[code]
    if any(value != last and value.startswith(last) for value in column.values):
        raise ValueError(
            f"the file seems cut short, inside the class {quoted(last)} on {column.where(last)}; "
            "if that label is whole, end the line with a line break."
        )
