"""Build the public site: the lessons, their slides, the manual, and the course for Colab.

python scripts/build_site.py [FOLDER] [--lessons 00,07]       needs the `site` extra, and npm
"""

import argparse
import os
import re
import shutil
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from rolab._checks import listed_names
from rolab.course.colab_edition import for_colab
from rolab.course.edition import public_edition
from rolab.course.setup_files import PACKAGE, setup_parts
from rolab.course.syllabus import Syllabus
from rolab.course.updating import update
from rolab.site.building import build_site
from rolab.site.pages import Publication

ROOT = Path(__file__).parents[1]
# Not the labs, which hold their solutions.
MANUAL = ["*.md", "docs/*.md", "docs/images/*", "notebooks/lessons/*/teaching-notes.md"]
FOR_COLAB = "rolab-course"


def repository() -> str | None:
    """Its owner/name, from the workflow that builds the site, or else from the README's link."""
    readme = (ROOT / "README.md").read_text("utf-8")
    [written] = re.findall(r"(?m)^\[binder\]: \S+/gh/([^/]+/[^/]+)/", readme)
    found = os.environ.get("GITHUB_REPOSITORY") or written
    return None if found.startswith("OWNER/") else found


def live_address(lesson: str | None = None) -> str:
    """On Binder, where binder/postBuild puts it. If unpublished: how to install it."""
    if not repository():
        return "README.html#start"
    binder = f"https://mybinder.org/v2/gh/{repository()}/HEAD"
    return f"{binder}?urlpath=lab/tree/rolab-course/{lesson}.ipynb" if lesson else binder


def manual() -> dict[str, bytes]:
    paths = [path for pattern in MANUAL for path in sorted(ROOT.glob(pattern))]
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    binder = live_address() if repository() else "docs/publishing.md#binder"
    files["README.md"] = re.sub(rb"(?m)(?<=^\[binder\]: ).*", binder.encode(), files["README.md"])
    return files


def zip_for_colab() -> bytes:
    """The public course as a handout. Its rolab needs lab 5's practice studies."""
    public = public_edition()
    parts = public.parts | setup_parts()
    for path in ROOT.glob("notebooks/labs/practice-studies.*"):
        parts[PACKAGE][f"{PACKAGE}/rolab/notebooks/labs/{path.name}"] = path.read_bytes()
    issued = datetime.now(UTC).isoformat()
    edition = replace(
        public, course="rolab for Colab", parts=for_colab(parts, FOR_COLAB), issued=issued
    )
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, FOR_COLAB)
        update(folder, edition)
        return Path(shutil.make_archive(str(folder), "zip", scratch, FOR_COLAB)).read_bytes()


def publication() -> Publication:
    ways = {"Install it": "README.html#start", "Download it for Colab": f"{FOR_COLAB}.zip"}
    ways |= {"Run it on Binder": live_address()} if repository() else {}
    return Publication(
        exam_questions=True,
        manual=manual(),
        downloads={f"{FOR_COLAB}.zip": zip_for_colab()},
        links={"For lecturers": "docs/lecturers.html", "Manual": "README.html"},
        ways=ways | {"Steps for each place": "docs/students.html#where-to-work"},
        notebook=live_address,
        repository=f"https://github.com/{repository()}/blob/HEAD/" if repository() else "",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the public site.")
    parser.add_argument("folder", nargs="?", default="site", type=Path)
    parser.add_argument("--lessons", type=listed_names, help="such as 00,07")
    given = parser.parse_args()
    try:
        build_site(Syllabus(ROOT / "notebooks"), given.lessons, given.folder, publication())
    except ValueError as problem:
        parser.error(str(problem))
    if not repository():
        print("WARNING: no link to Binder. Replace OWNER in README.md.", file=sys.stderr)
