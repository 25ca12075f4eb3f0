"""The site's pages: their panels, their links and their search."""

import contextlib
import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from build_site import live_address
from playwright.sync_api import expect

from rolab.course import Lesson
from rolab.panels import Panel
from rolab.site.article import Article
from rolab.site.recording import offers
from tests.browser.lab import NOTEBOOK, redrawing
from tests.browser.site import (
    BUILT,
    DRAWN,
    INPUTS,
    PHONE,
    offline_page,
    press,
    recorded_panels,
    skip_guesses,
    slides_in_turn,
    small_or_clashing_text,
    started,
    web_server,
)
from tests.lessons.running import LESSONS, SYLLABUS, read, run_cell

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
every_lesson = pytest.mark.parametrize("lesson", BUILT)
LINKS = "[...document.querySelectorAll('a[href], img[src]')].map(e => e.href ?? e.src)"
KNOBS = ".rolab-controls > :is(button, .ticks), .rolab-controls > label > :is(input, select)"
SIGN = "summary => getComputedStyle(summary, '::after').content"
IDS = "[...document.querySelectorAll('[id]')].map(e => e.id)"


def lesson_page(site, lesson):
    return (site / "notebooks" / f"{lesson}.html").as_uri()


@pytest.mark.parametrize("is_served", [False, True], ids=["file", "server"])
@pytest.mark.parametrize("path", ["index", *(f"notebooks/{lesson}" for lesson in BUILT)])
def test_every_recorded_control_moves_its_picture_by_keyboard(site, page, path, is_served):
    with web_server(site) if is_served else contextlib.nullcontext(site.as_uri()) as root:
        page.goto(f"{root}/{path}.html")
        panels = 0
        for panel in recorded_panels(page):
            controls = panel.locator(INPUTS).filter(has_not_text=re.compile("^Play$")).all()
            left = unmoved(panel, [*controls[::-1], *controls])  # a move can enable a control
            if left:  # or disable one
                page.reload()
                skip_guesses(page)
                left &= unmoved(started(panel), controls)
            assert not left, panel.inner_text()
            panels += 1
        assert panels


def unmoved(panel, order):
    """Move each control once, if it is enabled when its turn comes."""
    left = set(order)
    for control in order:
        if control in left and control.is_enabled():
            before = panel.evaluate(DRAWN), panel.locator(".rolab-caption").inner_text()
            press(panel, control)
            after = panel.evaluate(DRAWN), panel.locator(".rolab-caption").inner_text()
            assert after != before, panel.inner_text()
            left.remove(control)
    return left


def holds(drawn, live):
    """plotly adds to what it is given and drops what is empty. The view writes " " for no text."""
    if isinstance(live, dict):
        return all(holds(drawn.get(key, {}), value) for key, value in live.items())
    if isinstance(live, list):
        return len(drawn) == len(live) and all(map(holds, drawn, live))
    return drawn == live or (drawn, live) == (" ", "")


