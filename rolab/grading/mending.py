"""Reading a submitted notebook, and putting back what its author should not have changed."""

import json
import keyword
import re
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode, v4

from rolab.course.colab_edition import first_cell
from rolab.course.labs import FORMAT, TEXT_STUB, with_todays_import

SAME_LAB = 0.5  # the share of a lab's cells that an unstamped notebook must have
NEW_CELL = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell}
INSTALLING = re.compile(r"(?m)^([ \t]*)([!%].*\b(?:pip3?|conda|mamba|uv) .*install\b.*)")
DELETED = "# This answer cell was deleted."  # the stub would undo an answer in a cell of their own
# A comment, or a phrase that is longer than a label. Plain Python has no two names in a row.
WORD = rf"\b(?!(?:{'|'.join(keyword.kwlist)})\b)[^\W\d_]+\b"
PROSE = re.compile(rf"#.*\w|{WORD} {WORD},? \w|\w,? {WORD} {WORD}|[^\x00-\x7f]{{4}}")


def parse(content: bytes) -> NotebookNode:
    """Only the stamp and the cells' text and names, so that no other fault in the file matters."""
    try:
        raw = json.loads(content)
        cells = [_bare(cell) for cell in raw["cells"]]
        stamp = raw.get("metadata", {}).get("rolab", {})
        is_newer = stamp.get("format", FORMAT) > FORMAT
        lab = str(stamp.get("lab", ""))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("is corrupt: it cannot be read as a notebook") from None
    if is_newer:
        raise ValueError(f"has lab format {stamp['format']}, from a newer rolab: upgrade rolab")
    # An editor may drop the stamp, but not the line that sets the draws.
    line = re.search(r"use_draws_of\((.*)\)", "\n".join(cell.source for cell in cells))
    draws = repr(stamp["draws"]) if "draws" in stamp else line[1] if line else "''"
    course = str(stamp.get("course", "")) if stamp else None
    return NotebookNode(cells=cells, lab=lab, course=course, draws=draws)


def lab_of(submitted: NotebookNode, released: dict[str, NotebookNode]) -> str:
    """By the stamp or, where an editor has dropped that, by the names of the cells."""
    if submitted.lab:
        return str(submitted.lab)
    shares = {
        lab: len(set(_places(submitted, copy)) - {None}) / len(copy.cells)
        for lab, copy in released.items()
    }
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= SAME_LAB else ""


def count_answers(submitted: NotebookNode, released: NotebookNode) -> int:
    """Two for each answer that is whole, and one for each that is begun."""
    places = zip(submitted.cells, _places(submitted, released), strict=True)
    answered = {
        place: 1 if "raise NotImplementedError" in cell.source else 2
        for cell, place in places
        if place is not None
        and role(released.cells[place]).get("solution")
        and cell.source.strip() not in ("", released.cells[place].source.strip())
    }
    return sum(answered.values())


def written_answers(submitted: NotebookNode, released: NotebookNode) -> dict[str, str]:
    """By cell: the text that the student wrote in it."""
    answers = {}
    for cell, place in zip(submitted.cells, _places(submitted, released), strict=True):
        if place is None or not _is_written(box := released.cells[place]):
            continue
        if cell.source.strip() not in ("", TEXT_STUB, box.source.strip()):
            answers[role(box)["grade_id"]] = cell.source
    return answers


