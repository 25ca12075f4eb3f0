"""A download's files, from a folder or zip and the zips inside it. Nothing is unpacked to disk."""

import io
import re
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

MAX_BYTES = 200_000_000  # of one file, or of all that a student's zip holds
MAX_NESTING = 3
LITTER = re.compile(r"__MACOSX|__pycache__|\..*|Thumbs\.db|desktop\.ini")


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path in the download, in which a zip counts as a folder
    content: bytes = b""  # only of what may be a notebook, progress, or a platform's list of owners
    problem: str = ""  # why it cannot be read
    modified: float = 0

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_notebook(self) -> bool:
        looks_so = self.name.lower().endswith(".ipynb") or b'"nbformat"' in self.content
        return looks_so and not self.problem


def read_files(export: Path) -> list[File]:
    if export.is_dir():
        return list(_folder(export))
    if not export.is_file():
        raise ValueError(f"There is no folder or zip at {export}.")
    try:
        if export.suffix in (".ipynb", ".json"):
            return [File((export.name,), export.read_bytes(), modified=export.stat().st_mtime)]
        return list(_zip(export, (), depth=0))
    except (zipfile.BadZipFile, OSError) as error:
        raise ValueError(f"{export} is not a folder or a readable zip: {error}.") from error


def _folder(folder: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        parts = Path(str(path.relative_to(folder)).encode(errors="replace").decode()).parts
        if any(map(LITTER.fullmatch, parts)):
            continue
        if path.is_symlink():
            yield File(parts, problem="is a link, which is not followed")
        elif path.is_dir() and not any(path.iterdir()):
            yield File((*parts, "the folder"), problem="is empty")
        elif path.is_file():
            facts = path.stat()
            yield from _opened(parts, path.read_bytes, facts.st_size, facts.st_mtime, depth=1)


def _zip(source: Path | io.BytesIO, prefix: tuple[str, ...], depth: int) -> Iterator[File]:
    with zipfile.ZipFile(source) as archive:
        if depth and sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise zipfile.BadZipFile("it is too large")
        for member in archive.infolist():
            steps = tuple(step for step in re.split(r"[/\\]", _name_of(member)) if step.strip("."))
            if steps and member.filename[-1] not in "/\\" and not any(map(LITTER.fullmatch, steps)):
                read = partial(archive.read, member)
                size = member.file_size
                modified = time.mktime((*member.date_time, 0, 0, -1))
                yield from _opened(prefix + steps, read, size, modified, depth + 1)


def _name_of(member: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, and zipfile then reads them as cp437."""
    with suppress(UnicodeError):
        return member.filename.encode("cp437").decode()
    return member.filename


def _opened(
    parts: tuple[str, ...],
    read: Callable[[], bytes],
    size: int,
    modified: float,
    depth: int,
) -> list[File]:
    name = parts[-1].lower()
    if size > MAX_BYTES or (depth >= MAX_NESTING and name.endswith(".zip")):
        return [File(parts, problem="is too large, or is inside too many other zips")]
    try:
        content = read()
        if name.endswith(".zip"):
            inside = list(_zip(io.BytesIO(content), parts, depth))
            return inside or [File(parts, problem="is empty")]
    except Exception as error:  # each way of compressing has its own error
        return [File(parts, problem=f"cannot be unzipped or read ({error})")]
    is_needed = name.endswith((".txt", ".yml", ".ipynb", ".json")) or b'"nbformat"' in content
    return [File(parts, content if is_needed else b"", modified=modified)]
