"""Where the course is published, which is where its live lessons are."""

import os
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def repository() -> str | None:
    """Its owner/name, from the workflow that builds the site, or else from the README's link."""
    readme = (ROOT / "README.md").read_text("utf-8")
    [written] = re.findall(r"(?m)^\[binder\]: \S+/gh/([^/]+/[^/]+)/", readme)
    found = os.environ.get("GITHUB_REPOSITORY") or written
    return None if found.startswith("OWNER/") else found


def live_address(lesson: str | None = None, *, root: str = "../") -> str:
    """On Binder, where binder/postBuild puts it. If unpublished: how to install it."""
    if not repository():
        return f"{root}README.html#start"
    binder = f"https://mybinder.org/v2/gh/{repository()}/HEAD"
    return f"{binder}?urlpath=lab/tree/rolab-course/{lesson}.ipynb" if lesson else binder
