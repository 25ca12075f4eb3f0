"""The pages: each student's feedback, and the report on the class."""

import re
from collections import Counter
from typing import Any

import nbformat
import pandas as pd
from nbformat import NotebookNode
from nbgrader.api import Grade, SubmittedNotebook

from rolab.course.labs import FAILED, PASSED
from rolab.course.teaching.folder import Course, Record
from rolab.course.teaching.mending import role
from rolab.reports.page import Page


def has_score(mark: Grade) -> bool:
    return mark.auto_score is not None or mark.manual_score is not None


def is_waiting(record: Record, mark: Grade) -> bool:
    is_stale = mark.name in record.marked_before_change and mark.needs_manual_grade
    return bool(is_stale) or not has_score(mark)


def feedback(
    course: Course, record: Record, marked: SubmittedNotebook | None, row: dict[str, Any]
) -> Page:
    """Built from marks, messages and the student's own words: no test's code is ever on it."""
    page = Page(f"{record.lab}: feedback for {record.student}")
    if marked is None:
        page.verdict(f"{row['status'].capitalize()}. {'' if record.held else row['notes']}")
        page.paragraph("This is not a mark of 0. Ask your lecturer what to do.")
        return page
    lines = [
        f"{title}: {row[column]:g} of {row[f'{column}_max']:g}"
        if row.get(column) is not None
        else f"{title}: not marked yet"
        for title, column in [("Total", "total"), ("Code", "auto"), ("Written", "written")]
    ]
    page.verdict("\n".join(lines))
    if row["notes"]:
        page.paragraph(f"Notes: {row['notes']}")
    marks = {mark.name: mark for mark in marked.grades}
    comments = {comment.name: comment.manual_comment for comment in marked.comments}
    remarks: list[str] = []  # on code answers, which are shown with the test that follows
    for cell in nbformat.read(course.notebook("autograded", record.lab, record.student), 4).cells:
        name = role(cell).get("grade_id")
        if name not in marks:
            remarks += [f"Your cell {name} stopped with {line}" for line in _errors(cell) if name]
        if comments.get(name):
            remarks.append(f"Marker's comment: {comments[name]}")
        if (mark := marks.get(name)) is not None:
            score = f"{mark.score:g} of {mark.max_score:g}"
            title = mark.name.removeprefix("check-").replace("-", " ").capitalize()
            page.heading(f"{title}: {'not marked yet' if is_waiting(record, mark) else score}")
            if role(cell)["solution"]:
                words = re.sub(r"!\[[^]]*]\(data:[^)]*\)", "[your picture]", cell.source)
                page.paragraph(f"Your answer: {words}")
            page.bullets(_parts(cell) + _errors(cell) + remarks)
            remarks = []
    if remarks:
        page.bullets(remarks)
    return page


def _parts(cell: NotebookNode) -> list[str]:
    printed = "".join(output.get("text", "") for output in cell.get("outputs", []))
    return [line[:500] for line in printed.splitlines() if line.startswith((PASSED, FAILED))]


def _errors(cell: NotebookNode) -> list[str]:
    """Only an error's first line: its traceback would show the hidden tests."""
    errors = [output for output in cell.get("outputs", []) if output.output_type == "error"]
    lines = [(error.ename, error.evalue.strip().partition("\n")[0][:300]) for error in errors]
    return [": ".join(filter(None, line)) for line in lines]


def add_to_report(page: Page, course: Course, lab: str, rows: pd.DataFrame) -> None:
    """The spread of the marks, and how many failed each check, the most failed first."""
    page.heading(lab)
    page.paragraph(", ".join(f"{n} {status}" for status, n in rows.status.value_counts().items()))
    for column, title in [("auto", "Automatic marks"), ("total", "Totals that are final")]:
        if not (marks := rows[column].dropna()).empty:
            counts = marks.value_counts().sort_index(ascending=False)
            spread = pd.DataFrame({"mark": counts.index, "students": counts.to_numpy()})
            spread[""] = ["█" * -(-30 * n // counts.max()) for n in counts]
            caption = f"{title}, of {rows[f'{column}_max'].max():g}: mean {marks.mean():.1f}, "
            page.table(spread, caption=f"{caption}median {marks.median():g}", formats={"mark": "g"})
    failed: Counter[tuple[str, str]] = Counter()
    marked = rows.student[rows.auto.notna()]
    for student in marked:
        for cell in nbformat.read(course.notebook("autograded", lab, student), 4).cells:
            if cell.cell_type == "code" and role(cell).get("grade"):
                parts = [re.match(r"(.) (.*) \(\d+ of \d+\)", line) for line in _parts(cell)]
                checks = {part[2]: part[1] == FAILED for part in parts if part}
                if _errors(cell) or not checks:
                    checks["the cell as a whole"] = bool(_errors(cell))
                name = role(cell)["grade_id"].removeprefix("check-")
                failed.update({(name, claim): int(fails) for claim, fails in checks.items()})
    if failed:
        lines = [(*check, n, n / len(marked)) for check, n in failed.most_common()]
        table = pd.DataFrame(lines, columns=["task", "check", "failed by", "share"])
        page.table(table, caption=f"Checks, among {len(marked)} marked", formats={"share": ".0%"})
