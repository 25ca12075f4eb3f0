"""rolab's public names and their arguments, as plain data."""

import dataclasses
import importlib
import inspect
import re

from rolab import cli

PUBLIC = ["rolab", "rolab.stats", "rolab.plots", "rolab.plots.theme", "rolab.panels"]
PUBLIC += ["rolab.panels.controls", "rolab.course", "rolab.course.labs"]


def lasting(value):
    return re.sub(r" at 0x\w+", "", repr(value))


def arguments(function):
    """[name, kind, default] for each public argument. One that is required has no default."""
    return [
        [
            p.name,
            p.kind.name,
            *([] if p.default is p.empty else [lasting(p.default)]),
        ]
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_")
    ]


def class_members(cls):
    """What rolab gives a class, leaving out what it inherits from libraries."""
    names = {n for c in cls.__mro__ if c.__module__.startswith("rolab") for n in vars(c)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    for name in sorted(names):
        if not name.startswith("_") and not name.endswith("_request"):
            member = getattr(cls, name, None)
            yield name, arguments(member) if inspect.isfunction(member) else None


def names():
    """{dotted name: its arguments, or None if it is not called}"""
    found = {}
    for path in PUBLIC:
        module = importlib.import_module(path)
        for name in module.__all__:
            thing = getattr(module, name, None)
            is_ours = inspect.isfunction(thing) or (
                inspect.isclass(thing) and not issubclass(thing, Exception)
            )
            found[f"{path}.{name}"] = arguments(thing) if is_ours else None
            if inspect.isclass(thing):
                found |= {f"{path}.{name}.{n}": given for n, given in class_members(thing)}
    return found


def flags(parser=None):
    """Every command with each of its flags, such as "rolab compare --out"."""
    parser = parser or cli._parser()
    for action in parser._actions:
        yield from (f"{parser.prog} {flag}" for flag in action.option_strings)
        if isinstance(action.choices, dict):
            for command in action.choices.values():
                yield from flags(command)
