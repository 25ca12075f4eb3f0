"""ipywidgets 7 and plotly 5, with a live kernel. Notebook 6 stands in for Colab's page."""

import os
import subprocess

import nbformat
import pytest
from check_lowest import lowest_python, use
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, picture_of, redrawing, served_at
from tests.browser.test_upload_and_download import BENCH, upload
from tests.browser.test_view import SETUP

pytestmark = pytest.mark.browser

CELLS = [
    SETUP,
    "Lesson('00-start-here').panels.one_cut()",
    "Lesson('00-start-here').predict('straight-cut')",
    "Panel('Long', lambda: Picture(caption='idle'), work=endless)",
    BENCH,
]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return lowest_python(tmp_path_factory.mktemp("lowest"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebook-6")


@pytest.fixture(scope="module")
def page(lab, python, folder):
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    nbformat.write(notebook, folder / "old.ipynb")
    command = [python, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    environment = os.environ | {"HOME": str(folder), "PYTHONPATH": ""}
    environment["PATH"] = os.pathsep.join([os.path.dirname(python), os.environ["PATH"]])
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
        lab.page.context.browser.new_page() as page,
    ):
        try:
            page.set_default_timeout(PATIENCE / 2)
            page.goto(served_at(server, folder / "log").replace("/?", "/notebooks/old.ipynb?"))
            page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status === 'ok'")
            page.wait_for_function("Jupyter.notebook.kernel.widget_manager")
            page.evaluate("Jupyter.notebook.execute_all_cells()")
            yield page
        finally:
            server.terminate()


def panel_in(page, title):
    panel = page.locator(".rolab-panel", has_text=title)
    panel.scroll_into_view_if_needed()
    panel.locator(".rolab-view[data-drawn]").wait_for(state="attached")
    return panel


def test_a_lesson_a_lab_and_the_readmes_example_run(python, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    use(python, tmp_path, ["02"])
    assert (tmp_path / "result/report.html").is_file()


def test_a_panel_draws_and_its_slider_redraws_it(page):
    panel = panel_in(page, "One cut")
    expect(panel.locator("image")).to_have_count(2)
    before = picture_of(panel)
    with redrawing(panel):
        panel.locator(".ui-slider-handle").press("ArrowRight")
    assert picture_of(panel) != before
    expect(panel.locator(".rolab-error")).to_be_hidden()


def test_a_guess_is_saved(page, folder):
    question = page.locator(".rolab-question")
    question.locator(".ui-slider-handle").press("End")
    question.get_by_role("button").click()
    expect(question).to_contain_text("You said: 100%")
    assert '"straight-cut": 100' in (folder / "rolab-progress.json").read_text()


def test_long_work_is_cancelled(page):
    panel = panel_in(page, "Long")
    panel.get_by_role("button", name="Run").click()
    expect(panel.locator(".rolab-caption")).to_have_text("halfway")
    panel.get_by_role("button", name="Cancel").click()
    expect(panel).to_contain_text("Cancelled.")


def test_a_file_is_uploaded(page, tmp_path):
    rows = "".join(f"{n % 7},{n % 5},{'pqr'[n % 3]}\n" for n in range(60))
    (tmp_path / "mine.csv").write_text(f"a,b,y\n{rows}")
    panel = panel_in(page, "Your table")
    upload(panel, tmp_path / "mine.csv")
    expect(panel).to_contain_text("Read 60 rows from mine.csv")
