"""The panel that takes a file and shows how it was read, with a control for each option."""

import os
from collections.abc import Callable, Sequence
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from lessons.your_own_data.figures import class_sizes, column_by_class, shortened
from lessons.your_own_data.practice_files import PRACTICE
from lessons.your_own_data.shelf import LAYOUT, TYPED, Shelved
from rolab.panels import Panel, Picture, Upload, controls

KINDS = {
    "whatever it seems": "",
    "labels (nominal)": "nominal",
    "numbers (numeric)": "numeric",
    "nothing (drop)": "drop",
}
ROWS = (("file", "upload", "target"), TYPED, ("column", "kind"))


def _box(label: str, hint: str, width: int) -> widgets.Text:
    """A text box that is read on Enter, or on leaving it."""
    box = widgets.Text(description=label, placeholder=hint, continuous_update=False)
    box.style.description_width = "initial"
    box.layout.width = f"{width}px"
    return box


def _controls(files: list[str]) -> dict[str, Any]:
    return {
        "file": controls.choice("File", files),
        "upload": Upload(),
        "header": _box("header", "line number; 0 for none", 235),
        "separator": _box("separator", "such as ; or tab", 215),
        "decimal": controls.choice("decimal", {"find out": "", "point .": ".", "comma ,": ","}),
        "encoding": _box("encoding", "such as cp1250", 235),
        "sheet": _box("sheet", "its name", 215),
        "missing": _box("missing", "such as NA; -999", 235),
        "target": controls.choice("Class (target)", []),
        "column": controls.choice("Look at", []),
        "kind": controls.choice("and read it as", KINDS),
    }


class ReadingDesk:
    """`shelved` is the chosen file. `changed` hears whenever the table that it gives is another."""

    def __init__(
        self,
        path: str | os.PathLike[str] | None,
        practice: Sequence[str],
        changed: Callable[[], None],
    ) -> None:
        self._shelf = {} if path is None else {Path(path).name: Shelved(path)}
        for name in practice:
            self._shelf.setdefault(name, Shelved({"name": name, "content": PRACTICE[name]()}))
        self._controls = _controls(list(self._shelf))
        self._changed = changed
        self._opening = False
        self._table: object = None
        self._open()
        for name, control in self._controls.items():  # before the panel's observers, which draw
            control.observe(lambda change, name=name: self._react(name, change.new), "value")
        self.panel = Panel(
            "Your table", self._draw, self._controls, recorded=dict.fromkeys(self._controls, ())
        )
        first_row, view = self.panel.widget.children
        title = first_row.children[0]
        rows = [widgets.Box([self._controls[name] for name in row]) for row in ROWS]
        self.panel.widget.children = [title, *(r.add_class("rolab-controls") for r in rows), view]

    @property
    def name(self) -> str:
        return self._controls["file"].value

    @property
    def shelved(self) -> Shelved:
        return self._shelf[self.name]

    def _react(self, control: str, value: Any) -> None:
        if self._opening:
            return
        with self.panel.hold():
            if control == "upload":
                for entry in value:
                    self._take(entry["name"], bytes(entry["content"]), entry["size"])
            elif control == "kind" and (column := self.shelved.settings["column"]):
                self.shelved.kinds[column] = value
            elif control in self.shelved.settings:
                self.shelved.settings[control] = value
            if control in ("file", *LAYOUT):
                self._open()
            elif control == "column":
                self._recall_kind()

    def _take(self, name: str, content: bytes, size: int) -> None:
        """Another file under a name that is taken gets a number, and settings of its own."""
        new = Shelved({"name": name, "content": content} | ({} if content else {"size": size}))
        labels = (f"{name} ({n})" if n > 1 else name for n in count(1))
        label = next(each for each in labels if self._shelf.setdefault(each, new).file == new.file)
        self._opening = True
        menu = self._controls["file"]
        menu.options = [(each, each) for each in self._shelf]
        menu.value = label
        self._open()

    def _open(self) -> None:
        """Set the controls to what has been settled for the chosen file."""
        self._opening = True
        shelved = self.shelved
        names = shelved.columns()
        shelved.kinds = {name: kind for name, kind in shelved.kinds.items() if name in names}
        for key, unchosen in (("target", "the last column"), ("column", "choose a column")):
            self._controls[key].options = [
                (unchosen, ""),
                *zip(shortened(names), names, strict=True),
            ]
            if shelved.settings[key] not in names:
                shelved.settings[key] = ""
        for name, value in shelved.settings.items():
            self._controls[name].value = value
        self._recall_kind()
        self._opening = False

    def _recall_kind(self) -> None:
        self._controls["kind"].value = self.shelved.kinds.get(self.shelved.settings["column"], "")

    def _draw(self, column: str, **_others: Any) -> Picture:
        shelved = self.shelved
        options = self.shelved.options()
        shelved.read()
        if shelved.data is not self._table:
            self._table = shelved.data
            self._changed()
        settings = ", ".join(f"{name}={value!r}" for name, value in options.items())
        call = f"rolab.read(bench.file, {settings})".replace(", )", ")")
        shown = f"<p>Options: <code>{escape(settings)}</code></p>" if settings else ""
        start = "import rolab\n\n# A file's path will do in place of bench.file.\n"
        disabled = set() if column else {"kind"}
        if len(self._controls["column"].options) == 1:  # not even the columns could be found
            disabled |= {"target", "column"}
        if (start_of_file := shelved.start()).startswith(b"PK"):
            disabled |= {"separator", "encoding"}
        else:
            disabled |= {"sheet"}

        if (data := shelved.data) is None:
            return Picture(
                caption=f"Not read yet. {shelved.refusal}",
                code=f"{start}try:\n    {call}\nexcept ValueError as refusal:\n    print(refusal)",
                html=_as_typed(
                    "<p>Each option has a control above; press Enter after typing. For "
                    "<code>nominal</code>, <code>numeric</code> or <code>drop</code>, choose the "
                    "column under <b>Look at</b>, then how to read it.</p>"
                    f"{shown}{_first_lines(start_of_file)}"
                ),
                disabled=disabled,
            )
        if (column := column or data.X.columns[0]) in data.X:
            figure = column_by_class(data.X[column], data.y)
            about = f"“{column}”, by class"
        else:
            why = "is the class" if column == data.y.name else "is not used"
            figure = class_sizes(data.y)
            about = f"the classes, since “{column}” {why}"
        return Picture(
            figure,
            f"Read {len(data.y):,} rows from {self.name}. The figure shows {about}.",
            f'{start}data = {call}\nprint(f"{{len(data.y):,}} rows")',
            disabled,
            _as_typed(data._repr_html_() + shown),
        )


def _first_lines(start: bytes) -> str:
    if not start or b"\0" in start:  # a workbook, or other bytes that would show as rubbish
        return ""
    lines = start.decode(errors="replace").splitlines()[:6]
    numbered = "\n".join(f"{n}  {line[:100]}" for n, line in enumerate(lines, start=1))
    return f"<p>The file begins:</p><pre>{escape(numbered)}</pre>"


def _as_typed(html: str) -> str:
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
