"""A lesson's slides, from its slides.md. They show the panels and guesses of its page."""

import re
from dataclasses import dataclass

from rolab.course.syllabus import Outline
from rolab.site.article import SLIDES, Block

INSERT = re.compile(r"(?m)^\{(panel|guess): (.+?)(?: \| from (.+?))?( \| top row)?\}$")


@dataclass(frozen=True)
class Slide:
    body: str
    notes: str


def written_slides(lesson: Outline) -> list[Slide]:
    """As Markdown. Three hyphens end a slide, and "Notes:" starts the speaker's notes."""
    parts = (lesson.folder / SLIDES).read_text("utf-8-sig").split("\n---\n")
    return [Slide(*part.partition("\nNotes:")[::2]) for part in parts]


def slides_of(lesson: Outline, blocks: list[Block]) -> list[tuple[Slide, list[Block]]]:
    """Each slide, with the blocks that it asks for."""
    shown = [block for block in reversed(blocks) if block["kind"] in ("panel", "guess")]
    named = {(block["kind"], block["name"]): block for block in shown}  # of two alike, the first

    def inserted(kind: str, name: str, start: str, top_row: str) -> Block:
        if (kind, name) not in named:
            known = ", ".join(other for same, other in reversed(named) if same == kind) or "none"
            raise ValueError(
                f"{lesson.folder / SLIDES} asks for the {kind} {name!r}. The lesson has: {known}."
            )
        return named[kind, name] | {"start": start, "top_row": bool(top_row)}

    return [
        (
            Slide(INSERT.sub("", slide.body), slide.notes),
            [inserted(*each) for each in INSERT.findall(slide.body)],
        )
        for slide in written_slides(lesson)
    ]
