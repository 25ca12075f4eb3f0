"""The slides, in a browser."""

import shutil

import pytest
from playwright.sync_api import expect

from rolab.site.folder import VENDOR
from tests.browser.site import BUILT, MEASURE, press, slides_in_turn, started
from tests.grading.classroom import course_command

pytestmark = pytest.mark.browser
every_lesson = pytest.mark.parametrize("lesson", BUILT)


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


def slide_with(page, deck, control):
    page.goto(deck)
    return next(slide for slide in slides_in_turn(page) if slide.locator(control).count())


def test_a_deck_has_a_number_a_hint_of_the_keys_and_a_way_back(served, page):
    page.goto(f"{served}/slides/00-start-here.html")
    expect(page.locator(".present .keys")).to_contain_text("speaker's notes")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".slide-number-a")).to_have_text("2")
    page.get_by_role("link", name="Lesson 00").click()
    expect(page.locator("h1")).to_have_text("Start here")


def test_after_a_choice_from_a_menu_the_arrow_goes_on_to_the_next_slide(served, page):
    slide_with(page, f"{served}/slides/05b-choosing-settings.html", "select")
    menu, number = (
        page.locator(".present select").element_handle(),
        page.evaluate("Reveal.getIndices().h"),
    )
    menu.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == number + 1
    assert menu.evaluate("menu => menu.selectedIndex") == 1


@pytest.mark.parametrize("is_served", [False, True], ids=["file", "server"])
def test_the_room_follows_a_slider_in_the_speakers_window(site, served, page, is_served):
    deck = f"{served if is_served else site.as_uri()}/slides/00-start-here.html"
    room = slide_with(page, deck, "[type=range]").locator(".rolab-caption")
    before = room.inner_text()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speakers = started(
        opened.value.frame_locator("#current-slide iframe").locator(".present [data-recording]")
    )
    press(speakers, speakers.locator("[type=range]"))
    expect(room).not_to_have_text(before)
    expect(room).to_have_text(speakers.locator(".rolab-caption").inner_text())


def test_a_lecturer_builds_their_own_course_and_nothing_private_is_in_it(
    site, page, tmp_path, capsys
):
    course_command("init", course := tmp_path / "course")
    shutil.copytree(site / VENDOR, tmp_path / "out" / VENDOR)
    lessons = course / "notebooks/lessons"
    (lessons / "front.py").unlink()
    (lessons / "course.toml").write_text('name = "ML <i>101</i>"')
    for notebook in [*course.glob("notebooks/*.ipynb")]:
        if not notebook.name.startswith("00"):
            notebook.unlink()
    course_command("site", course, "--out", tmp_path / "out")
    slides = lessons / "start_here/slides.md"
    slides.write_text("# Our own first slide\n\n---\n" + slides.read_text("utf-8"), "utf-8")
    course_command("site", course, "--out", tmp_path / "out")
    assert capsys.readouterr().out.count("Running 00") == 1  # a change of text runs nothing again

    pages = {path.stem for path in tmp_path.glob("out/**/*.html")}
    assert pages == {"index", "search", "00-start-here", "glossary", "refresher", "source"}
    page.goto((tmp_path / "out/index.html").as_uri())
    expect(page.locator("h1")).to_have_text("ML <i>101</i>")
    page.get_by_role("link", name="Slides for Start here").click()
    expect(page.locator(".present h1")).to_have_text("Our own first slide")
