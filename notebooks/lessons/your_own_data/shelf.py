"""A file on the workbench, with all that has been settled about it."""

import ast
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rolab import Dataset, column_names, read

TYPED = ("header", "separator", "decimal", "encoding", "sheet", "missing")
LAYOUT = ("header", "separator", "encoding", "sheet")  # these decide what the columns are


@dataclass
class Shelved:
    file: Any  # a path, or an upload: {name, content}, with its size if it was too large to send
    settings: dict[str, str] = field(
        default_factory=lambda: dict.fromkeys((*TYPED, "target", "column"), "")
    )
    kinds: dict[str, str] = field(default_factory=dict)  # by column
    data: Dataset | None = None
    refusal: str = ""
    _read_with: dict[str, Any] | None = None

    def columns(self) -> list[str]:
        with suppress(ValueError):  # reading will meet the same trouble, and show it
            layout = {k: v for k, v in self.options().items() if k in LAYOUT}
            return column_names(self.file, **layout)
        return []

    def beside_the_class(self) -> list[str]:
        """The other columns. One that is dropped can still say which rows belong together."""
        target = None if self.data is None else self.data.y.name
        return [name for name in self.columns() if name != target]

    def options(self) -> dict[str, Any]:
        """The settings, as arguments of `rolab.read`."""
        options: dict[str, Any] = {"target": self.settings["target"]}
        options |= {name: _unquoted(self.settings[name]) for name in TYPED}
        options = {name: text for name, text in options.items() if text}
        if options.get("header", "").isdecimal():
            options["header"] = int(options["header"])
        if marks := self.settings["missing"].strip():
            options["missing"] = _listed_marks(marks)
        for column, kind in self.kinds.items():
            if kind:
                options.setdefault(kind, []).append(column)
        return options

    def read(self) -> None:
        """Bring `data`, or else `refusal`, up to date with the settings."""
        if (options := self.options()) != self._read_with:
            self.data = None
            self._read_with = options
            try:
                self.data = read(self.file, **options)
            except ValueError as refusal:
                self.refusal = str(refusal)

    def start(self) -> bytes:
        if isinstance(self.file, dict):
            return self.file["content"][:2000]
        with suppress(OSError), Path(self.file).expanduser().open("rb") as file:
            return file.read(2000)
        return b""


def _unquoted(text: str) -> str:
    """The reader's messages put values in quotes, and people type what they see."""
    text = text.strip()
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] in "'\"" else text


def _listed_marks(text: str) -> list[str]:
    """From NA; -999, or from ['NA', '-999'] as the reader's messages write it."""
    with suppress(ValueError, SyntaxError):
        if text.startswith("[") and isinstance(marks := ast.literal_eval(text), list):
            return [str(mark) for mark in marks]
    return [_unquoted(mark) for mark in text.split(";") if mark.strip()]
