"""The little HTML that questions and checks need."""

import re
from dataclasses import dataclass
from html import escape
from typing import Any

from rolab._colours import translucent


@dataclass(frozen=True, repr=False)
class Shown:
    """Something to end a cell with: rich in a notebook, and a line of text anywhere else."""

    text: str
    rich: dict[str, Any]

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {**self.rich, "text/plain": self.text}


def prose(text: str) -> str:
    """Plain text as HTML, in which only `code` and line breaks have a meaning."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)).replace("\n", "<br>")


def code_block(code: str) -> str:
    style = "margin:6px 0;padding:6px 10px;background:rgba(128,128,128,0.12);white-space:pre-wrap"
    return f'<pre style="{style}">{escape(code)}</pre>'


def folded(summary: str, inside: str) -> str:
    summary = f'<summary style="cursor:pointer">{summary}</summary>'
    return f'<details style="margin-top:4px">{summary}{inside}</details>'


def card(colour: str, inside: str) -> str:
    style = (
        f"border-left:4px solid {colour};background:{translucent(colour, 0.1)};"
        "padding:8px 12px;max-width:976px;font-size:14px;line-height:1.5"
    )
    return f'<div class="rolab-card" style="{style}">{inside}</div>'
