"""One folder for the class: lessons, released labs, and a copy of rolab to run them with."""

import json
from collections.abc import Sequence
from importlib.metadata import requires
from pathlib import Path

import rolab
from rolab._files import files_in
from rolab._shipped import shipped
from rolab.course.edition import Edition, Part, lesson_parts
from rolab.course.syllabus import Outline, Syllabus
from rolab.course.updating import Update, in_the_way, update
from rolab.grading.folder import Course
from rolab.grading.releasing import release

PACKAGE = "rolab-package"  # rolab is on no package index, so the handout carries its own copy
WITHHELD = ("notebooks/", "referee/making.py")  # they hold the labs' solutions
POST_BUILD = f"#!/usr/bin/env bash\npython -m pip install --no-cache-dir --no-deps ./{PACKAGE}\n"
README = f"""\
# Your course

You need Python 3.11 or later. Open a terminal in this folder, and install once:

```sh
python -m pip install ./{PACKAGE}
```

Then, each time that you work, run `python -m jupyterlab` here. The lessons are in this folder, and
the labs are in `labs/`. Keep each lab in its folder, with the files beside it.

If pip says "externally-managed-environment", run `python3 -m venv .venv`, then
`source .venv/bin/activate`, and then install again. Repeat the `source` line in each new terminal.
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
"""


def write_handout(
    course: Course, out: Path, lessons: Sequence[str] | None, labs: Sequence[str] | None
) -> Update:
    """None means all. An earlier handout in `out` is added to, and brought up to date."""
    out = out.expanduser().resolve()
    if course.root.is_relative_to(out) or out.is_relative_to(course.root):
        raise ValueError(f"{out} must be apart from the course's folder, which has the solutions.")
    syllabus = Syllabus(shipped("notebooks"))
    wanted = syllabus.lessons if lessons is None else lessons
    outlines = [_lesson_called(syllabus, name) for name in wanted]
    parts = lesson_parts(syllabus.root, outlines)
    chosen = course.labs("source") if labs is None else [course.labs("source", n)[0] for n in labs]
    for lab in chosen:
        parts[f"labs/{lab}"] = _under(f"labs/{lab}", files_in(release(course, lab).parent))
    parts |= _setup_parts()
    edition = Edition(course.public_name(), rolab.__version__, parts, outlines)
    if edited := in_the_way(out, edition):
        raise ValueError(
            f"{out} holds another version of {edited[0]}. Move that away, or choose a new folder."
        )
    return update(out, edition)


def _lesson_called(syllabus: Syllabus, wanted: str) -> Outline:
    by_number = {name.partition("-")[0]: name for name in syllabus.lessons}
    if wanted not in (*by_number, *by_number.values()):
        raise ValueError(f"There is no lesson {wanted}. The lessons are {', '.join(by_number)}.")
    return syllabus[by_number.get(wanted, wanted)]


def _setup_parts() -> dict[str, Part]:
    code = files_in(Path(rolab.__file__).parent) | _under("data", files_in(shipped("data")))
    given = {path: code[path] for path in code if not path.startswith(WITHHELD)}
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
