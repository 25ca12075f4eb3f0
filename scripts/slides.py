"""Mark a lesson's cells as slides, for jupyterlab-slideshow. `store_outputs.py` calls this."""

import math
import re

from nbformat import NotebookNode, v4

SCREEN = 27  # lines of text that fit a slide at 1280 × 720
LINE = 120  # characters
PICTURE = 10  # lines


def mark_slides(lesson: NotebookNode) -> None:
    """Cut the text at its headings and where it would overflow, and give each cell its role."""
    lesson.cells = [piece for cell in lesson.cells for piece in _pieces(cell)]
    used = 0.0
    for cell in lesson.cells:
        if cell.cell_type == "code" and re.search(r"Lesson\(|lesson\.progress\(", cell.source):
            kind = "skip"
        else:
            is_new = cell.source.startswith("#") and cell.cell_type == "markdown"
            is_check = cell.source.startswith("lesson.check(")
            kind = "slide" if is_new or not is_check and used + _height(cell) > SCREEN else ""
            used = _height(cell) + used * (kind == "")
        cell.metadata.pop("slideshow", None)
        if kind:  # any other cell goes on the slide before it
            cell.metadata["slideshow"] = {"slide_type": kind}


def _pieces(cell: NotebookNode) -> list[NotebookNode]:
    if cell.cell_type != "markdown":
        return [cell]
    pieces: list[str] = []
    for block in _blocks(cell.source):
        is_heading_alone = bool(pieces) and bool(re.fullmatch(r"#.*", pieces[-1]))
        fits = bool(pieces) and _lines(f"{pieces[-1]}\n\n{block}") <= SCREEN
        if is_heading_alone or fits and not block.startswith("#"):
            pieces[-1] += f"\n\n{block}"
        else:
            pieces.append(block)
    return [v4.new_markdown_cell(piece, metadata=dict(cell.metadata)) for piece in pieces]


def _blocks(text: str) -> list[str]:
    """Paragraphs, each with what belongs to it: folded answers, an equation, or a list."""
    blocks: list[str] = []
    for paragraph in text.split("\n\n"):
        last = blocks[-1] if blocks else ""
        is_open = last.count("<details") > last.count("</details") or last.count("```") % 2
        if last and (is_open or re.match(r"<details|\$\$|\s|- |\d\. |[a-z]", paragraph)):
            blocks[-1] += f"\n\n{paragraph}"
        else:
            blocks.append(paragraph)
    return blocks


def _lines(text: str) -> float:
    folded = re.sub(r"(?s)</summary>.*?</details>(\s*</details>)*", "", text)
    total = 0.0
    for paragraph in re.sub(r"\]\(.*?\)", "]", folded).split("\n\n"):
        if paragraph.startswith(("![", "$$", "#")):
            total += PICTURE if paragraph[0] == "!" else 2.5
        else:
            items = re.split(r"\n(?=[-|]|\d\. )", paragraph)
            total += 0.5 + sum(math.ceil(len(item) / LINE) for item in items)
    return total


def _height(cell: NotebookNode) -> float:
    if cell.cell_type == "markdown":
        return _lines(cell.source)
    if re.search(r"(?m)^(panels\.|bench\.|source\(|course_map)", cell.source):
        return SCREEN
    printed = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    return (
        1.5
        + 0.8 * "\n".join([cell.source, *printed]).count("\n")
        + 6 * ('predict("' in cell.source)
    )
