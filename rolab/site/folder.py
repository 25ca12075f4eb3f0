"""The folder that a site is built in. Only what an earlier build wrote there is ever removed."""

import json
import shutil
from collections.abc import Container, Mapping
from pathlib import Path

from rolab._files import files_in

RUNS = "_static/runs"
VENDOR = "_static/vendor"
WRITTEN = "_static/written.json"


def check_folder(out: Path, course: Path) -> None:
    is_empty = not out.exists() or (out.is_dir() and not files_in(out))
    is_a_site = (out / "_static" / "rolab.js").is_file() or (out / VENDOR).is_dir()
    if course.resolve().is_relative_to(out) or not (is_empty or is_a_site):
        raise ValueError(f"{out} holds something other than this site. Choose a new folder.")


def replace_site(out: Path, contents: Mapping[str, bytes], runs: Container[Path]) -> None:
    """A lesson that is no longer in the site must not linger there."""
    earlier = json.loads((out / WRITTEN).read_bytes()) if (out / WRITTEN).is_file() else []
    write_all(out, {**contents, WRITTEN: json.dumps(sorted(contents)).encode()})
    for path in set(earlier) - contents.keys():
        (out / path).unlink(missing_ok=True)
    for run in (out / RUNS).glob("*/"):
        if run not in runs:
            shutil.rmtree(run)


def write_all(folder: Path, contents: Mapping[str, bytes]) -> None:
    for path, content in contents.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
