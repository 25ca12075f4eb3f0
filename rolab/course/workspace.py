"""`rolab copy` and `rolab lab`: the student's folder, and JupyterLab in it."""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp
from threading import Timer
from typing import Any
from urllib.parse import quote

from rolab.course.copies import add_files, hand_out, lesson_names, new_editions

FIRST_LESSON = "00-start-here.ipynb"


def copy_course(folder: Path, *, take_new_editions: bool = False) -> Path:
    """Add what `folder` lacks, and say which of its lessons have a new edition."""
    if not lesson_names():
        raise ValueError(
            "This rolab came with a handout: run `python -m jupyterlab` in its folder."
        )
    folder = folder.expanduser().resolve()
    added, editions = hand_out(folder), new_editions(folder)
    if take_new_editions:
        added += add_files(folder, editions)
    print(f"Your work is in {folder} ({len(added)} files added).", flush=True)
    if editions and not take_new_editions:
        print(
            f"This rolab has a new edition of lesson {', '.join(n.split('-')[0] for n in editions)}"
            ". Yours go on working, and your progress counts in both. To get the new ones beside "
            "yours, run this in that folder: rolab copy . --new-editions",
            flush=True,
        )
    return folder


def open_lab(folder: Path, jupyter_options: list[str]) -> int:
    """Serve `folder` until JupyterLab is shut down, and return its exit status."""
    from jupyterlab.labapp import LabApp

    folder = copy_course(folder)
    with TemporaryDirectory(prefix="rolab-") as settings:
        _write_settings(Path(settings))
        # PATH too, so that `!rolab` and `!pip` work when the environment is not activated.
        first = {"JUPYTER_PATH": settings, "JUPYTER_CONFIG_PATH": settings}
        for name, path in {**first, "PATH": str(Path(sys.executable).parent)}.items():
            os.environ[name] = os.pathsep.join(filter(None, [path, os.environ.get(name)]))
        try:
            server = LabApp.initialize_server(_with_the_course(folder, jupyter_options))
            server.browser_open_file = _opening_page()
            server.start()
        except SystemExit as stop:
            return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    return 0


def last_worked_on(folder: Path) -> str:
    """The notebook that was saved last with an output in it, or else the first lesson."""
    notebooks = [*folder.glob("*.ipynb"), *folder.glob("labs/*.ipynb")]
    for path in sorted(filter(Path.is_file, notebooks), key=os.path.getmtime, reverse=True):
        if b'"output_type"' in path.read_bytes():
            return path.relative_to(folder).as_posix()
    return FIRST_LESSON


def _opening_page() -> str:
    """A private file for the page that hands the browser its token. Jupyter removes it on exit.

    Ubuntu's snap browsers can read the home folder, but nothing hidden in it, and not /tmp.
    """
    handle, path = mkstemp(prefix="rolab-opening-", suffix=".html", dir=Path.home())
    os.close(handle)
    tidy = Timer(60, lambda: Path(path).unlink(missing_ok=True))  # a closed terminal is no exit
    tidy.daemon = True
    tidy.start()
    return path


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
