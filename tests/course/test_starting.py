"""Starting on a student's own machine, which is not as tidy as ours."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

from rolab._files import write_files
from rolab.course import Lesson, check_lab, whereabouts
from rolab.course.edition import public_edition
from rolab.course.setup_files import README, setup_parts
from rolab.course.updating import update
from rolab.reports.saving import check_out_dir

ON_WORKERS = (
    "reproduce ranks --datasets iris,zoo --methods Single,Bagging --repeats 1 --jobs 2 --out o"
)


@pytest.mark.slow
def test_a_lab_is_checked_by_this_python_whatever_else_is_called_python3(
    tmp_path, monkeypatch, capsys
):
    other = tmp_path / "data/kernels/python3/kernel.json"
    other.parent.mkdir(parents=True)
    other.write_text(json.dumps({"argv": ["deleted"], "display_name": "Old", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))
    cell = nbformat.v4.new_code_cell("import sys; raise ValueError(sys.executable)")
    notebook = nbformat.v4.new_notebook(cells=[cell])
    notebook.metadata.kernelspec = {"name": "only-in-my-editor", "display_name": "Mine"}
    nbformat.write(notebook, tmp_path / "lab.ipynb")
    check_lab(tmp_path / "lab.ipynb")
    assert f"ValueError: {sys.executable}" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("words", ["lab --version", ON_WORKERS], ids=["lab", "workers"])
def test_a_students_file_hides_no_module_of_pythons(tmp_path, words):
    (tmp_path / "random.py").write_text("# my notes on random oracles\n")
    command = [sys.executable, "-m", "rolab", *words.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stdout + done.stderr, done.stderr


@pytest.mark.slow
def test_jupyterlab_starts_when_the_home_cannot_be_written_to(tmp_path):
    (tmp_path / "a file").touch()
    names = ["JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(tmp_path / name) for name in names}
    environment |= dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path / "a file" / "home"))
    command = [sys.executable, "-m", "rolab", "lab", tmp_path / "course", "--no-browser"]
    command += ["--ip=127.0.0.1", "--port=0"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("is running at" in line for line in server.stderr)
        finally:
            server.terminate()


def test_progress_and_a_labs_files_are_found_when_vs_code_starts_the_kernel_elsewhere(
    tmp_path, monkeypatch
):
    update(tmp_path / "course", public_edition())
    names = {"__vsc_ipynb_file__": str(tmp_path / "course/00-start-here.ipynb"), "_dh": [tmp_path]}
    monkeypatch.setattr(whereabouts, "get_ipython", lambda: SimpleNamespace(user_ns=names))
    monkeypatch.chdir(tmp_path)
    Lesson("00-start-here").remember("place", 1)
    assert [*tmp_path.rglob("rolab-progress.json")] == [tmp_path / "course/rolab-progress.json"]
    assert whereabouts.beside_notebook("01-naive-bayes.ipynb").parent == tmp_path / "course"


def test_saving_does_without_tempfile_whose_files_are_private_on_windows(tmp_path, monkeypatch):
    modes = []
    make = os.mkdir
    monkeypatch.setattr(
        os, "mkdir", lambda path, mode=0o777: (modes.append(mode), make(path, mode))
    )
    write_files(tmp_path, {"a.txt": "a"})
    assert modes == [0o777] and [path.name for path in tmp_path.iterdir()] == ["a.txt"]


@pytest.mark.parametrize("write", [check_out_dir, lambda folder: write_files(folder, {"a": ""})])
def test_a_folder_that_refuses_is_asked_once(tmp_path, monkeypatch, write):
    def refuse(path, mode=0o777):
        if Path(path) != tmp_path:
            asked.append(path)
        raise PermissionError(13, "Access is denied")

    asked = []
    monkeypatch.setattr(os, "mkdir", refuse)
    with pytest.raises(ValueError, match="Access is denied"):
        write(tmp_path)
    assert len(asked) == 1


def test_a_handouts_longest_path_fits_windows_in_the_folder_that_its_readme_allows():
    assert "over 80 characters" in README
    lab = pytest.importorskip("jupyterlab")
    installed = Path(lab.__file__).parents[1]
    theirs = [
        path.relative_to(installed).as_posix() for path in Path(lab.__file__).parent.rglob("*")
    ]
    ours = [path for part in (setup_parts() | public_edition().parts).values() for path in part]
    longest = max(len(path) for path in [*ours, *(f".venv/Lib/site-packages/{p}" for p in theirs)])
    assert 80 + 1 + longest <= 259
