import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import picture_of, redrawing, slider_of

pytestmark = pytest.mark.browser


def test_a_student_drives_lesson_02_with_slider_click_and_guess(lab):
    lab.run_lesson("02-random-oracles")

    panel = lab.panel("One oracle")
    expect(panel.locator(".widget-slider", has_text="K").locator("[disabled]")).to_have_count(1)
    seen = [picture_of(panel)]
    with redrawing(panel):
        panel.get_by_label("Oracle").select_option("spherical")
    seen.append(picture_of(panel))
    with redrawing(panel):
        slider_of(panel, "K").press("Home")
    seen.append(picture_of(panel))
    together = panel.locator(".nsewdrag").last
    for x in (100, 150):
        with redrawing(panel):
            together.click(position={"x": x, "y": 100}, force=True)
        seen.append(picture_of(panel))
    assert len(set(seen)) == len(seen)
    panel.get_by_text("Show the code").click()
    expect(panel.locator("pre")).to_contain_text("class Placed(SphericalOracle)")

    with redrawing(panel):  # a third click starts afresh, and a double click is one click
        together.dblclick(position={"x": 60, "y": 60}, force=True)
    lab.page.wait_for_timeout(1000)
    expect(panel).to_contain_text("Now click once more.")
    expect(panel.locator(".scatterlayer .point")).to_have_count(3)  # one star in each picture
    with redrawing(panel):
        together.click(position={"x": 120, "y": 60}, force=True)
    expect(panel.locator(".scatterlayer .point")).to_have_count(6)
    expect(panel).not_to_contain_text(re.compile(r"Inside: [01] row"))

    question = lab.question(1)
    question.get_by_role("button").click()
    expect(question).to_contain_text("Choose one of the options first.")
    question.get_by_role("radio").first.check()
    question.get_by_role("button").click()
    expect(question).to_contain_text("You said: Below the average member")
    expect(question).to_contain_text("The result: Above even the best member")

    listing = next(n for n, output in lab.outputs() if "[Source]" in str(output))
    expect(lab.scroll_to(listing).locator("pre code")).to_have_css("word-break", "normal")

    assert lab.problems() == []
    assert len(lab.large_messages) == 1, "plotly.js goes once, for all of the panels"
    assert not [url for url in lab.requests if "plotly.min" in url]
    assert lab.outside_requests() == []
