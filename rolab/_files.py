"""Writing results: whole files only, and no live formulas in a spreadsheet."""

import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]\s*\S")
_NUMBER = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*")


def write_files(folder: Path, texts: Mapping[str, str | bytes]) -> None:
    """Files appear only once all are written, so a full disk leaves no half of a result."""
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".saving-") as draft:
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
