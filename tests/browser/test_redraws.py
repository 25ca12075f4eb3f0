"""What the lessons' panels have really drawn after a move, and not only at first."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, picture_of, redrawing, slider_of

pytestmark = pytest.mark.browser

CELLS = [
    "from rolab.course import Lesson\ntrain = 'the lesson\\'s'\n"
    "from lessons.audit_a_paper.panels import other_seeds\n"
    "from lessons.beyond_luck.panels import coin_flips\n"
    "from lessons.bagging import panels as bagging\n"
    "from lessons.boosting import panels as boosting\n"
    "from lessons.rank_experiment import panels as rank_experiment",
    "rank_experiment.league_table()",
    "rank_experiment.live_run()",
    "coin_flips()",
    "boosting.rounds('figure-1', base='Naive Bayes', upto=25)",
    "other_seeds()",
    "bagging.one_tree()",
    "Lesson('09-project').predict('good-idea')",
    "Lesson('09-project').predict('slice-wins')",
]


@pytest.fixture(scope="module")
def notebook(lab):
    lab.run_cells("redraws", *CELLS)
    return lab


def choose(panel, label, option):
    with redrawing(panel):
        panel.get_by_label(label).select_option(**option)


def records(panel):
    return panel.locator(".textpoint text", has_text=re.compile(r"\d+-\d+-\d+"))


def test_records_are_all_drawn_after_their_rows_have_moved(notebook):
    panel = notebook.panel("The league table")
    for table in (1, 0):
        choose(panel, "Experiment", {"index": table})
        expect(records(panel)).to_have_count(2 * 18)
    panel = notebook.panel("Run it yourself")
    for _ in range(3):
        with redrawing(panel):
            slider_of(panel, "Seed").press("ArrowRight")
        expect(records(panel)).to_have_count(1)


def test_the_coins_wins_keep_their_share(notebook):
    panel = notebook.panel("Could a coin")
    slider_of(panel, "Data sets").press("End")
    expect(panel).to_contain_text("60 to 40")
    expect(panel.locator(".annotation-text")).to_contain_text("wins: 60")
    expect(slider_of(panel, "wins")).to_have_attribute("aria-valuenow", "60.0")


def test_a_typed_number_counts_without_enter(notebook):
    panel = notebook.panel("Could a coin")
    panel.locator(".widget-slider", has_text="wins").locator(".widget-readout").fill("3")
    panel.get_by_role("button", name="Flip again").click()
    expect(panel.locator(".annotation-text")).to_contain_text("wins: 3")


def test_the_round_slider_ends_at_the_last_round_and_the_vote_follows_the_formula(notebook):
    panel = notebook.panel("AdaBoost")
    bars = panel.locator(".shapelayer path[style*='fill: rgb(0, 158, 115)']")  # each starts at an M
    handle = slider_of(panel, "Round")
    expect(handle).to_have_attribute("aria-valuemax", f"{bars.get_attribute('d').count('M')}.0")
    before = picture_of(panel)
    with redrawing(panel):
        handle.press("ArrowLeft")
    assert picture_of(panel) != before
    choose(panel, "Members", {"label": "stump"})
    expect(handle).to_have_attribute("aria-valuemax", "25.0")
    choose(panel, "Members", {"label": "Naive Bayes"})
    choose(panel, "Data set", {"label": "pinwheel"})
    caption = panel.locator(".rolab-caption")
    for _ in range(20):
        if "only member" in caption.inner_text():
            break
        with redrawing(panel):
            panel.get_by_role("button", name="Draw another").click()
        panel.page.wait_for_timeout(200)
    expect(caption).to_contain_text(re.compile(r"wrong on 5\d\.\d%.*a vote of (-0\.\d\d|0\.00)"))
    expect(bars).to_have_attribute("d", re.compile("^M[^M]*$"))
    assert notebook.problems() == []


def test_the_range_in_the_caption_is_that_of_the_dots(notebook):
    panel = notebook.panel("The same experiment")
    choose(panel, "Data set", {"label": "car"})
    drawn = panel.locator(".rolab-plot").evaluate(
        """plot => [...plot.querySelectorAll(".scatterlayer .point")].map(dot => dot.__data__)
            .filter(dot => dot.y < 0.5).slice(0, -1).map(dot => dot.x)"""
    )
    assert len(drawn) == 20
    expect(panel).to_contain_text(f"from {min(drawn):.2f} to {max(drawn):.2f}")


def test_pasted_code_gives_the_result_and_changes_nothing_else(notebook):
    panel = notebook.panel("A tree")
    code = panel.locator("pre").text_content() + "\nprint(train)"
    printed = notebook.page.evaluate(
        f"""async code => {{
            const run = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
            let text = "";
            run.onIOPub = message => {{ text += message.content.text ?? "" }};
            await run.done;
            return text;
        }}""",
        code,
    )
    score, train = printed.splitlines()
    assert score in panel.inner_text() and train == "the lesson's"


def test_the_guess_that_is_shown_is_stored_whether_typed_or_untouched(notebook):
    question = notebook.question(0)
    slider_of(question, "My guess").press("PageUp")
    question.locator(".widget-readout").fill("93%")
    question.locator(".widget-readout").press("Enter")
    expect(question.locator(".widget-readout")).to_be_focused()
    question.get_by_role("button").click()
    expect(question).to_contain_text("You said: 93%")
    question = notebook.question(1)
    question.get_by_role("button").click()
    expect(question).to_contain_text("You said: 0 sets")
    saved = json.loads((notebook.folder / "rolab-progress.json").read_text())
    assert saved["lessons"]["09-project"]["guesses"] == {"good-idea": 93, "slice-wins": 0}
