"""The student's side: their study, and the findings as they typed them."""

import ast
import io
import json
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from IPython import get_ipython

from rolab._shipped import shipped
from rolab.course.labs import Student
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
    path = shipped("notebooks") / "labs" / pool if pool == PRACTICE else Path(pool)
    if not path.exists():
        raise ValueError(f"Put {pool} in this notebook's folder. It was handed out with the lab.")
    with zipfile.ZipFile(path) as archive:
        number = int(me.rng("lab5").random() * (len(archive.namelist()) // 3))
        page, code, data = (
            archive.read(f"{number}.{kind}").decode() for kind in ("md", "py", "csv")
        )
    return Study(path, number, page, code, pd.read_csv(io.StringIO(data)))


def typed_in(name: str) -> Any:
    """The value that was last given to `name`. A formula would earn a copier the marks too."""
    last = None
    for cell in get_ipython().history_manager.input_hist_parsed:
        with suppress(SyntaxError):
            for line in ast.parse(cell).body:
                if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == name:
                    last = line.value
    if last is None:
        raise NameError(name=name)
    try:
        return ast.literal_eval(last)
    except ValueError:
        raise AssertionError(f"type the value of {name} itself, and not a formula") from None
