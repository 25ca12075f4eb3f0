import pytest

from tests.browser.lab import KERNEL
from tests.lessons.running import LESSONS

pytestmark = pytest.mark.browser

HEIGHT = """panel => panel.querySelector(".rolab-caption").getBoundingClientRect().bottom
    - panel.querySelector(".rolab-controls").getBoundingClientRect().top"""
STOPS = """:is(input, select, button):enabled,
    .widget-slider:not(:has([disabled])) :is(.noUi-handle, [contenteditable=true])"""
STATE = """row => [row.innerText,
    ...[...row.querySelectorAll("input, select")].map(e => [e.value, e.checked])]"""
WATCH = """row => {
    row.reached = new Set();
    row.addEventListener("focusin", event => row.reached.add(event.target));
}"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_lesson_runs_in_jupyterlab_and_every_panel_is_drawn_within_the_window(lab, lesson):
    lab.run_lesson(lesson)
    room = lab.page.locator(".jp-WindowedPanel-outer:visible").bounding_box()["height"]
    sources, heights = lab.sources(), []
    for panel in lab.panels():
        awaits_an_answer = "Write the function above" in panel.inner_text()
        assert panel.locator(".main-svg, .rolab-html > *").count() or awaits_an_answer
        heights.append(panel.evaluate(HEIGHT))
        tab_through(lab, panel)
    assert heights and max(heights) <= room
    assert lab.sources() == sources
    assert lab.problems() == []
    assert len(lab.large_messages) == 1, "plotly.js, once, and nothing else of its size"
    assert lab.outside_requests() == []


def tab_through(lab, panel):
    """Tab reaches every control that applies, and changes no value."""
    controls = panel.locator(".rolab-controls").first
    before, stops = controls.evaluate(STATE), controls.locator(STOPS).filter(visible=True)
    if count := stops.count():
        stops.first.focus()
        controls.evaluate(WATCH)
        for _ in range(count):
            lab.page.keyboard.press("Tab")
        assert controls.evaluate("row => row.reached.size") >= count - 1, panel.inner_text()
        lab.page.evaluate(f"async () => {{ await ({KERNEL}).requestKernelInfo() }}")
        assert controls.evaluate(STATE) == before
