"""Writing a report's folder: whole files only, never over a saved result, no live formulas."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd
from filelock import FileLock, Timeout

from rolab._files import csv_text, draft_folder, write_files
from rolab.reports.page import Page

REPORT = "report.html"


def check_out_dir(out_dir: str | Path, files: Iterable[str] = ()) -> Path:
    """Make the folder, or refuse one that holds report.html or any of `files`.

    Call it before long work starts, so that the work is not wasted.
    """
    folder = Path(out_dir).expanduser()
    try:
        if taken := [name for name in (REPORT, *files) if os.path.lexists(folder / name)]:
            raise ValueError(
                f"{folder} already holds a saved result ({', '.join(taken)}). "
                "Choose another folder, or move those files away."
            )
        folder.mkdir(parents=True, exist_ok=True)
        with draft_folder(folder):
            pass  # so it can be written to
    except OSError as error:
        reason = "it is a file" if folder.is_file() else error.strerror
        raise ValueError(f"Cannot write to the folder {folder}: {reason}.") from error
    return folder


@contextmanager
def reserved(out_dir: str | Path, files: Iterable[str] = ()) -> Iterator[Path]:
    """`check_out_dir`, and no other run can take the folder until the block ends."""
    folder = check_out_dir(out_dir, files)
    lock = FileLock(folder.resolve() / ".lock", is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise ValueError(f"{folder} is in use by another run: choose another folder.") from None
    try:
        yield check_out_dir(folder, files)  # the other run may just have finished
    finally:
        if lock.lock_counter == 1:
            with suppress(OSError):  # Windows removes it on release
                os.unlink(lock.lock_file)
        lock.release()


def save_report(out_dir: str | Path, page: Page, tables: Mapping[str, pd.DataFrame]) -> Path:
    """Write `tables` (by file name) and report.html, all or none. Returns the report's path."""
    with reserved(out_dir, tables) as folder:
        texts = {name: csv_text(table) for name, table in tables.items()}
        write_files(folder, texts | {REPORT: page.html()})
    return folder / REPORT
