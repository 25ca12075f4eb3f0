"""What `Lesson()` says about its own edition. A student on a hub sees no terminal."""

import sys
from pathlib import Path

from rolab._advice import shell_word
from rolab._shipped import shipped
from rolab.course.receipt import PUBLIC, Receipt
from rolab.course.stamps import edition_of_source, stamped_edition

WAITING = (
    "A new edition of this lesson is waiting. To take it, with your answers carried over, save and "
    "close your lessons. Then run this in a terminal, or after a ! in a new notebook:\n"
)


def upgrade_command(folder: Path, handout: str | Path | None = None) -> str:
    """It names this Python, since a student's terminal need not have `rolab` on its PATH."""
    rolab = f"{shell_word(sys.executable)} -m rolab"
    source = f" --from {shell_word(str(handout))}" if handout else ""
    return f"{rolab} copy {shell_word(str(folder))}{source} --new-editions"


def notice_for(folder: Path, lesson: str) -> str:
    try:
        receipt = Receipt.read(folder)
    except ValueError as trouble:
        return str(trouble)
    name = f"{lesson}.ipynb"
    if name not in receipt.editions or not (folder / name).is_file():
        return ""
    of_code = receipt.editions[name]
    of_notebook = stamped_edition((folder / name).read_bytes()) or of_code
    latest = shipped("notebooks") / name
    if receipt.course == PUBLIC and latest.is_file() and of_notebook != edition_of_source(latest):
        return WAITING + upgrade_command(folder)
    if receipt.course != PUBLIC and name in receipt.waiting:
        command = upgrade_command(folder, "HANDOUT")
        return f"{WAITING}{command}\nFor HANDOUT, put the path of your lecturer's newest zip."
    if of_notebook != of_code:
        return (
            "This notebook and its code are from different editions, so some cells may fail. "
            "Rename the notebook, and fetch the course again as you did before. You get the new "
            "notebook beside yours, and your progress counts in both."
        )
    return ""
