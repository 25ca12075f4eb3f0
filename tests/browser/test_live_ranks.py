import re

from playwright.sync_api import expect

from tests.lessons.running import read


def test_a_live_run_in_lesson_06_can_be_cancelled_and_run_again(lab):
    cells = [cell.source for cell in read("06-rank-experiment").cells if cell.cell_type == "code"]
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
    run.click()
    expect(panel).to_contain_text("LIVE: 6 of 6 sets")
    expect(panel.locator(".ytick", has_text="My-Ensemble")).to_be_visible()
    assert lab.problems() == []
