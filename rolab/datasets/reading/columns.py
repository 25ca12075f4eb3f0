"""Give each column its kind: numeric, nominal, or of no use to a classifier."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import filterfalse

import numpy as np
import pandas as pd

from rolab._advice import option
from rolab.datasets.dataset import MAX_CLASSES
from rolab.datasets.reading import numerals
from rolab.datasets.reading.spelling import merge_spellings, tidy
from rolab.datasets.reading.table import ABSENT, UNCALCULATED, Column, Table, listed, quoted
from rolab.datasets.summary import count, some

MAX_LABELS = 1000
FEWEST_COUNTED = 20  # rows; a shorter run of 1, 2, 3, … may be a measurement
NO_CLASS = {"na", "n/a", "nan", "null"}
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?"
    rf"|\d\d?[-. ]+{_MONTH}[-., ]+\d{{2,4}}|{_MONTH}\.? \d\d?,? \d{{4}}"
)
_TIME = r"\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m|z|utc|[-+]\d\d:?\d\d)?"
DATE = re.compile(rf"({_DAY})(,?[ t]{_TIME})?|{_TIME}", re.IGNORECASE)
ID_NAME = re.compile(
    r"(?i:index|row([\W_]?(names?|number))?|no\.?|nr\.?|#|unnamed: 0|(.*[\W_])?id|id[\W_].*)"
    r"|.*[a-z]I[Dd]"
)
CODE = re.compile(r"0\d+|\d{17,}")  # a number would lose the leading zero, or the last digits
PLAIN_NUMBER = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d+)(?:[eE][-+]?\d+)?")


@dataclass
class ColumnReader:
    """Reads a table's columns by the user's options, and notes all that it does to them."""

    table: Table
    nominal: Collection[str]
    numeric: Collection[str]
    missing: Collection[str]
    decimal: str | None
    marks_used: set[str] = field(default_factory=set)  # by the numbers that have been read

    def cleaned(self, name: str, keep: np.ndarray | slice = slice(None)) -> Column:
        """The column without stray spaces, and with the marks of a missing value taken out."""
        column = self.table.column(name, keep)
        if UNCALCULATED in column.values:
            raise ValueError(
                f"the formula in column {quoted(name)} on {column.where(UNCALCULATED)} has no "
                "saved result; save the workbook in a spreadsheet, or pass "
                f"{option('drop', [name])}."
            )
        marks = {ABSENT, *self.missing, *(f"{mark}.0" for mark in self.missing)}
        if not self.table.declared:
            tidied = list(map(tidy, column.values))
            column = column if tidied == column.values else column.renamed(tidied)
            marks |= {"", "?", *map(str.upper, numerals.SHEET_ERRORS)}
        return self._without(column, marks.intersection(column.values))

    def cleaned_classes(self, name: str) -> Column:
        """Among the classes 0 and 1, R's NA is no third class."""
        column = self.cleaned(name)
        words = [value for value in column.values if not numerals.is_number(value)]
        is_coded = len(column.values) - len(words) >= 2 and name not in self.nominal
        if is_coded and not self.table.declared and {*map(str.casefold, words)} <= NO_CLASS:
            return self._without(column, words)
        return column

    def feature(self, column: Column) -> np.ndarray | pd.Categorical | None:
        """The column's numbers or labels, or None if it is dropped."""
        name = column.name
        declared = self.table.declared.get(column.name)
        if name in self.numeric:
            return self._numbers(column, forced=True)
        if name in self.nominal or isinstance(declared, list):
            return self.labels(column)
        if declared == "numeric":
            return self._declared_numbers(column)
        if not column.values:
            self._drop(column, "has no values")
        elif declared == "date" or holds_dates(column.values):
            self._drop(column, "holds dates or times", keep_with="nominal")
        elif self._is_index(column):
            kind = "numeric" if column.values[0].isdecimal() else "nominal"
            self._drop(column, "is an index or id", keep_with=kind)
        elif not declared and (numbers := self._numbers(column)) is not None:
            is_the_only_feature = len(self.table.names) == 2
            if is_the_only_feature or not counts_the_rows(numbers):
                return numbers
            self._drop(column, "counts the rows", keep_with="numeric")
        elif _is_free_text(column):
            why = f"looks like ids or free text ({len(column.values):,} different values)"
            self._drop(column, why, keep_with="nominal")
        else:
            return self.labels(column)
        return None

    def classes(self, column: Column) -> pd.Categorical:
        name = column.name
        declared = self.table.declared.get(column.name)
        classes = self.labels(column)
        if name in self.nominal or isinstance(declared, list):
            return classes
        labels = list(classes.categories)
        many = len(labels) > MAX_CLASSES or _is_free_text(column)
        if many or holds_dates(column.values) or _are_measurements(labels):
            raise ValueError(
                f"the class column {quoted(name)} has {len(labels):,} different values "
                f"({listed(labels[:3])}), so it looks like a measurement, date or id; name the "
                f"class with {option('target')}, or keep them with {option('nominal', [name])}."
            )
        if len(labels) > 10 and all(map(numerals.is_number, labels)):
            self._note(f"Took each of the {len(labels)} numbers in {quoted(name)} as a class.")
        return classes

    def labels(self, column: Column) -> pd.Categorical:
        declared = self.table.declared.get(column.name)
        if isinstance(declared, list):
            order = [label for label in declared if label not in self.missing]
            if undeclared := set(column.values) - set(order):
                stray = next(value for value in column.values if value in undeclared)
                raise ValueError(
                    f"{quoted(stray)} on {column.where(stray)} is not among the labels that "
                    f"{quoted(column.name)} declares; add it, or pass {option('missing', [stray])}."
                )
        else:
            exact = column.name in self.nominal or declared is not None
            column = merge_spellings(column, self.table.notes, exact=exact)
            order = sorted(column.values, key=_natural_order)
            if words := [v for v in column.values if v.casefold() in numerals.MISSING_WORDS]:
                self._note(
                    f"Kept {listed(words)} in column {quoted(column.name)} as labels; if they "
                    f"mean no value, pass {option('missing', words)}."
                )
        distinct: pd.Index = pd.Index(column.values)
        return pd.Categorical.from_codes(column.codes, distinct).set_categories(order)

    def _numbers(self, column: Column, *, forced: bool = False) -> np.ndarray | None:
        """The column as numbers, or None if it is better taken as labels."""
        name = column.name
        column = numerals.without_unit(column, self.table.notes)
        mark = self._decimal_mark(column)
        misfits = numerals.non_numbers(column.values, mark)
        words = [value for value in misfits if value.casefold() not in numerals.MISSING_WORDS]
        if forced and len(misfits) == len(column.values):
            raise ValueError(
                f"{option('numeric')} names {quoted(name)}, but that column holds no number."
            )
        if not forced:
            if len(misfits) == len(column.values) and not any(map(numerals.is_number, words)):
                return None
            if code := _first_code(column):
                self._note(
                    f"Took column {quoted(name)} as codes, because of {quoted(code)}; "
                    f"{option('numeric', [name])} reads it as numbers."
                )
                return None
            if words and _is_mostly_numeric(column, misfits, words):
                raise self._stray_word(column, words)
            if words:
                self._note(f"Took column {quoted(name)} as text: it mixes numbers and words.")
                return None
            if not self.decimal and mark == "," and "." in self.table.decimal_marks:
                raise ValueError(
                    f"column {quoted(name)} has commas where other numbers have points; for lists "
                    f"pass {option('nominal', [name])}, and otherwise {option('numeric', [name])}."
                )
        return numerals.to_floats(self._without(column, misfits), mark, self.table.notes)

    def known_numbers(self, column: Column, *, words_are_missing: bool) -> np.ndarray:
        """A column that held numbers in another file. Here it may have few of them, or none."""
        column = numerals.without_unit(column, self.table.notes)
        mark = self._decimal_mark(column)
        misfits = numerals.non_numbers(column.values, mark)
        words = [value for value in misfits if value.casefold() not in numerals.MISSING_WORDS]
        if words and not words_are_missing:
            raise ValueError(f"{self._about_stray_word(column, words)}.")
        return numerals.to_floats(self._without(column, misfits), mark, self.table.notes)

    def _decimal_mark(self, column: Column) -> str:
        mark = self.decimal or numerals.decimal_mark(column, self.table)
        marked = next((value for value in column.values if "." in value or "," in value), "")
        if self.decimal or numerals.is_number(marked):
            self.marks_used.add(mark)
        return mark

    def _declared_numbers(self, column: Column) -> np.ndarray:
        misfits = list(filterfalse(PLAIN_NUMBER.fullmatch, column.values))
        if words := [value for value in misfits if value != "NaN"]:
            raise self._stray_word(column, words)
        return numerals.to_floats(self._without(column, misfits), ".", self.table.notes)

    def _stray_word(self, column: Column, words: list[str]) -> ValueError:
        as_labels = f"pass {option('nominal', [column.name])} to read the column as labels"
        return ValueError(f"{self._about_stray_word(column, words)}, or {as_labels}.")

    def _about_stray_word(self, column: Column, words: list[str]) -> str:
        name = column.name
        word = words[0]
        where = column.where(word)
        if numerals.is_number(word) and not self.table.declared:
            remedy = (
                f"write its numbers with one decimal mark, and name it with {option('decimal')}"
            )
        elif len(words) == 1:
            remedy = f"correct it, or pass {option('missing', words)} to take it as missing"
        else:
            where += f" and {count(len(words) - 1, 'other value')}"
            remedy = f"correct them, or pass {option('numeric', [name])} to take them as missing"
        if column.codes[0] == column.values.index(word) and not self.table.declared:
            header = option("header", int(column.lines[0]))
            remedy += f" (or {header} if the column names are there)"
        return f"column {quoted(name)} is numeric but for {quoted(word)} on {where}; {remedy}"

    def _is_index(self, column: Column) -> bool:
        """Whether a column is named or placed like an index, and tells the rows apart."""
        rows = len(column.codes)
        is_first = column.name == self.table.names[0] and column.name in self.table.unnamed
        is_first &= self.table.has_header  # or else no column has a name
        if not (is_first or ID_NAME.fullmatch(column.name)) or len(column.values) <= 0.8 * rows:
            return False
        return all(value.isdecimal() or not numerals.is_number(value) for value in column.values)

    def _without(self, column: Column, marks: Collection[str]) -> Column:
        if not marks:
            return column
        gone = set(marks)
        kept = column.renamed(None if value in gone else value for value in column.values)
        cells = count(int((kept.codes < 0).sum() - (column.codes < 0).sum()), "cell")
        shown = some({"": "blank", ABSENT: "?"}.get(mark, quoted(mark)) for mark in sorted(gone))
        if kept.values:
            self._note(f"Took {cells} in column {quoted(column.name)} as missing: {shown}.")
        return kept

    def _drop(self, column: Column, why: str, keep_with: str = "") -> None:
        undo = f"; {option(keep_with, [column.name])} keeps it" if keep_with else ""
        self._note(f"Dropped column {quoted(column.name)}, which {why}{undo}.")

    def _note(self, note: str) -> None:
        self.table.notes.append(note)


