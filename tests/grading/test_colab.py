"""A handout for Colab. Colab itself cannot be run here, so a stand-in mounts the Drive."""

import os
import re
import shutil
import subprocess
from base64 import b64decode

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import v4

from rolab.course import colab
from rolab.course.colab_edition import for_colab
from rolab.course.edition import as_file, public_edition
from rolab.course.setup_files import setup_parts
from rolab.course.workspace import copy_course
from tests.grading.classroom import answered, course_command, grade, grades
from tests.lessons.running import LESSONS, NOTEBOOKS, exercises_of, with_solutions

NAME = "Ada's [ML] class"
MOUNT = """
import os

def mount(path):
    if not os.path.exists(path):
        os.mkdir(path)
        os.symlink(os.environ["STAND_IN_DRIVE"], os.path.join(path, "MyDrive"))
"""


def converted(parts):
    files = {path: file for part in for_colab(parts, NAME).values() for path, file in part.items()}
    return {path: nbformat.reads(files[path].decode(), 4) for path in files if ".ipynb" in path}


def test_every_diagram_is_shown_and_every_link_leads_to_a_cell_or_to_the_web():
    notebooks, scrolls = converted(public_edition().parts), 0
    for path, notebook in notebooks.items():
        nbformat.validate(notebook)
        assert "drive.mount(" in notebook.cells[0].source
        by_id = {cell.id: cell for cell in notebook.cells}
        text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        for link in re.findall(r"\]\(((?!https?:)[^\s)]*)\)", text):
            assert by_id[link.removeprefix("#scrollTo=")].source.startswith("### "), (path, link)
            scrolls += 1
    assert scrolls > 150
    for lesson in LESSONS:
        [shown] = [
            o for cell in notebooks[f"{lesson}.ipynb"].cells for o in cell.get("outputs", [])
        ]
        picture = b64decode(re.search(r'svg\+xml;base64,([^"]*)', shown.data["text/html"])[1])
        [file] = re.findall(
            r"lessons/\w+/diagram.svg", (NOTEBOOKS / f"{lesson}.ipynb").read_text("utf-8")
        )
        assert picture == (NOTEBOOKS / file).read_bytes()


def test_text_keeps_its_order_round_a_picture_and_a_term_is_explained_once():
    text = "A [term](a/terms.md#Big-word).\n\n![One <b>](a/my%20picture.png)\n\n"
    text += (
        "Again [it](a/terms.md#big-word), [all](a/terms.md), [next](b.ipynb), [web](https://b.org)."
    )
    notebook = as_file(v4.new_notebook(cells=[v4.new_markdown_cell(text)]))
    terms = b"# Terms\n\n## big word\n\nSee [b](../b.ipynb).\n\n## other\n\nNo."
    files = {"a.ipynb": notebook, "a/terms.md": terms, "a/my picture.png": b"PNG"}
    _, before, picture, after, _, term = converted({"a.ipynb": files})["a.ipynb"].cells
    assert term.source == "### big word\n\nSee b."
    assert before.source.strip() == f"A [term](#scrollTo={term.id})."
    assert (
        'src="data:image/png;base64,UE5H" alt="One &lt;b&gt;"'
        in picture.outputs[0].data["text/html"]
    )
    assert after.source == (
        f"Again [it](#scrollTo={term.id}), all (the file `a/terms.md`), next, [web](https://b.org)."
    )


def test_code_mathematics_and_a_fold_stay_whole():
    text = "`models[name](X.T)`, $E[X](t)$ <details>\n\n![An answer]({})\n\n</details>"
    notebook = as_file(v4.new_notebook(cells=[v4.new_markdown_cell(text.format("a.png"))]))
    _, cell = converted({"a.ipynb": {"a.ipynb": notebook, "a.png": b"PNG"}})["a.ipynb"].cells
    assert cell.source == text.format("data:image/png;base64,UE5H")


def test_the_public_notebooks_have_no_cell_for_colab():
    assert not [path for path in NOTEBOOKS.rglob("*.ipynb") if b"drive.mount" in path.read_bytes()]


@pytest.mark.parametrize(
    ("versions", "installed"),
    [({}, []), ({"plotly": "5.0"}, ["plotly"]), ({"anywidget": None}, ["anywidget"])],
)
def test_only_what_colab_lacks_is_installed(tmp_path, monkeypatch, versions, installed):
    def version(name):
        if found := ({"jupyterlab": None} | versions).get(name, "999"):
            return found
        raise colab.metadata.PackageNotFoundError

    (tmp_path / "pyproject.toml").write_bytes(
        setup_parts()["rolab-package"]["rolab-package/pyproject.toml"]
    )
    commands = []
    monkeypatch.setattr(colab.metadata, "version", version)
    monkeypatch.setattr(subprocess, "run", lambda command, check: commands.append(command))
    monkeypatch.setenv("PYTHONPATH", "")
    monkeypatch.chdir(tmp_path)
    colab.start(tmp_path, tmp_path)
    assert [need.partition(">=")[0] for command in commands for need in command[5:]] == installed


