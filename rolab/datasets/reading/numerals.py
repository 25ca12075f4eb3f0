"""Numbers as people write them: 1.200,5 and $1,200.50 and 12% and (450)."""

import re
from itertools import filterfalse

import numpy as np

from rolab._advice import option
from rolab.datasets.reading.spelling import tidy
from rolab.datasets.reading.table import Column, Table, quoted

SHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
# These mean "missing" among numbers. Among labels, most could be labels.
MISSING_WORDS = {"", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "\\n", "missing"}
MISSING_WORDS |= {"-", "--", "–", "—", ".", "..", *SHEET_ERRORS}
UNITS = "$€£¥₹₩₽%"
GROUPING = " '’"
OTHER_MARK = {".": ",", ",": "."}


def _number_pattern(mark: str) -> re.Pattern[str]:
    group = f"[{OTHER_MARK[mark]}{GROUPING}]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    if mark == ".":
        whole += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # India's 12,34,567
    digits = rf"(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    before = f"(?:[{UNITS}] ?)?"
    after = f"(?: ?[{UNITS}])?"
    amount = before + digits + after
    return re.compile(rf"[-+−–]?{amount}|{before}(?:[-−]{digits}|\({amount}\))|{amount}-")


NUMBER = {mark: _number_pattern(mark) for mark in ".,"}


def is_number(text: str) -> bool:
    return bool(NUMBER["."].fullmatch(text) or NUMBER[","].fullmatch(text))


def non_numbers(values: list[str], mark: str) -> list[str]:
    unusual = filterfalse(re.compile(rf"-?\d++[{mark}]?\d*+").fullmatch, values)  # a quick sieve
    return list(filterfalse(NUMBER[mark].fullmatch, unusual))


def unit_of(column: Column) -> str:
    """Such as "kg", "$" or "%", from a column of numbers. It is empty if they are bare."""
    text = "".join(column.values)
    return next((sign for sign in UNITS if sign in text), _suffix(column).strip())


def _suffix(column: Column) -> str:
    present = (value for value in column.values if value.casefold() not in MISSING_WORDS)
    found = re.search(r"(?<=\d)( [^\W\d]+| ?°[CF]?|[^\W\d]{2,})$", next(present, ""))
    return found[0] if found else ""


def without_unit(column: Column, notes: list[str]) -> Column:
    """The column without its unit, if all its values are like "2.5 kg" and "3 kg"."""
    if not (suffix := _suffix(column)):
        return column
    bare = [value.removesuffix(suffix) for value in column.values]
    for value, number in zip(column.values, bare, strict=True):
        if value.casefold() not in MISSING_WORDS and (value == number or not is_number(number)):
            return column
    notes.append(f"Read column {quoted(column.name)} as numbers of {quoted(suffix.strip())}.")
    return column.renamed(bare)


def decimal_mark(column: Column, table: Table) -> str:
    """The mark that suits more of the column's values. For 1.234 or 1,234, ask the others."""
    misfits = non_numbers(column.values, ".")
    if not misfits and not all(map(NUMBER[","].fullmatch, column.values)):
        return "."
    comma_misfits = non_numbers(column.values, ",")
    if len(misfits) != len(comma_misfits):
        return "." if len(misfits) < len(comma_misfits) else ","
    marked = (value for value in column.values if "." in value or "," in value)
    doubtful = next(filter(is_number, marked), None)
    if doubtful is None or misfits != comma_misfits:
        return "."
    marks = table.decimal_marks
    if marks == {"."} or (not marks and "." in doubtful and table.separator != ";"):
        return "."
    if marks == {","} and table.separator != ",":
        return ","
    raise ValueError(
        f"{quoted(doubtful)} in column {quoted(column.name)} on {column.where(doubtful)} could "
        "have a decimal mark or a thousands separator; "
        f"pass {option('decimal', '.')} or {option('decimal', ',')}."
    )


def marks_shown(rows: list[list[str]]) -> set[str]:
    """The decimal marks that some cell leaves in no doubt."""
    marks = set()
    for cell in {tidy(cell) for row in rows for cell in row}:
        fitting = [mark for mark in ".," if NUMBER[mark].fullmatch(cell)]
        marks.update(fitting if len(fitting) == 1 else [])
    return marks


def to_floats(column: Column, mark: str, notes: list[str]) -> np.ndarray:
    """Each row's number. Every value in the column must fit `NUMBER[mark]`."""
    text = "\n".join(column.values)
    units = [unit for unit in UNITS if unit in text]
    if len(units) > 1 or 0 < text.count("%") < len(column.values):
        first = next(value for value in column.values if units[0] in value)
        other = next((value for value in column.values if units[0] not in value), first)
        raise ValueError(
            f"column {quoted(column.name)} mixes units, {quoted(first)} on {column.where(first)} "
            f"and {quoted(other)} on {column.where(other)}; use one, or pass "
            f"{option('drop', [column.name])}."
        )
    ignored = dict.fromkeys(UNITS + GROUPING + OTHER_MARK[mark] + ")")
    plain = text.translate(str.maketrans({**ignored, **dict.fromkeys("(−–", "-"), mark: "."}))
    if "-\n" in plain or plain.endswith("-"):
        plain = re.sub(r"(?m)^(.*)-$", r"-\1", plain)
    texts = plain.split()
    numbers = np.fromiter(map(float, texts), dtype=float) / (100 if units == ["%"] else 1)
    if np.isinf(numbers).any():
        huge = column.values[np.argmax(np.isinf(numbers))]
        raise ValueError(f"{quoted(huge)} on {column.where(huge)} is too large a number.")
    if plain != text:
        changed = (i for i, value in enumerate(column.values) if value != texts[i])
        i = max(changed, key=lambda i: len(column.values[i]) - len(texts[i]))
        example = f"{quoted(column.values[i])} is {numbers[i]:.15g}"
        notes.append(f"Read column {quoted(column.name)} as numbers: {example}.")
    return np.append(numbers, np.nan)[column.codes]
