"""The library's source on screen."""

import inspect
import pkgutil
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from itertools import groupby
from operator import attrgetter
from textwrap import dedent, indent
from typing import Any

from rolab import models
from rolab.course.markup import Shown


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
