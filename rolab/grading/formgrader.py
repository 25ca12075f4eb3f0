"""Written marks. What is typed in nbgrader's formgrader goes on record under the upload that it
was typed about. The gradebook is then made to show the uploads that count now."""

from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode
from nbgrader import api

from rolab.grading.folder import Course
from rolab.grading.mending import mend, role
from rolab.grading.record import Entry
from rolab.grading.releasing import Lab
from rolab.grading.submissions import Submission

Boxes = dict[str, dict[str, Any]]  # for each cell, any of "score", "extra" and "comment"


@dataclass(frozen=True)
class Marking:
    boxes: Boxes
    outdated: Boxes  # what was given for an answer that has since changed, and is not marked again


def boxes_in(row: api.SubmittedNotebook) -> Boxes:
    boxes: Boxes = {}
    typed = [(mark.name, "score", mark.manual_score) for mark in row.grades]
    typed += [(mark.name, "extra", mark.extra_credit) for mark in row.grades]
    typed += [(comment.name, "comment", comment.manual_comment) for comment in row.comments]
    for cell, box, value in typed:
        if value not in (None, ""):
            boxes.setdefault(cell, {})[box] = value
    return boxes


def exchange(course: Course, lab: Lab, works: list[Submission]) -> dict[str, Marking]:
    """Each upload's written marks, by its id. A shared upload is laid out once."""
    first = {work.upload.id: work for work in sorted(works, key=lambda w: w.student == w.owners[0])}
    shown = {work.student: work for work in first.values()}
    record = lab.record
    with course.gradebook() as book:
        rows = {row.student.id: row for row in book.find_notebook(lab.name, lab.name).submissions}
        laid = {entry["row"]: entry for entry in record.of("marks")}
        for student, row in rows.items():
            # A row that nbgrader made by itself is about what submitted/ held.
            upload = shown[student].upload.id if student in shown else ""
            before = laid.setdefault(row.id, {"upload": upload, "boxes": {}})
            now = boxes_in(row)
            if typed := [
                cell for cell in now | before["boxes"] if now.get(cell) != before["boxes"].get(cell)
            ]:
                record.add("marks", row=row.id, upload=before["upload"], boxes=now, typed=typed)
        markings = {upload: _marking(lab, work) for upload, work in first.items()}
        for student, row in list(rows.items()):
            upload = shown[student].upload.id if student in shown else ""
            if (
                not upload
                or upload != laid[row.id]["upload"]
                or markings[upload].boxes != boxes_in(row)
            ):
                # A new row has new ids, so a page that is still open cannot mark the wrong work.
                book.remove_submission(lab.name, student)
                del rows[student]
        copies = {student: record.file(work.run["notebook"]) for student, work in shown.items()}
        course.replace_copies("autograded", f"{lab.name}.ipynb", copies)
        for student in shown.keys() - rows:
            book.update_or_create_student(student)
        for student, work in shown.items():
            marking = markings[work.upload.id]
            _fill(row := rows.get(student) or _new_row(book, lab.name, student), work.run, marking)
            if "row" not in laid.get(row.id, {}):
                record.add(
                    "marks", row=row.id, upload=work.upload.id, boxes=marking.boxes, typed=[]
                )
        book.db.commit()
    return markings


def _marking(lab: Lab, work: Submission) -> Marking:
    """A mark holds for the same student's other uploads, where the answer is the same."""
    given: dict[tuple[str, str], Entry] = {}
    for entry in lab.record.of("marks"):
        for cell in entry["typed"] if entry["upload"] in work.kin else []:
            given.pop((entry["upload"], cell), None)  # so that the latest comes last
            given[entry["upload"], cell] = entry
    uploads = {work.upload.id, *(upload for upload, _ in given)} if given else set()
    answers = {u: _answers(mend(work.kin[u].notebook, lab.editions)[0]) for u in uploads}
    boxes, outdated = {}, {}
    for (upload, cell), entry in given.items():
        box = entry["boxes"].get(cell, {})
        if (
            answers[upload].get(cell) == answers[work.upload.id].get(cell)
            and "outdated" not in entry
        ):
            boxes[cell] = box
        elif box:
            outdated[cell] = box
    return Marking(
        {cell: box for cell, box in boxes.items() if box},
        {cell: box for cell, box in outdated.items() if "score" not in boxes.get(cell, {})},
    )


def _answers(notebook: NotebookNode) -> dict[str, object]:
    """For each cell that takes a mark or a comment, the work that the marker saw."""
    theirs = [cell for cell in notebook.cells if not role(cell) or role(cell)["solution"]]
    return {
        role(cell)["grade_id"]: cell.source
        if role(cell)["solution"]
        else [other.source for other in theirs if cell.cell_type in (other.cell_type, "markdown")]
        for cell in notebook.cells
        if role(cell)
    }


def _new_row(book: api.Gradebook, lab: str, student: str) -> api.SubmittedNotebook:
    """nbgrader's `add_submission` would commit it while it is still empty."""
    notebook, owner = book.find_notebook(lab, lab), book.find_student(student)
    submission = api.SubmittedAssignment(assignment=notebook.assignment, student=owner)
    book.db.add(submission)
    row = api.SubmittedNotebook(id=api.new_uuid(), notebook=notebook, assignment=submission)
    book.db.add(row)
    with book.db.no_autoflush:
        tasks = notebook.task_cells
        row.grades = [api.Grade(cell=cell) for cell in notebook.grade_cells + tasks]
        row.comments = [api.Comment(cell=cell) for cell in notebook.solution_cells + tasks]
    book.db.flush()
    return row


def _fill(row: api.SubmittedNotebook, run: Entry, marking: Marking) -> None:
    for mark in row.grades:
        box = marking.boxes.get(mark.name, {})
        old = marking.outdated.get(mark.name, {})
        mark.auto_score = run["scores"].get(mark.name)
        mark.manual_score = box.get("score")
        mark.extra_credit = box.get("extra")
        if "score" in box:
            mark.needs_manual_grade = box["score"] > mark.cell.max_score  # it is worth less now
        else:
            mark.needs_manual_grade = mark.auto_score is None or "score" in old
    for comment in row.comments:
        comment.manual_comment = marking.boxes.get(comment.name, {}).get("comment")
        old = marking.outdated.get(comment.name, {})  # shown in grey, while the box is empty
        comment.auto_comment = old.get("comment") and f"On an earlier answer: {old['comment']}"
