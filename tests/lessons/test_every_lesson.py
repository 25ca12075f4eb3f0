"""What holds for every lesson. A new notebook is picked up by itself."""

import importlib
import inspect
import re
from functools import partial

import numpy as np
import pytest

from rolab.course import Scale
from rolab.course.checks import check
from rolab.course.questions import Prediction
from tests.lessons.running import (
    LESSONS,
    SYLLABUS,
    exercises_of,
    module_name,
    questions_of,
    read,
    solved,
    with_a_cell,
)
from tests.panels.driving import assert_every_control_works

every_lesson = pytest.mark.parametrize("lesson", LESSONS)
EXERCISES = [(lesson, name) for lesson in LESSONS for name in with_a_cell(lesson)]
QUESTIONS = [(lesson, name) for lesson in LESSONS for name in SYLLABUS[lesson].questions]


@every_lesson
def test_stored_lesson_is_executed_clean_and_unsolved(lesson):
    notebook = read(lesson)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in cells), "nbval skips a cell that was never run"
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    outputs = [output for cell in cells for output in cell.outputs]
    assert {kind for output in outputs for kind in output.get("data", {})} == {"text/plain"}
    text = "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)
    assert not re.search(r"/tmp/|/home/|site-packages| at 0x", text)
    for name in with_a_cell(lesson):
        assert f"{name}: not tried yet" in text


@every_lesson
@pytest.mark.slow
def test_solved_lesson_passes_every_check_and_asks_every_question(lesson):
    run = solved(lesson)
    assert sorted(run.verdicts) == with_a_cell(lesson)
    assert [verdict for verdict in run.verdicts.values() if not verdict.passed] == []
    asked = [shown.question.prompt for shown in run.shown if isinstance(shown, Prediction)]
    assert sorted(asked) == sorted(question.prompt for question in questions_of(lesson).values())
    assert len(asked) >= 2 or lesson.startswith("00")


@every_lesson
@pytest.mark.slow
def test_every_control_of_every_panel_changes_the_picture(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = solved(lesson)
    assert run.panels
    for panel in run.panels:
        if panel.title == "Compare methods":  # its forest would take minutes here
            panel.set(methods=("NB", "S-Ensemble", "Logistic"), repeats=1)
        assert_every_control_works(panel, run.namespace)


def answers_for(lesson):
    return importlib.import_module(f"tests.lessons.{module_name(lesson)}.answers")


@pytest.mark.parametrize(("lesson", "name"), QUESTIONS)
def test_question_computes_the_answer_that_the_lesson_goes_on_to_tell(lesson, name):
    question = questions_of(lesson)[name]
    answer, expected = question.answer(), answers_for(lesson).REVEALS[name]
    assert answer.explanation
    if isinstance(question.choices, Scale):
        assert question.choices.low <= answer.value <= question.choices.high
        assert expected[0] <= answer.value <= expected[1]
    else:
        assert answer.value in question.choices
        assert answer.value.startswith(expected)


@pytest.mark.parametrize(("lesson", "name"), EXERCISES)
@pytest.mark.slow
def test_check_explains_wrong_answers_and_accepts_another_right_one(lesson, name):
    exercise, answers = exercises_of(lesson)[name], answers_for(lesson)
    context = solved(lesson).contexts[name] if exercise.judge else {}
    assert exercise.hints
    assert len(answers.WRONG[name]) >= 2
    for wrong, phrase in answers.WRONG[name]:
        verdict = check(name, exercise, wrong, **context)
        assert verdict.status == "not yet right"
        assert phrase and phrase in verdict.advice
    for right in answers.RIGHT.get(name, []):  # and test_spine.py has another of each
        assert (verdict := check(name, exercise, right, **context)).passed, verdict
    for advice, slip in exercise.slips.items():
        assert check(name, exercise, slip, **context).advice == advice


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(part) for key, part in value.items()}
    return tuple(map(rounded, value)) if isinstance(value, tuple) else np.round(value, 2)


def gives_fractions(exercise):
    if not inspect.isfunction(exercise.solution) or not exercise.cases:
        return False
    call = partial(exercise.use, exercise.solution) if exercise.use else exercise.solution
    result = call(*exercise.cases[0])
    return np.asarray([*result.values()] if isinstance(result, dict) else result).dtype == float


@pytest.mark.parametrize(
    ("lesson", "name"),
    [each for each in EXERCISES if gives_fractions(exercises_of(each[0])[each[1]])],
)
def test_an_answer_that_rounds_to_two_places_fails(lesson, name):
    exercise = SYLLABUS[lesson].exercise(name)
    feedback = check(name, exercise, lambda *given: rounded(exercise.solution(*given)))
    assert feedback.status == "not yet right"
