"""A file of new rows for a model to predict, with its columns typed as a known data set's were."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rolab._advice import option
from rolab.datasets.dataset import ENOUGH_LABELS, MOSTLY_REPEATS, Dataset
from rolab.datasets.reading import numerals
from rolab.datasets.reading.columns import ID_NAME, ColumnReader
from rolab.datasets.reading.spelling import loosely, tidy
from rolab.datasets.reading.table import ABSENT, UNCALCULATED, Column, Table, listed, quoted
from rolab.datasets.summary import count, some

ENOUGH_ROWS = 20  # that all differ in a column, to take it for an id


@dataclass(frozen=True, repr=False)
class NewRows:
    """Rows to predict, in the file's order.

    X       the features of the data set that they were read like, in its order and dtypes
    y       the classes, with NaN where blank; None if the file has no class column
    others  the ids and all columns that are no features, as text
    """

    name: str
    X: pd.DataFrame
    y: pd.Series | None
    others: pd.DataFrame
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        size = f"{self.name}: {count(len(self.X), 'new row')}, {count(self.X.shape[1], 'feature')}"
        notes = ["Notes:", *(f"  - {note}" for note in self.notes)] if self.notes else []
        return "\n".join([size, *notes])


def new_rows(reader: ColumnReader, like: Dataset) -> NewRows:
    table = reader.table
    found = _matched_names(table, like)
    X = {}
    for name, known in like.X.items():
        column = reader.cleaned(found[name])
        if known.dtype == float:
            X[name] = _numbers(reader, column, like, name)
        else:
            X[name] = _labels(column, known, table.notes)
    y = None
    if like.y.name in found:
        y = pd.Series(_classes(reader.cleaned(found[like.y.name]), like.y), name=like.y.name)
    features = {found[name] for name, known in like.X.items() if not _is_id(known)}
    others = {name: _as_typed(table.column(name)) for name in table.names if name not in features}
    lines = np.asarray(table.lines)
    if len(gaps := lines[:-1][np.diff(lines) > 1] + 1):  # a row's place is no sure guide then
        table.notes.append(f"No row starts on {table.unit} {some(gaps)}, so none is given for it.")
    frame = pd.DataFrame(X)
    return NewRows(table.name, frame, y, pd.DataFrame(others, frame.index), tuple(table.notes))


def _matched_names(table: Table, like: Dataset) -> dict[Any, str]:
    """The file's name for each of the features, and for the class if it is there."""
    names = dict(zip(table.names, table.names, strict=True))
    if not table.has_header and (first := like._file) and not first.has_header:
        without_class = [name for name in first.names if name != like.y.name]
        meant = without_class if len(table.names) == len(without_class) else first.names
        if len(table.names) != len(meant):
            raise ValueError(
                f"its {len(table.names)} columns have no names, so they must be the "
                f"{len(first.names)} of {like.name}, or those less the class."
            )
        names = dict(zip(meant, table.names, strict=True))
    spellings = defaultdict(list)
    for name in names:
        spellings[name.casefold()].append(name)
    wanted = [*like.X, like.y.name]
    found = {}
    claimed = {tidy(str(name)) for name in wanted}  # Age cannot stand in for age, if both are known
    for name in wanted:
        text = tidy(str(name))
        alike = [other for other in spellings[text.casefold()] if other not in claimed]
        if text in names:
            alike = [text]
        if len(alike) > 1 or f"{text} (2)" in names.keys() - claimed:
            raise ValueError(f"more than one column could be {quoted(text)}; keep just one.")
        if alike:
            found[name] = names[alike[0]]
    if lacking := [str(name) for name in like.X if name not in found]:
        raise ValueError(
            f"it lacks {count(len(lacking), 'column')} of {like.name}: {listed(lacking)}. Its "
            f"columns are {listed(table.names, 30)}."
        )
    return found


