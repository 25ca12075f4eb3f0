"""One folder for the class: lessons, released labs, and a copy of rolab to run them with."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import requires
from pathlib import Path

import rolab
from rolab._files import files_in, is_backup
from rolab._shipped import shipped
from rolab.course.edition import LABS, Edition, Part, lesson_parts
from rolab.course.labs import bundled_sources
from rolab.course.receipt import Receipt
from rolab.course.syllabus import Outline, Syllabus
from rolab.course.updating import Update, in_the_way, update
from rolab.grading.folder import Course
from rolab.grading.own_lessons import syllabus_of
from rolab.grading.proving import proved_release

PACKAGE = "rolab-package"  # rolab is on no package index, so the handout carries its own copy
WITHHELD = ("notebooks/", "referee/making.py")  # they hold the labs' solutions
POST_BUILD = f"#!/usr/bin/env bash\npython -m pip install --no-cache-dir --no-deps ./{PACKAGE}\n"
README = rf"""# Your course

You need Python 3.11 or later. In a terminal in this folder, this installs the course and opens it:

```sh
python3 -m venv .venv && .venv/bin/python -m pip install ./{PACKAGE} && .venv/bin/rolab lab
```

Next time, `.venv/bin/rolab lab` is enough. On Windows, write `py` for `python3`, and
`.venv\Scripts\` for `.venv/bin/`.

The lessons are in this folder, and the labs are in `labs/`. Keep each lab in its folder, with the
files beside it. Your guesses and passed exercises are saved in `rolab-progress.json`.

## When your lecturer sends a new handout

Keep working in this folder, and do not unzip the new one over it. Run this here, with its name:

```sh
.venv/bin/rolab copy --from ~/Downloads/class.zip
```

That adds the new lessons and labs, and corrects what you have not worked in. It never changes your
work. If a lesson that you have worked in has a new edition, it says how to take that too, with your
answers carried over. For a fresh copy of a notebook, rename yours and run the same command.

If you came by a link to JupyterHub or Binder, there is nothing to install: use the link again.
"""
PROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "rolab"
version = "{version}"
requires-python = ">=3.11"
dependencies = {dependencies}
scripts = {{ rolab = "rolab.cli:main" }}
"""


def write_handout(
    course: Course, out: Path, lessons: Sequence[str] | None, labs: Sequence[str] | None
) -> Update:
    """Add these to what `out` holds, and bring all of it up to date with the course.

    If neither is given, add every lesson, and the labs that came with rolab.
    """
    out = out.expanduser().resolve()
    if course.root.is_relative_to(out) or out.is_relative_to(course.root):
        raise ValueError(f"{out} must be apart from the course's folder, which has the solutions.")
    earlier = Receipt.read(out)
    if earlier.course not in ("", course.public_name()):
        raise ValueError(f"{out} holds another course. Choose a new folder.")
    syllabus = syllabus_of(course)
    if lessons is None and labs is None:
        lessons = list(syllabus.lessons)
        labs = public_labs(course)
    named = [_lesson_called(syllabus, name) for name in lessons or []]
    outlines = [
        lesson
        for lesson in syllabus.lessons.values()
        if lesson in named or f"{lesson.name}.ipynb" in earlier.parts
    ]
    named_labs = [course.labs("source", name)[0] for name in labs or []]
    parts = parts_without_labs(course, syllabus, outlines)
    for lab in course.sources():
        if lab in named_labs or LABS + lab in earlier.parts:
            parts[LABS + lab] = _under(LABS + lab, files_in(proved_release(course, lab).parent))
    dropped: dict[str, Part] = {name: {} for name in earlier.parts if name not in parts}
    issued = datetime.now(UTC).isoformat()
    edition = Edition(course.public_name(), rolab.__version__, parts | dropped, outlines, issued)
    if edited := in_the_way(out, edition):
        raise ValueError(
            f"In {out}, these are not as this course wrote them: {', '.join(edited)}. Make your "
            "changes in the course's folder. Then move these away, or choose a new folder."
        )
    return update(out, edition)


def public_labs(course: Course) -> list[str]:
    """A lab of the lecturer's own may be an exam, so it goes out only once it is named."""
    ours = {path.stem for path in bundled_sources()}
    return [lab for lab in course.sources() if lab in ours]


def parts_without_labs(
    course: Course, syllabus: Syllabus, lessons: list[Outline]
) -> dict[str, Part]:
    clashes = [clash for lesson in lessons for clash in syllabus.clashes(lesson)]
    if faults := syllabus.faults + clashes:
        raise ValueError(faults[0])
    exam_questions = bool(course.config().Rolab.get("exam_questions", False))
    return lesson_parts(syllabus.root, lessons, exam_questions=exam_questions) | _setup_parts()


def _lesson_called(syllabus: Syllabus, wanted: str) -> Outline:
    numbers = {name: name.partition("-")[0] for name in syllabus.lessons}
    found = [name for name, number in numbers.items() if wanted in (name, number)]
    if len(found) > 1:
        raise ValueError(f"{wanted} could be {' or '.join(found)}. Give the whole name.")
    if not found:
        known = f"The lessons are {', '.join(numbers.values())}."
        raise ValueError(" ".join([f"There is no lesson {wanted}.", *syllabus.faults, known]))
    return syllabus[found[0]]


def _setup_parts() -> dict[str, Part]:
    code = files_in(Path(rolab.__file__).parent) | _under("data", files_in(shipped("data")))
    given = {
        path: code[path] for path in code if not (path.startswith(WITHHELD) or is_backup(path))
    }
    needs = json.dumps([need for need in requires("rolab") or [] if "extra ==" not in need])
    project = PROJECT.format(version=rolab.__version__, dependencies=needs)
    package = _under("rolab", given) | {"pyproject.toml": project.encode()}
    binder = files_in(shipped("binder")) | {"postBuild": POST_BUILD.encode()}
    return {
        PACKAGE: _under(PACKAGE, package),
        ".binder": _under(".binder", binder),
        "README.md": {"README.md": README.encode()},
    }


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}
