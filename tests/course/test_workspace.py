import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from rolab._files import files_in
from rolab.course.edition import public_edition
from rolab.course.labs import student_copies
from rolab.course.updating import update
from rolab.course.workspace import last_worked_on
from tests.lessons.running import LESSONS, NOTEBOOKS


def hand_out(folder):
    return [folder / path for path in update(folder, public_edition()).added]


def test_every_lesson_and_lab_is_handed_out_without_outputs_slides_or_teaching_notes(tmp_path):
    written = hand_out(tmp_path / "mon cours é")
    assert [path.stem for path in written if path.parent.name == "mon cours é"] == LESSONS
    assert {path.name for path in written if path.parent.name == "labs"} == set(student_copies())
    assert not {"slides.md", "teaching-notes.md"} & {path.name for path in written}
    for path in (path for path in written if path.suffix == ".ipynb"):
        cells = nbformat.read(path, as_version=4).cells
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def test_no_link_in_a_students_folder_is_dead(tmp_path):
    pages = [path for path in hand_out(tmp_path) if path.suffix in (".ipynb", ".md")]
    link = re.compile(r"\]\((?!http)([\w./-]+)")
    links = [page.parent / to for page in pages for to in link.findall(page.read_text("utf-8"))]
    assert len(links) > 200 and [path for path in links if not path.is_file()] == []


def test_a_later_run_adds_what_is_missing_and_overwrites_no_work(tmp_path):
    first, second, *_ = (path for path in hand_out(tmp_path) if path.suffix == ".ipynb")
    first.write_text("my work")
    second.unlink()
    assert hand_out(tmp_path) == [second]
    assert first.read_text() == "my work"


def test_a_failed_write_leaves_no_half_file(tmp_path, monkeypatch):
    def on_a_full_disk(path, content):
        really_write(path, content[:10])
        raise OSError(28, "No space left on device")

    really_write = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", on_a_full_disk)
    with pytest.raises(ValueError, match="No space left"):
        hand_out(tmp_path)
    assert files_in(tmp_path) == {}


def test_a_file_in_place_of_the_folder_is_refused_by_name(tmp_path):
    (tmp_path / "taken").write_text("")
    with pytest.raises(ValueError, match="taken"):
        hand_out(tmp_path / "taken")


def test_the_lesson_that_was_run_and_saved_last_opens_first(tmp_path):
    hand_out(tmp_path)
    assert last_worked_on(tmp_path) == "00-start-here.ipynb"
    for day, name in enumerate(["04-boosting.ipynb", "02-random-oracles.ipynb"], start=1):
        shutil.copy(NOTEBOOKS / name, tmp_path)  # with its outputs
        os.utime(tmp_path / name, (day * 86400,) * 2)
    assert last_worked_on(tmp_path) == "02-random-oracles.ipynb"


@pytest.mark.slow
def test_the_browser_is_sent_to_a_private_file_that_a_snap_can_read(tmp_path):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; print('opening', sys.argv[1], flush=True)")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("JUPYTER", "XDG"))}
    environment |= {"HOME": str(tmp_path), "BROWSER": f"{sys.executable} {browser} %s"}
    command = [sys.executable, "-m", "rolab", "lab", tmp_path / "course", "--ip=127.0.0.1"]
    command.append("--port=0")
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            [address] = next(line.split()[1:] for line in server.stdout if "opening file" in line)
            [page] = tmp_path.glob("[!.]*.html")
            assert address == page.as_uri() and "token=" in page.read_text()
            assert page.stat().st_mode & 0o077 == 0
        finally:
            server.terminate()
    assert not page.exists()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_clone_on_windows_leaves_binders_scripts_runnable(tmp_path):
    shutil.copytree(NOTEBOOKS.parent / "binder", tmp_path / "binder")
    shutil.copy(NOTEBOOKS.parent / ".gitattributes", tmp_path)
    (tmp_path / "other.txt").write_bytes(b"a line\n")
    for words in ("init", "add .", "checkout-index --all --prefix=clone/"):
        subprocess.run(
            ["git", "-c", "core.autocrlf=true", *words.split()], cwd=tmp_path, check=True
        )
    assert [p.name for p in tmp_path.glob("clone/**/*.txt") if b"\r" in p.read_bytes()] == [
        "other.txt"
    ]
    assert b"\r" not in (tmp_path / "clone" / "binder" / "start").read_bytes()
