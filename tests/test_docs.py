import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.released.surface import PUBLIC

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), namespace)
    assert namespace.keys() - {"__name__", "__builtins__"}


def test_every_public_name_is_in_the_manual():
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    names = [name for module in PUBLIC for name in import_module(module).__all__]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", manual)] == []


def test_importing_rolab_is_enough_for_the_names_that_the_manual_writes_in_full():
    program = "import rolab; rolab.plots.benefit_bars, rolab.panels.Panel, rolab.course.Lesson"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_importing_rolab_loads_neither_plotly_nor_ipywidgets():
    program = "import sys, rolab; rolab.NaiveBayes, rolab.run_study, rolab.read, rolab.stats\n"
    program += "print({'plotly', 'ipywidgets'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_workflow_runs_the_readmes_test_commands():
    workflow = (ROOT / ".github/workflows/tests.yml").read_text("utf-8")
    commands = re.findall(r"(?m)^py.* -m venv .*run_tests\.py$", PAGES[0].read_text("utf-8"))
    assert len(commands) == 2 and re.findall(r"run: (.*)", workflow) == commands