def mend(submitted: NotebookNode, editions: list[NotebookNode]) -> tuple[NotebookNode, list[str]]:
    """The student's work in the latest edition's cells, each exactly once, and what that took."""
    released = editions[-1]
    ours = [cell.source for lab in editions for cell in lab.cells]
    handed_out = {tuple(source.split()) for source in ours}
    places = _places(submitted, released)
    missing = [place for place in range(len(released.cells)) if place not in places]
    cells: list[NotebookNode] = []
    placed: dict[int, NotebookNode] = {}
    repairs: dict[str, list[NotebookNode]] = {"deleted": [], "duplicated": [], "edited": []}

    def restore_before(place: int) -> None:
        while missing and missing[0] < place:
            cells.append(cell := deepcopy(released.cells[missing.pop(0)]))
            repairs["deleted"].append(cell)
            if role(cell).get("solution") and cell.cell_type == "code":
                cell.source = DELETED

    for theirs, place in zip(submitted.cells, places, strict=True):
        is_theirs = tuple(theirs.source.split()) not in handed_out
        if place is None:
            if cells and _is_unanswered(cells[-1]) and theirs.cell_type != "code" and is_theirs:
                _add_to_answer(cells[-1], theirs.source)  # written below the box, not in it
            else:
                cells.append(NEW_CELL[theirs.cell_type](theirs.source))
        elif place in placed:
            first = placed[place]
            repairs["duplicated"].append(first)
            if _is_written(first):
                _add_to_answer(first, theirs.source)
            elif is_theirs and not (_is_read_only(first) and first.cell_type == "code"):
                cells.append(NEW_CELL[theirs.cell_type](theirs.source))
        else:
            restore_before(place)
            cell = placed[place] = deepcopy(released.cells[place])
            if not _is_read_only(cell):
                cell.source = theirs.source
            elif is_theirs:
                repairs["edited"].append(cell)
                # Theirs comes first: what they added holds, and what they changed is reset.
                cells.append(NEW_CELL[theirs.cell_type](theirs.source))
            cells.append(cell)
            if _is_written(cell) and not (is_theirs and cell.source.strip()):
                cell.source = released.cells[place].source
    restore_before(len(released.cells))

    elsewhere = _own_text(cells, ours)
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not a random one, so that the same work gives the same file
        if _is_unanswered(cell) and elsewhere:  # nbgrader would give 0 unseen
            cell.source = "\n\n".join(
                ["*This box was left empty. Text found elsewhere:*", *elsewhere]
            )
        if cell.cell_type == "markdown" and not _is_read_only(cell):
            # The formgrader would run a student's HTML. An invisible space keeps a tag as text.
            cell.source = re.sub(r"<(?=[A-Za-z/!?])", "<\u200b", cell.source)
        elif not _is_read_only(cell):
            cell.source = INSTALLING.sub(r"\1pass  # not run in grading: \2", cell.source)
    notes = []
    for fault, faulty in repairs.items():
        if names := sorted({role(cell)["grade_id"] for cell in faulty if role(cell)}):
            notes.append(f"mended {fault} cells: {', '.join(names)}")
    return v4.new_notebook(cells=cells, metadata=released.metadata), notes


def role(cell: NotebookNode) -> dict[str, Any]:
    """nbgrader's metadata, if it has any say in this cell."""
    found = cell.metadata.get("nbgrader", {})
    return found if any(map(found.get, ["grade", "solution", "locked", "task"])) else {}


def _bare(cell: dict[str, Any]) -> NotebookNode:
    metadata = cell.get("metadata") or {}
    name = (metadata.get("nbgrader") or {}).get("grade_id", "")
    source = "".join(cell["source"]).encode(errors="replace").decode()  # no lone surrogates
    for file, kinds in (cell.get("attachments") or {}).items():  # pictures, pasted into an answer
        for kind in sorted(kinds.keys() & {"image/png", "image/jpeg", "image/gif", "image/webp"}):
            picture = re.sub(r"[^\w+/=]", "", "".join(kinds[kind]))
            source = source.replace(f"(attachment:{file})", f"(data:{kind};base64,{picture})")
    source = with_todays_import(source)
    cell_id = cell.get("id") or metadata.get("id")  # Colab moves it
    kind = "code" if cell["cell_type"] == "code" else "markdown"  # a raw cell is text too
    return NotebookNode(cell_type=kind, source=source, name=str(name), id=str(cell_id))


def _own_text(cells: list[NotebookNode], ours: list[str]) -> list[str]:
    """Every line that the student wrote, but for plain code."""
    given = {line.strip() for source in ours for line in source.splitlines()}
    given |= {"", DELETED, *map(str.strip, first_cell("", "").splitlines())}
    return [
        line.strip("# \t")
        for cell in cells
        for line in cell.source.splitlines()
        if line.strip() not in given and (cell.cell_type != "code" or PROSE.search(line))
    ]


def _places(submitted: NotebookNode, released: NotebookNode) -> list[int | None]:
    """For each submitted cell, its place in the released lab, or None for the student's own."""
    by_name = {role(cell)["grade_id"]: i for i, cell in enumerate(released.cells) if role(cell)}
    by_id = {cell.get("id"): i for i, cell in enumerate(released.cells)}
    return [by_name.get(cell.name, by_id.get(cell.id)) for cell in submitted.cells]


def _is_read_only(cell: NotebookNode) -> bool:
    return bool(role(cell)) and not role(cell)["solution"]


def _is_written(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and bool(role(cell).get("solution"))


def _is_unanswered(cell: NotebookNode) -> bool:
    return _is_written(cell) and cell.source.strip() == TEXT_STUB


def _add_to_answer(answer: NotebookNode, text: str) -> None:
    if text.strip() not in ("", TEXT_STUB, answer.source.strip()):
        answer.source = text if _is_unanswered(answer) else f"{answer.source}\n\n{text}"
