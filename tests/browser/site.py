"""The built site, in a browser: its recorded panels, and its slides."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from tests.browser.lab import redrawing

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
        const shrunk = Math.min(1, Math.hypot(a, b)); // as plotly does to fit a bar's text
        const size = parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom;
        smallest = Math.min(smallest, size * shrunk * Reveal.getScale());
        if (left < -1 || top < -1 || right > 1281 || bottom > 721) outside.push(text);
    }
    for (const image of slide.querySelectorAll("img")) { // a diagram's text has 16 pixels
        const {clientWidth, clientHeight, naturalWidth, naturalHeight} = image;
        const grown = Math.min(clientWidth / naturalWidth, clientHeight / naturalHeight);
        smallest = Math.min(smallest, 16 * grown || 0);
    }
    return {smallest, outside, scrolls: slide.scrollHeight > 721 || slide.scrollWidth > 1281};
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


def recorded_panels(page):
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
