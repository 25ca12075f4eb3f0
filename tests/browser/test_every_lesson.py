import pytest

from tests.lessons.running import LESSONS


@pytest.mark.parametrize("lesson", LESSONS)
def test_lesson_runs_in_jupyterlab_and_draws_every_panel(lab, lesson):
    lab.run_lesson(lesson)
    assert lab.problems() == []
    drawn = [panel.locator(".main-svg, .rolab-html > *").count() for panel in lab.panels()]
    assert drawn and all(drawn)
    assert len(lab.large_messages) == 1, "plotly.js, once, and nothing else of its size"
    assert lab.outside_requests() == []
