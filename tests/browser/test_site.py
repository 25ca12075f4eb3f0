"""Two lessons of the site. To test a whole one that is already built, set ROLAB_SITE to it."""

import contextlib
import gzip
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from website.address import live_address

from rolab.panels import Panel
from rolab.panels._recording import offers
from tests.browser.lab import NOTEBOOK, redrawing
from tests.browser.site import (
    DRAWN,
    INPUTS,
    MEASURE,
    offline_page,
    press,
    recorded_panels,
    slides_in_turn,
    web_server,
)
from tests.lessons.running import LESSONS, read, run_cell

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
BUILT = LESSONS if "ROLAB_SITE" in os.environ else ["00-start-here", "06b-beyond-luck"]
every_lesson = pytest.mark.parametrize("lesson", BUILT)
LINKS = "[...document.querySelectorAll('a[href], img[src]')].map(e => e.href ?? e.src)"
IDS = "[...document.querySelectorAll('[id]')].map(e => e.id)"
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if "ROLAB_SITE" in os.environ:
        return Path(os.environ["ROLAB_SITE"]).resolve()
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, ROOT / "scripts" / "build_site.py", folder, "--lessons=00,06b"]
    as_in_the_workflow = os.environ | {"GITHUB_REPOSITORY": "a-school/ml"}
    said = subprocess.run(command, capture_output=True, text=True, env=as_in_the_workflow)
    assert said.returncode == 0, said.stderr
    return folder


@pytest.fixture
def browser(lab):
    return lab.page.context.browser


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


def lesson_page(site, lesson):
    return (site / "notebooks" / f"{lesson}.html").as_uri()


@pytest.mark.parametrize("served", [False, True], ids=["file", "server"])
@pytest.mark.parametrize("path", ["index", *(f"notebooks/{lesson}" for lesson in BUILT)])
def test_every_recorded_control_moves_its_picture_by_keyboard(site, page, path, served):
    with web_server(site) if served else contextlib.nullcontext(site.as_uri()) as root:
        page.goto(f"{root}/{path}.html")
        panels = 0
        for panel in recorded_panels(page):
            controls = panel.locator(INPUTS).filter(has_not_text=re.compile("^Play$")).all()
            for control in [*controls[::-1], *controls]:  # a later move can enable a control
                if control in controls and control.is_enabled():
                    before = panel.evaluate(DRAWN), panel.locator(".rolab-caption").inner_text()
                    press(panel, control)
                    after = panel.evaluate(DRAWN), panel.locator(".rolab-caption").inner_text()
                    assert after != before, panel.inner_text()
                    controls.remove(control)
            assert not controls, panel.inner_text()
            panels += 1
        assert panels


def holds(drawn, live):
    """plotly adds to what it is given, and the view writes " " for an empty text."""
    if isinstance(live, dict):
        return all(holds(drawn[key], value) for key, value in live.items())
    if isinstance(live, list):
        return len(drawn) == len(live) and all(map(holds, drawn, live))
    return drawn == live or (drawn, live) == (" ", "")


