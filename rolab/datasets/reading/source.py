"""From a path, a file object or an upload to bytes, and from bytes to lines of text."""

import io
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from rolab._advice import option
from rolab._files import decoded
from rolab.datasets.reading import limits

OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf": "a compressed archive",
    rb"%PDF-": "a PDF document",
    rb"PAR1\x15": "a Parquet file",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*"[^"]*"\s*:': "JSON",
}
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def fetch(source: Any) -> tuple[str, Any]:
    """The file's name, and its path or the open file."""
    if isinstance(source, str | os.PathLike):
        return Path(source).name, Path(os.path.expanduser(source))
    if hasattr(source, "read"):
        name = getattr(source, "name", None)
        return Path(name).name if isinstance(name, str) else "mine", source
    uploads = getattr(source, "value", source)  # a FileUpload holds a tuple of entries
    uploads = [uploads] if isinstance(uploads, Mapping) else uploads
    if not isinstance(uploads, list | tuple) or not all(map(_is_upload, uploads)):
        raise ValueError(
            f"source must be a path, an open file or an upload, not {type(source).__name__}; "
            "for a table in memory, use rolab.Dataset(X, y)."
        )
    if len(uploads) != 1:
        raise ValueError(f"The upload holds {len(uploads)} files; choose one.")
    limits.check_bytes(uploads[0].get("size", 0), "The file")  # too large a one comes empty
    return str(uploads[0].get("name", "mine")), io.BytesIO(uploads[0]["content"])


def _is_upload(entry: Any) -> bool:
    return isinstance(entry, Mapping) and isinstance(entry.get("content"), bytes | memoryview)


def load_bytes(content: Any) -> bytes:
    try:
        with content.open("rb") if isinstance(content, Path) else nullcontext(content) as file:
            if hasattr(file, "seekable") and file.seekable():
                limits.check_bytes(file.seek(0, os.SEEK_END))
                file.seek(0)
            data = bytearray()
            while piece := file.read(2**20):  # a pipe does not tell its size
                data += piece.encode() if isinstance(piece, str) else piece
                limits.check_bytes(len(data))
    except OSError as error:
        reason = error.strerror or error
        raise ValueError(f"the file cannot be opened ({reason}: {error.filename}).") from None
    return bytes(data)


def to_utf8(data: bytes, encoding: str | None, usual: str | None, notes: list[str]) -> bytes:
    """The file's text in UTF-8, with plain line ends and no invisible marks."""
    for signature, what in OTHER_FORMATS.items():
        if re.match(signature, data[:1000]):
            raise ValueError(f"this is {what}; save the table as CSV or plain .xlsx.")
    text, found, _ = decoded(data, encoding, usual)
    if len(CONTROL.findall(text[:4096])) > 1 + len(text[:4096]) / 50:
        raise ValueError(f"this is a binary file; if it is text, name its {option('encoding')}.")
    if not encoding and not found.startswith("utf"):
        notes.append(f"Read the text as {found}; if letters look wrong, pass {option('encoding')}.")
    text = text.replace("\ufeff", "").replace("\u200b", "").removesuffix("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise ValueError("the file is empty.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"line {line} holds a NUL byte, so the file is binary or damaged.")
    return text.encode()


def text_lines(text: bytes) -> Iterator[str]:
    file = io.BytesIO(text)
    number = 0
    while line := file.readline(limits.MAX_LINE_BYTES + 1):
        number += 1
        if len(line) > limits.MAX_LINE_BYTES:
            megabytes = limits.MAX_LINE_BYTES // 10**6
            raise ValueError(f"line {number} is longer than the limit of {megabytes} MB.")
        yield line.decode()
