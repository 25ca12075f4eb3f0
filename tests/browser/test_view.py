"""What only a real page can show about panels and questions, on small notebooks of their own."""

import json
import re
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.browser.lab import picture_of, redrawing, slider_of

pytestmark = pytest.mark.browser

SETUP = """
import time
import numpy as np
from rolab.course import Lesson
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import as_text, axis, figure
calls = []

def draw(n, clicks):
    calls.append(n)
    time.sleep(0.1)
    if n == 1:
        raise ValueError("One is <b>too</b> few.")
    points = {"type": "scatter", "x": np.arange(3.0), "y": np.array([n, 5, 9])}
    axes = {"xaxis": axis(as_text("<b>x</b> $x$ &lt;"), range=[0, 2]), "yaxis": {"range": [0, 200]}}
    return Picture(figure([points], **axes), f"n={n} calls={len(calls)} clicks={clicks}")

def make(title):
    knobs = {"n": controls.slider("n", 0, 200, 0), "clicks": controls.Clicks(keep=9)}
    return Panel(title, draw, knobs)

def endless(report):
    while True:
        report(0.5, Picture(caption="halfway"))
        sum(range(2_000_000))
"""
CELLS = [
    SETUP,
    "make('First')",
    "make('Second')",
    "Panel('Long', lambda: Picture(caption='idle'), work=endless)",
    "Lesson('00-start-here').predict('straight-cut')",
    """Panel('Shares', lambda **values: Picture(caption=str(values)), {
    'share': controls.slider('Share', 0, 0.95, 0.1, step=0.05, readout='.0%'),
    'shift': controls.slider('Shift', -5, 5, -2),
})""",
]


@pytest.fixture(scope="module")
def notebook(lab):
    # As on a very slow machine, anywidget's two seconds for loading a script always run out.
    lab.page.evaluate("""() => {
        const timeout = AbortSignal.timeout.bind(AbortSignal);
        AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);
    }""")
    lab.run_cells("view", *CELLS)
    return lab


def test_rolab_lab_opens_the_first_lesson_and_keeps_the_token_on(lab):
    assert lab.first_notebook == "00-start-here.ipynb"
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(lab.url.split("/lab")[0] + "/api/contents")


def test_the_server_is_told_to_fetch_no_news_updates_or_extensions(lab):
    config = json.loads(lab.page.locator("#jupyter-config-data").text_content())
    assert config["extensionManager"]["can_install"] is False
    assert not [url for url in lab.requests if "/api/news" in url or "/api/update" in url]


def test_a_label_shows_as_typed(notebook):
    expect(notebook.panel("First").locator(".xtitle")).to_have_text("<b>x</b> $x$ &lt;")


def test_an_error_shows_inside_the_panel_and_goes_away(notebook):
    panel = notebook.panel("First")
    slider_of(panel, "n").press("ArrowRight")
    expect(panel.locator(".rolab-error")).to_have_text("One is <b>too</b> few.")
    slider_of(panel, "n").press("ArrowLeft")
    expect(panel.locator(".rolab-error")).to_be_hidden()


def test_a_fast_drag_ends_on_the_last_value_and_skips_stale_ones(notebook):
    panel = notebook.panel("First")
    track = panel.locator(".noUi-base").bounding_box()
    slider_of(panel, "n").hover()
    mouse = notebook.page.mouse
    mouse.down()
    # A hundred moves in one go, so that the drag is fast however slow the machine is.
    notebook.page.evaluate(
        """({x, y, width}) => {
            for (let step = 1; step <= 100; step++) {
                const at = {clientX: x + (width + 10) * step / 100, clientY: y, buttons: 1};
                document.documentElement.dispatchEvent(new MouseEvent("mousemove", at));
            }
        }""",
        track,
    )
    mouse.up()
    caption = panel.locator(".rolab-caption")
    expect(caption).to_contain_text("n=200")
    assert int(caption.text_content().split()[1].removeprefix("calls=")) < 20
    expect(notebook.panel("Second").locator(".rolab-caption")).to_contain_text("n=0")


