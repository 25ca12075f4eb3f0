"""A lesson's slides, from slides/NAME.md to a page for reveal.js."""

import re
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from rolab.course.content import Question, Scale, content_of
from rolab.course.markup import prose
from rolab.course.questions import worded
from website.address import ROOT

INSERT = re.compile(r"(?m)^\{(panel|guess): (.+?)(?: \| from (.+?))?(?: \| height (\d+))?\}$")
FIGURE_HEIGHT = 470  # pixels on a slide, unless it gives another
ZOOM = 1.85  # as in deck.css


@dataclass(frozen=True)
class Slide:
    body: str
    notes: str


def written_slides(lesson: str) -> list[Slide]:
    """As Markdown. Three hyphens end a slide, and "Notes:" starts the speaker's notes."""
    parts = (ROOT / "slides" / f"{lesson}.md").read_text("utf-8").split("\n---\n")
    return [Slide(*part.partition("\nNotes:")[::2]) for part in parts]


def _mathml(tex: str, options: dict[str, bool]) -> str:
    return convert(tex, display="block" if options["display_mode"] else "inline")


def _guess(question: Question) -> str:
    answer, choices = question.answer(), question.choices
    options = "" if isinstance(choices, Scale) else "".join(f"<li>{prose(c)}</li>" for c in choices)
    listed = options and f"<ol>{options}</ol>"
    return (
        f'<div class="rolab-guess"><p>{prose(question.prompt)}</p>{listed}'
        f'<div class="fragment rolab-reveal"><b>{worded(question, answer.value)}</b><br>'
        f"{prose(answer.explanation)}</div></div>"
    )


def slides_of(lesson: str, site: Path) -> list[Slide]:
    """As HTML, with the panels that the lesson's own page has recorded."""
    page = BeautifulSoup((site / "notebooks" / f"{lesson}.html").read_text("utf-8"), "html.parser")
    titles = reversed(page.select(".rolab-panel > .rolab-title"))  # of two alike, the first
    panels = {title.text: title.parent for title in titles}

    def inserted(found: re.Match[str]) -> str:
        kind, name, start, height = found.groups()
        if kind == "guess":
            return _guess(content_of(lesson).questions[name])
        panels[name]["data-start"] = start or ""
        panels[name]["data-height"] = str(round(int(height or FIGURE_HEIGHT) / ZOOM))
        return " ".join(str(panels[name]).split())

    markdown = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_mathml)
    return [
        Slide(
            markdown.render(
                INSERT.sub(inserted, slide.body.replace("../notebooks/reference", "../_images"))
            ),
            markdown.render(slide.notes),
        )
        for slide in written_slides(lesson)
    ]
