"""Find the table among a file's rows: its title, column names, data and footer."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from statistics import mode

from rolab._advice import option
from rolab.datasets.reading import limits
from rolab.datasets.reading.numerals import MISSING_WORDS, is_number, marks_shown
from rolab.datasets.reading.spelling import tidy
from rolab.datasets.reading.table import UNCALCULATED, Row, Table, listed, quoted
from rolab.datasets.summary import count, some

SAMPLE_ROWS = 200
TITLE_ROWS = 30  # how far down the column names are looked for
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average|median|summe|gesamt):?", re.IGNORECASE)


def lay_out(rows: Iterator[Row], table: Table, header: int | None) -> None:
    """Fill the table. `header` is the line of the column names, 0 for none, or None to find it."""
    above, sample = _first_rows(rows, header or 0)
    if not sample:
        raise ValueError(
            "the file has no values" + (f" at {option('header', header)}." if header else ".")
        )
    if header and sample[0][0] != header:
        raise ValueError(f"{option('header', header)} names an empty {table.unit}.")
    if header is None:
        start, table.has_header = _expected_header(sample, table) or _find_header(
            sample, table.unit
        )
        above, sample = sample[:start], sample[start:]
    else:
        table.has_header = header > 0
    if above:
        texts = (" ".join(cells).strip() for _, cells in above)
        table.notes.append(f"Skipped the text above {table.unit} {sample[0][0]}: {listed(texts)}.")
    titles = sample.pop(0)[1] if table.has_header else [""] * mode(len(row[1]) for row in sample)
    if sample and all(
        cells[0] == str(i) and len(cells) == len(titles) + 1
        for i, (_, cells) in enumerate(sample, start=1)
    ):
        titles = ["", *titles]  # R gives its row numbers no field in the header
    while table.has_header and len(sample) > 20 and _is_more_header(sample[0][1], sample[1:]):
        line, cells = sample.pop(0)
        table.notes.append(f"Skipped {table.unit} {line}, under the names: {listed(cells, 3)}.")
    if header is None and not table.has_header:
        line = sample[0][0]
        table.notes.append(
            f"Took {table.unit} {line} as data and named the columns column1 to "
            f"column{len(titles)}; if it holds the names, pass {option('header', line)}."
        )
    _name_columns(table, titles)
    table.sample = [cells for _, cells in sample]
    table.decimal_marks = marks_shown(table.sample)
    table.fill(_without_totals(_data_rows(chain(sample, rows), titles, table), table))


def _first_rows(rows: Iterator[Row], first_line: int) -> tuple[list[Row], list[Row]]:
    above: list[Row] = []
    sample: list[Row] = []
    for line, cells in rows:
        limits.check_columns(len(cells))
        if line >= first_line:
            sample.append((line, cells))
        elif len(above) < TITLE_ROWS:
            above.append((line, cells))
        if len(sample) == SAMPLE_ROWS:
            break
    return above, sample


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


@dataclass
class _Signs:
    """How a row's cells compare with the columns below them."""

    words_over_numbers: int = 0
    new_labels: int = 0
    numbers: int = 0
    known_labels: int = 0

    @property
    def of_names(self) -> int:
        return self.words_over_numbers + self.new_labels

    @property
    def of_data(self) -> int:
        return self.numbers + self.known_labels


def _signs(cells: list[str], below: list[Row]) -> _Signs:
    signs = _Signs()
    others = [(line, row) for line, row in below if row != cells]
    if len(others) > 0.8 * len(below):  # a few repeats of a header don't make it data
        below = others
    for j, cell in enumerate(tidy(cell).casefold() for cell in cells[:300]):
        column = [tidy(row[j]).casefold() for _, row in below if j < len(row)]
        column = [value for value in column if value not in MISSING_WORDS]
        if cell in MISSING_WORDS or not column:
            continue
        if sum(map(is_number, column)) > len(column) / 2:
            signs.numbers += is_number(cell)
            signs.words_over_numbers += not is_number(cell) and column.count(cell) < 2
        elif cell in column:
            signs.known_labels += 1
        elif len(set(column)) <= 0.8 * len(column):  # among ids, a new value means nothing
            signs.new_labels += 1
    return signs


def _expected_header(sample: list[Row], table: Table) -> tuple[int, bool] | None:
    """The first row with the most of the names that are expected, if it has half of them."""
    rows = ({tidy(cell).casefold() for cell in cells} for _, cells in sample[:TITLE_ROWS])
    found = [len(cells & table.expected) for cells in rows]
    return (
        (found.index(max(found)), True) if max(found) >= max(len(table.expected) / 2, 1) else None
    )


def _follows_a_gap(sample: list[Row], i: int) -> bool:
    line_above, cells_above = sample[i - 1]
    return sample[i][0] > line_above + 1 + "".join(cells_above).count("\n")


