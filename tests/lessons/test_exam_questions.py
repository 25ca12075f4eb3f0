"""Each worked answer's numbers follow from the numbers in its question.

A lesson's exam.py has WORKING: from a question's numbers, every number of its answer, in order.
"""

import importlib
import re

import pytest

from tests.lessons.numbers_in_prose import NUMBER, as_number, wrong
from tests.lessons.running import LESSONS, SYLLABUS, module_name

every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def questions_of(lesson):
    page = (SYLLABUS[lesson].folder / "exam-questions.md").read_text("utf-8")
    return re.findall(r"(?s)\*\*(\w+\.\d)\*\* (.*?)<details>(.*?)</details>", page)


@every_lesson
def test_each_lesson_has_three_and_one_asks_why(lesson):
    number, questions = lesson.partition("-")[0], questions_of(lesson)
    assert [name for name, *_ in questions] == [f"{number}.{i}" for i in (1, 2, 3)]
    assert any(re.search(r"(?i)\b(why|derive|show that)\b", asked) for _, asked, _ in questions)


@every_lesson
def test_every_number_in_the_answers_is_right(lesson):
    working = importlib.import_module(f"tests.lessons.{module_name(lesson)}.exam").WORKING
    for name, question, answer in questions_of(lesson):
        given = map(as_number, NUMBER.findall(question))
        expected = working[name](*given) if name in working else []
        assert len(NUMBER.findall(answer)) == len(expected), name
        assert not wrong(answer, [("</summary>", *expected)])
