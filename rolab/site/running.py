"""Running the lessons for the site. That is slow, so a run is kept until its code changes."""

import hashlib
import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import v4

import rolab
from rolab._files import files_in, write_files
from rolab.course.kernels import OwnPythonClient

SECONDS_FOR_A_CELL = 900
STARTING = "import rolab.site.kernel\nrolab.site.kernel.start({lesson!r}, {recordings!r})"
NOT_CODE = ("slides.md", "teaching-notes.md", "exam-questions.md", ".svg", ".dot", ".webp")
Outputs = list[dict[str, Any]]


@dataclass(frozen=True)
class Run:
    folder: Path  # with its panels' recordings
    outputs: list[Outputs]  # for each cell


def run_of(name: str, codes: Sequence[str], uses: list[Path], *, course: Path, runs: Path) -> Run:
    """Of these `codes`, which `uses` some folders. It is kept in a folder of `runs`."""
    folder = runs / f"{name.partition('-')[0]}-{_digest([name, *codes], uses)}"
    kept = folder / "outputs.json"
    if not kept.is_file():
        folder.mkdir(parents=True, exist_ok=True)
        print(f"Running {name}.", flush=True)
        write_files(folder, {kept.name: json.dumps(_run(name, codes, course, folder))})
    return Run(folder, json.loads(kept.read_bytes()))


def _digest(codes: Sequence[str], folders: list[Path]) -> str:
    toolkit = sorted(Path(rolab.__file__).parent.rglob("*.py"))
    files = [each for folder in folders for each in files_in(folder).items()]
    contents = [json.dumps(codes).encode(), *map(Path.read_bytes, toolkit)]
    contents += [content for path, content in files if not path.endswith(NOT_CODE)]
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def _run(name: str, codes: Sequence[str], course: Path, recordings: Path) -> list[Outputs]:
    first = STARTING.format(lesson=name, recordings=str(recordings))
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code) for code in [first, *codes]])
    client = OwnPythonClient(
        notebook, timeout=SECONDS_FOR_A_CELL, store_widget_state=False, coalesce_streams=True
    )
    try:
        client.execute(cwd=course, stderr=subprocess.DEVNULL)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as problem:
        raise ValueError(f"{name} does not run. {problem}") from None
    return [cell.outputs for cell in notebook.cells[1:]]
