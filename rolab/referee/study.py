"""The student's side: their study, and the findings as they typed them."""

import ast
import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from IPython import get_ipython

from rolab._shipped import shipped
from rolab.course.labs import Student
from rolab.course.whereabouts import beside_notebook
from rolab.referee import PRACTICE


@dataclass(frozen=True)
class Study:
    pool: Path
    number: int
    page: str
    code: str
    data: pd.DataFrame

    def _repr_markdown_(self) -> str:
        page = f"{self.page}\n\nThe authors' code:\n\n```python\n{self.code}```\n\n"
        practice = "**This is a practice study.** Afterwards, `study.answer()` shows its findings."
        return page + practice * (self.pool.name == PRACTICE)

    def answer(self) -> dict[str, Any]:
        """The flaw, the corrected lead and the six p-values."""
        answers = self.pool.with_suffix(".json")
        if not answers.exists():
            raise ValueError("Only the grader has the answers to a course's studies.")
        return json.loads(answers.read_bytes())[self.number]


def my_study(me: Student, pool: str) -> Study:
    path = shipped("notebooks") / "labs" / pool if pool == PRACTICE else beside_notebook(pool)
    if not path.exists():
        raise ValueError(f"Put {pool} in this notebook's folder. It was handed out with the lab.")
    with zipfile.ZipFile(path) as archive:
        number = study_number(me, len(archive.namelist()) // 3)
        page, code, data = (
            archive.read(f"{number}.{kind}").decode() for kind in ("md", "py", "csv")
        )
    return Study(path, number, page, code, pd.read_csv(io.StringIO(data)))


def study_number(me: Student, size: int) -> int:
    return int(me.rng("lab5").random() * size)


def typed_in(name: str) -> Any:
    """The value that was typed for `name`. A formula would earn a copier the marks too."""
    shell = get_ipython()
    whole = None
    items: list[tuple[ast.expr, ast.expr]] = []  # set one by one afterwards
    for line in _assignments(shell.history_manager.input_hist_parsed):
        target = line.targets[0]
        if ast.unparse(target) == name:
            whole, items = line.value, []
        elif isinstance(target, ast.Subscript) and ast.unparse(target.value) == name:
            items.append((target.slice, line.value))
    if whole is None:
        raise NameError(name=name)
    try:
        value = ast.literal_eval(whole)
        latest = {ast.literal_eval(key): item for key, item in items}
        for key, item in latest.items():
            value[key] = ast.literal_eval(item)
    except ValueError:
        raise AssertionError(f"type the value of {name} itself, and not a formula") from None
    if repr(shell.user_ns.get(name)) != repr(value):
        raise AssertionError(f"{name} is changed after it is typed: type its final value, once")
    return value


def _assignments(cells: list[str]) -> Iterator[ast.Assign]:
    for cell in cells:
        with suppress(SyntaxError):
            yield from (line for line in ast.parse(cell).body if isinstance(line, ast.Assign))
