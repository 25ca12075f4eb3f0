"""The pages: each student's feedback, and the report on the class."""

import math
import re
from collections import Counter
from typing import Any

import pandas as pd
from nbformat import NotebookNode

from rolab.course.labs import FAILED, PASSED
from rolab.grading.formgrader import Boxes
from rolab.grading.mending import role
from rolab.grading.record import Entry
from rolab.reports.page import Page

LONGEST_BAR = 30  # characters


def no_mark(row: dict[str, Any], reason: str) -> Page:
    page = Page(f"{row['lab']}: feedback for {row['student']}")
    page.verdict(f"{row['status'].capitalize()}. {reason}")
    page.paragraph("This is not a mark of 0. Ask your lecturer what to do.")
    return page


def feedback(
    row: dict[str, Any], graded: NotebookNode, scores: dict[str, float | None], boxes: Boxes
) -> Page:
    """Built from marks, messages and the student's own words: no test's code is ever on it."""
    page = Page(f"{row['lab']}: feedback for {row['student']}")
    lines = [
        f"{title}: {row[column]:g} of {row[f'{column}_max']:g}"
        if row.get(column) is not None
        else f"{title}: not marked yet"
        for title, column in [("Total", "total"), ("Code", "auto"), ("Written", "written")]
    ]
    page.verdict("\n".join(lines))
    if row["notes"]:
        page.paragraph(f"Notes: {row['notes']}")
    remarks: list[str] = []  # on code answers, which are shown with the test that follows
    for cell in graded.cells:
        name = role(cell).get("grade_id", "")
        if name not in scores:
            remarks += [f"Your cell {name} stopped with {line}" for line in _errors(cell) if name]
        if comment := boxes.get(name, {}).get("comment"):
            remarks.append(f"Marker's comment: {comment}")
        if name in scores:
            got = scores[name]
            score = "not marked yet" if got is None else f"{got:g} of {role(cell)['points']:g}"
            page.heading(f"{name.removeprefix('check-').replace('-', ' ').capitalize()}: {score}")
            if role(cell)["solution"]:
                words = re.sub(r"!\[[^]]*]\(data:[^)]*\)", "[your picture]", cell.source)
                page.paragraph(f"Your answer: {words}")
            page.bullets(said_by(cell) + remarks)
            remarks = []
    if remarks:
        page.bullets(remarks)
    return page


def failed_checks(graded: NotebookNode) -> list[list[str]]:
    """Each one's task and claim."""
    failed = []
    for cell in graded.cells:
        if cell.cell_type == "code" and role(cell).get("grade"):
            claims = re.findall(rf"(?m)^{FAILED} (.*) \(0 of \d+\)", "\n".join(_parts(cell)))
            if _errors(cell):
                claims.append("the cell as a whole")
            failed += [[role(cell)["grade_id"].removeprefix("check-"), claim] for claim in claims]
    return failed


def said_by(cell: NotebookNode) -> list[str]:
    """A test's ticks, crosses and errors."""
    return _parts(cell) + _errors(cell)


def _parts(cell: NotebookNode) -> list[str]:
    printed = "".join(output.get("text", "") for output in cell.get("outputs", []))
    return [line[:500] for line in printed.splitlines() if line.startswith((PASSED, FAILED))]


def _errors(cell: NotebookNode) -> list[str]:
    """Only an error's first line: its traceback would show the hidden tests."""
    errors = [output for output in cell.get("outputs", []) if output.output_type == "error"]
    lines = [(error.ename, error.evalue.strip().partition("\n")[0][:300]) for error in errors]
    return [": ".join(filter(None, line)) for line in lines]


def add_to_report(page: Page, lab: str, rows: pd.DataFrame, results: list[Entry]) -> None:
    """The spread of the marks, and how many failed each check, the most failed first."""
    page.heading(lab)
    page.paragraph(", ".join(f"{n} {status}" for status, n in rows.status.value_counts().items()))
    for column, title in [("auto", "Automatic marks"), ("total", "Totals that are final")]:
        if not (marks := rows[column].dropna()).empty:
            counts = marks.value_counts().sort_index(ascending=False)
            spread = pd.DataFrame({"mark": counts.index, "students": counts.to_numpy()})
            spread[""] = ["█" * math.ceil(LONGEST_BAR * n / counts.max()) for n in counts]
            caption = f"{title}, of {rows[f'{column}_max'].max():g}: mean {marks.mean():.1f}, "
            page.table(spread, caption=f"{caption}median {marks.median():g}", formats={"mark": "g"})
    failed = Counter(tuple(check) for result in results for check in result["failed"])
    if failed:
        marked = rows.auto.count()
        lines = [(*check, n, n / marked) for check, n in failed.most_common()]
        table = pd.DataFrame(lines, columns=["task", "check", "failed by", "share"])
        page.table(table, caption=f"Failed checks, among {marked} marked", formats={"share": ".0%"})
