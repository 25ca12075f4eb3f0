"""Every result in a lesson's Markdown is what the code gives."""

import importlib
from functools import cache

import pytest

from tests.lessons.numbers_in_prose import claimed, plain, unclaimed, wrong
from tests.lessons.running import LESSONS, module_name, prose, solved

pytestmark = pytest.mark.slow

every_lesson = pytest.mark.parametrize("lesson", LESSONS)


@cache
def text_claims_and_given(lesson):
    module = importlib.import_module(f"tests.lessons.{module_name(lesson)}.claims")
    return plain(prose(lesson)), list(module.claims(solved(lesson))), module.GIVEN.split()


@every_lesson
def test_each_number_is_right(lesson):
    text, claims, _ = text_claims_and_given(lesson)
    assert not (faults := wrong(text, claims)), "\n".join(faults)


@every_lesson
def test_each_number_is_a_tested_result_or_a_given_setting(lesson):
    assert not (faults := unclaimed(*text_claims_and_given(lesson))), "\n".join(faults)


@every_lesson
def test_a_change_to_the_last_digit_of_any_result_is_noticed(lesson):
    text, claims, _ = text_claims_and_given(lesson)
    for end in (number.end() for number, value in claimed(text, claims) if value is not ...):
        changed = f"{text[: end - 1]}{(int(text[end - 1]) + 2) % 10}{text[end:]}"
        with pytest.raises(AssertionError):  # a wrong number, or a phrase that is gone
            assert not wrong(changed, claims)