def counts_the_rows(numbers: np.ndarray) -> bool:
    """They rise, or fall, all the way, and mostly by 1: some rows may have been taken out."""
    steps = np.diff(numbers[~np.isnan(numbers)])
    is_one_way = (steps > 0).all() or (steps < 0).all()
    return bool(len(steps) + 1 >= FEWEST_COUNTED and is_one_way and np.median(abs(steps)) == 1)


def holds_dates(values: list[str]) -> bool:
    first = values[:200]
    return sum(bool(DATE.fullmatch(value)) for value in first) > 0.7 * len(first)


def _is_free_text(column: Column) -> bool:
    distinct = len(column.values)
    share = distinct / (column.codes >= 0).sum()
    return (
        (distinct >= 10 and share > 0.9) or (distinct > 50 and share > 0.5) or distinct > MAX_LABELS
    )


def _first_code(column: Column) -> str | None:
    if any("." in value or "," in value for value in column.values):
        return None
    return next(filter(CODE.fullmatch, column.values), None)


def _are_measurements(labels: list[str]) -> bool:
    numbers = [label for label in labels if numerals.is_number(label)]
    return len(numbers) > 3 and _have_fractions(numbers)


def _have_fractions(numbers: Collection[str]) -> bool:
    return any(re.search(r"[.,]0*[1-9]", number) for number in numbers)


def _is_mostly_numeric(column: Column, misfits: list[str], words: list[str]) -> bool:
    """True for measurements with a few words among them; false for labels like 2, 4, more."""
    numbers = set(column.values) - set(misfits)
    rows = dict(zip(column.values, column.counts().tolist(), strict=True))
    if sum(rows[word] for word in words) <= 0.2 * sum(rows.values()):
        return True
    if all(map(numerals.is_number, words)):  # they have the other decimal mark
        return True
    return len(words) <= min(len(numbers), 20) and (len(numbers) > 10 or _have_fractions(numbers))


def _natural_order(label: str) -> tuple[float, str]:
    return (float(label) if PLAIN_NUMBER.fullmatch(label) else np.inf), label
