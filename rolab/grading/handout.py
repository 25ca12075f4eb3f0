"""One folder for the class: lessons, released labs, and a copy of rolab to run them with."""

import json
from collections.abc import Sequence
from importlib.metadata import requires
from pathlib import Path

import rolab
from rolab._shipped import shipped
from rolab.course.copies import add_files, lesson_files, lesson_names
from rolab.grading.folder import Course, files_in
from rolab.grading.releasing import release

PACKAGE = "rolab-package"  # rolab is on no package index, so the handout carries its own copy
WITHHELD = ("notebooks/", "lessons/referee/making.py")  # they hold the labs' solutions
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
) -> list[Path]:
    """None means all. An earlier handout in `out` is added to, and none of its files is changed."""
    out = out.expanduser().resolve()
    if course.root.is_relative_to(out) or out.is_relative_to(course.root):
        raise ValueError(f"{out} must be apart from the course's folder, which has the solutions.")
    files = lesson_files(lesson_names() if lessons is None else map(_lesson_called, lessons))
    chosen = course.labs("source") if labs is None else [course.labs("source", n)[0] for n in labs]
    for lab in chosen:
        files |= _under(f"labs/{lab}", files_in(release(course, lab).parent))
    files |= _setup_files()
    for name, content in files.items():
        if (out / name).is_file() and (out / name).read_bytes() != content:
            raise ValueError(
                f"{out} holds another version of {name}. Move that away, or choose a new folder."
            )
    return add_files(out, files)


def _lesson_called(wanted: str) -> str:
    by_number = {name.partition("-")[0]: name for name in lesson_names()}
    if wanted not in (*by_number, *by_number.values()):
        raise ValueError(f"There is no lesson {wanted}. The lessons are {', '.join(by_number)}.")
    return by_number.get(wanted, wanted)


def _setup_files() -> dict[str, bytes]:
    package = files_in(Path(rolab.__file__).parent) | _under("data", files_in(shipped("data")))
    needs = json.dumps([need for need in requires("rolab") or [] if "extra ==" not in need])
    return {
        **_under(
            f"{PACKAGE}/rolab", {n: package[n] for n in package if not n.startswith(WITHHELD)}
        ),
        f"{PACKAGE}/pyproject.toml": PROJECT.format(
            version=rolab.__version__, dependencies=needs
        ).encode(),
        **_under(".binder", files_in(shipped("binder")) | {"postBuild": POST_BUILD.encode()}),
        "README.md": README.encode(),
    }


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}
