"""Markdown as the site shows it: with equations, folds, quizzes, and links between its pages."""

import posixpath
import re
from dataclasses import dataclass
from html import unescape
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from rolab.site.linked import Linked, is_page
from rolab.site.maths import mathml

ONLY_IN_A_NOTEBOOK = re.compile(r'(?s)<span data-site="([^"]*)">.*?</span>')
SUMMARY = re.compile(r"(?s)(?<=<summary>).*?(?=</summary>)")
OPTION = re.compile(r"[A-Z]\. ")
VERDICTS = {"Right.": "right", "No.": "wrong"}
PIXELS_IN_A_POINT = 4 / 3


def python_html(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n"))


def _fenced(code: str, language: str, _options: str) -> str:
    return str(python_html(code)) if language in ("python", "py") else ""


MARKDOWN = MarkdownIt("commonmark", {"typographer": True, "highlight": _fenced})
MARKDOWN.enable(["table", "smartquotes"])
MARKDOWN.use(amsmath_plugin, renderer=lambda tex: mathml(tex, is_block=True))
MARKDOWN.use(
    dollarmath_plugin,
    double_inline=True,
    renderer=lambda tex, how: mathml(tex, is_block=how["display_mode"]),
)


def page_of(source: str) -> str:
    return re.sub(r"\.(md|ipynb)$", ".html", source)


def anchor_of(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


@dataclass(frozen=True)
class Text:
    """Renders the Markdown of the file at `source`, for the site's `page`."""

    source: str
    page: str
    linked: Linked

    def html(self, markdown: str) -> Markup:
        markdown = ONLY_IN_A_NOTEBOOK.sub(lambda span: unescape(span[1]), markdown)
        markdown = SUMMARY.sub(lambda summary: MARKDOWN.renderInline(summary[0]), markdown)
        page = BeautifulSoup(MARKDOWN.render(markdown), "html.parser")
        for heading in page.select("h2, h3"):
            heading["id"] = anchor_of(heading.get_text())
        for link in page.select("a[href]"):
            self._relink(link)
        for table in page.select("table"):
            table.wrap(page.new_tag("div", attrs={"class": "wide"}))
        for empty in page.select("th:empty"):
            empty.name = "td"
        for fold in page.select("details"):
            _mark_option(fold)
        for image in page.select("img[src]"):
            self._embed(image)
        return Markup(str(page))

    def _target(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.source), unquote(path)))

    def _address(self, target: str) -> str:
        return quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{self.page}")))

    def _relink(self, link: Tag) -> None:
        address = urlsplit(str(link["href"]))
        if address.scheme:
            return
        anchor = address.fragment and f"#{anchor_of(unquote(address.fragment))}"
        target = self._target(address.path)
        if not address.path:
            link["href"] = anchor
        elif target in self.linked.public:
            link["href"] = self._address(page_of(target)) + anchor
            if not is_page(target):
                self.linked.used[target] = self.linked.public[target]
        elif self.linked.elsewhere:
            link["href"] = self.linked.elsewhere + target
        else:
            link.unwrap()

    def _embed(self, image: Tag) -> None:
        if urlsplit(str(image["src"])).scheme:
            return
        target = self._target(str(image["src"]))
        if not (content := self.linked.picture(target)):
            print(f"{self.source} shows a picture that is not there: {target}")
        elif target.endswith("/diagram.svg"):
            _inline(image, content.decode())
        else:
            image["src"] = self._address(target)
            self.linked.used[target] = content


def _inline(image: Tag, svg: str) -> None:
    """A diagram goes into the page itself, so that it takes the site's typeface and colours."""
    _, start, rest = svg.partition("<svg")  # less its XML header
    drawing = BeautifulSoup(start + rest, "html.parser").select("svg")[0]
    for tooltip in drawing.select("title"):
        tooltip.decompose()
    _, _, width, _ = str(drawing.get("viewbox", "0 0 600 0")).replace(",", " ").split()
    look = {"class": "diagram", "style": f"--width:{float(width) * PIXELS_IN_A_POINT:.0f}px"}
    drawing.attrs |= look | {"role": "img", "aria-label": str(image.get("alt", ""))}
    if image.parent:
        image.parent["class"] = "wide figure"
    image.replace_with(drawing)


def _mark_option(fold: Tag) -> None:
    """A quiz's option is a fold such as "B. …" whose text starts "**Right.**" or "**No.**"."""
    summary, first = fold.select_one("summary"), fold.select_one("p > strong")
    if summary and first and OPTION.match(summary.get_text()) and first.get_text() in VERDICTS:
        fold["class"] = f"option {VERDICTS[first.get_text()]}"
