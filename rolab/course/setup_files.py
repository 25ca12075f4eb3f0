"""What goes out with a course so that it runs: a copy of rolab, a README, and Binder's files."""

import json
from importlib.metadata import requires
from pathlib import Path

import rolab
from rolab._files import files_in, is_backup
from rolab._shipped import shipped
from rolab.course.edition import Part

PACKAGE = "rolab-package"  # rolab is on no package index, so the handout carries its own copy
WITHHELD = ("notebooks/", "referee/making.py", "site/")  # the labs' solutions; a lecturer's tool
POST_BUILD = f"#!/usr/bin/env bash\npython -m pip install --no-cache-dir --no-deps ./{PACKAGE}\n"
README = rf"""# Your course

You need Python 3.11 or later. In a terminal in this folder, this installs the course and opens it:

```sh
python3 -m venv .venv && .venv/bin/pip install ./{PACKAGE} && .venv/bin/rolab lab
```

Next time, `.venv/bin/rolab lab` is enough. On Windows, use Command Prompt, and write `py` for
`python3`, and `.venv\Scripts\` for `.venv/bin/`. Keep this folder near the top of a drive, as in
`C:\Users\you\class`: Windows refuses the installation if its path has over 80 characters.

For VS Code, install in the same way. Then open this folder, and choose `.venv` as the kernel.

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


def setup_parts() -> dict[str, Part]:
    code = files_in(Path(rolab.__file__).parent) | under("data", files_in(shipped("data")))
    given = {
        path: code[path] for path in code if not (path.startswith(WITHHELD) or is_backup(path))
    }
    needs = json.dumps([need for need in requires("rolab") or [] if "extra ==" not in need])
    project = PROJECT.format(version=rolab.__version__, dependencies=needs)
    package = under("rolab", given) | {"pyproject.toml": project.encode()}
    binder = files_in(shipped("binder")) | {"postBuild": POST_BUILD.encode()}
    return {
        PACKAGE: under(PACKAGE, package),
        ".binder": under(".binder", binder),
        "README.md": {"README.md": README.encode()},
    }


def under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}