@every_lesson
def test_at_sampled_settings_a_recorded_panel_shows_what_the_live_one_does(
    site, page, lesson, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    names, rng = {"__name__": "__main__"}, random.Random(0)
    shown = [
        run_cell(code, names) for code in Article(SYLLABUS[lesson], read(lesson).cells).codes()
    ]
    page.goto(lesson_page(site, lesson))
    lives = [each for each in shown if isinstance(each, Panel)]
    for live, panel in zip(lives, recorded_panels(page), strict=True):
        offered = {k: o for k, o in offers(live).items() if len(o.values) > 1}
        inputs = panel.locator(KNOBS).filter(has_not_text=re.compile(r"^Play$|\(stored\)")).all()
        if live.replay:  # it depends on earlier moves, and has a test of its own
            continue
        for _ in range(4 if offered else 1):
            for control in inputs:
                if control.is_enabled():
                    move_at_random(panel, control, rng)
            values = {
                name: value_shown(o, c)
                for (name, o), c in zip(offered.items(), inputs, strict=True)
            }
            for _ in range(2):  # one control may reset or rescale another
                live.set(**values)
            assert panel.locator(".rolab-caption").text_content() == live.picture.caption
            if live.figure is not None:
                figure = json.loads(live.figure.to_json())
                drawn = panel.locator(".rolab-plot").evaluate(
                    "p => JSON.stringify([p.data, p.layout])"
                )
                data, layout = json.loads(drawn)
                assert holds(data, figure["data"]), (live.title, values)
                assert holds(
                    layout,
                    {k: figure["layout"][k] for k in {"images", "shapes"} & {*figure["layout"]}},
                )


def move_at_random(panel, control, rng):
    kind, last = control.evaluate("e => [e.type, e.options ? e.length - 1 : Number(e.max)]")
    with redrawing(panel):
        if kind == "range":
            control.fill(str(rng.randint(0, last)))
        elif kind == "select-one":
            control.select_option(index=rng.randint(0, last))
        else:
            rng.choice(control.locator("input").all() or [control]).click()


def value_shown(offer, control):
    """From what the control displays, and not from the page's own bookkeeping."""
    if offer.kind == "box":
        return control.is_checked()
    if offer.kind == "ticks":
        ticked = control.locator("label:has(:checked)").all_inner_texts()
        fixed = set.intersection(*map(set, offer.values))
        return tuple(each for each in offer.control.options if each in ticked or each in fixed)
    if offer.kind == "button":
        return offer.values[int(re.search(r"\((\d) of", control.inner_text())[1]) - 1]
    text = control.evaluate("e => (e.selectedOptions?.[0] ?? e.nextSibling).textContent")
    [value] = [value for value in offer.values if offer.text(value) == text]
    return value


@every_lesson
def test_on_a_phone_every_figure_can_be_read_and_moved_by_touch(site, browser, lesson):
    with offline_page(browser, **PHONE) as page:
        page.goto(lesson_page(site, lesson))
        for panel in recorded_panels(page):
            assert small_or_clashing_text(panel) == [], panel.locator(".rolab-title").inner_text()
            for slider in panel.locator("input[type=range]:enabled").all()[:1]:
                before, is_last = panel.evaluate(DRAWN), slider.evaluate("e => e.value == e.max")
                across = 2 if is_last else slider.bounding_box()["width"] - 2
                with redrawing(panel):
                    slider.tap(position={"x": across, "y": 14})
                assert panel.evaluate(DRAWN) != before
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


@every_lesson
@pytest.mark.parametrize("width", [900, 1280])
def test_no_title_is_printed_over_other_text(site, browser, lesson, width):
    with offline_page(browser, viewport={"width": width, "height": 720}) as page:
        page.goto(lesson_page(site, lesson))
        assert [
            text for each in recorded_panels(page) for text in small_or_clashing_text(each)
        ] == []


def test_the_hunt_shows_what_the_notebooks_does_and_keeps_its_tries(
    site, page, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    lesson = Lesson("05b-choosing-settings")
    live = lesson.panels.hunt(lesson)
    page.goto(lesson_page(site, lesson.name))
    panel = started(page.locator("[data-recording]", has_text="Hunt for"))
    moves = [
        ("Members", "1", {"members": 3}),
        ("Depth", "0", {"depth": 0}),
        ("Depth", "1", {"depth": 1}),
    ]
    for label, place, values in moves:
        panel.get_by_role("slider", name=label).fill(place)
        live.set(**values)
    for seed in range(1, 10):
        panel.get_by_role("button").press("Enter")
        live.set(seed=seed)
    panel.get_by_role("checkbox").check()
    live.set(opened=True)
    expect(panel.locator(".rolab-caption")).to_have_text(live.picture.caption)
    drawn = panel.locator(".rolab-plot").evaluate("plot => plot.data.map(trace => [...trace.y])")
    assert drawn == [list(trace.y) for trace in live.figure.data]
    assert page.evaluate("memory.get(thisLesson(), 'remembered', 'hunt')") == lesson.remembered(
        "hunt"
    )
    page.reload()
    expect(started(panel)).to_contain_text("Tries so far: 13.")


def test_the_front_page_moves_by_itself_until_it_is_paused(site, browser):
    with offline_page(browser, reduced_motion="no-preference") as page:
        page.goto((site / "index.html").as_uri())
        expect(page.locator(".rolab-plot")).to_contain_text("The average of 3")
        page.get_by_role("button", name="Pause").click()
        expect(page.get_by_role("button", name="Play")).to_be_visible()
        for fact in page.locator(".hero :is(h1, dd, .button, .rolab-caption)").all():
            assert fact.bounding_box()["y"] < 690  # on the first screen


@every_lesson
def test_a_lesson_shows_no_plumbing(site, page, lesson):
    page.goto(lesson_page(site, lesson))
    plumbing = r"lesson\.(?:predict|check|progress)\(|= Lesson\(|you have not passed"
    assert re.findall(plumbing, page.locator("article").inner_text()) == []


def test_a_lesson_opens_on_its_question_and_asks_for_nothing_that_a_page_cannot_do(
    every_text, page
):
    doings = r"Shift\+Enter|[Rr]un (both|this|the next) cell|Type any|Click twice|\bkernel\b"
    for lesson in LESSONS:
        page.goto(f"{every_text}/notebooks/{lesson}.html")
        page.evaluate("for (const keys of document.querySelectorAll('small')) keys.remove()")
        assert re.findall(doings, page.locator("article").inner_text()) == []
        expect(page.locator(".opening")).to_contain_text(SYLLABUS[lesson].asks)
        assert page.locator(".opening img").evaluate("image => image.naturalWidth")


def test_a_quiz_says_right_or_wrong_when_it_is_clicked(site, page):
    page.goto(lesson_page(site, "00-start-here"))
    wrong, right = page.locator(".option").all()[:2]
    for option, word, sign in [(wrong, "No.", '"✗"'), (right, "Right.", '"✓"')]:
        expect(option.get_by_text(word, exact=True)).to_be_hidden()
        option.locator("summary").press("Enter")
        expect(option.get_by_text(word, exact=True)).to_be_visible()
        assert option.locator("summary").evaluate(SIGN) == sign


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("McNemar's test", "07-mcnemar"),
        ("naive bayes", "01-naive-bayes"),
        ("boosting", "04-boosting"),
    ],
)
def test_a_search_finds_the_lesson_among_the_first_three(every_text, page, words, wanted):
    page.goto(f"{every_text}/search.html")
    page.get_by_role("searchbox").fill(words)
    expect(page.locator(f".found li:nth-child(-n+3) a[href*='/{wanted}.html']")).to_be_visible()