def _numbers(reader: ColumnReader, column: Column, like: Dataset, name: Any) -> np.ndarray:
    table = reader.table
    first = like._file
    if first and column.values:
        unit = numerals.unit_of(column)
        usual = first.units.get(name, "")
        # A workbook or an ARFF file stores 12% as 0.12. In text, a bare 12 could mean either.
        is_doubtful = "%" in (unit, usual) and bool(first.separator if unit else table.separator)
        if unit != usual and (is_doubtful or (unit and usual)):
            raise ValueError(
                f"column {quoted(column.name)} has {_unit_words(unit)}, but in {like.name} it had "
                f"{_unit_words(usual)}; write both alike."
            )
    words_are_missing = column.name in reader.numeric or bool(first and name in first.numeric)
    return reader.known_numbers(column, words_are_missing=words_are_missing)


def _unit_words(unit: str) -> str:
    return f"the unit {quoted(unit)}" if unit else "no unit"


def _labels(column: Column, known: pd.Series, notes: list[str]) -> pd.Categorical:
    labels = known.cat.categories
    name = quoted(column.name)
    codes = _positions(column, labels)
    unknown = [value for value, code in zip(column.values, codes, strict=True) if code < 0]
    if unknown:
        is_label = [value.casefold() not in numerals.MISSING_WORDS for value in column.values]
        is_many = column.counts()[is_label].sum() >= ENOUGH_LABELS
        labels_repeat = known.dropna().duplicated(keep=False).mean() > MOSTLY_REPEATS
        if is_many and codes.max() < 0 and labels_repeat:
            raise ValueError(
                f"column {name} has no label that is known: it has {listed(unknown, 3)}, where "
                f"there were {listed(map(str, labels), 3)}; spell them alike, or leave the column "
                f"out of the first file with {option('drop', [known.name])}."
            )
        cells = count(column.counts()[codes < 0].sum(), "cell")
        notes.append(f"Took {cells} in column {name} as missing, as new labels: {listed(unknown)}.")
    return pd.Categorical.from_codes(np.append(codes, -1)[column.codes], dtype=known.dtype)


def _classes(column: Column, known: pd.Series) -> pd.Categorical:
    """A class that is new keeps its name. No model can predict it."""
    classes = known.cat.categories
    spelt = []
    for value, code in zip(column.values, _positions(column, classes), strict=True):
        if code >= 0:
            spelt.append(classes[code])
        else:
            spelt.append(None if value.casefold() in numerals.MISSING_WORDS else value)
    new = [label for label in spelt if label is not None and label not in classes]
    cells = np.array([*spelt, None], dtype=object)[column.codes]
    return pd.Categorical(cells, [*classes, *new])


def _positions(column: Column, labels: pd.Index) -> np.ndarray:
    """Each value's place among the labels, however it is spelt; −1 if it is none of them."""
    exact = {str(label): code for code, label in enumerate(labels)}
    spellings = defaultdict(list)
    for text in exact:
        spellings[_meaning(text)].append(text)
    codes = []
    for value in column.values:
        meant = [value] if value in exact else spellings[_meaning(value)]
        if len(meant) > 1:
            raise ValueError(
                f"{quoted(value)} in column {quoted(column.name)} on {column.where(value)} could "
                f"be any of {listed(meant)}; spell it as one of them."
            )
        codes.append(exact[meant[0]] if meant else -1)
    return np.array(codes, dtype=int)


def _meaning(label: str) -> str:
    """A spreadsheet saves the code 007 as 7."""
    plain = loosely(tidy(label))
    return plain.lstrip("0") if plain.isdecimal() else plain


def _is_id(feature: pd.Series) -> bool:
    is_label = feature.dtype != float or not (feature % 1).any()
    all_differ = is_label and feature.is_unique and len(feature) >= ENOUGH_ROWS
    return all_differ or bool(ID_NAME.fullmatch(str(feature.name)))


def _as_typed(column: Column) -> np.ndarray:
    texts = ["" if value in (ABSENT, UNCALCULATED) else tidy(value) for value in column.values]
    return np.array(texts, dtype=object)[column.codes]
