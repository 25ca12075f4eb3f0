"""An Upload button that takes large files."""

from typing import Any

import anywidget
import traitlets

from rolab.datasets.reading.limits import MAX_BYTES
from rolab.panels._view import HERE


class Upload(anywidget.AnyWidget):
    """As with FileUpload, `value` is ({name, size, content},). Past `largest`, content is empty."""

    _esm = (HERE / "_upload.js").read_text(encoding="utf-8")
    description = traitlets.Unicode("Upload a file").tag(sync=True)
    largest = traitlets.Int(MAX_BYTES).tag(sync=True)
    value = traitlets.Tuple()
    disabled = traitlets.Bool(False)

    def __init__(self) -> None:
        super().__init__()
        self._received = bytearray()
        self.on_msg(lambda _self, piece, buffers: self._receive(b"".join(buffers), **piece))

    def _receive(self, piece: bytes, *, start: int, last: bool, **file: Any) -> None:
        self._received[start:] = piece
        if last:
            content = bytes(self._received)
            self._received = bytearray()
            self.value = ()  # so that the same file, chosen again, is news
            self.value = (file | {"content": content},)
