"""The browser's side of a panel: a figure, with its caption and code."""

import base64
import gzip
import json
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import plotly.graph_objects as go
import traitlets
from plotly.offline import get_plotlyjs

from rolab.plots.theme import INK

HERE = Path(__file__).parent
KEYS_SCRIPT = (HERE / "_keys.js").read_text("utf-8")
STYLE = (HERE / "_view.css").read_text("utf-8")
_LINKED = {"sync": True, **ipywidgets.widget_serialization}


class Library(ipywidgets.Widget):
    """Carries plotly.js to the page, once per kernel.

    It travels as widget state, not as a cell's output. So a reloaded page gets it back from the
    kernel, and so does an output that has a frame of its own.
    """

    zipped = traitlets.Bytes().tag(sync=True)
    _sent: "Library | None" = None

    @classmethod
    def shared(cls) -> "Library":
        if cls._sent is None or cls._sent.comm is None:
            cls._sent = cls(zipped=gzip.compress(get_plotlyjs().encode(), compresslevel=1))
        return cls._sent


class Feed(ipywidgets.Widget):
    """What a view shows, in three parts, of which only those that change are sent.

    It is a plain widget, because an anywidget whose script takes over two seconds to load, as on a
    busy laptop, ignores the kernel's messages for ever after.
    """

    traces = traitlets.Any([]).tag(sync=True)
    frame = traitlets.Any().tag(sync=True)  # the figure's layout
    words = traitlets.Any().tag(sync=True)

    def show(self, figure: go.Figure | None, **words: str) -> None:
        packed = {} if figure is None else pack(figure)
        with self.hold_sync():  # one message, so that caption and figure always agree
            self.traces, self.frame = packed.get("data", []), packed.get("layout")
            self.words = words


class View(anywidget.AnyWidget):
    """Draws its feed. It sends back {x, y} for a click, and {seen}: is it on a page?"""

    _esm = KEYS_SCRIPT + "".join(
        (HERE / name).read_text("utf-8") for name in ("_picture.js", "_view.js")
    )
    _css = STYLE
    feed = traitlets.Instance(Feed).tag(**_LINKED)
    library = traitlets.Instance(Library).tag(**_LINKED)
    links = traitlets.List(traitlets.Instance(ipywidgets.Widget)).tag(**_LINKED)
    clickable = traitlets.Bool(False).tag(sync=True)
    ink = traitlets.Unicode(INK).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(feed=Feed(), library=Library.shared(), **traits)


def pack(figure: go.Figure) -> dict[str, Any]:
    """The figure as JSON data, with its arrays as bytes, which widgets send in binary."""

    def unwrap(part: dict[str, Any]) -> dict[str, Any]:
        return {**part, "bdata": base64.b64decode(part["bdata"])} if "bdata" in part else part

    return json.loads(figure.to_json(validate=False), object_hook=unwrap)
