import pytest

from tests.browser.lab import redrawing
from tests.browser.slides import presenting
from tests.lessons.running import LESSONS

pytestmark = pytest.mark.browser

HEIGHT = """panel => panel.querySelector(".rolab-caption").getBoundingClientRect().bottom
    - panel.querySelector(".rolab-controls").getBoundingClientRect().top"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_lesson_runs_in_jupyterlab_and_every_panel_is_drawn_within_the_window(lab, lesson):
    lab.run_lesson(lesson)
    assert lab.problems() == []
    drawn = [panel.locator(".main-svg, .rolab-html > *").count() for panel in lab.panels()]
    assert drawn and all(drawn)
    room = lab.page.locator(".jp-WindowedPanel-outer:visible").bounding_box()["height"]
    assert [height for panel in lab.panels() if (height := panel.evaluate(HEIGHT)) > room] == []
    assert len(lab.large_messages) == 1, "plotly.js, once, and nothing else of its size"
    assert lab.outside_requests() == []
    step_through_the_slides(lab)


def step_through_the_slides(lab):
    """Each shows something, text fits the screen, and the first slider moves its panel."""
    has_moved = False
    with presenting(lab) as slides:
        for cells in slides:
            boxes = cells.evaluate_all("all => all.map(cell => cell.getBoundingClientRect())")
            height, code = (
                sum(box["height"] for box in boxes),
                cells.locator(".jp-OutputArea-child"),
            )
            assert height > 20 and (height <= 720 or code.count()), cells.first.inner_text()
            assert not cells.locator(".jp-OutputArea-promptOverlay:visible").count()
            handles = cells.locator(".widget-slider:not(:has([disabled])) .noUi-handle")
            if not has_moved and handles.count() and not cells.locator(".rolab-question").count():
                handle, has_moved = handles.first, True
                is_last = handle.get_attribute("aria-valuenow") == handle.get_attribute(
                    "aria-valuemax"
                )
                with redrawing(cells.locator(".rolab-panel").first):
                    handle.press("Home" if is_last else "End")
