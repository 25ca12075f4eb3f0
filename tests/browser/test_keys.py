"""No key that is pressed in a panel or a guess edits the notebook, and Shift+Enter moves on."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, slider_of

pytestmark = pytest.mark.browser

SETUP = """
import time
import ipywidgets
from rolab.course import Answer, Question, Scale
from rolab.course.questions import Prediction
from rolab.panels import Panel, Picture, controls
from rolab.panels._upload import Upload

def endless(report, **_values):
    while True:
        report(0.5)
        time.sleep(0.02)

def draw(**values):
    html = '<a href="#nowhere" class="link">a link</a>'
    return Picture(None, str(values), "a = 1", html=html, highest={"wins": values["sets"]})

def every_control():
    knobs = {
        "menu": controls.choice("Menu", ["rings", "moons", "x1 only", "blobs"]),
        "size": controls.slider("Size", 1, 31, 7),
        "sets": controls.steps("Sets", [35, 100], 35),
        "wins": controls.slider("Wins", 0, 35, 20),
        "tick": controls.toggle("Tick"),
        "several": controls.Several("Several", ["one", "two"], ["one"]),
        "counter": controls.Counter("Again"),
        "clicks": controls.Clicks(),
        "player": controls.Player("Round", 1, 9, 1),
        "text": ipywidgets.Text(description="Text"),
        "upload": Upload(),
    }
    return Panel("All", draw, knobs, work=endless)

def guess(choices):
    return Prediction(Question("Which?", choices, lambda: Answer(3, "So.")), None, lambda _: "")
"""
BOXES = {"panel": "every_control()", "scale": "guess(Scale(0, 50))", "options": "guess(['a', 'b'])"}
CELLS = [SETUP, *(cell for code in BOXES.values() for cell in (code, "'between'"))]
PLACE = {name: CELLS.index(code) for name, code in BOXES.items()}
# Each is a command of JupyterLab's: to change a cell's type, to cut, paste, add, delete or undo.
KEYS = [*"mrxvabddzy123", "Shift+M", "Control+Shift+ArrowUp", "Control+Shift+Minus"]
KEYS += ["ArrowDown", "ArrowUp", "ArrowRight", "ArrowLeft", "Delete"]
CONTROLS = [
    ("panel", "select"),
    ("panel", ".widget-slider:has-text('Size') .noUi-handle"),
    ("panel", ".widget-slider:has-text('Size') .widget-readout"),
    ("panel", ".widget-slider:has-text('Sets') .noUi-handle"),
    ("panel", ".widget-slider:has-text('Sets') .widget-readout"),
    ("panel", ".widget-checkbox:has-text('Tick') input"),
    ("panel", ".widget-checkbox:has-text('two') input"),
    ("panel", "button:has-text('Again')"),
    ("panel", "button:has-text('Forget')"),
    ("panel", ".widget-play button >> nth=0"),
    ("panel", "input[type=text]"),
    ("panel", "button:has-text('Upload')"),
    ("panel", "button:has-text('Run')"),
    ("panel", "summary"),
    ("panel", "a.link"),
    ("scale", ".noUi-handle"),
    ("scale", ".widget-readout"),
    ("scale", "button"),
    ("options", "input[type=radio] >> nth=0"),
]


@pytest.fixture(scope="module")
def notebook(lab):
    lab.run_cells("keys", *CELLS)
    return lab


def fresh(lab, name):
    """The panel or the guess, as it is when its cell has just been run."""
    cell = lab.scroll_to(PLACE[name])
    cell.locator(".rolab-panel, .rolab-question").evaluate("box => box.dataset.old = ''")
    lab.page.evaluate(f"n => {NOTEBOOK}.content.activeCellIndex = n", PLACE[name])
    lab.command("notebook:run-cell")
    box = cell.locator(":is(.rolab-panel, .rolab-question):not([data-old])")
    box.locator(".rolab-view[data-drawn], button:has-text('Commit')").wait_for(state="attached")
    return box


def active_cell(lab):
    return lab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex")


def assert_cells_are_unchanged(lab):
    cells = lab.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    assert [(cell["cell_type"], cell["source"]) for cell in cells] == [("code", c) for c in CELLS]


def assert_shift_enter_moves_on(lab, name):
    lab.page.keyboard.press("Shift+Enter")
    lab.page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === {PLACE[name] + 1}")
    assert_cells_are_unchanged(lab)


@pytest.mark.parametrize(("name", "selector"), CONTROLS)
def test_keys_stay_in_the_control_and_shift_enter_moves_on(notebook, name, selector):
    fresh(notebook, name).locator(selector).focus()
    for key in KEYS:
        notebook.page.keyboard.press(key)
    assert_cells_are_unchanged(notebook)
    assert active_cell(notebook) == PLACE[name]
    assert_shift_enter_moves_on(notebook, name)


@pytest.mark.parametrize(("key", "chosen"), [("m", "moons"), ("x", "x1"), ("ArrowDown", "moons")])
def test_a_key_changes_the_menu(notebook, key, chosen):
    panel = fresh(notebook, "panel")
    panel.locator("select").press(key)
    expect(panel.locator(".rolab-caption")).to_contain_text(f"'menu': '{chosen}")


@pytest.mark.parametrize("first", ["", "m", "Tab"])
def test_shift_enter_moves_on_from_a_committed_guess(notebook, first):
    guess = fresh(notebook, "scale")
    guess.get_by_role("button").press("Enter")
    expect(guess).to_contain_text("You said: 0")
    expect(guess).to_be_focused()
    if first:
        notebook.page.keyboard.press(first)
    place = active_cell(notebook)  # Tab may have reached the next cell
    notebook.page.keyboard.press("Shift+Enter")
    notebook.page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === {place + 1}")
    assert_cells_are_unchanged(notebook)


def test_the_keyboard_runs_and_cancels_long_work_and_then_moves_on(notebook):
    panel, keyboard = fresh(notebook, "panel"), notebook.page.keyboard
    panel.get_by_role("button", name="Run").press("Enter")
    expect(panel).to_be_focused()
    expect(panel.get_by_role("button", name="Cancel")).to_be_enabled()
    panel.get_by_role("button", name="Cancel").press("Enter")
    expect(panel).to_contain_text("Cancelled.")
    expect(panel).to_be_focused()
    keyboard.press("x")
    assert_shift_enter_moves_on(notebook, "panel")


def test_typing_replaces_the_number_that_tab_has_reached(notebook):
    panel, keyboard = fresh(notebook, "panel"), notebook.page.keyboard
    slider_of(panel, "Size").press("Tab")
    for typed in ("3", "12"):  # and so it does after Enter
        keyboard.type(typed)
        keyboard.press("Enter")
        expect(panel.locator(".rolab-caption")).to_contain_text(f"'size': {typed},")

    guess = fresh(notebook, "scale")
    slider_of(guess, "My guess").press("ArrowRight")
    keyboard.press("Tab")
    keyboard.type("4")
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(guess).to_contain_text("You said: 4")


def test_end_goes_to_where_a_slider_ends_now(notebook):
    panel = fresh(notebook, "panel")
    slider_of(panel, "Sets").press("End")
    expect(slider_of(panel, "Wins")).to_have_attribute("aria-valuemax", "100.0")
    slider_of(panel, "Wins").press("End")
    expect(panel.locator(".rolab-caption")).to_contain_text("'sets': 100, 'wins': 100,")
