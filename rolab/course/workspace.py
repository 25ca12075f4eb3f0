"""`rolab copy` and `rolab lab`: the student's folder, and JupyterLab in it."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Any
from urllib.parse import quote
from uuid import uuid4

from rolab._files import write_files
from rolab.course.edition import handout_edition, public_edition
from rolab.course.notices import upgrade_command
from rolab.course.receipt import FILE_NAME as RECEIPT
from rolab.course.receipt import PUBLIC, Receipt
from rolab.course.updating import Update, update

FIRST_LESSON = "00-start-here.ipynb"
NOTE = "READ-ME-FIRST.txt"
NOTE_TEXT = b"""\
rolab has been upgraded, and your lessons are from the earlier version.
They will stop at their first cell until you take their new editions.

Close your lessons. Then open a terminal in this folder, and run:

    rolab copy . --new-editions

That keeps your copies, and carries your answers into the new lessons.
"""


def usual_folder() -> Path:
    """The working folder, if it holds a course already."""
    return Path() if Path(RECEIPT).is_file() else Path("rolab-course")


def copy_course(
    folder: Path, handout: Path | None = None, *, take_new_editions: bool = False
) -> Path:
    """Bring `folder` up to date, as far as that touches no work, and say what is left."""
    folder = folder.expanduser().resolve()
    if take_new_editions and not folder.exists():
        raise ValueError(
            f"There is no folder {folder} to renew. Name yours, or run this inside it: "
            "rolab copy . --new-editions"
        )
    edition = handout_edition(handout) if handout else public_edition()
    done = update(folder, edition, take_new_editions=take_new_editions)
    _leave_a_note(folder / NOTE, is_needed=bool(done.stopped) and not handout)
    print(*_news(folder, handout, done), sep="\n", flush=True)
    return folder


def _leave_a_note(path: Path, *, is_needed: bool) -> None:
    """A notebook that stops at an import cannot say why, and the terminal may be out of sight."""
    if is_needed and not path.exists():
        write_files(path.parent, {path.name: NOTE_TEXT})
    if not is_needed and path.is_file() and path.read_bytes() == NOTE_TEXT:
        path.unlink()


def _news(folder: Path, handout: Path | None, done: Update) -> Iterator[str]:
    changes = f"{len(done.added)} files added, {len(done.replaced)} brought up to date"
    yield f"Your work is in {folder} ({changes})."
    if handout and (new := [path for path in done.added if path.endswith(".ipynb")]):
        yield f"New notebooks: {', '.join(new)}."
    for lab in done.begun_labs:
        yield f"{lab} has been corrected, and yours is kept. Rename yours to get the new one too."
    if done.set_aside_in:
        yield f"Your earlier editions are kept, whole, in {done.set_aside_in}."
        yield f"Answers carried over: {', '.join(done.carried.placed) or 'none'}."
        yield "Any cells that you added are in the new notebooks, in place or at the end."
        yield from (f"Changed one import in {lab}." for lab in done.mended)
        yield from (f"Could not place {each}." for each in done.carried.unplaced)
    if done.stopped:
        yield (
            "These are from an earlier rolab, and stop at their first cell until you take their "
            f"new editions: {', '.join(done.stopped)}."
        )
    if others := [path for path in done.waiting if path not in done.stopped]:
        yield f"These have new editions, and yours are left as they are: {', '.join(others)}."
    if done.waiting:
        yield "Close your lessons, and run this. It keeps your copies, and carries answers over:"
        yield f"  {upgrade_command(folder, handout)}"


def open_lab(folder: Path, jupyter_options: list[str]) -> int:
    """Serve `folder` until JupyterLab is shut down, and return its exit status."""
    from jupyterlab.labapp import LabApp

    folder = folder.expanduser().resolve()
    if Receipt.read(folder).course in ("", PUBLIC):  # any other is its lecturer's to update
        copy_course(folder)
    with TemporaryDirectory(prefix="rolab-") as settings:
        _write_settings(Path(settings))
        # PATH too, so that `!rolab` and `!pip` work when the environment is not activated.
        first = {"JUPYTER_PATH": settings, "JUPYTER_CONFIG_PATH": settings}
        for name, path in {**first, "PATH": str(Path(sys.executable).parent)}.items():
            os.environ[name] = os.pathsep.join(filter(None, [path, os.environ.get(name)]))
        try:
            server = LabApp.initialize_server(_with_the_course(folder, jupyter_options))
            with suppress(OSError):  # a home that cannot be written to: Jupyter's own page stays
                server.browser_open_file = _opening_page()
            server.start()
        except SystemExit as stop:
            return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    return 0


def last_worked_on(folder: Path) -> str:
    """The notebook that was saved last with an output in it, or else the first lesson."""
    if (folder / NOTE).is_file():  # no lesson would run
        return NOTE
    notebooks = [
        *folder.glob("*.ipynb"),
        *folder.glob("labs/*.ipynb"),
        *folder.glob("labs/[!.]*/*.ipynb"),
    ]
    for path in sorted(filter(Path.is_file, notebooks), key=os.path.getmtime, reverse=True):
        if b'"output_type"' in path.read_bytes():
            return path.relative_to(folder).as_posix()
    if (folder / FIRST_LESSON).exists():
        return FIRST_LESSON
    return min((path.name for path in folder.glob("*.ipynb")), default="")


def _opening_page() -> str:
    """A private file for the page that hands the browser its token. Jupyter removes it on exit.

    Ubuntu's snap browsers can read the home folder, but nothing hidden in it, and not /tmp.
    """
    path = Path.home() / f"rolab-opening-{uuid4().hex[:8]}.html"
    path.touch(mode=0o600, exist_ok=False)
    tidy = Timer(60, lambda: path.unlink(missing_ok=True))  # a closed terminal is no exit
    tidy.daemon = True
    tidy.start()
    return str(path)


def _with_the_course(folder: Path, options: list[str]) -> list[str]:
    """As options, these outrank any folder or page in the student's own Jupyter settings."""
    ours = {
        "--ServerApp.root_dir": folder,
        "--ServerApp.preferred_dir": folder,
        "--FileContentsManager.root_dir": folder,
        "--FileContentsManager.preferred_dir": "",
        "--LabApp.default_url": f"/lab/tree/{quote(last_worked_on(folder))}",
    }
    given = {option.partition("=")[0] for option in options}
    return [*(f"{name}={value}" for name, value in ours.items() if name not in given), *options]


def _write_settings(settings: Path) -> None:
    """Defaults for this run only. As files, they give way to options on the command line."""
    launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    offline = {
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    }
    files: dict[str, Any] = {
        # Ahead of any other "python3" kernel on the machine, which would not have rolab.
        "kernels/python3/kernel.json": {
            "argv": launch,
            "display_name": "Python 3 (rolab)",
            "language": "python",
        },
        "jupyter_server_config.json": {"ServerApp": {"allow_root": True}},
        "jupyter_lab_config.json": {"LabApp": offline},
        "labconfig/page_config.json": {
            "disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}
        },
    }
    for name, content in files.items():
        (settings / name).parent.mkdir(parents=True, exist_ok=True)
        (settings / name).write_text(json.dumps(content), encoding="utf-8")
