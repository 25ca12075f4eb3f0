"""Bringing a student's folder up to an edition. Only a file that is as rolab wrote it is replaced.

Work that has to make way is first moved to a folder named "unfinished". All else follows from what
is there, so the next run completes an update that was killed.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from pathlib import Path

from filelock import FileLock

from rolab._files import write_files
from rolab.course import receipt as receipts
from rolab.course.carrying import Carried, carry
from rolab.course.edition import LABS, Edition
from rolab.course.labs import with_todays_import
from rolab.course.receipt import PUBLIC, Receipt, digest
from rolab.course.stamps import stamp_in, stamped_edition

EARLIER = "earlier-editions"
OLD_HANDOUT = "rolab-package"  # marks a lecturer's handout from before there were receipts


class State(Enum):
    MISSING = auto()
    UNTOUCHED = auto()  # as rolab wrote it
    KEPT = auto()  # worked in, and the edition has not changed it
    IN_THE_WAY = auto()  # worked in, and the edition has changed it


@dataclass
class Update:
    """What was done, by path."""

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    begun_labs: list[str] = field(default_factory=list)  # that have been corrected since
    stopped: list[str] = field(default_factory=list)  # those of `waiting` that no longer run
    mended: list[str] = field(default_factory=list)  # labs, in which one import was changed
    set_aside_in: Path | None = None
    carried: Carried = field(default_factory=Carried)


def update(folder: Path, edition: Edition, *, take_new_editions: bool = False) -> Update:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / f".{receipts.FILE_NAME}.lock", timeout=60):
            return _Updater(folder, edition).run(take_new_editions)
    except OSError as problem:
        raise ValueError(f"The course cannot be copied to {folder}: {problem}.") from None


def in_the_way(folder: Path, edition: Edition) -> list[str]:
    """The parts that have been worked in, and that this edition changes."""
    return _Updater(folder, edition).in_the_way()


class _Updater:
    def __init__(self, folder: Path, edition: Edition) -> None:
        self.folder = folder
        self.receipt = Receipt.read(folder)
        if self.receipt.course not in ("", edition.course):
            raise ValueError(
                f"{folder} holds another course, and only that course updates it. Name another "
                "folder, or give your lecturer's newest handout with --from."
            )
        if edition.issued < self.receipt.issued:
            raise ValueError(
                f"{folder} has had a newer handout than this one, so it is left alone."
            )
        is_old_handout = not self.receipt.course and (folder / OLD_HANDOUT).is_dir()
        if is_old_handout and edition.course == PUBLIC:
            edition = _only_lessons_in(folder, edition)
        self.edition = edition
        self.aside = folder / EARLIER / "unfinished"
        self.done = Update()

    def run(self, take_new_editions: bool) -> Update:
        waiting = self.in_the_way()
        begun_labs = [part for part in waiting if part.startswith(LABS)]
        waiting = [part for part in waiting if part not in begun_labs]
        self.done.begun_labs = [lab for lab in begun_labs if self._is_corrected(lab)]
        old_labs = self._labs_with_the_old_import()
        if take_new_editions or self.aside.is_dir():
            for part in waiting:
                self._set_aside(part)
            for lab in old_labs:
                self._mend_import(lab)
            waiting, old_labs = [], []
        if self.aside.is_dir():
            notebooks = [f"{lesson.name}.ipynb" for lesson in self.edition.lessons]
            begun = [self.folder / n for n in notebooks if self._state(n, n) == State.KEPT]
            self.done.carried = carry(self.aside, self.edition, begun)

        for part in self.edition.parts:
            if part not in waiting + begun_labs:
                self._renew(part)
            elif part not in self.receipt.parts:
                self._add_code(part)
        self._write_receipt(waiting)
        if self.aside.is_dir():
            numbered = (self.aside.with_name(str(number)) for number in count(1))
            free = next(path for path in numbered if not path.exists())
            self.done.set_aside_in = self.aside.rename(free)
        self.done.waiting = waiting + old_labs
        self.done.stopped = [part for part in waiting if self._lost_its_code(part)] + old_labs
        return self.done

    def _paths(self, part: str) -> list[str]:
        return list(self.receipt.parts.get(part, {}) | self.edition.parts[part])

    def _state(self, part: str, path: str) -> State:
        if not (self.folder / path).exists():
            return State.MISSING
        theirs = (self.folder / path).read_bytes()
        new = self.edition.parts[part].get(path)
        written = self.receipt.parts.get(part, {}).get(path)
        if theirs == new or digest(theirs) == written:
            return State.UNTOUCHED
        if new is None:
            return State.IN_THE_WAY
        if stamp := stamped_edition(theirs):
            return State.KEPT if stamp == stamped_edition(new) else State.IN_THE_WAY
        return State.KEPT if digest(new) == written else State.IN_THE_WAY

    def in_the_way(self) -> list[str]:
        return [
            part
            for part in self.edition.parts
            if any(self._state(part, path) == State.IN_THE_WAY for path in self._paths(part))
        ]

    def _is_corrected(self, part: str) -> bool:
        """A file with no record may differ only by the student's work."""
        written = self.receipt.parts.get(part, {})
        return any(
            digest(self.edition.parts[part].get(path, b"")) != written[path] for path in written
        )

    def _lost_its_code(self, part: str) -> bool:
        """Up to 0.3, a lesson's code was in rolab itself. No stamp listed its cells then."""
        path = self.folder / part
        is_unknown = path.is_file() and part not in self.receipt.parts.get(part, {})
        return path.suffix == ".ipynb" and is_unknown and "cells" not in stamp_in(path.read_bytes())

    def _set_aside(self, part: str) -> None:
        """The notebook goes last: while it is here, the part is still known to be in the way."""
        also = self.folder.glob(f"{Path(part).stem}-edition-*.ipynb")  # as 0.3 put them beside it
        own = self._paths(part)
        if self._lost_its_code(part):  # the code here was never that notebook's
            own = [path for path in own if self._state(part, path) != State.UNTOUCHED]
        paths = [*(path.name for path in also), *own]
        for path in sorted(paths, key=lambda path: path == part):
            if (self.folder / path).exists():
                (self.folder / path).rename(self._place_aside(path))

    def _place_aside(self, path: str) -> Path:
        first = self.aside / path
        first.parent.mkdir(parents=True, exist_ok=True)
        others = (first.with_stem(f"{first.stem}-edition-{number}") for number in count(2))
        return first if not first.exists() else next(each for each in others if not each.exists())

    def _labs_with_the_old_import(self) -> list[str]:
        labs = {path: path.read_bytes() for path in self.folder.glob(f"{LABS}**/*.ipynb")}
        old = [path for path, content in labs.items() if with_todays_import(content) != content]
        paths = (path.relative_to(self.folder).as_posix() for path in old)
        return sorted(path for path in paths if "/." not in path)  # not Jupyter's checkpoints

    def _mend_import(self, lab: str) -> None:
        content = (self.folder / lab).read_bytes()
        backup = self._place_aside(lab)
        write_files(backup.parent, {backup.name: content})
        self._write(lab, with_todays_import(content))
        self.done.mended.append(lab)

    def _add_code(self, part: str) -> None:
        """A notebook with no code at all gets this edition's, so that the map knows the lesson."""
        new = self.edition.parts[part]
        missing = [path for path in new if self._state(part, path) == State.MISSING]
        for path in missing:
            self._write(path, new[path])
        self._note_written(part, missing)

    def _renew(self, part: str) -> None:
        new = self.edition.parts[part]
        for path in self._paths(part):
            if path not in new:
                self._remove(path)
            elif self._state(part, path) != State.KEPT:
                self._write(path, self.done.carried.notebooks.get(path, new[path]))
        self._note_written(part, list(new))

    def _note_written(self, part: str, paths: list[str]) -> None:
        new = self.edition.parts[part]
        self.receipt.parts[part] = {path: digest(new[path]) for path in paths}
        if not new:  # a lecturer has taken it out of the handout
            del self.receipt.parts[part]
        self.receipt.editions.pop(part, None)
        if edition := stamped_edition(new.get(part, b"")):
            self.receipt.editions[part] = edition

    def _remove(self, path: str) -> None:
        file = self.folder / path
        if file.exists():
            file.unlink()
            self.done.removed.append(path)
            with suppress(OSError):  # unless it holds something else
                os.removedirs(file.parent)

    def _write(self, path: str, content: bytes) -> None:
        file = self.folder / path
        if file.exists() and file.read_bytes() == content:
            return
        (self.done.replaced if file.exists() else self.done.added).append(path)
        file.parent.mkdir(parents=True, exist_ok=True)
        write_files(file.parent, {file.name: content})

    def _write_receipt(self, waiting: list[str]) -> None:
        receipt = replace(
            self.receipt,
            course=self.edition.course,
            rolab=self.edition.rolab,
            issued=self.edition.issued,
            parts=dict(sorted(self.receipt.parts.items())),
            editions=dict(sorted(self.receipt.editions.items())),
            waiting=waiting,
        )
        write_files(self.folder, {receipts.FILE_NAME: receipt.as_file()})


def _only_lessons_in(folder: Path, edition: Edition) -> Edition:
    """The lecturer chose the lessons and made the labs. The folder stays theirs to claim."""
    held = [each for each in edition.lessons if any(folder.glob(f"**/{each.name}.ipynb"))]
    others = {f"{each.name}.ipynb" for each in edition.lessons if each not in held}
    names = [name for name in edition.parts if name not in others and not name.startswith(LABS)]
    parts = {name: edition.parts[name] for name in names}
    return replace(edition, course="", parts=parts, lessons=held)
