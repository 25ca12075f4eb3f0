"""Reading text, and writing results: whole files only, and no live formulas in a spreadsheet."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import pandas as pd
from bs4 import UnicodeDammit

from rolab._advice import option

_FORMULA = re.compile(r"\s*[=+\-@]\s*\S")
_BACKUP = re.compile(r"(?i)(~|#|\.(bak|backup|old|orig|save|swp|tmp)\d*)$")
_NUMBER = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*")


class Text(NamedTuple):
    text: str
    encoding: str
    mark: bytes  # the byte order mark that it began with, if any


def decoded(data: bytes, encoding: str | None = None, usual: str | None = None) -> Text:
    """Unless its encoding is named, text that is not Unicode is taken to be in the usual one."""
    named, usual = [encoding] if encoding else [], usual or "windows-1252"
    read = UnicodeDammit(data or b"\n", named, user_encodings=["utf-8", usual])
    found = read.original_encoding or "utf-8"
    # Any other is a guess, and a wrong guess would change the labels.
    expected = re.escape(read.find_codec(encoding or usual) or "") + ("" if encoding else "|utf-.*")
    if read.contains_replacement_characters or not re.fullmatch(expected, found):
        raise ValueError(
            f"the file is not {encoding or 'UTF-8'} text; save it as UTF-8, or name its encoding, "
            f"as in {option('encoding', 'cp1250')}."
        )
    return Text(read.unicode_markup or "", found, data[: len(data) - len(read.markup)])


@contextmanager
def draft_folder(folder: Path) -> Iterator[Path]:
    """Not tempfile's. On Windows, that makes its files private, and hangs if it may not write."""
    draft = folder / f".saving-{uuid4().hex[:8]}"
    draft.mkdir()
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_files(folder: Path, texts: Mapping[str, str | bytes]) -> None:
    """Files appear only once all are written, so a full disk leaves no half of a result."""
    try:
        with draft_folder(folder) as draft:
            for name, text in texts.items():
                if isinstance(text, str):
                    Path(draft, name).write_text(text, encoding="utf-8", newline="")
                else:
                    Path(draft, name).write_bytes(text)
            for name in texts:
                Path(draft, name).replace(folder / name)
    except OSError as error:
        raise ValueError(f"Cannot write to the folder {folder}: {error.strerror}.") from error


def csv_text(table: pd.DataFrame) -> str:
    """The table without its index. Text that a spreadsheet would run gets a leading apostrophe."""
    safe = table.rename(columns=inert)
    for i, dtype in enumerate(safe.dtypes):
        if dtype.kind not in "biuf":
            safe.isetitem(i, safe.iloc[:, i].map(inert))
    text = safe.to_csv(index=False, lineterminator="\r\n")
    return text if text.isascii() else "\ufeff" + text  # Excel reads UTF-8 only after this mark


def inert(value: Any) -> Any:
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return "'" + value
    return value


def files_in(folder: Path) -> dict[str, bytes]:
    """By path within the folder. Hidden files and Python's caches are left out."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def is_backup(path: str) -> bool:
    """As editors and merges leave them."""
    return bool(_BACKUP.search(path))
