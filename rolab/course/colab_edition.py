"""A handout for Google Colab, where a notebook has no neighbours until Drive is mounted."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode, v4

from rolab.course.colab import data_address, picture_of
from rolab.course.edition import Part
from rolab.course.receipt import FILE_NAME as RECEIPT
from rolab.course.setup_files import PACKAGE
from rolab.course.stamps import cell_digest, cell_digests

GUIDE = "READ-ME-FOR-COLAB.txt"
GUIDE_TEXT = """\
To work in Google Colab:

1. Upload this whole folder, unzipped, to the top of My Drive. Keep its name: {name}
2. In Drive, open a notebook with Google Colaboratory. Do not make a copy of it.
3. Run its first cell, and let it use your Drive. Do that each time that you open a notebook.

Your progress is kept in this folder. Work in one lesson at a time.
To hand in a lab, download its .ipynb file from this folder.

When you get a new handout, upload its zip into this folder. Do not unzip it. Open any lesson,
run its first cell, and then run this in a new cell, with the zip's name:

    !python -m rolab copy . --from "{name}.zip"
"""
FIRST_CELL = """\
# In Colab, run this cell first. It opens your Google Drive, and finds the course there.
COURSE = {name!r}

import sys
from glob import escape
from pathlib import Path

if "google.colab" in sys.modules:
    from google.colab import drive

    drive.mount(str(mount := Path(get_ipython().starting_dir, "drive")))
    places = (f"MyDrive/{{'*/' * depth}}{{escape(COURSE)}}/{receipt}" for depth in range(3))
    found = next((file.parent for place in places for file in sorted(mount.glob(place))), None)
    if found is None:
        raise FileNotFoundError(
            f"Your Drive has no course in a folder named {{COURSE!r}}. Upload the whole folder, "
            "unzipped, to the top of My Drive, under that name. Then run this cell again."
        )
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(found / {package!r}))
    from rolab.course.colab import start

    start(found / {package!r}, found / {within!r})"""
PICTURE_CELL = """\
# @title Picture {{display-mode: "form"}}
from rolab.course.colab import picture

picture({file!r}, {description!r})"""
NOTES = "## Terms and notes\n\nThe links in this notebook lead here."
# To a file of the course. An address on the web has a colon.
PICTURE = re.compile(r"!\[([^\[\]]*)\]\(([^\s():]+)\)")
OUTSIDE_A_FOLD = re.compile(rf"(?s){PICTURE.pattern}(?!(?:(?!<details).)*</details>)")
LINK = re.compile(r"\[([^\[\]]*)\]\(([^\s():#]*)(?:#([^\s()]*))?\)")


def for_colab(parts: dict[str, Part], name: str) -> dict[str, Part]:
    """`name` is that of the folder that students put on their Drive."""
    files = {path: content for part in parts.values() for path, content in part.items()}

    def converted(path: str) -> bytes:
        return _Notebook(path, files).for_colab(name) if path.endswith(".ipynb") else files[path]

    changed = {key: {path: converted(path) for path in part} for key, part in parts.items()}
    return changed | {GUIDE: {GUIDE: GUIDE_TEXT.format(name=name).encode()}}


def first_cell(name: str, within: str) -> str:
    return FIRST_CELL.format(name=name, within=within, receipt=RECEIPT, package=PACKAGE)


class _Notebook:
    """Its pictures become outputs. The sections that it links to are added at its end."""

    def __init__(self, path: str, files: dict[str, bytes]) -> None:
        self.folder = posixpath.dirname(path)
        self.files = files
        self.notebook = nbformat.reads(files[path].decode(), as_version=4)
        self.notes: list[str] = []

    def for_colab(self, name: str) -> bytes:
        notebook = self.notebook
        cells = [_named(v4.new_code_cell(first_cell(name, self.folder)))]
        for cell in notebook.cells:
            cells += self._split(cell) if cell.cell_type == "markdown" else [cell]
        if self.notes:
            notes = [NOTES, *sorted(set(self.notes), key=str.casefold)]
            cells += [_named(v4.new_markdown_cell(note)) for note in notes]
        notebook.cells = cells
        if "cells" in notebook.metadata.get("rolab", {}):
            notebook.metadata.rolab["cells"] = cell_digests(cell.source for cell in cells)
        return f"{nbformat.writes(notebook)}\n".encode()

    def _split(self, cell: NotebookNode) -> Iterator[NotebookNode]:
        first, *rest = OUTSIDE_A_FOLD.split(cell.source)
        cell.source = self._text(first)
        yield cell
        for description, file, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if content := self._file(file):
                yield _picture_cell(unquote(file), content, description)
            else:
                text = description + text
            if text.strip():
                yield _named(v4.new_markdown_cell(self._text(text.strip())))

    def _text(self, markdown: str) -> str:
        """A fold cannot be split, so a picture stays in it. Colab shows that, unless it is SVG."""

        def inlined(picture: re.Match[str]) -> str:
            return f"![{picture[1]}]({data_address(picture[2], self._file(picture[2]))})"

        return LINK.sub(self._relinked, PICTURE.sub(inlined, markdown))

    def _file(self, link: str) -> bytes:
        return self.files.get(posixpath.normpath(posixpath.join(self.folder, unquote(link))), b"")

    def _relinked(self, link: re.Match[str]) -> str:
        """Colab can scroll to a cell, but cannot open a neighbour by its name."""
        words, file, anchor = link.groups()
        if not (anchor or self._file(file) or file.endswith((".md", ".ipynb"))):
            return link[0]  # code or mathematics, such as E[X](t)
        if not file.endswith(".md"):
            return words
        note = _section(self._file(file).decode(errors="replace"), unquote(anchor or ""))
        if not note:
            return f"{words} (the file `{unquote(file)}`)"
        self.notes.append(note)
        return f"[{words}](#scrollTo={cell_digest(note)})"


def _section(page: str, anchor: str) -> str:
    for section in re.split(r"(?m)^## ", page)[1:]:
        heading = section.partition("\n")[0].strip()
        if heading.replace(" ", "-").casefold() == anchor.casefold():
            return "### " + LINK.sub(r"\1", section).strip()
    return ""


def _picture_cell(file: str, content: bytes, description: str) -> NotebookNode:
    """With its output, so that it shows before anything has run."""
    shown = picture_of(file, content, description)._repr_mimebundle_()
    cell = v4.new_code_cell(PICTURE_CELL.format(file=file, description=description))
    cell.outputs = [v4.new_output("display_data", shown)]
    cell.metadata["cellView"] = "form"
    return _named(cell)


def _named(cell: NotebookNode) -> NotebookNode:
    """By its text, so that the same course gives the same file. Colab reads the second name."""
    cell.id = cell.metadata["id"] = cell_digest(cell.source)
    return cell
