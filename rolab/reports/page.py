"""One offline page of headings, text, tables and figures. All text is shown as typed."""

import json
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from numbers import Integral, Real
from typing import Any

import jinja2
import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("rolab.reports", "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Page:
    """A report, built from the top down."""

    def __init__(self, title: str) -> None:
        self.title = title
        self._blocks: list[dict[str, Any]] = []

    def heading(self, text: str, *, level: int = 2) -> None:
        self._blocks.append({"kind": "heading", "text": text, "level": level})

    def paragraph(self, text: str) -> None:
        self._blocks.append({"kind": "paragraph", "text": text})

    def verdict(self, text: str) -> None:
        """The finding, in a box that keeps its line breaks."""
        self._blocks.append({"kind": "verdict", "text": text})

    def warning(self, text: str) -> None:
        self._blocks.append({"kind": "warning", "text": text})

    def bullets(self, items: Iterable[str]) -> None:
        self._blocks.append({"kind": "bullets", "lines": list(items)})

    def markup(self, html: str) -> None:
        """Our own markup, such as a Dataset's summary, with any user's text escaped already."""
        self._blocks.append({"kind": "markup", "html": html})

    def table(
        self,
        frame: pd.DataFrame,
        *,
        caption: str = "",
        index: bool = False,
        formats: Mapping[str, str] | None = None,
    ) -> None:
        """`formats` maps a column to a format such as ".1%". Other floats get four decimals."""
        if index:
            names = [name or "" for name in frame.index.names]
            frame = frame.reset_index(names=names, allow_duplicates=True)
        specs = [(formats or {}).get(column) for column in frame.columns]
        rows = [
            [_cell(value, spec) for value, spec in zip(row, specs, strict=True)]
            for row in frame.itertuples(index=False, name=None)
        ]
        self._blocks.append(
            {
                "kind": "table",
                "caption": caption,
                "header": [str(column) for column in frame.columns],
                "numeric": [dtype.kind in "iuf" for dtype in frame.dtypes],
                "rows": rows,
            }
        )

    def figure(self, figure: go.Figure, *, caption: str = "") -> None:
        spec = json.loads(figure.to_json())
        self._blocks.append({"kind": "figure", "spec": spec, "caption": caption})

    def html(self) -> str:
        """The whole page as one file, with plotly.js inside it once."""
        has_figures = any(block["kind"] == "figure" for block in self._blocks)
        return _TEMPLATES.get_template("page.html").render(
            title=self.title,
            blocks=self._blocks,
            plotly=get_plotlyjs() if has_figures else "",
            version=version("rolab"),
        )

    def fragment(self) -> str:
        """The text and tables alone, for a notebook's output."""
        blocks = [block for block in self._blocks if block["kind"] != "figure"]
        return _TEMPLATES.get_template("blocks.html").render(title=self.title, blocks=blocks)


def _cell(value: Any, spec: str | None) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return "–"
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if isinstance(value, Real):
        return format(value, spec or ("d" if isinstance(value, Integral) else ".4f"))
    return str(value)