def test_a_handout_stays_one_for_colab_and_its_own_cells_are_not_taken_for_the_students(
    own, tmp_path
):
    out = tmp_path / "class"
    course_command("handout", own, "--out", out, "--lessons", "00", "--colab")
    mine = shutil.copytree(out, tmp_path / "mine")
    notebook = nbformat.read(mine / "00-start-here.ipynb", 4)
    [stub] = [cell for cell in notebook.cells if cell.source.startswith("def accuracy")]
    stub.source = "def accuracy(truth, predicted):\n    return 'mine'"
    nbformat.write(notebook, mine / "00-start-here.ipynb")

    source = own / "notebooks/00-start-here.ipynb"
    source.write_text(source.read_text("utf-8").replace("surprising", "strange"), "utf-8")
    course_command("handout", own, "--out", out, "--lessons", "01")
    copy_course(mine, out, take_new_editions=True)
    assert "drive.mount(" in nbformat.read(mine / "01-naive-bayes.ipynb", 4).cells[0].source
    renewed = [cell.source for cell in nbformat.read(mine / "00-start-here.ipynb", 4).cells]
    assert (
        len(renewed) == len(notebook.cells) and stub.source in renewed and "strange" in renewed[1]
    )


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    """The student has put the handout one folder down."""
    top = tmp_path_factory.mktemp("colab")
    (top / "stand-in/google/colab").mkdir(parents=True)
    (top / "stand-in/google/colab/drive.py").write_text(MOUNT)
    course_command("init", top / "course")
    handout = top / "drive/Colab Notebooks" / NAME
    options = ["--lessons", "01,01b", "--labs", "lab1", "--colab"]
    course_command("handout", top / "course", "--out", handout, *options)
    return handout


def in_a_new_runtime(cells, drive, my_drive=None):
    """All that they print. The kernel and its working folder are thrown away."""
    top = drive.parents[2]
    (top / "content").mkdir()
    notebook = v4.new_notebook(cells=[v4.new_code_cell("import google.colab"), *cells])
    environment = {
        "PYTHONPATH": str(top / "stand-in"),
        "STAND_IN_DRIVE": str(my_drive or top / "drive"),
    }
    try:
        NotebookClient(notebook).execute(cwd=top / "content", env=os.environ | environment)
    finally:
        shutil.rmtree(top / "content")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "".join(output.get("text") or str(output.data) for output in outputs)


def cells_up_to(path, text):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    return cells[: 1 + next(n for n, cell in enumerate(cells) if text in cell.source)]


@pytest.mark.slow
def test_a_piece_outlasts_the_runtime(drive):
    cells = cells_up_to(drive / "01-naive-bayes.ipynb", 'check("MyNaiveBayes"')
    for cell in cells[1:]:
        cell.source = with_solutions(cell.source, exercises_of("01-naive-bayes"))
    assert "MyNaiveBayes: passed" in in_a_new_runtime(cells, drive)

    cells = cells_up_to(drive / "01b-honest-scores.ipynb", "Lesson(")
    asked = [
        cells[0].source,
        'lesson.piece("MyNaiveBayes")',
        "print(rolab.__file__)",
        "lesson.progress()",
    ]
    said = in_a_new_runtime([*cells, *map(v4.new_code_cell, asked)], drive)
    assert "MyNaiveBayes: yours." in said and f"{NAME}/rolab-package/rolab" in said
    assert "href" not in said and "Installing" not in said and not list(drive.rglob("__pycache__"))


@pytest.mark.slow
def test_a_folder_that_is_not_there_is_explained(drive, tmp_path):
    cells = cells_up_to(drive / "01-naive-bayes.ipynb", "drive.mount")
    with pytest.raises(CellExecutionError, match="FileNotFoundError.*Upload the whole folder"):
        in_a_new_runtime(cells, drive, tmp_path)


@pytest.mark.slow
def test_a_lab_checks_itself_on_the_drive_and_gets_full_marks(drive):
    course, lab = drive.parents[2] / "course", "lab1-naive-bayes"
    path = drive / "labs" / lab / f"{lab}.ipynb"
    blank, notebook = nbformat.read(path, 4), nbformat.read(path, 4)
    for cell, done in zip(notebook.cells[1:], answered(course, lab, "ab1").cells, strict=True):
        cell.source = done.source
    nbformat.write(notebook, path)
    cells = [notebook.cells[0], notebook.cells[2], v4.new_code_cell(notebook.cells[-1].source)]
    assert "Id ab1: every check passes" in in_a_new_runtime(cells, drive)

    download = {f"class/ab1/{lab}.ipynb": notebook, f"class/ab2/{lab}.ipynb": blank}
    assert grade(course, download, lab=lab) == {"ab1": "22.0", "ab2": "0.0"}
    assert grades(course)["ab1"]["notes"] == ""
    assert grades(course)["ab2"]["total"] == "0.0"  # the first cell's comment is no written answer
