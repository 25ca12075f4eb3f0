"""A student does the whole course in one folder, with a fresh kernel for each lesson.

Each lesson's student.py holds the cells that a model wrote from the lesson's text alone.
"""

import re
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pytest
from nbclient import NotebookClient

from tests.lessons.running import LESSONS, module_name, read, with_a_cell

pytestmark = pytest.mark.slow

STUB = re.compile(r"raise NotImplementedError|[=:] \.\.\.")
RUN = {"replication": "replication.run(); print(repr(replication))", "trial": "trial.run()"}


def filled_in(lesson):
    notebook = read(lesson)
    text = (Path(__file__).parent / module_name(lesson) / "student.py").read_text("utf-8")
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    stubs = [cell for cell in cells if STUB.search(cell.source)]
    for stub, answer in zip(stubs, text.split("# %%\n")[1:], strict=True):
        stub.source = answer
    for cell in cells:
        if re.search(r"panels\.(Experiment|Trial)\(", cell.source):  # press Run
            cell.source += "\n" + RUN[cell.source.split()[-1]]
    return notebook


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder, found = tmp_path_factory.mktemp("course"), {}
    for lesson in LESSONS:
        done = NotebookClient(filled_in(lesson), store_widget_state=False).execute(cwd=folder)
        found[lesson] = [output for cell in done.cells for output in cell.get("outputs", [])]
    return found


def text_of(outputs):
    return "\n".join(each.get("text") or each.data.get("text/plain", "") for each in outputs)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_answer_passes_is_saved_and_works_in_what_follows(outputs, lesson):
    text = text_of(outputs[lesson])
    assert sorted(re.findall(r"(\w+): passed", text)) == with_a_cell(lesson)
    assert not re.search("NOT SAVED|reference version|did not work|not written|waits for", text)


def test_the_project_runs_on_the_students_pieces_and_comes_within_two_points(outputs):
    text = text_of(outputs["09-project"])
    assert text.count(": yours.") == 10
    assert (
        float(re.search(r"largest difference from rolab in mean accuracy is ([\d.]+)", text)[1]) < 2
    )


def test_the_file_that_they_leave_with_runs_without_rolab(outputs, tmp_path):
    pages = "".join(each.get("data", {}).get("text/html", "") for each in outputs["09-project"])
    code = b64decode(re.search(r"text/x-python;base64,([^\"]+)", pages)[1]).decode()
    assert "def deal_folds" in code
    (tmp_path / "mine.py").write_text(f"import sys; sys.modules['rolab'] = None\n{code}", "utf-8")
    printed = subprocess.check_output([sys.executable, tmp_path / "mine.py"], text=True)
    assert re.search(r"My-Ensemble's median lead: -?\d", printed)