def test_a_click_on_empty_plot_arrives_once_in_data_coordinates(notebook):
    panel = notebook.panel("Second")
    area = panel.locator(".nsewdrag")
    box = area.bounding_box()
    with redrawing(panel):
        area.click(position={"x": box["width"] * 0.75, "y": box["height"] * 0.25}, force=True)
    clicks = panel.locator(".rolab-caption").text_content().split("clicks=")[1]
    numbers = [float(part.strip("(), ")) for part in clicks.split()]
    assert numbers == pytest.approx([1.5, 150], rel=0.01)


def test_passing_a_sliders_number_changes_no_value_and_no_code(notebook):
    panel, keyboard = notebook.panel("Shares"), notebook.page.keyboard
    share, shift = panel.locator(".widget-readout").all()
    slider_of(panel, "Share").focus()
    for reached in (share, slider_of(panel, "Shift"), shift):
        keyboard.press("Tab")
        expect(reached).to_be_focused()
    share.click()
    panel.locator(".rolab-title").click()
    slider_of(panel, "Shift").press("ArrowRight")  # its answer comes after any stray change
    expect(panel.locator(".rolab-caption")).to_have_text("{'share': 0.1, 'shift': -1}")
    assert notebook.sources() == CELLS


@pytest.mark.parametrize(
    ("which", "typed", "key", "shown", "value"),
    [
        (0, "40%", "Enter", "40%", "'share': 0.4"),
        (0, "75", "Tab", "75%", "'share': 0.75"),
        (0, "many", "Tab", "75%", "'share': 0.75"),
        (1, "−4", "Enter", "−4", "'shift': -4"),
    ],
)
def test_a_number_is_typed_as_it_is_shown(notebook, which, typed, key, shown, value):
    panel = notebook.panel("Shares")
    readout = panel.locator(".widget-readout").nth(which)
    readout.fill(typed)
    readout.press(key)
    expect(readout).to_have_text(re.compile(shown.replace("−", "[−-]")))
    expect(panel.locator(".rolab-caption")).to_contain_text(value)
    expect(readout if key == "Enter" else slider_of(panel, "Shift")).to_be_focused()
    assert notebook.sources() == CELLS


def test_cancel_stops_work_that_keeps_the_kernel_busy(notebook):
    panel = notebook.panel("Long")
    panel.get_by_role("button", name="Run").click()
    expect(panel.locator(".rolab-caption")).to_have_text("halfway")
    panel.get_by_role("button", name="Cancel").click()
    expect(panel).to_contain_text("Cancelled.")
    expect(panel.get_by_role("button", name="Run")).to_be_enabled()


def test_the_figure_follows_the_theme(notebook):
    title = notebook.panel("First").locator(".xtitle")
    notebook.set_theme("Dark")
    expect(title).to_have_css("fill", "rgb(230, 230, 230)")
    notebook.set_theme("Light")
    expect(title).to_have_css("fill", "rgb(43, 43, 43)")


def test_the_ink_suits_what_is_really_behind_the_plot(notebook):
    """VS Code paints white behind every widget, even in a dark theme."""
    panel = notebook.panel("First")
    panel.evaluate("panel => panel.parentElement.style.background = 'white'")
    notebook.set_theme("Dark")
    expect(notebook.panel("Second").locator(".xtitle")).to_have_css("fill", "rgb(230, 230, 230)")
    expect(notebook.panel("First").locator(".xtitle")).to_have_css("fill", "rgb(43, 43, 43)")
    notebook.set_theme("Light")


def assert_alive(lab):
    panel = lab.panel("Second")
    before = picture_of(panel)
    with redrawing(panel):
        slider_of(panel, "n").press("PageUp")
    assert picture_of(panel) != before
    assert lab.problems() == []


def test_panels_and_guesses_survive_a_rerun_a_reload_and_a_restart(notebook):
    question = notebook.question()
    slider_of(question, "My guess").press("End")
    question.get_by_role("button").click()
    expect(question).to_contain_text("You said: 100%")
    notebook.run_all()
    assert_alive(notebook)
    assert len(notebook.large_messages) == 1
    notebook.reload()
    assert_alive(notebook)
    notebook.restart_kernel()
    notebook.run_all()
    assert_alive(notebook)
    expect(notebook.question()).to_contain_text("You said: 100%")
