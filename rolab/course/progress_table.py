"""A student's progress as a table: a row for each lesson, and a dot for each guess and exercise."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import quote

from rolab._colours import GREEN, GREY
from rolab.course.colab import in_colab
from rolab.course.markup import Shown
from rolab.course.progress import Progress, names_in
from rolab.course.syllabus import Outline

TALLY = "Guesses made"


def progress_table(
    outlines: Iterable[Outline], progress: Progress, faults: Sequence[str] = ()
) -> Shown:
    try:
        lessons = progress.lessons()
    except ValueError as trouble:
        lessons = {}
        faults = [*faults, str(trouble)]
    rows = [_row("th", ["Lesson", "Its question", "Guesses", "Exercises"])]
    totals: Counter[str] = Counter()
    for outline in outlines:
        cells = [_link(outline.name), escape(outline.asks)]
        for kind in ("guesses", "passed"):
            done = lessons.get(outline.name, {}).get(kind, {})
            totals[kind] += len(done)
            # What the course no longer sets was done all the same.
            names = dict.fromkeys([*names_in(outline, kind), *done])
            cells.append(" ".join(_dot(name, name in done) for name in names))
        rows.append(_row("td", cells))
    counted = f"{TALLY}: {totals['guesses']}. Exercises passed: {totals['passed']}."
    text = " ".join([counted, *faults])
    table = f'<table style="font-size:14px;margin-left:0">{"".join(rows)}</table>'
    return Shown(text, {"text/html": f"{table}<p>{escape(text)}</p>"})


def _link(lesson: str) -> str:
    if in_colab():  # which cannot open a neighbour by its name
        return escape(lesson)
    return f'<a href="{quote(lesson)}.ipynb">{escape(lesson)}</a>'


def _dot(name: str, done: bool) -> str:
    colour, sign = (GREEN, "●") if done else (GREY, "○")
    return f'<span title="{escape(name)}" style="color:{colour};font-size:18px">{sign}</span>'


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{c}</{tag}>' for c in cells) + "</tr>"
