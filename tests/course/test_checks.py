import numpy as np
import pandas as pd
import pytest

from rolab.course import Exercise, Lesson, source
from rolab.course.checks import check, same
from tests.lessons.running import exercises_of


def double(values):
    return 2 * values


DOUBLE = Exercise(
    double,
    hints=["Twice <b>each</b>.", "Use `*`."],
    cases=[(np.array([2]),), (np.array([1, 3]),), (np.arange(99),)],
    slips={"That squares.": lambda values: values**2},
)


def test_a_stub_is_not_tried_yet_rather_than_wrong():
    def stub(values):
        raise NotImplementedError

    assert check("double", DOUBLE, stub).status == "not tried yet"
    assert check("double", DOUBLE, ...).status == "not tried yet"


def test_a_failure_shows_the_smallest_failing_input_and_names_the_slip():
    verdict = check("double", DOUBLE, lambda v: v * v)
    assert verdict.advice == "That squares."
    assert verdict.example.split("\n") == [
        "  values = [1, 3]",
        "expected = [2, 6]",
        "     got = [1, 9]",
    ]


def test_a_slip_is_named_only_if_it_explains_every_case():
    assert "squares" not in check("double", DOUBLE, lambda v: np.minimum(v * v, 9)).advice


def test_a_student_s_exception_is_told_with_their_own_line():
    def broken(values):
        return np.concatenate(values[0])

    verdict = check("double", DOUBLE, broken)
    assert "`return np.concatenate(values[0])`" in verdict.advice
    assert "TypeError" in verdict.advice and verdict.example == "values = [2]"


def test_an_answer_that_changes_its_input_cannot_spoil_the_cases():
    def in_place(values):
        values *= 2
        return values

    assert check("double", DOUBLE, in_place).passed
    assert DOUBLE.cases[0][0].tolist() == [2]


def test_a_result_given_in_place_of_the_function_is_explained():
    assert "no brackets" in check("double", DOUBLE, np.array([4])).advice


def test_hints_come_one_by_one_before_the_solution_and_text_stays_text():
    html = check("double", DOUBLE, lambda values: "<script>")._repr_html_()
    assert html.index("Hint 1") < html.index("Hint 2") < html.index("return 2 * values")
    assert html.count("</details></details></details>") == 1
    assert "<script>" not in html and "<b>each" not in html


@pytest.mark.parametrize(
    ("expected", "got", "is_same"),
    [
        (0.3, 0.1 + 0.2, True),
        (np.array([1.0, 2]), (1, 2), True),
        (np.array([True, False]), pd.Series([True, False]), True),
        ((1, np.zeros(2)), [1, [0, 0]], True),
        ({"a": 1, "b": 2}, pd.Series({"b": 2, "a": 1}), True),
        (np.array(["a", "b"]), pd.Series(["a", "b"]), True),
        (np.array([1.0, 1]), 1.0, False),
        (np.array([1.0, 2]), [[1], [2]], False),
        (np.array([1.0, 2]), [[1], [2, 3]], False),
        (1.0, "1", False),
        (0.0, None, False),
        (np.nan, None, False),
        (0.5, np.nan, False),
        ((1, 2), 3, False),
        ({"a": 1}, {"a": 1, "b": 2}, False),
    ],
)
def test_results_match_by_value_and_shape_not_by_container(expected, got, is_same):
    assert same(expected, got) == is_same


def test_unknown_names_are_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="02-random-oracles"):
        Lesson("03-random-oracles")
    with pytest.raises(ValueError, match="lesson.toml lists: accuracy"):
        Lesson("00-start-here").check("acuracy", double)


def test_source_is_the_real_text_and_refuses_what_has_none():
    assert "return 2 * values" in source(double).rich["text/markdown"]
    listing = source("LinearOracle.side").rich["text/markdown"]
    assert (
        "class LinearOracle:" in listing and "    def side" in listing and "def fit" not in listing
    )
    assert "nothing called 'gone'" in source("gone").rich["text/markdown"]
    with pytest.raises(ValueError, match="written in Python"):
        source(len)


def test_a_right_answer_that_changes_its_argument_passes_with_a_warning():
    def average(member_proba):
        total = member_proba[0]
        for each in member_proba[1:]:
            total += each
        return total / len(member_proba)

    verdict = check("average", exercises_of("03-bagging")["average"], average)
    assert verdict.passed and "it changes `member_proba`" in verdict.advice
