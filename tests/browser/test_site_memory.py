"""Guesses on the site, and what the browser remembers."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.site import BUILT, started

pytestmark = pytest.mark.browser

PAGE = "notebooks/00-start-here.html"
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("", "SecurityError") }})"""
FULL = """for (let size = 2 ** 22, n = 0; size >= 1; n++)
    try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }"""


def commit(guess):
    field = guess.locator("input").first
    if field.get_attribute("type") == "radio":
        field.check()
    else:
        field.fill(field.get_attribute("min"))
    guess.get_by_role("button").press("Enter")


@pytest.mark.parametrize("lesson", BUILT)
def test_an_answer_is_covered_until_its_guess_is_made_and_then_remembered(served, page, lesson):
    page.goto(f"{served}/notebooks/{lesson}.html")
    guesses = page.locator(".guess").all()
    for guess in guesses:
        answer = guess.locator(".rolab-reveal")
        results = page.locator(f"[data-after='{guess.get_attribute('data-name')}'] > :not(.veil)")
        guess.get_by_role("button").click()
        expect(answer).to_be_hidden()
        expect(results.filter(visible=True)).to_have_count(0)
        commit(guess)
        expect(answer).to_be_visible()
        expect(results.filter(visible=False)).to_have_count(0)
    assert page.locator("[data-after]").count()
    page.reload()
    expect(page.locator(".rolab-reveal:visible")).to_have_count(len(guesses))
    expect(page.locator(".tally")).to_contain_text(f"Guesses made: {len(guesses)} of")
    assert not page.locator(".veil, .guess input:enabled").count()


def test_two_tabs_lose_nothing_of_each_others(served, page):
    other = page.context.new_page()
    page.goto(f"{served}/{PAGE}")
    other.goto(f"{served}/notebooks/06b-beyond-luck.html")
    commit(other.locator(".guess").first)
    commit(page.locator(".guess"))
    expect(page.locator(".tally")).to_contain_text("Guesses made: 2 of")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (BLOCKED, "does not let the page remember"),
        (FULL, "storage is full"),
        *(
            (f"localStorage.setItem('rolab progress /', {text!r})", "cannot be read")
            for text in [
                "{",
                "null",
                '{"version": 2, "lessons": {"a": 1}}',
                '{"version": 9, "lessons": {}}',
            ]
        ),
    ],
)
def test_storage_that_fails_costs_only_the_remembering(served, page, spoil, said):
    page.add_init_script(spoil)
    page.goto(f"{served}/{PAGE}")
    kept = "() => { try { return localStorage.getItem('rolab progress /') } catch { return null } }"
    before = page.evaluate(kept)
    commit(page.locator(".guess"))
    expect(page.locator(".rolab-reveal")).to_contain_text("You said: 0%")
    started(page.locator("[data-recording]"))
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator(".xtitle")).to_have_css("fill", "rgb(230, 230, 230)")
    expect(page.locator(".forgetful")).to_contain_text(said)
    with page.expect_download() as download:
        page.locator(".forgetful").get_by_role("button", name="Download").click()
    saved = json.loads(download.value.path().read_text())
    assert saved["lessons"]["00-start-here"]["guesses"] == {"straight-cut": 0}
    assert page.evaluate(kept) == before


def test_stored_values_of_the_wrong_kind_are_passed_over(served, page):
    odd = {"guesses": {"straight-cut": "<img src=x>"}, "drafts": {"accuracy": [1]}}
    text = json.dumps({"version": 2, "lessons": {"00-start-here": odd}})
    page.add_init_script(f"localStorage.setItem('rolab progress /', {text!r})")
    page.goto(f"{served}/{PAGE}")
    expect(page.locator(".guess input")).to_be_enabled()
    assert page.locator("textarea").input_value().startswith("def accuracy")
