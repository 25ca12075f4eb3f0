"""A student's function or class as text that runs by itself, with all that it uses."""

import ast
import hashlib
import inspect
import linecache
import math
import re
import symtable
import sys
from collections.abc import Iterator
from itertools import count
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

COPIED_MODULES = ("__main__", "lessons.")  # a notebook, and the reference versions
LONGEST_CONSTANT = 2000  # in characters; anything longer is data
BRACKETS: dict[type, str] = {list: "[{}]", tuple: "({})", set: "{{{}}}", dict: "{{{}}}"}


def program(thing: Any, name: str | None = None, *, without_rolab: bool = False) -> str:
    """Code that defines a function or class, as `name` if given, with all that it uses.

    A ValueError says what cannot be written down.
    """
    collector = _Collector()
    collector.bind(name or thing.__name__, thing)
    statements = list(collector.statements.values())
    imports = [each for each in statements if each.startswith(("import ", "from "))]
    if without_rolab and re.search(
        r"(?m)^\s*(from|import) (rolab|lessons)\b", "\n".join(statements)
    ):
        raise ValueError("it uses rolab, and your project's file must run without rolab.")
    others = [each for each in statements if each not in imports]
    return "\n\n\n".join(filter(None, ["\n".join(sorted(imports, key=_import_order)), *others]))


def run(code: str, **given: Any) -> dict[str, Any]:
    """The names that `code` defines. Its lines are kept, for errors and for `program`."""
    file = f"<saved code {hashlib.sha256(code.encode()).hexdigest()[:12]}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    names = {"__name__": "__main__", **given}
    exec(compile(code, file, "exec"), names)
    return names


class _Collector:
    """Follows each name that the code uses to its value now, whichever cell set it."""

    def __init__(self) -> None:
        self.statements: dict[str, str] = {}
        self._defined: dict[int, str] = {}

    def bind(self, name: str, value: Any) -> str:
        """Add what gives `name` this value. Returns the name, numbered if it was taken."""
        if isinstance(value, FunctionType | type) and value.__module__.startswith(COPIED_MODULES):
            own_name = self._define(value)
            is_alias = name not in (own_name, value.__name__)
            return self._add(name, f"{name} = {own_name}") if is_alias else own_name
        if isinstance(value, np.ndarray) and (items := _literal(value.tolist())):
            return self._add(name, f"{name} = {self.bind('np', np)}.array({items})")
        if constant := _literal(value):
            return self._add(name, f"{name} = {constant}")
        return self._add(name, _import(name, value))

    def _define(self, thing: Any) -> str:
        if id(thing) not in self._defined:
            name, code, around = _statement_of(thing)
            self._defined[id(thing)] = name  # already now, because it may use itself
            for used in sorted((outside_names(code) - {name}) & around.keys()):
                for module in _submodules_used(code, used, around[used]):
                    self.statements[module] = f"import {module}"
                code = _renamed(code, used, self.bind(used, around[used]))
            self._defined[id(thing)] = self._add(name, code)
        return self._defined[id(thing)]

    def _add(self, name: str, code: str) -> str:
        """Two lessons may give one name two meanings. The later one gets a number."""
        for free in (f"{name}_{n}" if n > 1 else name for n in count(1)):
            is_import = code.startswith(("import ", "from ")) and free != name
            text = f"{code.split(' as ')[0]} as {free}" if is_import else _renamed(code, name, free)
            if self.statements.setdefault(free, text) == text:
                break
        return free


def _statement_of(thing: Any) -> tuple[str, str, dict[str, Any]]:
    """The name and the text of the statement that made it, and the names around it."""
    parts = vars(thing).values() if isinstance(thing, type) else [thing]
    for function in filter(inspect.isfunction, map(inspect.unwrap, filter(callable, parts))):
        lines = linecache.getlines(function.__code__.co_filename)
        for node in ast.parse("".join(lines)).body:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            if first <= function.__code__.co_firstlineno <= (node.end_lineno or first):
                code = "".join(lines[first - 1 : node.end_lineno]).rstrip()
                name = code.partition("=")[0].strip() if isinstance(node, ast.Assign) else ""
                name = getattr(node, "name", name)
                if function.__globals__.get(name) is thing:
                    return name, code, function.__globals__
    raise ValueError(
        f"the code of `{thing.__name__}` cannot be found. Define it at the top level of a cell "
        "that has no `%%time` or other `%%` line."
    )


def outside_names(code: str) -> set[str]:
    def within(scope: symtable.SymbolTable) -> Iterator[str]:
        yield from (
            s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()
        )
        for inner in scope.get_children():
            yield from within(inner)

    return set(within(symtable.symtable(code, "<cell>", "exec")))


def _renamed(code: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![\w.]){old}\b", new, code)


def _submodules_used(code: str, name: str, value: Any) -> set[str]:
    """After `import a.b`, the name `a` says nothing of b, which `import a` need not load."""
    if not isinstance(value, ModuleType):
        return set()
    found = set()
    for attributes in re.findall(rf"(?<![\w.]){name}((?:\.\w+)+)", code):
        dotted = value.__name__ + attributes
        while dotted not in sys.modules and "." in dotted:
            dotted = dotted.rpartition(".")[0]
        found.add(dotted)
    return found - {value.__name__}


def _literal(value: Any) -> str:
    """Code for a plain constant, or "" if it is none, or is too long."""
    if isinstance(value, float) and not math.isfinite(value):  # these have no literal
        return f'float("{value}")'
    if isinstance(value, np.generic):
        return _literal(value.item())
    if value is None or type(value) in (bool, int, float, complex, str, bytes):
        text = repr(value)
    elif type(value) in BRACKETS and len(value) <= LONGEST_CONSTANT:
        text = _collection(value)
    else:
        return ""
    return text if len(text) <= LONGEST_CONSTANT else ""


def _collection(value: Any) -> str:
    if not value:
        return repr(value)
    pairs = value.items() if isinstance(value, dict) else ([item] for item in value)
    items = [[*map(_literal, pair)] for pair in pairs]
    if not all(map(all, items)):
        return ""
    inside = ", ".join(map(": ".join, items))
    if isinstance(value, tuple) and len(value) == 1:
        inside += ","
    return BRACKETS[type(value)].format(inside)


def _import(name: str, value: Any) -> str:
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as {name}".removesuffix(f" as {value.__name__}")
    for module in _possible_homes(value):
        offered = [key for key, each in vars(sys.modules[module]).items() if each is value]
        if offered:
            key = name if name in offered else offered[0]
            return f"from {module} import {key} as {name}".removesuffix(f" as {key}")
    raise ValueError(
        f"it uses `{name}` ({type(value).__name__}), which was made outside it. Make that inside "
        "your code, or take it from an argument."
    )


def _possible_homes(value: Any) -> Iterator[str]:
    path = (getattr(value, "__module__", None) or type(value).__module__).split(".")
    if path != ["__main__"]:
        yield from (".".join(path[:n]) for n in range(1, len(path) + 1))
    # A compiled function, such as SciPy's expit, does not know where it is from.
    if own_name := getattr(value, "__name__", None):
        for module in sorted(sys.modules, key=len):
            if own_name in (getattr(sys.modules[module], "__dict__", {}).get("__all__") or ()):
                yield module


def _import_order(statement: str) -> tuple[bool, str]:
    return statement.startswith("from "), statement
