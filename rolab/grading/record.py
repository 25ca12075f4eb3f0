"""All that was given for one lab, in order. docs/api.md has the format."""

import hashlib
import json
from pathlib import Path
from typing import Any

from rolab._files import write_files

FORMAT = 4
Entry = dict[str, Any]


def digest(*facts: Any) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


class Record:
    """Entries are added and never changed. The files that they name are kept by their digests."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lab = path.parent.name
        self.entries = []
        content = path.read_bytes() if path.exists() else b""
        self._size = content.rfind(b"\n") + 1  # a line that a crash cut short was never added
        for position, line in enumerate(content[: self._size].splitlines()):
            try:
                entry = json.loads(line) | {"position": position}
                is_newer = entry["format"] > FORMAT
            except (ValueError, TypeError, KeyError):
                raise ValueError(f"Line {position + 1} of {path} is damaged.") from None
            if is_newer:
                raise ValueError(f"{path} was written by a newer rolab: upgrade rolab.")
            self.entries.append(entry)

    def of(self, kind: str) -> list[Entry]:
        return [entry for entry in self.entries if entry["kind"] == kind]

    def add(self, kind: str, **facts: Any) -> None:
        line = json.dumps({"format": FORMAT, "kind": kind, **facts}).encode() + b"\n"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            file.truncate(self._size)
            self._size += file.write(line)
        self.entries.append(json.loads(line) | {"position": len(self.entries)})

    def keep(self, content: bytes) -> str:
        name = hashlib.sha256(content).hexdigest()
        folder = self.path.parent / "files"
        if not (folder / name).exists():
            folder.mkdir(parents=True, exist_ok=True)
            write_files(folder, {name: content})
        return name

    def file(self, name: str) -> bytes:
        try:
            return (self.path.parent / "files" / name).read_bytes()
        except OSError as error:
            raise ValueError(f"{error.filename} is missing: restore it from a backup.") from None
