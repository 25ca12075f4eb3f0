"""Exercises that are checked in the page, with no network but the site's own server."""

import contextlib
import json
import re

import pytest
from playwright.sync_api import expect

from rolab.course.carrying import OPENING
from tests.browser.lab import PATIENCE
from tests.lessons.running import LESSONS, SYLLABUS, code_cells, run_cell

pytestmark = pytest.mark.browser

SLIPS = [
    ("return ", "return 2 * "),
    ("return ", "return ~"),
    ("return ", "return [0], "),
    ("<=", "<= 9 +"),
    ("return ", "return None and "),
]
ACCURACY = "def accuracy(truth, predicted):\n    return {}"


def checked(exercise, code=None):
    if code is not None:
        exercise.locator("textarea").fill(code)
    exercise.get_by_role("button", name="Check").click()
    verdict = exercise.locator(".verdict")
    expect(verdict).not_to_have_attribute("data-status", "waiting", timeout=PATIENCE)
    return verdict


def in_the_notebook(names, name, code):
    run_cell(code, names)
    return names["lesson"].check(name, names[name])


def a_wrong_answer(names, name, solution):
    """The solution with a slip in its last line that has one. Python's own messages may differ."""
    for right, wrong in SLIPS:
        code = wrong.join(solution.rsplit(right, 1))
        feedback = in_the_notebook(names, name, code)
        if feedback.status == "not yet right" and "Error" not in feedback.advice:
            return code
    raise AssertionError(f"no slip spoils {name}")


def known_slips(lesson, name):
    """As typed answers. They show that each gets its own advice on 32-bit NumPy too."""
    table = f"from lessons.{SYLLABUS[lesson].folder.name}.exercises import EXERCISES"
    for number in range(len(SYLLABUS[lesson].exercise(name).slips)):
        yield f"{table}\n{name} = [*EXERCISES[{name!r}].slips.values()][{number}]"


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_live_exercise_gives_the_notebooks_verdicts(every_text, page, lesson, tmp_path):
    page.goto(f"{every_text}/notebooks/{lesson}.html")
    names = {"__name__": "__main__"}
    with contextlib.chdir(tmp_path):
        run_cell(next(filter(OPENING.search, code_cells(lesson))), names)
        for exercise in page.locator(".exercise[data-live]").all():
            name = exercise.get_attribute("data-name")
            solution = SYLLABUS[lesson].exercise(name).solution_source
            for code in [
                a_wrong_answer(names, name, solution),
                *known_slips(lesson, name),
                solution,
            ]:
                feedback = in_the_notebook(names, name, code)
                said = checked(exercise, code).locator("p").first.text_content()
                assert said[2:] == f"{name}: {feedback.status}. {feedback.advice}".replace("`", "")
            assert feedback.passed and "NOT SAVED" not in said


def test_at_least_30_are_live_and_the_rest_say_so_and_keep_their_hints(every_text, page):
    live = 0
    for lesson in LESSONS:
        page.goto(f"{every_text}/notebooks/{lesson}.html")
        live += page.locator("textarea:visible").count()
        for exercise in page.locator(".exercise:not([data-live])").all():
            expect(exercise.locator(".notice")).to_contain_text("checked only in the notebook")
            hints = SYLLABUS[lesson].exercise(exercise.get_attribute("data-name")).hints
            assert exercise.locator(".hint").count() == len(hints) + 1
    assert live >= 30


def test_a_page_from_a_file_says_that_it_cannot_check(site, page):
    page.goto((site / "notebooks/00-start-here.html").as_uri())
    expect(page.locator(".exercise .notice")).to_contain_text("cannot be checked from a file")
    expect(page.locator("textarea")).to_be_hidden()


def test_an_answer_is_typed_and_checked_by_keyboard_and_a_loop_is_stopped(served, page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{served}/notebooks/00-start-here.html", wait_until="networkidle")
    exercise, keys = page.locator(".exercise"), page.keyboard
    exercise.locator("textarea").focus()
    keys.press("Tab")  # on the way through the page, Tab does not indent
    expect(exercise.get_by_role("button", name="Check")).to_be_focused()
    keys.press("Shift+Tab")
    keys.press("Control+a")
    keys.type("def accuracy(truth, predicted):\nwhile True:\nprint(1)")
    expect(exercise.locator("textarea")).to_have_value(re.compile(r":\n {4}while True:\n {8}print"))
    assert not [url for url in asked if "pyodide" in url]
    keys.press("Shift+Enter")
    expect(exercise.locator(".verdict")).to_have_text("Checking…", timeout=PATIENCE)
    for key in ("Escape", "Tab", "Tab", "Enter"):
        keys.press(key)
    expect(exercise.locator(".verdict")).to_contain_text("Stopped.")
    expect(checked(exercise, ACCURACY.format("np.mean(truth == predicted)"))).to_contain_text(
        "passed"
    )


def test_whatever_is_typed_gets_a_plain_message_and_stays_text(served, page):
    page.goto(f"{served}/notebooks/00-start-here.html")
    exercise, markup = page.locator(".exercise"), "</textarea><img src=x onerror=alert(1)>"
    for code, said in [
        (None, "then check it again"),
        ("def accuracy(truth, predicted)\n    pass", "cannot read line 1"),
        ("def acuracy(truth, predicted):\n    pass", "nothing in it is called accuracy"),
        ("import pandas", "Python has only NumPy"),
        (ACCURACY.format("accuracy(truth, predicted)"), "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        (ACCURACY.format(f"print({markup!r}) or {markup!r}"), markup),
    ]:
        expect(checked(exercise, code)).to_contain_text(said)
    page.reload()
    expect(exercise.locator("textarea")).to_have_value(code)
    assert not page.locator(".text img").count()


def test_a_download_goes_on_in_jupyterlab_with_its_guesses_and_answers(served, page, lab):
    page.goto(f"{served}/notebooks/06b-beyond-luck.html")
    guess = page.locator(".guess").first
    guess.locator("input").first.fill("7")
    guess.get_by_role("button").click()
    mine = (
        SYLLABUS["06b-beyond-luck"].exercise("my_sign_test").solution_source + "  # from the page"
    )
    checked(
        page.locator("[data-name=wins_needed].exercise"),
        "def wins_needed(n, alpha):\n    return 'wrong'",
    )
    expect(checked(page.locator("[data-name=my_sign_test].exercise"), mine)).to_contain_text(
        "passed"
    )
    page.goto(f"{served}/index.html")
    expect(page.locator(".tally")).to_have_text(
        re.compile(r"made: 1 of \d+. Exercises passed: 1 of")
    )
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my progress").click()
    file = lab.folder / download.value.suggested_filename
    download.value.save_as(file)
    assert file.name != "rolab-progress.json" and "'wrong'" not in file.read_text()
    assert json.loads(file.read_text())["lessons"]["06b-beyond-luck"]["failed"] == {
        "wins_needed": []
    }

    own = lab.folder / "rolab-progress.json"
    before = own.read_bytes() if own.exists() else b'{"version": 2, "lessons": {}}'
    try:
        opening = "from rolab.course import Lesson, program\nlesson = Lesson('06b-beyond-luck')"
        later = "print(program(Lesson('09-project').piece('my_sign_test')))"
        lab.run_cells("downloaded", opening, later, "lesson.predict('coin')")
        printed = "".join(output.get("text", "") for _, output in lab.outputs())
        assert "my_sign_test: yours." in printed and "# from the page" in printed
        expect(lab.question()).to_contain_text("You said: 7")
    finally:  # the other tests share this folder
        file.unlink()
        own.write_bytes(before)
