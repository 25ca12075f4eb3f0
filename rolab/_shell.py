"""Advice that can be pasted into the user's own shell."""

import re
import shlex
import sys


def flag(option: str, value: object) -> str:
    """Such as --drop 'blood group'. Windows knows only double quotes."""
    text = str(value)
    word = shlex.quote(text)
    if sys.platform == "win32" and not re.fullmatch(r"[\w.+-]+", text):
        word = '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", text) + '"'
    return f"--{option}{'=' if text.startswith('-') else ' '}{word}"
