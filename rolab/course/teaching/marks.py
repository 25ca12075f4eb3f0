"""One student's marks in nbgrader's gradebook, and how they outlast grading again."""

import nbformat
from nbgrader.api import Grade, Gradebook, MissingEntry

from rolab.course.teaching.converter import gradebook
from rolab.course.teaching.folder import Course, Record
from rolab.course.teaching.mending import role


def automatic_marks(course: Course, record: Record) -> dict[str, tuple[float, float]]:
    """For each test cell, what it earned and what it is worth."""
    with gradebook(course) as book:
        tests = [mark for mark in _marks(book, record) if mark.cell_type == "code"]
        return {mark.name: (mark.auto_score or 0, mark.max_score) for mark in tests}


def restore_marks(course: Course, record: Record, marks: dict[str, tuple[float, float]]) -> None:
    with gradebook(course) as book:
        for mark in _marks(book, record):
            if mark.name in marks and mark.auto_score is not None:
                mark.auto_score = marks[mark.name][0]
        book.db.commit()


def marked_work(course: Course, record: Record) -> dict[str, list[str]]:
    """For each cell whose manual mark stands, the work that the marker saw."""
    path = course.notebook("autograded", record.lab, record.student)
    if not path.is_file():
        return {}
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if role(cell).get("solution")]
    answers = {role(cell)["grade_id"]: cell.source for cell in cells}
    code = [cell.source for cell in cells if cell.cell_type == "code"]  # what a test cell judges
    with gradebook(course) as book:
        return {
            mark.name: [answers[mark.name]] if mark.name in answers else code
            for mark in _manual_marks(book, record)
            if not (mark.name in record.marked_before_change and mark.needs_manual_grade)
        }


def keep_manual_marks(course: Course, record: Record, before: dict[str, list[str]]) -> None:
    """nbgrader keeps manual marks, but flags them all. Leave the flag only on changed work."""
    record.marked_before_change = []
    after = marked_work(course, record)
    record.marked_before_change = [name for name in after if after[name] != before.get(name)]
    if after:
        with gradebook(course) as book:
            for mark in _manual_marks(book, record):
                mark.needs_manual_grade = mark.name in record.marked_before_change
            book.db.commit()


def move_manual_marks(course: Course, old: Record, new: Record) -> bool:
    """Unless `new` has some of its own. Returns whether they moved."""
    with gradebook(course) as book:
        if not _manual_marks(book, old) or _manual_marks(book, new):
            return False
    drop_marks(course, new)
    with gradebook(course) as book:
        student = book.update_or_create_student(new.student)
        book.find_submission(old.lab, old.student).student = student
        book.db.commit()
    return True


def drop_marks(course: Course, record: Record) -> None:
    with gradebook(course) as book:
        if _marks(book, record):
            book.remove_submission(record.lab, record.student)


def _marks(book: Gradebook, record: Record) -> list[Grade]:
    try:
        return list(book.find_submission_notebook(record.lab, record.lab, record.student).grades)
    except MissingEntry:
        return []


def _manual_marks(book: Gradebook, record: Record) -> list[Grade]:
    return [mark for mark in _marks(book, record) if mark.manual_score is not None]
