"""A student's last check of a lab: the saved file is run from the top, as the grader will."""

import re
import time
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from rolab.course.labs import FAILED, PASSED, TEXT_STUB, typed_id
from rolab.course.whereabouts import beside_notebook

if TYPE_CHECKING:
    from nbformat import NotebookNode

SECONDS_FOR_A_CELL = 30  # the grader's default
NOT_RUN = ("check_lab(", "drive.mount(")  # one would start another check; one needs Colab's page


def check_lab(file: str | Path) -> None:
    """Run the saved lab in a fresh kernel, and print what is left to do. It is not changed."""
    import nbformat  # slow to load, and only this cell needs them
    from nbclient.exceptions import DeadKernelError

    from rolab.course.kernels import OwnPythonClient

    path = beside_notebook(file)
    try:
        lab = nbformat.read(path, as_version=4)
    except (OSError, ValueError):
        print(
            f"{FAILED} There is no notebook called {path} here. Put this file's name in the cell."
        )
        return
    saved = path.stat().st_mtime
    print(
        f"Checking {file}, as saved at {datetime.fromtimestamp(saved):%H:%M} "
        f"({time.time() - saved:.0f} seconds ago).",
        flush=True,
    )
    for cell in lab.cells:
        cell.outputs = []
        if any(call in cell.source for call in NOT_RUN):
            cell.metadata.tags = ["skip-execution"]
    too_slow = {"ename": "TooSlow", "evalue": f"it ran for over {SECONDS_FOR_A_CELL} seconds"}
    client = OwnPythonClient(
        lab,
        allow_errors=True,
        timeout=SECONDS_FOR_A_CELL,
        interrupt_on_timeout=True,
        error_on_timeout=too_slow,
        on_cell_error=lambda cell, execute_reply, **_: cell.update(error=execute_reply["content"]),
    )
    try:
        client.execute(cwd=path.parent)
    except DeadKernelError:
        print(
            f"{FAILED} A cell crashed the kernel. Restart, and run one cell at a time to find it."
        )
        return
    to_do = _left_to_do(lab)
    for line in to_do:
        print(FAILED, line)
    if not to_do:
        print(f"{PASSED} Id {typed_id(lab)}: every check passes, and every question has an answer.")
    print("Fix these, save, and check again." if to_do else f"Hand in {path.name}.")


def _left_to_do(lab: "NotebookNode") -> list[str]:
    to_do = [] if typed_id(lab) else ['Type your id in `me = Student("")`, near the top.']
    heading, question = "The top", "A question"
    for cell in lab.cells:
        if cell.cell_type == "markdown":
            heading = next(iter(re.findall(r"(?m)^## ([^(\n]*)", cell.source)), heading).strip()
            question = next(iter(re.findall(r"\*\*(Question \d+)", cell.source)), question)
            is_answer = cell.metadata.get("nbgrader", {}).get("solution")
            if is_answer and cell.source.strip() in ("", TEXT_STUB):
                to_do.append(f"{question} has no answer yet.")
        printed = "".join(output.get("text", "") for output in cell.outputs)
        if failed := [line[2:] for line in printed.splitlines() if line.startswith(FAILED)]:
            to_do.append("\n    ".join([heading, *failed]))
        if (error := cell.get("error")) and error["ename"] != "NotImplementedError":
            reason = error["evalue"].strip().partition("\n")[0]
            to_do.append(f"{heading}\n    a cell stopped with {error['ename']}: {reason}")
    return to_do
