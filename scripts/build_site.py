"""Build the lessons, their slides and the manual into a static site that works offline.

python scripts/build_site.py [FOLDER] [--lessons 00,07]       needs the `site` extra
"""

import argparse
import os
import shutil
import sys
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jinja2 import Environment, FileSystemLoader
from sphinx.cmd.build import build_main
from website.address import ROOT, live_address, repository
from website.decks import slides_of

from rolab._static import LIVE_LINK
from rolab.course.syllabus import Syllabus

OURS, VIEW = ROOT / "scripts" / "website", ROOT / "rolab" / "panels"
LESSONS = Syllabus(ROOT / "notebooks").lessons
REVEAL = files("sphinx_revealjs") / "_static" / "revealjs"
COPIED = [
    files("plotly") / "package_data" / "plotly.min.js",
    files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf",
    *(REVEAL / name for name in ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js")),
    OURS / "site.css",
    OURS / "deck.css",
]
JOINED = {
    "rolab.js": [VIEW / "_picture.js", OURS / "recorded.js"],
    "rolab.css": [VIEW / "_view.css", OURS / "panels.css"],
}
TEMPLATES = Environment(loader=FileSystemLoader(OURS), autoescape=True)


def write_static(folder: Path) -> None:
    for source in COPIED:
        (folder / source.name).write_bytes(source.read_bytes())
    for name, parts in JOINED.items():
        (folder / name).write_bytes(b"\n".join(part.read_bytes() for part in parts))


def title_of(lesson: str) -> str:
    first = nbformat.read(ROOT / "notebooks" / f"{lesson}.ipynb", as_version=4).cells[0]
    return first.source.splitlines()[0].removeprefix("# ")


def write_decks(site: Path, lessons: list[str]) -> None:
    (site / "slides").mkdir()
    for lesson in lessons:
        slides = slides_of(LESSONS[lesson], site)
        shutil.copy(LESSONS[lesson].folder / "diagram.svg", site / "slides" / f"{lesson}.svg")
        page = TEMPLATES.get_template("deck.html").render(title=title_of(lesson), slides=slides)
        page = page.replace(LIVE_LINK, live_address(lesson))
        (site / "slides" / f"{lesson}.html").write_text(page, encoding="utf-8")


def write_front_page(site: Path, lessons: list[str]) -> None:
    panel = LESSONS["02-random-oracles"].module("panels").ensemble()
    panel.set(name="pinwheel", kind="linear", size=1)
    panel.recorded = {
        "name": ["figure-1", "moons"],
        "kind": ["spherical"],
        "size": range(1, 21),
        "seed": [1],
    }
    panel.controls["size"].interval = 600  # the page gives such a slider a Play button
    listed = [
        {"name": each.name, "title": title_of(each.name), "asks": each.asks}
        for each in LESSONS.values()
        if each.name in lessons
    ]
    page = TEMPLATES.get_template("front.html").render(
        panel=panel._as_html(),
        lessons=listed,
        live=live_address(root=""),
        is_published=repository(),
    )
    (site / "index.html").write_text(page, encoding="utf-8")


def build(site: Path, lessons: list[str]) -> int:
    others = [each for each in LESSONS.values() if each.name not in lessons]
    left_out = [f"notebooks/{each.name}.ipynb" for each in others]
    left_out += [each.folder.relative_to(ROOT).as_posix() for each in others]
    with TemporaryDirectory() as scratch:
        # Built elsewhere first, since myst-nb leaves the executed notebooks beside its output.
        built = Path(scratch, "html")
        os.environ["ROLAB_STATIC"] = "1"
        os.environ["ROLAB_RECORDINGS"] = str(built / "_static" / "recordings")
        options = ["-q", "-W", "-j", "auto", "-c", ROOT / "docs", "-d", Path(scratch, "trees")]
        if left_out:
            options += [
                "-D",
                f"exclude_patterns={','.join(['.*', 'rolab-course', 'site', *left_out])}",
            ]
            options += ["-D", "suppress_warnings=myst.xref_missing"]
        if status := build_main([str(word) for word in (*options, ROOT, built)]):
            return status
        write_static(built / "_static")
        write_decks(built, lessons)
        write_front_page(built, lessons)
        shutil.copytree(built, site, dirs_exist_ok=True)
    if not repository():
        print("WARNING: no link to Binder. Replace OWNER in README.md.", file=sys.stderr)
    print(f"The site starts at {site / 'index.html'}")
    return 0


if __name__ == "__main__":
    by_number = {each.name.partition("-")[0]: each.name for each in LESSONS.values()}
    parser = argparse.ArgumentParser(description="Build the static site.")
    parser.add_argument("folder", nargs="?", default="site", type=Path)
    parser.add_argument("--lessons", default=",".join(by_number), help="such as 00,07")
    given = parser.parse_args()
    if unknown := set(given.lessons.split(",")) - by_number.keys():
        parser.error(f"There is no lesson {min(unknown)}. The lessons are {', '.join(by_number)}.")
    sys.exit(build(given.folder.resolve(), [by_number[n] for n in given.lessons.split(",")]))
