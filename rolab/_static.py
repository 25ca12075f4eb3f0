"""What changes when a notebook is run for the static site, where no kernel will answer."""

import os

LIVE_LINK = "rolab:live"


def is_static() -> bool:
    return os.environ.get("ROLAB_STATIC") == "1"


def needs_a_kernel(what: str) -> str:
    """The site's build gives the link its address."""
    return f'<p class="rolab-note">{what} <a href="{LIVE_LINK}">Open the live lesson</a>.</p>'
