"""Checking an answer, and keeping what came of it: in a notebook, and in the site's page."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from rolab.course import own_code
from rolab.course.checks import Feedback, check
from rolab.course.content import Exercise

PASSED_BEFORE = (
    "You have passed it before, with the code below. To use that here, paste it in above, and "
    "check it again."
)


@dataclass(frozen=True)
class Attempts:
    """A lesson's. `saved(kind, name)` reads its progress; `save` returns any trouble in words."""

    saved: Callable[[str, str], Any]
    save: Callable[[str, str, Any], str]

    def check(self, name: str, exercise: Exercise, answer: Any, **context: Any) -> Feedback:
        feedback = check(name, exercise, answer, **context)
        if feedback.status == "not yet right":
            self._note_failure(name, feedback)
            return feedback
        if feedback.status == "not tried yet":
            code = self.saved("passed", name)
            return replace(feedback, advice=PASSED_BEFORE, example=str(code)) if code else feedback
        try:
            code = (
                _proved_code(name, exercise, answer, context) if callable(exercise.solution) else ""
            )
        except ValueError as lack:
            trouble = f"But it is NOT SAVED, because {lack} Any earlier copy is kept."
        else:
            trouble = self.save("passed", name, code)
        return replace(feedback, advice=f"{feedback.advice} {trouble}".strip())

    def _note_failure(self, name: str, feedback: Feedback) -> None:
        """For a lecturer's page. Only the lesson's own words are kept, and never the student's."""
        before = self.saved("failed", name)
        slips = list(before) if isinstance(before, list) else []
        if feedback.advice in feedback.exercise.known_slips and feedback.advice not in slips:
            slips.append(feedback.advice)
        if slips != before:
            self.save("failed", name, slips)


def _proved_code(name: str, exercise: Exercise, answer: Any, context: dict[str, Any]) -> str:
    """The answer as text, once that text has run by itself and passed the check again."""
    code = own_code.program(answer, name, without_rolab=exercise.is_piece)
    try:
        feedback = check(name, exercise, own_code.run(code)[name], **context)
    except Exception as problem:
        raise ValueError(f"it does not run by itself ({problem}).") from None
    if not feedback.passed:
        raise ValueError(
            f"by itself, without the rest of this notebook, it fails. {feedback.advice}"
        )
    return code