def test_what_is_searched_for_stays_text(site, page):
    page.goto(f"{(site / 'search.html').as_uri()}?q=<img src=x> oracle")
    expect(page.locator("main [role=status]")).to_contain_text("<img src=x> oracle")
    assert not page.locator("main img").count()


@every_lesson
def test_a_page_loads_under_3_mb_and_a_panel_only_when_it_comes_into_view(site, page, lesson):
    loaded = []
    page.on(
        "request", lambda request: loaded.append(Path(url2pathname(urlsplit(request.url).path)))
    )
    page.goto(lesson_page(site, lesson), wait_until="networkidle")
    assert sum(len(gzip.compress(path.read_bytes())) for path in set(loaded)) < 3e6
    assert not [path for path in loaded if {"runs", "pyodide"} & {*path.parts}]
    next(recorded_panels(page))
    assert [path for path in loaded if "runs" in path.parts]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(site, browser, scheme):
    def serious():
        found = Axe().run(page).response["violations"]
        bad = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"][:120]) for each in bad for node in each["nodes"][:3]]

    with web_server(site) as root, offline_page(browser, color_scheme=scheme) as page:
        for path in ("index", "notebooks/06b-beyond-luck"):
            page.goto(f"{root}/{path}.html")
            assert list(recorded_panels(page))
            assert serious() == []
        page.get_by_role("button", name="Check").first.click()
        expect(page.locator(".verdict").first).to_contain_text("not tried yet")
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        assert serious() == []
        for path in ("search.html?q=oracle", "docs/students.html", "notebooks/00-start-here.html"):
            page.goto(f"{root}/{path}", wait_until="networkidle")
            assert serious() == []
        page.goto(f"{root}/slides/00-start-here.html")
        for slide in slides_in_turn(page):
            if slide.locator("h1, .diagram, .rolab-panel, .rolab-guess").count():
                assert serious() == []


