"""One folder for the class: lessons, released labs, and a copy of rolab to run them with."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import rolab
from rolab._files import files_in
from rolab.course.colab_edition import GUIDE, for_colab
from rolab.course.edition import LABS, Edition, Part, lesson_parts
from rolab.course.labs import bundled_sources
from rolab.course.receipt import Receipt
from rolab.course.setup_files import setup_parts, under
from rolab.course.syllabus import Outline, Syllabus
from rolab.course.updating import Update, in_the_way, update
from rolab.grading.folder import Course
from rolab.grading.own_lessons import gives_exam_questions, syllabus_of
from rolab.grading.proving import proved_release


def write_handout(
    course: Course,
    out: Path,
    lessons: Sequence[str] | None,
    labs: Sequence[str] | None,
    *,
    colab: bool = False,
) -> Update:
    """Add these to what `out` holds, and bring all of it up to date with the course.

    If neither is given, add every lesson, and the labs that came with rolab.
    """
    out = out.expanduser().resolve()
    if course.root.is_relative_to(out) or out.is_relative_to(course.root):
        raise ValueError(f"{out} must be apart from the course's folder, which has the solutions.")
    earlier = Receipt.read(out)
    if earlier.course not in ("", course.public_name()):
        raise ValueError(f"{out} holds another course. Choose a new folder.")
    syllabus = syllabus_of(course)
    if lessons is None and labs is None:
        lessons = list(syllabus.lessons)
        labs = public_labs(course)
    named = [syllabus.called(name) for name in lessons or []]
    outlines = [
        lesson
        for lesson in syllabus.lessons.values()
        if lesson in named or f"{lesson.name}.ipynb" in earlier.parts
    ]
    named_labs = [course.labs("source", name)[0] for name in labs or []]
    parts = parts_without_labs(course, syllabus, outlines)
    for lab in course.sources():
        if lab in named_labs or LABS + lab in earlier.parts:
            parts[LABS + lab] = under(LABS + lab, files_in(proved_release(course, lab).parent))
    if colab or GUIDE in earlier.parts:  # next week's command need not say it again
        parts = for_colab(parts, out.name)
    dropped: dict[str, Part] = {name: {} for name in earlier.parts if name not in parts}
    issued = datetime.now(UTC).isoformat()
    edition = Edition(course.public_name(), rolab.__version__, parts | dropped, outlines, issued)
    if edited := in_the_way(out, edition):
        raise ValueError(
            f"In {out}, these are not as this course wrote them: {', '.join(edited)}. Make your "
            "changes in the course's folder. Then move these away, or choose a new folder."
        )
    return update(out, edition)


def public_labs(course: Course) -> list[str]:
    """A lab of the lecturer's own may be an exam, so it goes out only once it is named."""
    ours = {path.stem for path in bundled_sources()}
    return [lab for lab in course.sources() if lab in ours]


def parts_without_labs(
    course: Course, syllabus: Syllabus, lessons: list[Outline]
) -> dict[str, Part]:
    clashes = [clash for lesson in lessons for clash in syllabus.clashes(lesson)]
    if faults := syllabus.faults + clashes:
        raise ValueError(faults[0])
    exam_questions = gives_exam_questions(course)
    return lesson_parts(syllabus.root, lessons, exam_questions=exam_questions) | setup_parts()
