"""What a method carries that its parameters do not show: a partial's arguments, a closure, code."""

import hashlib
import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from numbers import Number
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

LIBRARIES = {"rolab", "sklearn", "numpy", "scipy", "builtins", "inspect"}


def is_from_a_library(thing: Any) -> bool:
    return str(getattr(thing, "__module__", None)).partition(".")[0] in LIBRARIES


def digest_of_captured(method: Any) -> str:
    """Only what stands inside functions counts, so a new parameter of ours changes nothing."""
    return hashlib.sha256("\n".join(_facts(method, False, {})).encode()).hexdigest()[:8]


def _facts(thing: Any, counts: bool, seen: dict[int, Any]) -> Iterator[str]:
    if isinstance(thing, Number | str | bytes | np.generic | range | slice | None):
        yield from [repr(thing)] * counts
    elif isinstance(thing, np.ndarray | pd.Index):
        yield from _facts(thing.tolist(), counts, seen)
    elif isinstance(thing, pd.DataFrame | pd.Series):
        yield thing.to_csv()
    elif isinstance(thing, set | frozenset):
        yield str(sorted(list(_facts(item, True, {})) for item in thing))
    elif id(thing) not in seen:
        seen[id(thing)] = thing  # kept, or its id could be used again
        is_code = inspect.isroutine(thing) or inspect.isclass(thing) or isinstance(thing, partial)
        yield from [getattr(thing, "__name__", type(thing).__name__)] * counts
        for part in _parts(thing):
            yield from _facts(part, counts or is_code, seen)


def _parts(thing: Any) -> list[Any]:
    if isinstance(thing, list | tuple | dict):
        return list(thing.items() if isinstance(thing, dict) else thing)
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if inspect.ismethod(thing):
        return [thing.__func__, thing.__self__]
    if inspect.isfunction(thing):
        return [] if is_from_a_library(thing) else _inside(thing)
    if inspect.isclass(thing):
        own = [kind for kind in thing.__mro__ if not is_from_a_library(kind)]
        members = [member for kind in own for member in vars(kind).values()]
        return [member for member in members if inspect.isfunction(member) or _is_plain(member)]
    if inspect.ismodule(thing) or not hasattr(thing, "__dict__"):
        return []
    given = thing.get_params(deep=False) if hasattr(thing, "get_params") else vars(thing)
    return [type(thing), dict(sorted(given.items()))]


def _inside(function: Any) -> list[Any]:
    """A method's lists are left out, as they tend to be logs and caches, and not settings."""
    names, constants = _names_and_constants(function.__code__)
    outside = [function.__globals__[name] for name in names if name in function.__globals__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # not set yet
            outside.append(cell.cell_contents)
    if function.__code__.co_varnames[:1] == ("self",):
        outside = [value for value in outside if _is_plain(value) or _is_beside(value, function)]
    outside = [
        v for v in outside if not callable(v) or isinstance(v, partial) or _is_beside(v, function)
    ]
    return [names, constants, function.__defaults__, function.__kwdefaults__, outside]


def _names_and_constants(code: CodeType) -> tuple[list[str], list[Any]]:
    names = list(code.co_names)
    constants: list[Any] = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            more_names, more_constants = _names_and_constants(constant)
            names, constants = names + more_names, constants + more_constants
        else:
            constants.append(constant)
    return names, constants


def _is_plain(value: Any) -> bool:
    return isinstance(value, Number | str | tuple) and not isinstance(value, bool)


def _is_beside(value: Any, function: Any) -> bool:
    """The user's own helper, and not one that they imported."""
    return callable(value) and getattr(value, "__module__", None) == function.__module__
