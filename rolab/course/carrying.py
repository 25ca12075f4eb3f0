"""Carrying a student's answers, and the cells that they added, into a new edition's notebooks."""

import ast
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from uuid import uuid4

import nbformat
from nbformat import NotebookNode

from rolab._shipped import shipped
from rolab.course.edition import Edition, as_file
from rolab.course.own_code import outside_names
from rolab.course.stamps import cell_digest

# Found line by line, since a half-written answer need not be valid Python.
DEFINITION = re.compile(r"(?m)^(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))")
CHECK = re.compile(r"""\.check\(\s*["'](\w+)["']""")
OPENING = re.compile(r"(?m)^lesson = Lesson\(.*")
OWN_CELLS = "## From your earlier edition\n\nYou added or changed these cells there."
OWN_TEXT = "*The next cell is one that you added or changed in your earlier edition.*"


@dataclass
class Carried:
    notebooks: dict[str, bytes] = field(default_factory=dict)  # those that got a cell, by path
    placed: list[str] = field(default_factory=list)  # the answers' names
    unplaced: list[str] = field(default_factory=list)  # in words


def carry(aside: Path, edition: Edition, begun: list[Path]) -> Carried:
    """From the notebooks in `aside`. A new one that the student has `begun` is not written to."""
    drafts = {f"{lesson.name}.ipynb": _Draft(edition, lesson.name) for lesson in edition.lessons}
    homes = {name: f"{each.name}.ipynb" for each in edition.lessons for name in each.exercises}
    carried = Carried()
    for path in sorted(aside.glob("*.ipynb"), key=os.path.getmtime):  # the latest answer stays
        lesson = re.sub(r"-edition-.*", "", path.stem) + ".ipynb"
        try:
            old = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        except Exception:  # nbformat has no one error for a damaged file
            carried.unplaced.append(f"anything in {path.name}, which cannot be read")
            continue
        carried.unplaced += _carry_cells(old, lesson, drafts, homes)
    # After a kill, a notebook that counts as begun may be one that has got its answers already.
    held = {path.name: _sources_in(path) for path in begun}
    for name, draft in drafts.items():
        if draft.is_changed:
            carried.notebooks[name] = draft.finished()
        for answer, source in draft.answers.items():
            if name not in held or source in held[name]:
                carried.placed.append(answer)
            else:
                carried.unplaced.append(f"{answer}, since you have begun the new {name}")
    return carried


class _Draft:
    """A new notebook, while the student's cells go into it."""

    def __init__(self, edition: Edition, lesson: str) -> None:
        name = f"{lesson}.ipynb"
        self.notebook = nbformat.reads(edition.parts[name][name].decode(), as_version=4)
        self.cells: list[NotebookNode] = self.notebook.cells
        self.blank = [cell.source for cell in self.cells]
        self.given = {cell_digest(cell.source): cell for cell in self.cells}
        self.stubs = {name: answer_cell(self.cells, name) for name in checked(self.cells)}
        self.answers: dict[str, str] = {}
        self.left_over: list[NotebookNode] = []

    @property
    def is_changed(self) -> bool:
        return bool(self.left_over) or [cell.source for cell in self.cells] != self.blank

    def add_after(self, before: NotebookNode, cell: NotebookNode) -> NotebookNode:
        self.cells.insert(self.cells.index(before) + 1, cell)
        return cell

    def answer(self, stub: NotebookNode, source: str, earlier: list[NotebookNode]) -> NotebookNode:
        """Put an answer in, below whatever it used from the `earlier` cells of its notebook."""
        place = self.cells.index(stub)
        if lacking := _statements_for(source, earlier, _names_set_by(self.cells[: place + 1])):
            self.cells.insert(place, nbformat.v4.new_code_cell("\n\n".join(lacking)))
        if _defined(stub.source) <= _defined(source):
            stub.source = source
            return stub
        return self.add_after(stub, nbformat.v4.new_code_cell(source))  # the stub gives more

    def finished(self) -> bytes:
        if self.left_over:
            self.cells += [nbformat.v4.new_markdown_cell(OWN_CELLS), *self.left_over]
        return as_file(self.notebook)


