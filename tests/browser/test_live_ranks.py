import re
import time

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.browser.lab import KERNEL, PATIENCE, redrawing, slider_of
from tests.lessons.running import code_cells

pytestmark = pytest.mark.browser


def test_a_live_run_in_lesson_06_can_be_cancelled_and_run_again(lab):
    cells = code_cells("06-rank-experiment")
    lab.run_cells("live", cells[0], *(c for c in cells if "MyOracle" in c))
    panel = lab.panel("Run it yourself")
    run, cancel = (panel.get_by_role("button", name=name) for name in ("Run", "Cancel"))
    expect(panel).to_contain_text("These are stored results")

    panel.locator("select").select_option(index=2)  # minutes of work
    expect(panel).to_contain_text("7,750 models")
    run.click()
    expect(panel).to_contain_text(re.compile(r"labor, set 1|LIVE"))
    cancel.click()
    expect(panel).to_contain_text("Cancelled.")
    expect(cancel).to_be_disabled()

    panel.locator("select").select_option(index=0)
    expect(panel).to_contain_text("360 models")
    with redrawing(panel):
        slider_of(panel, "Seed").press("ArrowRight")
    run.click()
    expect(panel).to_contain_text("LIVE: 6 of 6 sets")
    expect(panel.locator(".ytick", has_text="My-Ensemble")).to_be_visible()
    expect(panel.locator(".textpoint text", has_text=re.compile(r"\d-\d-\d"))).to_have_count(1)
    assert lab.problems() == []


SLICE = """
import rolab
from lessons.rank_experiment import live_ranks

live_ranks.paper_sets = lambda: ["iris", "glass"]
live_ranks.METHODS = ("Single", "S-Ensemble")

class Slow(rolab.LinearOracle):
    def fit(self, points, rng):
        __import__("time").sleep(0.002)
        super().fit(points, rng)
"""


def start_in_full(lab):
    panel = lab.panel("Run it yourself")
    panel.locator("select").select_option(index=3)
    expect(panel).to_contain_text("saves as it goes")
    panel.get_by_role("button", name="Run").click()
    return panel


def test_the_full_experiment_stops_with_its_cell_resumes_and_writes_its_report(lab):
    lab.run_cells("full", SLICE, "panel = live_ranks.live_run(Slow())\npanel")
    expect(start_in_full(lab)).to_contain_text(re.compile(r"My-Ensemble: \S+ saved"))
    lab.command("notebook:run-cell")  # the panel's own, since it was clicked last

    [journal] = lab.folder.glob("rank-experiment/My-Ensemble-*/folds.jsonl")
    with FileLock(journal.with_name("study.lock"), timeout=PATIENCE / 1000):
        saved = journal.read_text().split("\n")[1:]
    assert 0 < len(saved) < 200, "the old run went on unseen"

    lab.restart_kernel()
    lab.run_all()
    panel = start_in_full(lab)
    expect(panel).to_contain_text("rank-experiment/report.html", timeout=PATIENCE)
    expect(panel.locator(".ytick", has_text="My-Ensemble")).to_be_visible()
    finished = journal.read_text().split("\n")[1:]
    assert finished[: len(saved)] == saved and len(finished) == 200
    assert "Single is one Naive" in (lab.folder / "rank-experiment/report.html").read_text("utf-8")


ENDLESS = """
import time
from pathlib import Path
from rolab.panels import Panel, Picture

def work(report):
    started = time.monotonic()
    try:
        while True:
            report(0.5, Picture(caption=f"{time.monotonic() - started > 4}"))
            time.sleep(0.1)
    finally:
        Path("stopped").touch()

Panel.PATIENCE = 3
Panel("Endless", Picture, work=work)
"""


@pytest.mark.parametrize("closed", ["the notebook", "the page"])
def test_work_goes_on_while_it_is_seen_and_stops_when_its_tab_is_closed(lab, closed):
    lab.run_cells("endless", ENDLESS)
    panel, sign = lab.panel("Endless"), lab.folder / "stopped"
    sign.unlink(missing_ok=True)
    panel.get_by_role("button", name="Run").click()
    expect(panel.locator(".rolab-caption")).to_have_text("False")
    if closed == "the notebook":  # a long cell, during which the kernel cannot hear the page
        lab.page.evaluate(f"{KERNEL}.requestExecute({{code: 'time.sleep(4)'}}).done.then(() => 0)")
    expect(panel.locator(".rolab-caption")).to_have_text("True")
    assert not sign.exists()
    lab.command("docmanager:save")
    lab.command("application:close") if closed == "the notebook" else lab.page.goto("about:blank")
    deadline = time.monotonic() + PATIENCE / 4000
    while not sign.exists() and time.monotonic() < deadline:
        lab.page.wait_for_timeout(200)
    has_stopped = sign.exists()
    if closed == "the page":
        lab.arrive()
    assert has_stopped
