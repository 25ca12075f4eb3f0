"""A lesson's notebook as an article: a list of blocks, with the plumbing left out."""

import ast
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode

from rolab.course.carrying import CHECK, OPENING, statements
from rolab.course.progress_table import TALLY
from rolab.course.syllabus import Outline
from rolab.site.exercises import Task, tasks_of, without_checks
from rolab.site.kernel import BLOCK
from rolab.site.running import Outputs

SLIDES = "slides.md"
ONLY_IN_A_NOTEBOOK = "notebook-only"  # a cell's tag
PLUMBING = re.compile(r"[\w, ]+ = (lesson|panels)\.[^\n]*")
WHOSE_PIECE = re.compile(r"(?m)^\w+: (the reference version, as .*|yours\.)\n")
PIECE = re.compile(r"""\.piece\(["'](\w+)""")
Block = dict[str, Any]  # its "kind" names a macro in templates/blocks.html


@dataclass
class Article:
    lesson: Outline
    cells: list[NotebookNode]
    title: str = field(init=False)
    tasks: list[Task] = field(init=False)

    def __post_init__(self) -> None:
        self.cells = [c for c in self.cells if ONLY_IN_A_NOTEBOOK not in c.metadata.get("tags", [])]
        self.tasks = tasks_of(self.lesson, self.cells)
        self.title = self.lesson.name
        for cell in self.cells:
            _inline_attachments(cell)
        if self.cells and self.cells[0].cell_type == "markdown":
            self._take_title(self.cells[0])

    def _take_title(self, cell: NotebookNode) -> None:
        if found := re.match(r"# (?:\w+ · )?(.*)\s*", cell.source):
            self.title = found[1]
            cell.source = cell.source[found.end() :].removeprefix(f"**{self.lesson.asks}**")

    @property
    def number(self) -> str:
        return self.lesson.name.partition("-")[0]

    @property
    def has_slides(self) -> bool:
        return (self.lesson.folder / SLIDES).is_file()

    def codes(self) -> list[str]:
        """What is run for each cell. The course's solutions stand in for the reader's answers."""

        def code(cell: NotebookNode) -> str:
            solutions = [task.solution for task in self._tasks_in(cell) if task.is_code]
            return (
                "\n\n".join([without_checks(cell), *solutions]) if cell.cell_type == "code" else ""
            )

        return [*map(code, self.cells)]

    def blocks(self, outputs: list[Outputs]) -> list[Block]:
        blocks: list[Block] = []
        borrowed = {task.name: {task.name} for task in self.tasks}
        for cell, shown in zip(self.cells, outputs, strict=True):
            if cell.cell_type == "markdown":
                blocks.append({"kind": "text", "markdown": cell.source})
            elif tasks := self._tasks_in(cell):
                blocks += [{"kind": "exercise", "task": task} for task in tasks]
            elif cell.cell_type == "code" and not (
                OPENING.search(cell.source) or CHECK.search(cell.source)
            ):
                blocks += _code_blocks(cell, [*_results(cell, shown)], _borrowed_by(cell, borrowed))
        _cover_answers(blocks)
        return blocks

    def _tasks_in(self, cell: NotebookNode) -> list[Task]:
        return [task for task in self.tasks if task.cell is cell]


def _inline_attachments(cell: NotebookNode) -> None:
    """Pictures that were pasted into it."""
    for name, kinds in cell.get("attachments", {}).items():
        for kind, content in kinds.items():
            for spelling in (name, quote(name)):
                address = f"data:{kind};base64,{''.join(content.split())}"
                cell.source = cell.source.replace(f"(attachment:{spelling})", f"({address})")


def _borrowed_by(cell: NotebookNode, borrowed: dict[str, set[str]]) -> list[str]:
    """The exercises that this cell leans on. `borrowed` has them for each name, and is added to."""
    found = set()
    for text, names in statements(cell):
        used = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)} - names
        own = set(PIECE.findall(text)).union(*(borrowed.get(name, ()) for name in used))
        borrowed |= dict.fromkeys(names, own)
        found |= own
    return sorted(found)


def _code_blocks(cell: NotebookNode, results: list[Block], borrowed: list[str]) -> Iterator[Block]:
    source = cell.source
    code = [text for text, _ in statements(cell)]
    if code and results and results[-1]["kind"] in ("panel", "guess", "map", "listing"):
        source = source.rpartition(code.pop())[0]  # less the call that shows it
    if source.strip() and not (code and all(map(PLUMBING.fullmatch, code))):
        yield {"kind": "code", "code": source.strip()}
    yield from results
    if results and borrowed:
        yield {"kind": "borrowed", "names": borrowed}


def _results(cell: NotebookNode, outputs: Outputs) -> Iterator[Block]:
    for output in outputs:
        data = output.get("data", {})
        text = output.get("text") or data.get("text/plain", "")
        if BLOCK in data:
            yield dict(data[BLOCK])
        elif text.startswith(TALLY):
            yield {"kind": "map", "is_whole": "course_map(" in cell.source}
        elif text.startswith("[Source] "):
            names = text.removeprefix("[Source] ")
            yield {"kind": "listing", "names": names, "markdown": data["text/markdown"]}
        elif "text/markdown" in data:
            yield {"kind": "text", "markdown": data["text/markdown"]}
        elif kind := next((kind for kind in data if kind.startswith("image/")), ""):
            content = b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            yield {"kind": "image", "address": f"data:{kind};base64,{content}", "text": text}
        elif "text/html" in data:
            yield {
                "kind": "table",
                "html": re.sub(r"(?s)<style scoped>.*?</style>", "", data["text/html"]),
            }
        elif output.get("name") != "stderr":
            printed = WHOSE_PIECE.sub("", text)
            if printed.strip():
                yield {"kind": "printed", "text": printed.rstrip()}


def _cover_answers(blocks: list[Block]) -> None:
    """A result may answer the guess before it: the next one may, and the rest of its section."""
    guess = ""
    has_covered = False
    for block in blocks:
        if block["kind"] == "guess":
            guess = block["name"]
            has_covered = False
        elif block["kind"] == "text" and has_covered and re.search(r"(?m)^## ", block["markdown"]):
            guess = ""
        elif block["kind"] in ("panel", "printed", "table", "image") and guess:
            block["after"] = guess
            has_covered = True
