"""The stamp in a student's notebook. It names the edition, and tells our cells from theirs."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path


def edition_of(sources: Iterable[str]) -> str:
    return cell_digest(cell_digests(sources))


def cell_digests(sources: Iterable[str]) -> str:
    return " ".join(map(cell_digest, sources))


def cell_digest(source: str) -> str:
    """Editors add and remove white space at the ends of lines."""
    text = "\n".join(line.rstrip() for line in source.strip().splitlines())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def stamp_in(notebook: bytes) -> dict[str, str]:
    """Empty if the file is no notebook, or if an editor has dropped its stamp."""
    try:
        return {**json.loads(notebook)["metadata"]["rolab"]}
    except (ValueError, KeyError, TypeError):
        return {}


def stamped_edition(notebook: bytes) -> str | None:
    return stamp_in(notebook).get("edition")


def edition_of_source(path: Path) -> str:
    """Of an author's notebook, which has no stamp."""
    cells = json.loads(path.read_bytes())["cells"]
    return edition_of("".join(cell["source"]) for cell in cells)
