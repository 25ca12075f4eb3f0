"""The built site, in a browser: its recorded panels, and its slides."""

import os
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from tests.browser.lab import redrawing
from tests.lessons.running import LESSONS

SOME = ["00-start-here", "05b-choosing-settings", "06b-beyond-luck"]
BUILT = LESSONS if "ROLAB_SITE" in os.environ else SOME
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
DRAWN = """panel =>
    [...panel.querySelectorAll(".main-svg, .rolab-html")].map(e => e.innerHTML).join()"""
INPUTS = ".rolab-controls :is(input, select, button)"
# The smallest text on the slide, in pixels on the screen, and whatever sticks out of it.
MEASURE = """() => {
    const slide = Reveal.getCurrentSlide();
    const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    let smallest = Infinity;
    const outside = [];
    while (texts.nextNode()) {
        const {parentElement: element, data: text} = texts.currentNode;
        const {left, right, top, bottom, width} = element.getBoundingClientRect();
        if (!text.trim() || !width) continue;
        const {a, b} = element.getCTM?.() ?? {a: 1, b: 0};
        // A diagram is scaled to its slide, and plotly shrinks a bar's text to fit it.
        const shrunk = Math.min(element.closest(".diagram") ? Infinity : 1, Math.hypot(a, b));
        const size = parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom;
        smallest = Math.min(smallest, size * shrunk * Reveal.getScale());
        if (left < -1 || top < -1 || right > 1281 || bottom > 721) outside.push(text);
    }
    const isTooLarge = slide.scrollHeight > 721 || slide.scrollWidth > 1281;
    return {smallest, outside, scrolls: isTooLarge};
}"""
ILLEGIBLE = """panel => {
    const frame = panel.querySelector(".rolab-plot").getBoundingClientRect();
    const box = text => text.getBoundingClientRect();
    const texts = [...panel.querySelectorAll(".main-svg text")]
        .filter(text => text.textContent.trim() && box(text).width);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    const isFurniture = text => text.closest(".infolayer, [class$=tick]");
    const isTitle = text => /title|legendtext/.test(text.getAttribute("class"));
    return texts.filter(isFurniture).filter(text => {
        const {left, right, top, bottom} = box(text);
        return parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom < 10
            || left < frame.left - 2 || right > frame.right + 2
            || top < frame.top - 3 || bottom > frame.bottom + 3
            || isTitle(text) && texts.some(t => t !== text && overlap(box(text), box(t)));
    }).map(text => text.textContent);
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def web_server(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def offline_page(browser, **options):
    """A page that reaches only files and this machine. Any failure in it fails the test."""
    problems = []
    options = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"} | options
    with browser.new_context(**options) as context:
        context.route(
            lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), lambda r: r.abort()
        )
        page = context.new_page()
        page.on("requestfailed", lambda request: problems.append((request.url, request.failure)))
        page.on("pageerror", lambda error: problems.append(error.message))
        yield page
    left_behind = "net::ERR_ABORTED"  # by going on to the next page
    assert not [problem for problem in problems if left_behind not in problem], problems


def started(panel):
    panel.scroll_into_view_if_needed()
    panel.locator(".rolab-view[data-drawn]").wait_for()
    assert not panel.locator(".rolab-error").inner_text()
    return panel


def skip_guesses(page):
    while (skip := page.locator(".veil button")).count():
        skip.first.press("Enter")


def recorded_panels(page):
    skip_guesses(page)
    return map(started, page.locator("[data-recording]").all())


def key_that_moves(control):
    kind, at_end = control.evaluate(
        "e => [e.type, e.options ? e.selectedIndex == e.length - 1 : e.value == e.max]"
    )
    return ("Home" if at_end else "End") if kind in ("range", "select-one") else "Space"


def press(panel, control):
    with redrawing(panel):
        control.press(key_that_moves(control))


def slides_in_turn(page):
    """Each slide, with its answer shown and its panel drawn."""
    page.wait_for_function("Reveal.isReady()")
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("n => Reveal.slide(n, 0, 0)", number)
        slide = page.locator("section.present")
        for panel in slide.locator("[data-recording]").all():
            started(panel)
        yield slide


def small_or_clashing_text(panel):
    """What cannot be read in its figure: under 10 pixels, cut off, or printed over a title."""
    return panel.evaluate(ILLEGIBLE)
