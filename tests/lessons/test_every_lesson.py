"""What holds for every lesson. A new notebook is picked up by itself."""

import ast
import importlib
import re

import pytest

from rolab.course.checks import check
from rolab.course.content import Scale, all_contents, content_of, module_name
from rolab.course.questions import Prediction
from tests.lessons.running import LESSONS, code_cells, read, solved, with_a_cell
from tests.panels.driving import assert_every_control_works

every_lesson = pytest.mark.parametrize("lesson", LESSONS)
EXERCISES = [
    (c.name, name) for c in all_contents() if c.name in LESSONS for name in with_a_cell(c.name)
]
QUESTIONS = [(c.name, name) for c in all_contents() if c.name in LESSONS for name in c.questions]
PUBLIC = ["rolab", "rolab.stats", "rolab.plots", "rolab.panels", "rolab.course"]


def test_every_notebook_has_its_content_and_the_reverse():
    assert [content.name for content in all_contents()] == LESSONS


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
def test_lesson_imports_only_public_names(lesson):
    code = "\n".join(code_cells(lesson))
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("rolab"):
            names = {n.name for n in node.names}
            if node.module == f"rolab.lessons.{module_name(lesson)}":
                assert names == {"panels"}
            else:
                assert node.module in PUBLIC
                assert names <= {*importlib.import_module(node.module).__all__}


@every_lesson
@pytest.mark.slow
def test_solved_lesson_passes_every_check_and_asks_every_question(lesson):
    run, content = solved(lesson), content_of(lesson)
    assert sorted(run.verdicts) == with_a_cell(lesson)
    assert [verdict for verdict in run.verdicts.values() if not verdict.passed] == []
    asked = [shown.question.prompt for shown in run.shown if isinstance(shown, Prediction)]
    assert sorted(asked) == sorted(question.prompt for question in content.questions.values())
    assert len(asked) >= 2 or lesson.startswith(("00", "08"))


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
    question = content_of(lesson).questions[name]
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
    exercise, answers = content_of(lesson).exercises[name], answers_for(lesson)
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
