"""Coming back to a lesson: after a reload, after the server has stopped, or in other frames."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, picture_of, redrawing, slider_of

pytestmark = pytest.mark.browser

# The view's own script, run in a new frame, which shares nothing with the page but the models.
IN_A_FRAME = f"""async () => {{
    const views = function* (widget) {{
        for (const child of widget.children?.() ?? []) yield* [child, ...views(child)];
    }};
    const model = [...views({NOTEBOOK}.content)].map(w => w._view?.model).find(m => m?.get("feed"));
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.style = "position:fixed;inset:0;width:900px;height:600px";
    frame.id = "own-frame";
    await frame.contentWindow.eval(`async (model) => {{
        const url = URL.createObjectURL(new Blob([model.get("_esm")], {{type: "text/javascript"}}));
        const el = document.body.appendChild(document.createElement("div"));
        await (await import(url)).default.render({{model, el}});
    }}`)(model);
}}"""
SAID_AFTER = "element => getComputedStyle(element, '::after').content"
# An output looks for its widget every 100 ms, for two seconds. A busy page sleeps through them all.
BUSY_ONCE = """if (!sessionStorage.wasBusy) {
    sessionStorage.wasBusy = true;
    window.later = setTimeout;
    window.setTimeout = (then, ms, ...rest) => later(then, ms === 100 ? 2100 : ms, ...rest);
}"""


def assert_alive(lab):
    panel = lab.panel("Smoothing")
    expect(panel).to_be_visible()
    before = picture_of(panel)
    with redrawing(panel):
        slider_of(panel, "Smoothing").press("ArrowRight")
    assert picture_of(panel) != before
    assert "asleep" not in panel.evaluate(SAID_AFTER)


def test_a_panel_draws_in_a_frame_of_its_own(lab):
    lab.run_cells(
        "frames", "from lessons.start_here import panels as start_here\nstart_here.one_cut()"
    )
    lab.panel("One cut")
    lab.page.evaluate(IN_A_FRAME)
    frame = lab.page.frame_locator("#own-frame")
    expect(frame.locator("image")).to_have_count(2)
    expect(frame.locator(".legend")).to_contain_text("the cut")
    lab.page.locator("#own-frame").evaluate("frame => frame.remove()")


def test_panels_come_back_after_a_reload_on_a_busy_machine(lab):
    lab.run_cells(
        "reload",
        "from lessons.naive_bayes import panels as naive_bayes\nnaive_bayes.smoothing()",
    )
    lab.page.add_init_script(BUSY_ONCE)
    lab.reload()
    assert_alive(lab)
    lab.page.evaluate("() => { window.setTimeout = later }")


def test_the_next_day_the_lesson_that_was_left_opens_and_says_how_to_go_on(lab):
    lab.run_lesson("01-naive-bayes")
    number = int(
        lab.panel("Smoothing").evaluate("e => e.closest('.jp-Cell').dataset.windowedListIndex")
    )
    lab.command("docmanager:save")
    lab.page.goto("about:blank")
    lab.server.__exit__()
    lab.server.__enter__()

    assert lab.arrive() == "01-naive-bayes.ipynb"
    cell = lab.scroll_to(number)
    assert "This is asleep" in cell.locator(".jupyter-widgets").evaluate(SAID_AFTER)
    assert "Error displaying" not in cell.inner_text()

    cell.click(position={"x": 60, "y": 10})
    lab.command("notebook:run-all-above")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.scroll_to(number)).to_contain_text("Among these 10 politicians")
    assert_alive(lab)


def test_a_notebook_from_another_computer_says_how_to_go_on(lab):
    lab.run_cells("here", "from lessons.start_here import panels\npanels.one_cut()")
    lab.command("docmanager:save")
    saved = (lab.folder / "here.ipynb").read_text("utf-8")
    # Any change outside Jupyter breaks its signature, as a copy from elsewhere lacks one.
    (lab.folder / "copied.ipynb").write_text(saved.replace("One cut", "A cut"), "utf-8")
    lab.open("copied")
    expect(lab.scroll_to(0)).to_contain_text("run the cells again")
