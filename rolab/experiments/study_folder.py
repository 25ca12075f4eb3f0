"""A study on disk: study.json (its settings), folds.jsonl (a line for each finished fold) and,
once it is complete, results.csv."""

import json
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, Self

import pandas as pd
from filelock import FileLock, Timeout

from rolab._files import csv_text, write_files
from rolab.experiments.study_settings import differences
from rolab.experiments.study_upgrade import upgraded

FORMAT = 4
SETTINGS, JOURNAL = "study.json", "folds.jsonl"
MADE_FROM_FOLDS = ("results.csv", "ranks.csv", "report.html")
FoldKey = tuple[str, int, int]  # data set, repeat, fold


@dataclass(frozen=True)
class FoldResult:
    dataset: str
    repeat: int
    fold: int
    total: int
    correct: dict[str, int]  # by method
    checksums: dict[str, list[float]] = field(default_factory=dict)  # see replay.py

    @property
    def key(self) -> FoldKey:
        return self.dataset, self.repeat, self.fold

    @property
    def line(self) -> str:
        """The line break comes first, so that no record is ever joined to a broken one."""
        return "\n" + json.dumps(asdict(self))

    def added_to(self, done: dict[FoldKey, "FoldResult"]) -> None:
        old = done.get(self.key, self)
        correct, sums = old.correct | self.correct, old.checksums | self.checksums
        done[self.key] = replace(self, correct=correct, checksums=sums)

    def without(self, pairs: Collection[tuple[str, str]]) -> Self:
        """Less each (data set, method)."""
        correct = {m: n for m, n in self.correct.items() if (self.dataset, m) not in pairs}
        sums = {m: each for m, each in self.checksums.items() if m in correct}
        return replace(self, correct=correct, checksums=sums)


class StudyFolder:
    """Entering it takes the folder's lock, which the system frees however the process ends."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser()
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
        return self

    def __exit__(self, *exception: object) -> None:
        self.lock.release()

    def check(self, settings: dict[str, Any], rerun: Collection[str]) -> int:
        """Refuse a folder that these settings do not continue. Returns its format."""
        file = self.path / SETTINGS
        if not file.exists():
            for name in (JOURNAL, *MADE_FROM_FOLDS):
                if (self.path / name).exists():
                    raise ValueError(
                        f"{self.path} holds {name} from something else: choose another folder."
                    )
            return FORMAT
        try:
            saved = json.loads(file.read_bytes())
            is_newer = saved["format"] > FORMAT
            changes = [] if is_newer else list(differences(upgraded(saved), settings, rerun))
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{file} is damaged: choose another folder.") from None
        if is_newer:
            raise ValueError(f"{self.path} was made by a newer rolab: upgrade to open it.")
        if changes:
            raise ValueError(
                f"{self.path} holds another study: {'; '.join(changes)}. "
                "Use its settings to resume it, or choose another folder."
            )
        return saved["format"]

    def saved(self) -> dict[FoldKey, FoldResult]:
        """The finished folds. A line that a kill or a full disk cut short is simply run again."""
        done: dict[FoldKey, FoldResult] = {}
        journal = self.path / JOURNAL
        for line in journal.read_bytes().splitlines() if journal.exists() else []:
            with suppress(ValueError, TypeError):
                FoldResult(**json.loads(line)).added_to(done)
        return done

    def back_up(self, name: str) -> Path:
        """Copy the study to a new subfolder: `name`, or else name-2, name-3, …"""
        names = (name if n == 1 else f"{name}-{n}" for n in count(1))
        backup = next(self.path / each for each in names if not (self.path / each).exists())
        files = (self.path / each for each in (SETTINGS, JOURNAL, *MADE_FROM_FOLDS))
        with self._writing():
            backup.mkdir()
            write_files(backup, {file.name: file.read_bytes() for file in files if file.exists()})
        return backup

    def keep_only(self, results: Iterable[FoldResult]) -> None:
        with self._writing():
            for name in MADE_FROM_FOLDS:
                (self.path / name).unlink(missing_ok=True)
        write_files(self.path, {JOURNAL: "".join(each.line for each in results if each.correct)})

    def write_settings(self, settings: dict[str, Any]) -> None:
        write_files(self.path, {SETTINGS: json.dumps({"format": FORMAT, **settings}, indent=1)})

    def save(self, result: FoldResult) -> None:
        with self._writing(), (self.path / JOURNAL).open("ab") as journal:
            journal.write(result.line.encode())

    def finish(self, results: pd.DataFrame) -> None:
        write_files(self.path, {"results.csv": csv_text(results)})

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ValueError(
                f"Cannot write to {self.path}: {error.strerror}. Finished folds are kept, so mend "
                "that and run the same command again."
            ) from error