def test_no_link_is_broken_and_no_lab_is_given_away(site, page):
    assert not (site / "notebooks" / "labs").exists()
    assert sorted(path.stem for path in site.glob("notebooks/*.html")) == BUILT
    links, ids = set(), {}
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        links |= set(page.evaluate(LINKS))
        ids[path] = {"", "/", *page.evaluate(IDS)}  # a deck's first slide is #/
    assert not [link for link in links if "OWNER" in link]
    for link in (urlsplit(link) for link in links if link.startswith("file:")):
        target = Path(url2pathname(link.path))
        assert target.is_file(), link.geturl()
        assert unquote(link.fragment) in ids.get(target, {""}), link.geturl()


def test_each_lessons_link_opens_it_where_binder_puts_it(site, lab, tmp_path, monkeypatch):
    [script] = re.findall(r"(?s)<<'PYTHON'\n(.*)PYTHON", (ROOT / "binder/postBuild").read_text())
    monkeypatch.chdir(lab.folder)  # the server's root, as the repository is on Binder
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    exec(script, {})
    monkeypatch.setenv("GITHUB_REPOSITORY", "a-school/ml")
    for lesson in LESSONS:
        link = urlsplit(live_address(lesson))
        assert link[:3] == ("https", "mybinder.org", "/v2/gh/a-school/ml/HEAD")
        if lesson in BUILT:
            assert f'href="{link.geturl()}"' in (site / "notebooks" / f"{lesson}.html").read_text(
                "utf-8"
            )
        [urlpath] = parse_qs(link.query)["urlpath"]
        lab.close_all()
        if lesson in BUILT[:2]:  # as Binder sends the browser there
            lab.page.goto(f"{lab.url.split('/lab')[0]}/{urlpath}?reset")
            lab._wait_until_ready()
        else:  # as JupyterLab then does, which is quicker
            options = {"path": urlpath.removeprefix("lab/tree/")}
            lab.command("docmanager:open", **options, kernelPreference={"shouldStart": False})
        context = f"(window.jupyterapp && {NOTEBOOK}?.context)"
        is_open = f"{context}?.isReady && {context}.path === 'rolab-course/{lesson}.ipynb'"
        lab.page.wait_for_function(is_open)
        assert lab.sources()[0] == read(lesson).cells[0].source


def test_the_public_course_is_offered_for_colab_and_its_lab_5_finds_its_studies(site, tmp_path):
    shutil.unpack_archive(site / "rolab-course.zip", tmp_path)
    course = tmp_path / "rolab-course"
    assert sorted(path.stem for path in course.glob("*.ipynb")) == LESSONS
    notebooks = [path.read_text("utf-8") for path in course.rglob("*.ipynb")]
    assert all("drive.mount(" in text and "BEGIN SOLUTION" not in text for text in notebooks)
    program = "from rolab.referee.study import *; print(my_study(Student(1), PRACTICE).pool)"
    environment = os.environ | {"PYTHONPATH": str(course / "rolab-package")}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=course, env=environment)
    assert Path(said.decode().strip()).is_relative_to(course)