def _find_header(sample: list[Row], unit: str) -> tuple[int, bool]:
    """Where the table starts, and whether it starts with column names."""
    width = mode(len(cells) for _, cells in reversed(sample))
    fullest = max(_filled(cells) for _, cells in sample[len(sample) // 2 :])
    is_double_spaced = all(_follows_a_gap(sample, i) for i in range(1, len(sample)))
    start = None
    for i, (_, cells) in enumerate(islice(sample, TITLE_ROWS)):
        is_comment = cells[0].startswith("#") and len(cells) != width
        if is_comment or _filled(cells) < 2:
            continue
        signs = _signs(cells, sample[i + 1 :])
        if start is None:
            start = i
        elif not signs.of_data:  # a fuller row of words, or one that a gap sets apart, is better
            gain = _filled(cells) - _filled(sample[start][1])
            is_set_apart = _follows_a_gap(sample, i) and not is_double_spaced
            if gain > 0 or (gain == 0 and is_set_apart and signs.words_over_numbers):
                start = i
        elif signs.of_names and _filled(cells) > 2 * _filled(sample[start][1]):
            start = i if signs.words_over_numbers else start
        if signs.of_data > signs.of_names and _filled(cells) > fullest / 2:
            break
    if start is None:
        raise ValueError(
            "no table of two or more columns was found; if it starts further down, pass the "
            f"{unit} of its column names as {option('header')}."
        )
    return start, _holds_names(sample[start], sample[start + 1 :], unit)


def _holds_names(row: Row, below: list[Row], unit: str) -> bool:
    line, cells = row
    signs = _signs(cells, below)
    numbered = [cell for cell in cells if cell][:3] == ["0", "1", "2"]  # pandas' default names
    if not signs.of_data or signs.of_names > signs.of_data:
        return True
    if not signs.known_labels and (signs.words_over_numbers or (numbered and signs.new_labels)):
        return True
    outvoted = signs.known_labels and signs.of_data > 2 * signs.new_labels
    like_data = outvoted or not signs.new_labels
    if like_data and not signs.words_over_numbers and (signs.known_labels or not numbered):
        return False
    raise ValueError(
        f"{unit} {line} ({listed(cells, 4)}) could be column names or data; pass "
        f"{option('header', line)} if it holds the names, or {option('header', 0)} if none does."
    )


def _is_more_header(cells: list[str], below: list[Row]) -> bool:
    """A row of units or of questions: no cell is like those below it, and most are unlike."""
    signs = _signs(cells, below)
    return not signs.of_data and signs.of_names > max(_filled(cells) / 2, 1)


def _name_columns(table: Table, titles: list[str]) -> None:
    taken = set(map(tidy, titles))
    seen: Counter[str] = Counter()
    for position, title in enumerate(map(tidy, titles), start=1):
        name = title or f"column{position}"
        seen[title] += 1
        if not title or seen[title] > 1:
            name = f"{title} ({seen[title]})" if title else name
            while name in taken:
                name += "'"
            taken.add(name)
        if not title:
            table.unnamed.add(name)
        elif name != title:
            table.notes.append(f"Renamed a further column {quoted(title)} to {quoted(name)}.")
        table.names.append(name)


def _data_rows(rows: Iterable[Row], titles: list[str], table: Table) -> Iterator[Row]:
    """The rows, at the header's width. A row of another width may have its values shifted."""
    width = len(titles)
    usual = mode([width, *map(len, table.sample)])
    skipped: list[int] = []
    footer: Row | None = None
    previous = 0
    for line, cells in rows:
        is_remark = len(cells) != width and cells[0].startswith("#")
        is_prose = len(cells) == 1 < width and " " in cells[0].strip()
        if is_remark or (cells == titles and not all(map(is_number, titles))):
            skipped.append(line)
        elif is_prose and (footer or 0 < previous < line - 1):
            footer = footer or (line, cells)
            skipped.append(line)
        elif footer:
            raise _ragged(*footer, width)
        elif len(cells) == width:
            yield line, cells
        elif len(cells) == usual and not _filled(cells[width:]) and not _filled(titles[usual:]):
            yield line, (cells + [""] * width)[:width]  # only a separator at the end differs
        else:
            raise _ragged(line, cells, width)
        previous = line
    if skipped:
        where = f"{table.unit} {some(skipped)}"
        table.notes.append(f"Skipped remarks or repeated column names: {where}.")


def _ragged(line: int, cells: list[str], width: int) -> ValueError:
    cause = (
        "a value that holds the separator needs quotes around it"
        if len(cells) > width
        else "the line is incomplete, or the file is cut short"
    )
    return ValueError(f"line {line} has {count(len(cells), 'field')}, not {width}; {cause}.")


def _without_totals(rows: Iterator[Row], table: Table) -> Iterator[Row]:
    last: deque[Row] = deque()
    for row in rows:
        last.append(row)
        if len(last) > 3:
            yield last.popleft()
    for line, cells in last:
        word = next((cell for cell in cells if cell.strip()), "")
        is_label = any(word in row for row in table.sample if row != cells)
        has_figure = UNCALCULATED in cells or any(is_number(tidy(cell)) for cell in cells)
        if TOTAL.fullmatch(word.strip()) and has_figure and not is_label:
            table.notes.append(f"Dropped {table.unit} {line}, a row of totals ({quoted(word)}).")
        else:
            yield line, cells
