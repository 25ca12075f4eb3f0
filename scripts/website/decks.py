"""A lesson's slides, from its slides.md to a page for reveal.js."""

import re
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from rolab.course.content import Question, Scale
from rolab.course.markup import prose
from rolab.course.questions import worded
from rolab.course.syllabus import Outline
from website.maths import mathml

INSERT = re.compile(r"(?m)^\{(panel|guess): (.+?)(?: \| from (.+?))?( \| top row)?\}$")
MARKDOWN = MarkdownIt().enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=lambda tex, how: mathml(tex, is_block=how["display_mode"]))


@dataclass(frozen=True)
class Slide:
    body: str
    notes: str


def written_slides(lesson: Outline) -> list[Slide]:
    """As Markdown. Three hyphens end a slide, and "Notes:" starts the speaker's notes."""
    parts = (lesson.folder / "slides.md").read_text("utf-8").split("\n---\n")
    return [Slide(*part.partition("\nNotes:")[::2]) for part in parts]


def _guess(question: Question) -> Slide:
    """The room gets the question, and then the answer. The speaker gets the explanation."""
    answer, choices = question.answer(), question.choices
    options = "" if isinstance(choices, Scale) else "".join(f"<li>{prose(c)}</li>" for c in choices)
    listed, result = options and f"<ol>{options}</ol>", worded(question, answer.value)
    return Slide(
        f'<div class="rolab-guess"><p>{prose(question.prompt)}</p>{listed}'
        f'<div class="fragment rolab-reveal">{result}</div></div>',
        f"<p>{prose(answer.explanation)}</p>",
    )


def slides_of(lesson: Outline, site: Path) -> list[Slide]:
    """As HTML, with the panels that the lesson's own page has recorded."""
    html = (site / "notebooks" / f"{lesson.name}.html").read_text("utf-8")
    page = BeautifulSoup(html, "html.parser")
    titles = reversed(page.select(".rolab-panel > .rolab-title"))  # of two alike, the first
    panels = {title.text: title.parent for title in titles}

    def inserted(kind: str, name: str, start: str, top_row: str) -> Slide:
        if kind == "guess":
            return _guess(lesson.question(name))
        panels[name].attrs |= {"data-start": start, "data-top-row": top_row and "only"}
        return Slide(str(panels[name]), "")

    def as_html(slide: Slide) -> Slide:
        text = INSERT.sub("", slide.body).replace("](diagram.svg)", f"]({lesson.name}.svg)")
        parts = [Slide(MARKDOWN.render(text), MARKDOWN.render(slide.notes))]
        parts += [inserted(*found) for found in INSERT.findall(slide.body)]
        return Slide("".join(part.body for part in parts), "".join(part.notes for part in parts))

    return [*map(as_html, written_slides(lesson))]
