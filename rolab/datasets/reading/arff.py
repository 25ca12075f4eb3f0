"""Weka's ARFF, dense or sparse. (scipy's reader takes neither sparse rows nor accents.)"""

import re
from collections import Counter
from collections.abc import Iterator

from rolab.datasets.reading import limits
from rolab.datasets.reading.source import text_lines
from rolab.datasets.reading.table import ABSENT, Row, Table, quoted
from rolab.datasets.summary import count

# As in Weka, commas and spaces both separate, and % starts a comment.
TOKEN = re.compile(r"""[^ \t\n,{}%'"]+|'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{}'"]""")
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
KINDS = {"numeric": "numeric", "real": "numeric", "integer": "numeric"}
KINDS |= {"string": "string", "date": "date"}


def looks_like_arff(text: bytes) -> bool:
    return bool(re.match(rb"(?:\s|%[^\n]*+)*+@(relation|attribute)\s", text, re.IGNORECASE))


def read_arff(text: bytes, table: Table) -> None:
    lines = _token_lines(text)
    _read_header(lines, table)
    rows = sum(1 for _ in re.finditer(rb"\n[ \t,]*\{", text))  # the sparse ones
    limits.check_cells(rows * len(table.names), len(text))
    table.fill(_rows(lines, table))


def _token_lines(text: bytes) -> Iterator[Row]:
    for line, content in enumerate(text_lines(text), start=1):
        tokens = TOKEN.findall(content)
        if tokens and tokens[-1].startswith("%"):
            tokens.pop()
        if "'" in tokens or '"' in tokens:
            raise ValueError(f"line {line} opens a quote that is never closed.")
        if tokens:
            yield line, tokens


def _unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    if "\\" not in token:
        return token[1:-1]
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), token[1:-1])


def _read_header(lines: Iterator[Row], table: Table) -> None:
    line = 1
    for line, (keyword, *rest) in lines:
        if keyword.lower() == "@data" and table.names and not rest:
            return
        if keyword.lower() == "@attribute" and len(rest) >= 2:
            name = _unquote(rest[0])
            if name in table.declared:
                raise ValueError(f"line {line} declares {quoted(name)} a second time.")
            table.names.append(name)
            table.declared[name] = _kind(line, rest[1:])
            limits.check_columns(len(table.names))
        elif keyword.lower() != "@relation":
            raise ValueError(
                f"line {line} should be '@attribute NAME TYPE' or, after those, '@data', "
                f"but is {quoted(' '.join([keyword, *rest]))}."
            )
    raise ValueError(f"the file ends at line {line} with no @data section, so it is cut short.")


def _kind(line: int, tokens: list[str]) -> str | list[str]:
    if tokens[0] != "{":
        kind = tokens[0].lower().split("[")[0]  # a range may follow, as in INTEGER [0,9]
        if kind not in KINDS:
            raise ValueError(
                f"line {line} declares the type {quoted(tokens[0])}, which is not numeric, "
                "string, date or a {list of labels}."
            )
        return KINDS[kind]
    if tokens[-1] != "}" or tokens.count("{") + tokens.count("}") != 2:
        raise ValueError(f"line {line} must end its list of labels with one }}.")
    labels = [_unquote(token) for token in tokens[1:-1]]
    for label, times in Counter(labels).most_common(1):
        if times > 1:
            raise ValueError(f"line {line} declares the label {quoted(label)} twice.")
    return labels


def _rows(lines: Iterator[Row], table: Table) -> Iterator[Row]:
    width = len(table.names)
    zeros = [_left_out(kind) for kind in table.declared.values()]
    for line, tokens in lines:
        if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            if not re.fullmatch(r"1(\.0*)?", tokens[-2]):
                raise ValueError(f"line {line} gives its row a weight, which a Dataset can't hold.")
            tokens = tokens[:-3]
        cells = [ABSENT if t == "?" else _unquote(t) if t[0] in "'\"" else t for t in tokens]
        if tokens[0] == "{":
            if tokens[-1] != "}":
                raise ValueError(f"line {line} has no closing }}, so the file may be cut short.")
            cells = _unfold(line, cells[1:-1], zeros)
        if len(cells) != width:
            cause = "; the file may be cut short" if len(cells) < width else ""
            raise ValueError(f"line {line} has {count(len(cells), 'value')}, not {width}{cause}.")
        yield line, cells


def _left_out(kind: str | list[str]) -> str:
    """What a sparse row means by leaving a value out: zero, or the first label."""
    if isinstance(kind, list) and kind:
        return kind[0]
    return "0" if kind == "numeric" else ABSENT


def _unfold(line: int, pairs: list[str], zeros: list[str]) -> list[str]:
    if len(pairs) % 2:
        raise ValueError(f"line {line} must hold pairs of a column number and a value.")
    cells = zeros.copy()
    previous = -1
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        if not (index.isdecimal() and len(index) < 10 and previous < int(index) < len(cells)):
            raise ValueError(
                f"line {line} has the column number {quoted(index)}, but these must rise from 0 "
                f"to at most {len(cells) - 1}."
            )
        previous = int(index)
        cells[previous] = value
    return cells
