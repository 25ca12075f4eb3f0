"""A model solution with one slip in it, as a student might make."""

import inspect

from rolab.course import own_code
from tests.lessons.running import SYLLABUS


def slipped(name, right, wrong):
    exercise = SYLLABUS.home_of(name).exercise(name)
    assert right in exercise.solution_source
    around = vars(inspect.getmodule(exercise.solution)) | {"__name__": "__main__"}
    return own_code.run(exercise.solution_source.replace(right, wrong), **around)[name]


def with_slips(name, *slips):
    """From (right code, wrong code, a phrase of the advice), entries for an answers.WRONG."""
    return {name: [(slipped(name, right, wrong), phrase) for right, wrong, phrase in slips]}
