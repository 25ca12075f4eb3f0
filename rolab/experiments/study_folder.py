"""A study on disk: study.json (its settings), folds.jsonl (a line for each finished fold) and,
once it is complete, results.csv."""

import json
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd
from filelock import FileLock, Timeout

from rolab._files import csv_text, write_files
from rolab.experiments.study_settings import differences
from rolab.experiments.study_upgrade import as_format_2

FORMAT = 2
SET_ASIDE = "format-1"  # the folder for results that were run again
RESULTS_OF_OTHERS = ("folds.jsonl", "results.csv", "ranks.csv", "report.html")


@dataclass(frozen=True)
class FoldResult:
    dataset: str
    repeat: int
    fold: int
    total: int
    correct: dict[str, int]  # by method

    @property
    def key(self) -> tuple[str, int, int]:
        return self.dataset, self.repeat, self.fold

    @property
    def line(self) -> str:
        """The line break comes first, so that no record is ever joined to a broken one."""
        return "\n" + json.dumps(asdict(self))


class StudyFolder:
    """Entering it takes the folder's lock, which the system frees however the process ends."""

    def __init__(
        self, path: str | os.PathLike[str], settings: dict[str, Any], outdated: set[tuple[str, str]]
    ) -> None:
        """`outdated` holds each (data set, method) whose folds in format 1 no longer stand."""
        self.path, self.settings, self.outdated = Path(path).expanduser(), settings, outdated
        self.journal = self.path / "folds.jsonl"
        self.lock = FileLock(self.path / "study.lock", timeout=0)

    def __enter__(self) -> Self:
        with self._writing():
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                self.lock.acquire()
            except Timeout:
                raise ValueError(
                    f"{self.path} is in use by another run: wait for it, or choose another folder."
                ) from None
        try:
            self._claim()
        except BaseException:
            self.lock.release()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.lock.release()

    def saved(self) -> list[FoldResult]:
        """The finished folds. A line that a kill or a full disk cut short is simply run again."""
        results = []
        for line in self.journal.read_bytes().splitlines() if self.journal.exists() else []:
            try:
                results.append(FoldResult(**json.loads(line)))
            except (ValueError, TypeError):
                continue
        return results

    def save(self, result: FoldResult) -> None:
        with self._writing(), self.journal.open("ab") as journal:
            journal.write(result.line.encode())

    def finish(self, results: pd.DataFrame) -> None:
        write_files(self.path, {"results.csv": csv_text(results)})

    def _claim(self) -> None:
        file = self.path / "study.json"
        if not file.exists():
            for name in RESULTS_OF_OTHERS:
                if (self.path / name).exists():
                    raise ValueError(
                        f"{self.path} holds {name} from something else: choose another folder."
                    )
            self._write_settings()
            return
        try:
            saved = json.loads(file.read_bytes())
            is_newer = saved["format"] > FORMAT
            saved = as_format_2(saved) if saved["format"] == 1 else saved
            changes = [] if is_newer else list(differences(saved, self.settings))
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{file} is damaged: choose another folder.") from None
        if is_newer:
            raise ValueError(f"{self.path} was made by a newer rolab: upgrade to open it.")
        if changes:
            raise ValueError(
                f"{self.path} holds another study: {'; '.join(changes)}. "
                "Use its settings to resume it, or choose another folder."
            )
        if saved["format"] == 1 and self.outdated:
            self._set_aside_outdated()

    def _write_settings(self) -> None:
        text = json.dumps({"format": FORMAT, **self.settings}, indent=1)
        write_files(self.path, {"study.json": text})

    def _set_aside_outdated(self) -> None:
        """The settings are rewritten last, so a run that is killed here starts this again."""
        aside, results = self.path / SET_ASIDE, self.saved()
        found = {(result.dataset, m) for result in results for m in result.correct} & self.outdated
        if found:
            with self._writing():
                aside.mkdir(exist_ok=True)
                old = [self.path / name for name in ("study.json", "folds.jsonl")]
                new = [file for file in old if not (aside / file.name).exists()]
                write_files(aside, {file.name: file.read_text("utf-8", "replace") for file in new})
                for name in RESULTS_OF_OTHERS[1:]:  # all made from the old folds
                    if (self.path / name).exists():
                        (self.path / name).replace(aside / name)
            lines = [
                replace(
                    r, correct={m: n for m, n in r.correct.items() if (r.dataset, m) not in found}
                )
                for r in results
            ]
            write_files(self.path, {self.journal.name: "".join(each.line for each in lines)})
        self._write_settings()
        if found:
            listed = ", ".join(f"{method} on {dataset}" for dataset, method in sorted(found))
            warnings.warn(
                f"rolab now runs your own estimators as written, which may change these results: "
                f"{listed}. Their folds are being run again. The old ones are kept in {aside}.",
                stacklevel=6,
            )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ValueError(
                f"Cannot write to {self.path}: {error.strerror}. Finished folds are kept, so mend "
                "that and run the same command again."
            ) from error
