"""Advice names an option in the user's own terms: a keyword, a flag, or a panel's control."""

import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Wording = Callable[[str, Any], str]  # from an option's name, and a value or None
_WORDING: ContextVar[Wording | None] = ContextVar("wording", default=None)


def option(name: str, value: Any = None, *, also_flag: bool = False) -> str:
    """For a message. In Python it is drop=['id'], or just drop= if there is no value."""
    if wording := _WORDING.get():
        return wording(name, value)
    keyword = f"{name}={'' if value is None else repr(value)}"
    return f"{keyword} ({flag(name, value)} in the shell)" if also_flag else keyword


@contextmanager
def worded_by(wording: Wording) -> Iterator[None]:
    """Errors, notes and warnings that arise in this block name their options so."""
    token = _WORDING.set(wording)
    try:
        yield
    finally:
        _WORDING.reset(token)


def flag(name: str, value: Any) -> str:
    """Such as --drop 'blood group', to paste into the shell."""
    if value is None or value is True:
        return f"--{name}"
    if isinstance(value, list):
        return " ".join(flag(name, each) for each in value)
    text = str(value)
    return f"--{name}{'=' if text.startswith('-') else ' '}{shell_word(text)}"


def shell_word(text: str) -> str:
    """Windows knows only double quotes."""
    if sys.platform == "win32" and not re.fullmatch(r"[\w.+-]+", text):
        return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", text) + '"'
    return shlex.quote(text)