def _carry_cells(
    old: NotebookNode, lesson: str, drafts: dict[str, _Draft], homes: dict[str, str]
) -> Iterator[str]:
    """Yields what has no place. A cell of the student's own stays below the one that it was."""
    own_draft = drafts[lesson]
    ours = _given_cells(old, lesson)
    exercises = checked(old.cells) | {name for name, home in homes.items() if home == lesson}
    answer_cells = {name: answer_cell(old.cells, name) for name in sorted(exercises)}
    above: tuple[_Draft, NotebookNode] | None = None
    for number, cell in enumerate(old.cells):
        if cell.source.strip() in ("", OWN_TEXT):
            continue
        if (digest := cell_digest(cell.source)) in ours:
            above = (own_draft, own_draft.given[digest]) if digest in own_draft.given else None
            continue
        source = re.sub(r"(?m)^(\s*from) rolab\.lessons\b", r"\1 lessons", cell.source)
        is_placed = False
        for name in (name for name, found in answer_cells.items() if found is cell):
            draft = drafts.get(homes.get(name, ""))
            if draft is None or (stub := draft.stubs.get(name)) is None:
                yield f"{name}, which the course no longer sets"
                continue
            if draft.answers.get(name, source) != source:
                yield f"an older {name}, since you had two copies of its lesson"
            above = draft, draft.answer(stub, source, old.cells[:number])
            draft.answers[name] = source
            is_placed = True
        if is_placed:
            continue
        copy = NotebookNode(cell, source=source, id=uuid4().hex[:8])
        if OPENING.search(source):
            above = _carry_opening(own_draft, copy)
        elif above:
            draft, before = above
            if copy.cell_type == "markdown":  # it may look like the lesson's own text
                before = draft.add_after(before, nbformat.v4.new_markdown_cell(OWN_TEXT))
            above = draft, draft.add_after(before, copy)
        else:
            own_draft.left_over.append(copy)


def _carry_opening(draft: _Draft, cell: NotebookNode) -> tuple[_Draft, NotebookNode]:
    """Only the lines that the student added to the first cell. The rest would open it again."""
    opening = next((new for new in draft.cells if OPENING.search(new.source)), draft.cells[0])
    ours = re.compile(r"from (rolab\.course|rolab\.panels|lessons)\b|lesson = ")
    given = opening.source.splitlines()
    lines = [line for line in cell.source.splitlines() if not (line in given or ours.match(line))]
    cell.source = "\n".join(lines)
    return draft, draft.add_after(opening, cell) if lines else opening


def _given_cells(old: NotebookNode, lesson: str) -> list[str]:
    """The digests of the cells as the student got them."""
    listed = old.metadata.get("rolab", {}).get("cells") or _released_cells().get(lesson, "")
    return listed.split()


@cache
def _released_cells() -> dict[str, str]:
    """Up to 0.3, a notebook's stamp did not list them."""
    return json.loads((shipped("data") / "released-cells.json").read_bytes())


def checked(cells: list[NotebookNode]) -> set[str]:
    return {name for cell in _code(cells) for name in CHECK.findall(cell.source)}


def answer_cell(cells: list[NotebookNode], name: str) -> NotebookNode | None:
    """The last cell to define the name before it is checked."""
    found = None
    for cell in _code(cells):
        if name in _defined(cell.source):
            found = cell
        if found and name in CHECK.findall(cell.source):
            break
    return found


def _statements_for(source: str, earlier: list[NotebookNode], known: set[str]) -> list[str]:
    """Those among the `earlier` cells that set what `source` uses, and is not `known` already."""
    wanted = _used(source) - known - _defined(source)
    needed = []
    for text, names in reversed([each for cell in _code(earlier) for each in statements(cell)]):
        if names & wanted:
            needed.append(text)
            wanted = (wanted - names) | (_used(text) - known)
    return needed[::-1]


def statements(cell: NotebookNode) -> Iterator[tuple[str, set[str]]]:
    """Each top-level statement's text, and the names that it sets."""
    with suppress(SyntaxError):
        lines = cell.source.splitlines()
        for node in ast.parse(re.sub(r"(?m)^[%!].*", "", cell.source)).body:  # less IPython's own
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            yield "\n".join(lines[first - 1 : node.end_lineno]), _names_set(node)


def _names_set(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(each.asname or each.name).partition(".")[0] for each in node.names}
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, ast.Store)}


def _names_set_by(cells: list[NotebookNode]) -> set[str]:
    return {name for cell in _code(cells) for _, names in statements(cell) for name in names}


def _used(source: str) -> set[str]:
    with suppress(SyntaxError):
        return outside_names(source)
    return set()


def _defined(source: str) -> set[str]:
    return {defined or assigned for defined, assigned in DEFINITION.findall(source)}


def _code(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if cell.cell_type == "code"]


def _sources_in(path: Path) -> list[str]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    return []
