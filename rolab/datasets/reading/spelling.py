"""One label, typed in several ways."""

import re
import unicodedata
from collections import defaultdict

from rolab._advice import option
from rolab.datasets.reading.table import Column, listed, quoted
from rolab.datasets.summary import some


def tidy(text: str) -> str:
    """Drop stray spaces, and spell each accent in one way."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def loosely(label: str) -> str:
    """The same text for Day, day and "day.", and for 1 and 1.0."""
    return unicodedata.normalize("NFKC", _whole(label)).casefold().removesuffix(".")


def _whole(label: str) -> str:
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", label)


def merge_spellings(column: Column, notes: list[str], *, exact: bool) -> Column:
    """1 and 1.0 become the commoner of the two; so do Day, day and "day.", unless `exact`."""
    rows = dict(zip(column.values, column.counts().tolist(), strict=True))
    groups = _alike(rows, exact=exact)
    if not exact and (pair := _case_on_purpose(groups, rows)):
        notes.append(
            f"Kept letter cases apart in column {quoted(column.name)}, as both of "
            f"{listed(pair)} are common."
        )
        groups = _alike(rows, exact=True)
        exact = True
    merges = {value: group[0] for group in groups for value in group[1:]}
    if merges:
        pairs = some((f"{quoted(old)} into {quoted(new)}" for old, new in merges.items()), 12)
        undo = "" if exact else f"; {option('nominal', [column.name])} keeps letter cases apart"
        notes.append(f"Merged {pairs} in column {quoted(column.name)}{undo}.")
    return column.renamed(merges.get(value, value) for value in column.values)


def _alike(rows: dict[str, int], *, exact: bool) -> list[list[str]]:
    """Each label's spellings, the commonest first."""
    groups = defaultdict(list)
    for value in sorted(rows, key=lambda value: -rows[value]):
        groups[_whole(value) if exact else loosely(value)].append(value)
    return [group for group in groups.values() if len(group) > 1]


def _case_on_purpose(groups: list[list[str]], rows: dict[str, int]) -> list[str] | None:
    """Nobody types hId for hid as often as not: such labels differ, as UCI's vowels do."""
    for first, second, *_ in groups:
        is_odd = any(re.search("[a-z][A-Z]", value) for value in (first, second))
        if is_odd and rows[second] >= max(5, rows[first] / 2):
            return [first, second]
    return None
