"""A slide may only quote its lesson's numbers, which test_numbers.py holds to the code."""

import re

import pytest

from rolab.site.decks import INSERT, written_slides
from tests.lessons.numbers_in_prose import NEVER_A_RESULT, NUMBER, plain
from tests.lessons.running import LESSONS, SYLLABUS, prose, questions_of, read

every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def not_in_the_lesson(text, lesson):
    """The sentences, equations and table rows that have a number which the lesson does not give."""
    theirs, text = plain(prose(lesson)).lower(), re.sub(r"\]\(.*?\)", "", INSERT.sub("", text))
    parts = (plain(part).strip("#-$. ") for part in re.split(r"\n|(?<=[.?]) ", text))
    return [
        part
        for part in parts
        if not all(map(NEVER_A_RESULT.fullmatch, NUMBER.findall(part)))
        and not re.search(rf"(?<![\d.]){re.escape(part.lower())}(?!\.?\d)", theirs)
    ]


@every_lesson
def test_every_number_is_quoted_from_the_lesson(lesson):
    for slide in written_slides(SYLLABUS[lesson]):
        assert not_in_the_lesson(f"{slide.body}\n{slide.notes}", lesson) == []


@pytest.mark.parametrize("changed", ["69.7% and the new one 69.9%", "69.6% and the new one 69"])
def test_a_changed_number_is_noticed(changed):
    assert not not_in_the_lesson("The old method gets 69.6% and the new one 69.9%.", "07-mcnemar")
    assert not_in_the_lesson(f"The old method gets {changed}.", "07-mcnemar")


@every_lesson
def test_a_deck_has_notes_and_its_lessons_diagram_guesses_and_panels(lesson):
    slides = written_slides(SYLLABUS[lesson])
    assert 10 <= len(slides) <= 15 and all(slide.notes.strip() for slide in slides)
    text = "\n".join(slide.body for slide in slides)
    assert "](diagram.svg)" in text
    inserted = [(kind, name) for kind, name, *_ in INSERT.findall(text)]
    assert {name for kind, name in inserted if kind == "guess"} == {*questions_of(lesson)}
    printed = str([cell.get("outputs") for cell in read(lesson).cells]).replace("\\'", "'")
    assert all(f"[{name}]" in printed for kind, name in inserted if kind == "panel")
