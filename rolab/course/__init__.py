"""What a lesson is made of: its questions and checks, the source, and the course's map."""

from typing import TYPE_CHECKING

from rolab._lazy import loader

if TYPE_CHECKING:  # for editors and mypy
    from rolab.course.content import Answer, Exercise, Fault, Question, Scale
    from rolab.course.hand_in import check_lab
    from rolab.course.lesson import Lesson, course_map, recall
    from rolab.course.listing import source
    from rolab.course.own_code import program

_HOMES = {
    "Answer": "content",
    "Exercise": "content",
    "Fault": "content",
    "Question": "content",
    "Scale": "content",
    "check_lab": "hand_in",
    "Lesson": "lesson",
    "course_map": "lesson",
    "recall": "lesson",
    "source": "listing",
    "program": "own_code",
}
__all__ = [*_HOMES]
__getattr__ = loader(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
