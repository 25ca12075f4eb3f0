"""Handing the student a file, with nothing left behind on a shared server."""

import base64
from html import escape


def download_link(text: str, file_name: str, kind: str, content: bytes) -> str:
    """A link that holds the file itself."""
    return (
        f'<a download="{escape(file_name)}" style="font-weight:600;margin-right:2em" '
        f'href="data:{kind};base64,{base64.b64encode(content).decode()}">{escape(text)}</a>'
    )
