"""What is wrong with a lesson's own code, found in a kernel that has just run its notebook."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rolab.course.checks import Feedback, check
from rolab.course.syllabus import Syllabus
from rolab.panels import Panel


def faults_in(lesson: str, shown: Mapping[int, Any]) -> Iterator[str]:
    """`shown` has the value of each cell."""
    outline = Syllabus(Path.cwd())[lesson]
    for value in shown.values():
        if isinstance(value, Panel) and value.error:
            yield f"the panel “{value.title}” says: {value.error}"
        if isinstance(value, Feedback) and value.passed:
            yield f"the notebook holds a right answer to {value.name}. Put its stub back."
    for name in outline.questions:
        question = outline.question(name)
        if not question.offers(answer := question.answer().value):
            yield f"the answer to {name}, {answer!r}, is not among its choices"
    for name in outline.exercises:
        exercise = outline.exercise(name)
        if not callable(exercise.solution):
            continue
        if not (feedback := check(name, exercise, exercise.solution)).passed:
            yield f"the solution of {name} fails its own check: {feedback.advice}"
        for advice, slip in exercise.slips.items():
            if check(name, exercise, slip).advice != advice:
                yield f"a slip of {name} does not get its own advice, “{advice}”"
