"""Building the site: run the lessons, write every page, and only then touch the folder."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from joblib import cpu_count

from rolab.course.edition import lesson_parts
from rolab.course.syllabus import PACKAGE, Syllabus
from rolab.site import vendor
from rolab.site.about import About
from rolab.site.article import Article
from rolab.site.exercises import with_numpy_alone
from rolab.site.folder import RUNS, VENDOR, check_folder, replace_site, write_all
from rolab.site.kernel import BLOCK
from rolab.site.linked import COURSE, Linked
from rolab.site.pages import Pages, Publication
from rolab.site.running import Run, run_of

STATIC = Path(__file__).with_name("static")
VIEW = Path(__file__).parents[1] / "panels"
SCRIPTS = ["page", "memory", "narrow", "controls", "recorded", "guesses", "exercises"]
JOINED = {
    "rolab.js": [VIEW / "_picture.js", *(STATIC / f"{name}.js" for name in SCRIPTS)],
    "rolab.css": [VIEW / "_view.css", *(STATIC / f"{name}.css" for name in ["look", "panels"])],
}
ALONE = ["site.css", "front.css", "deck.css", "deck.js", "search.js", "worker.js"]
FRONT = "front"  # a module beside the lessons' folders, whose panel() moves on the front page


def build_site(
    syllabus: Syllabus,
    wanted: Sequence[str] | None,
    out: Path,
    publication: Publication,
) -> None:
    """Of the lessons that are `wanted`, or of all."""
    named = [syllabus.called(name) for name in (syllabus.lessons if wanted is None else wanted)]
    lessons = [lesson for lesson in syllabus.lessons.values() if lesson in named]
    if syllabus.faults or not lessons:
        raise ValueError(" ".join(syllabus.faults) or "There is no lesson to build.")
    out = out.expanduser().resolve()
    check_folder(out, syllabus.root)
    about = About.read(syllabus.root)
    parts = lesson_parts(syllabus.root, lessons, exam_questions=publication.exam_questions)
    course = {path: content for part in parts.values() for path, content in part.items()}
    articles = [
        Article(lesson, nbformat.reads(course[f"{lesson.name}.ipynb"].decode(), 4).cells)
        for lesson in lessons
    ]
    vendor.fetch_into(out / VENDOR)
    runs = _run_all(syllabus.root, course, articles, out / RUNS)
    live, checker = with_numpy_alone(syllabus.root, [(a.lesson, a.cells) for a in articles])
    blocks = {a.lesson.name: a.blocks(runs[a.lesson.name].outputs) for a in articles}

    public = {COURSE + path: content for path, content in course.items()} | publication.manual
    linked = Linked(public, syllabus.root, publication.repository)
    numpy = next((out / VENDOR).glob("pyodide/numpy*.whl")).name
    front_panel = runs[FRONT].outputs[-1][0]["data"][BLOCK] if FRONT in runs else None
    contents = Pages(about, articles, blocks, live, linked, publication, numpy).files(front_panel)
    contents |= _static_files() | {"_static/checker.zip": checker} | publication.downloads
    replace_site(out, contents, [run.folder for run in runs.values()])
    exercises = sum(len(article.tasks) for article in articles)
    print(f"{len(live)} of the {exercises} exercises can be checked in the page.")
    print(f"The site starts at {out / 'index.html'}")


def _run_all(
    root: Path, course: Mapping[str, bytes], articles: list[Article], runs: Path
) -> dict[str, Run]:
    """In a copy of the course, so that nobody's progress is read or changed."""
    codes = {article.lesson.name: article.codes() for article in articles}
    folders = {article.lesson.name: article.lesson.folder for article in articles}
    if (front := root / PACKAGE / f"{FRONT}.py").is_file():
        codes[FRONT] = [front.read_text("utf-8-sig"), "panel()"]
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        ThreadPoolExecutor(cpu_count()) as pool,
    ):
        write_all(Path(scratch), course)

        def run(name: str) -> Run:
            uses = [root / PACKAGE / "_shared", *filter(None, [folders.get(name)])]
            return run_of(name, codes[name], uses, course=Path(scratch), runs=runs)

        return dict(zip(codes, pool.map(run, codes), strict=True))


def _static_files() -> dict[str, bytes]:
    joined = {name: b"\n".join(map(Path.read_bytes, parts)) for name, parts in JOINED.items()}
    alone = {name: (STATIC / name).read_bytes() for name in ALONE}
    plotly = {"plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js").read_bytes()}
    return {f"_static/{name}": content for name, content in (joined | alone | plotly).items()}
