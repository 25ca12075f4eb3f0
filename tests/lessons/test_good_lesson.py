"""The parts that every lesson has, and the reference pages that they link to."""

import doctest
import re

import pytest

from tests.lessons.running import LESSONS, NOTEBOOKS, SYLLABUS, prose, read

every_lesson = pytest.mark.parametrize("lesson", LESSONS)
GLOSSARY = (NOTEBOOKS / "reference" / "glossary.md").read_text("utf-8")


@every_lesson
def test_a_lesson_has_its_parts_in_order(lesson):
    parts = [SYLLABUS[lesson].asks, "you will be able to", "## The same in scikit-learn"]
    parts += ["## Recap", "## Quiz", "## Further"]
    places = [prose(lesson).index(part) for part in parts]
    assert places == sorted(places)
    assert "## The library" not in prose(lesson).partition("## Quiz")[0]
    assert "$$" in prose(lesson)
    [diagram] = re.findall(r"!\[.+\]\((.+)\)", prose(lesson))
    assert (NOTEBOOKS / diagram).is_file()


@every_lesson
def test_the_main_path_fits_its_class(lesson):
    """Tables and equations count. Folds, the quiz and what follows it do not."""
    main_path = re.sub(r"(?s)<details>.*?</details>", "", prose(lesson).partition("## Quiz")[0])
    assert len(main_path.split()) <= 2400


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_a_lesson_derives_something(lesson):
    assert "<details><summary>Why is this true?</summary>" in prose(lesson)


def test_the_length_of_a_quizs_option_does_not_give_it_away():
    is_longest = []
    for lesson in LESSONS:
        for question in prose(lesson).partition("## Quiz")[2].split("**Question ")[1:]:
            options = re.findall(r"<summary>(.+)</summary>\s+\*\*(Right|No)", question)
            [right] = [len(text) for text, mark in options if mark == "Right"]
            is_longest.append(right == max(len(text) for text, _ in options))
    assert 0.15 <= sum(is_longest) / len(is_longest) <= 0.45


@every_lesson
def test_every_try_this_has_a_folded_answer_in_its_cell(lesson):
    for cell in read(lesson).cells:
        assert cell.source.count("<details>") == cell.source.count("</details>")
        for prompt in cell.source.split("**Try this")[1:]:
            assert "<summary>Answer</summary>" in prompt.partition("\n## ")[0], prompt


@every_lesson
def test_each_quiz_question_has_one_right_option_and_explains_all_three(lesson):
    questions = prose(lesson).partition("## Quiz")[2].split("**Question ")[1:]
    assert len(questions) >= 2
    for question in questions:
        assert sorted(re.findall(r"\*\*(Right|No)\.\*\* \S", question)) == ["No", "No", "Right"]


def test_the_glossary_has_just_the_terms_that_lessons_link_to():
    linked = re.findall(r"glossary\.md#([^)]+)", " ".join(map(prose, LESSONS)))
    terms = [term.replace(" ", "-") for term in re.findall(r"(?m)^## (.+)", GLOSSARY)]
    assert sorted(set(linked), key=str.lower) == terms


def test_each_term_leads_back_to_a_lesson_that_links_to_it():
    for term, lesson in re.findall(r"(?s)## (.+?)\n.*?\(\.\./(.+?)\.ipynb\)", GLOSSARY):
        assert f"#{term.replace(' ', '-')})" in prose(lesson), term


def test_the_refreshers_examples_print_what_it_says():
    result = doctest.testfile(str(NOTEBOOKS / "reference" / "refresher.md"), module_relative=False)
    assert result.attempted and not result.failed


def test_no_lesson_or_lab_teaches_on_the_withdrawn_set():
    notebooks = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("labs/*.ipynb")]
    assert [p.name for p in notebooks if re.search("pima|diabetes", p.read_text("utf-8"))] == []
