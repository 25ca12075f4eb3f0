"""The little HTML that questions and checks need, and the library's source on screen."""

import base64
import inspect
import pkgutil
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from importlib import import_module
from itertools import groupby
from operator import attrgetter
from textwrap import dedent, indent
from typing import Any

from rolab import models
from rolab.plots.theme import translucent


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


def download_link(text: str, file_name: str, kind: str, content: bytes) -> str:
    """A link that holds the file itself."""
    return (
        f'<a download="{escape(file_name)}" style="font-weight:600;margin-right:2em" '
        f'href="data:{kind};base64,{base64.b64encode(content).decode()}">{escape(text)}</a>'
    )


def source(*things: Any) -> Shown:
    """The real source of functions, classes or modules.

    Text, such as "laplace" or "NaiveBayes._fit", names something in one of the models' files.
    Methods that are named in turn are shown under their class's heading.
    """
    try:
        parts = [_listing(owner, run) for owner, run in groupby(things, _owner)]
    except (TypeError, OSError) as problem:
        message = f"source() shows functions, classes and modules written in Python: {problem}"
        raise ValueError(message) from None
    code = "\n\n\n".join(parts)
    names = [t if isinstance(t, str) else getattr(t, "__qualname__", t.__name__) for t in things]
    return Shown(f"[Source] {', '.join(names)}", {"text/markdown": f"````python\n{code}\n````"})


def _owner(thing: Any) -> str:
    return thing.rpartition(".")[0] if isinstance(thing, str) else ""


def _listing(owner: str, things: Iterable[Any]) -> str:
    if not owner:
        return "\n\n\n".join(map(_source_of, things))
    heading = _source_of(owner).partition("\n\n")[0]  # its name and its docstring
    return "\n\n".join([heading, *(indent(_source_of(name), "    ") for name in things)])


def _source_of(thing: Any) -> str:
    if not isinstance(thing, str):
        return dedent(inspect.getsource(thing)).strip()
    for file in pkgutil.iter_modules(models.__path__, f"{models.__name__}."):
        with suppress(AttributeError):
            if (found := attrgetter(thing)(import_module(file.name))).__module__ == file.name:
                return _source_of(found)
    # No error: a student's copy of a lesson must run on after a private name has changed.
    return f"# This version of rolab has nothing called {thing!r}."
