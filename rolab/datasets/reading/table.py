"""A file's cells as text, before any column has a kind. Every format is read into this."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import pandas as pd

from rolab.datasets.reading import limits
from rolab.datasets.summary import some

Row = tuple[int, list[str]]  # the line where a row starts, and its cells
BLOCK_CELLS = 50_000
ABSENT = "\x01"  # ARFF's bare ?, which differs from the value '?'
UNCALCULATED = "\x02"  # a workbook's formula that has no saved result


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")


def listed(texts: Iterable[str], limit: int = 6) -> str:
    return some(map(quoted, texts), limit)


@dataclass
class Column:
    """Each distinct text once, in order of appearance; row i holds `values[codes[i]]`."""

    name: str
    values: list[str]
    codes: np.ndarray  # -1 where the value is missing
    lines: np.ndarray
    unit: str

    def counts(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    def where(self, value: str) -> str:
        return f"{self.unit} {self.lines[np.argmax(self.codes == self.values.index(value))]}"

    def renamed(self, values: Iterable[str | None]) -> "Column":
        """Replace each value by the one given. Equal ones merge, and None is missing."""
        codes, distinct = pd.factorize(np.fromiter(values, dtype=object))
        recoded = np.append(codes, -1)[self.codes]
        return Column(self.name, distinct.tolist(), recoded, self.lines, self.unit)


@dataclass
class Table:
    name: str
    names: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unnamed: set[str] = field(default_factory=set)  # the names that we made up
    declared: dict[str, str | list[str]] = field(default_factory=dict)  # ARFF's kinds and labels
    sample: list[list[str]] = field(default_factory=list)  # the first rows
    decimal_marks: set[str] = field(default_factory=set)  # those that the first rows show
    expected: set[str] = field(default_factory=set)  # another file's names, in lower case
    encoding: str | None = None  # if the user named one
    has_header: bool = True
    ends_mid_line: bool = False
    separator: str = ""
    unit: str = "line"  # what messages call a row
    lines: array = field(default_factory=lambda: array("I"))
    # A Python string for each cell would take ten times the memory, so cells are kept joined.
    _blocks: list[dict[str, str]] = field(default_factory=list)
    _characters: int = 0

    def fill(self, rows: Iterable[Row]) -> None:
        """Take in rows that have one cell for each name."""
        block: list[list[str]] = []
        rows_per_block = max(BLOCK_CELLS // len(self.names), 50)
        for line, cells in rows:
            self.lines.append(line)
            block.append(cells)
            if len(block) == rows_per_block:
                self._store(block)
                block = []
        if block:
            self._store(block)
        if not self.lines:
            raise ValueError("the file has column names but no rows of data.")

    def _store(self, block: list[list[str]]) -> None:
        self._characters += sum(map(len, chain.from_iterable(block)))
        limits.check_characters(self._characters)
        columns = map("\0".join, zip(*block, strict=True))
        self._blocks.append(dict(zip(self.names, columns, strict=True)))

    def filled_share(self, name: str) -> float:
        """The share of a column's cells that are not blank."""
        pieces = (block[name].split("\0") for block in self._blocks)
        return sum(sum(map(bool, map(str.strip, cells))) for cells in pieces) / len(self.lines)

    def column(self, name: str, keep: np.ndarray | slice = slice(None)) -> Column:
        cells = "\0".join(block[name] for block in self._blocks).split("\0")
        codes, values = pd.factorize(np.array(cells, dtype=object)[keep])
        return Column(name, values.tolist(), codes, np.asarray(self.lines)[keep], self.unit)