@every_lesson
def test_at_sampled_settings_a_recorded_panel_shows_what_the_live_one_does(
    site, page, lesson, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    names, rng = {"__name__": "__main__"}, random.Random(0)
    shown = [run_cell(c.source, names) for c in read(lesson).cells if c.cell_type == "code"]
    page.goto(lesson_page(site, lesson))
    lives = [each for each in shown if isinstance(each, Panel)]
    for live, panel in zip(lives, recorded_panels(page), strict=True):
        offered = {
            k: o for k, o in offers(live.controls, live.recorded).items() if len(o.values) > 1
        }
        inputs = panel.locator(INPUTS).filter(has_not_text=re.compile(r"^Play$|\(stored\)")).all()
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
            control.click()


def value_shown(offer, control):
    """From what the control displays, and not from the page's own bookkeeping."""
    if offer.kind == "box":
        return control.is_checked()
    if offer.kind == "button":
        return offer.values[int(re.search(r"\((\d) of", control.inner_text())[1]) - 1]
    text = control.evaluate("e => (e.selectedOptions?.[0] ?? e.nextSibling).textContent")
    [value] = [value for value in offer.values if offer.text(value) == text]
    return value


@every_lesson
def test_it_works_by_touch_on_a_phone(site, browser, lesson):
    with offline_page(browser, **PHONE) as page:
        page.goto(lesson_page(site, lesson))
        for panel in recorded_panels(page):
            for slider in panel.locator("input[type=range]:enabled").all()[:1]:
                before, is_last = panel.evaluate(DRAWN), slider.evaluate("e => e.value == e.max")
                across = 2 if is_last else slider.bounding_box()["width"] - 2
                with redrawing(panel):
                    slider.tap(position={"x": across, "y": 14})
                assert panel.evaluate(DRAWN) != before
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_front_page_moves_by_itself_until_it_is_paused(site, browser):
    with offline_page(browser, reduced_motion="no-preference") as page:
        page.goto((site / "index.html").as_uri())
        expect(page.locator(".rolab-plot")).to_contain_text("All 3 together")
        page.get_by_role("button", name="Pause").click()
        expect(page.get_by_role("button", name="Play")).to_be_visible()
        assert page.locator(".rolab-caption").bounding_box()["y"] < 700


@every_lesson
def test_a_guess_is_made_before_its_answer_shows(site, page, lesson):
    page.goto(lesson_page(site, lesson))
    questions = page.locator(".rolab-question").all()
    assert questions
    for question in questions:
        answer, commit = question.locator(".rolab-reveal"), question.get_by_role("button")
        commit.click()
        expect(answer).to_be_hidden()
        field = question.locator("input").first
        field.check() if field.get_attribute("type") == "radio" else field.fill(
            field.get_attribute("min")
        )
        commit.click()
        expect(answer).to_contain_text("The result")
        expect(answer).to_be_visible()
        expect(field).to_be_disabled()


@every_lesson
def test_a_page_loads_under_3_mb_and_a_panel_only_when_it_comes_into_view(site, page, lesson):
    loaded = []
    page.on(
        "request", lambda request: loaded.append(Path(url2pathname(urlsplit(request.url).path)))
    )
    page.goto(lesson_page(site, lesson), wait_until="networkidle")
    assert sum(len(gzip.compress(path.read_bytes())) for path in set(loaded)) < 3e6
    assert not [path for path in loaded if path.parent.name == "recordings"]
    next(recorded_panels(page))
    assert [path for path in loaded if path.parent.name == "recordings"]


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
        page.goto(f"{root}/slides/06b-beyond-luck.html")
        for slide in slides_in_turn(page) if scheme == "light" else ():  # a deck is always light
            if slide.locator("h1, img, .rolab-panel, .rolab-guess").count():
                assert serious() == []


@every_lesson
def test_every_slide_fits_the_screen_in_large_text(site, page, lesson):
    page.goto((site / "slides" / f"{lesson}.html").as_uri())
    faults = []
    for slide in slides_in_turn(page):
        found = page.evaluate(MEASURE)
        if found["smallest"] < 23.9 or found["outside"] or found["scrolls"]:
            faults.append((slide.locator("h1, h2").inner_text(), found))
        for panel in slide.locator("[data-recording]:has(input, select)").all():
            title = slide.locator("h2").inner_text()
            press(panel, panel.locator(":is(input, select):enabled").first)
            expect(page.locator("section.present h2")).to_have_text(title)
    assert faults == []


def test_no_link_is_broken_and_no_lab_is_given_away(site, page):
    assert not (site / "notebooks" / "labs").exists()
    assert sorted(path.stem for path in site.glob("notebooks/*.html")) == BUILT
    links, ids = set(), {}
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        links |= set(page.evaluate(LINKS))
        ids[path] = {"", *page.evaluate(IDS)}
    assert not [link for link in links if "OWNER" in link or link.startswith("rolab:")]
    unbuilt = tuple({*LESSONS} - {*BUILT})
    for link in (urlsplit(link) for link in links if link.startswith("file:")):
        target = Path(url2pathname(link.path))
        if not any(lesson in link.geturl() for lesson in unbuilt):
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
