"""The lessons in a course's folder. Their names are read from lesson.toml, and run no code."""

import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from rolab._shipped import shipped
from rolab.course.content import Exercise, Question

PACKAGE = "lessons"  # the folder beside the notebooks, and the name that it is imported by
OUTLINE = "lesson.toml"
KEYS = ("notebook", "asks", "questions", "exercises")
# The first of each needs only NumPy. The second is imported only for a name that the first lacks.
EXERCISE_FILES = ("exercises", "heavy_exercises")
PIECE_FILES = ("_shared.pieces", "_shared.heavy_pieces")


@dataclass(frozen=True)
class Outline:
    """One lesson: what its lesson.toml says, and the way to its code."""

    folder: Path
    name: str  # the notebook's, less .ipynb
    asks: str
    questions: list[str]
    exercises: list[str]

    @classmethod
    def read(cls, file: Path) -> "Outline":
        try:
            given = tomllib.loads(file.read_text("utf-8-sig"))
        except (OSError, ValueError) as problem:
            raise ValueError(f"{file} cannot be read: {problem}.") from None
        if unknown := sorted(given.keys() - set(KEYS)):
            raise ValueError(f"{file} has `{unknown[0]}`. Its keys can be: {', '.join(KEYS)}.")
        match {"asks": "", "questions": [], "exercises": []} | given:
            case {
                "notebook": str(name),
                "asks": str(asks),
                "questions": list(questions),
                "exercises": list(exercises),
            } if all(isinstance(each, str) for each in questions + exercises):
                return cls(file.parent, name.removesuffix(".ipynb"), asks, questions, exercises)
        raise ValueError(
            f"{file} needs `notebook` and `asks` as text in quotes, and `questions` and "
            "`exercises` as lists of names."
        )

    def module(self, file: str) -> ModuleType:
        if module := _imported(self.folder.parent, f"{self.folder.name}.{file}"):
            return module
        raise ValueError(f"There is no {file}.py in {self.folder}.")

    def question(self, name: str) -> Question:
        return self._defined(name, "question", self.questions, ("questions",))

    def exercise(self, name: str) -> Exercise:
        return self._defined(name, "exercise", self.exercises, EXERCISE_FILES)

    def _defined(self, name: str, kind: str, listed: list[str], files: tuple[str, ...]) -> Any:
        outline = self.folder / OUTLINE
        table = f"{kind.upper()}S"
        if name not in listed:
            raise ValueError(
                f"This lesson has no {kind} named {name!r}. {outline} lists: "
                f"{', '.join(listed) or 'none'}. A new one must be added to `{kind}s` there."
            )
        for file in files:
            module = _imported(self.folder.parent, f"{self.folder.name}.{file}")
            if name in getattr(module, table, {}):
                return getattr(module, table)[name]
        raise ValueError(f"{outline} lists {name!r}, but {table} in {files[0]}.py lacks it.")


class Syllabus:
    """A lesson whose outline cannot be read is left out. `faults` says why."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.faults: list[str] = []
        self._outlines: list[Outline] = []
        for file in _outline_files(root):
            try:
                self._outlines.append(Outline.read(file))
            except ValueError as fault:
                self.faults.append(str(fault))
        self._outlines.sort(key=lambda outline: outline.name)
        self.lessons = {outline.name: outline for outline in self._outlines}

    @classmethod
    def serving(cls, folder: Path) -> "Syllabus":
        """The course in this folder, or else the one that came with rolab."""
        return cls(folder if holds_a_course(folder) else shipped("notebooks"))

    def __getitem__(self, name: str) -> Outline:
        if not isinstance(name, str) or name not in self.lessons:
            names = ", ".join(self.lessons) or "none"
            known = f"The {OUTLINE} files in {self.root / PACKAGE} name: {names}."
            raise ValueError(" ".join([f"There is no lesson named {name!r}.", *self.faults, known]))
        return self.lessons[name]

    def called(self, wanted: str) -> Outline:
        """By its name, or by the number that starts it."""
        numbers = {name: name.partition("-")[0] for name in self.lessons}
        found = [name for name, number in numbers.items() if wanted in (name, number)]
        if len(found) > 1:
            raise ValueError(f"{wanted} could be {' or '.join(found)}. Give the whole name.")
        if not found:
            known = f"The lessons are {', '.join(numbers.values())}."
            raise ValueError(" ".join([f"There is no lesson {wanted}.", *self.faults, known]))
        return self[found[0]]

    def clashes(self, lesson: Outline) -> Iterator[str]:
        """Progress and pieces go by name, so no two lessons may share one."""
        for other in self._outlines:
            both = f"{lesson.folder / OUTLINE} and {other.folder / OUTLINE}"
            if other is lesson:
                continue
            if other.name == lesson.name:
                yield f"{both} have the same `notebook`. Change one of them."
            elif shared := sorted(set(lesson.exercises) & set(other.exercises)):
                yield f"{both} both have an exercise {shared[0]!r}. Rename the newer one."

    def home_of(self, exercise: str) -> Outline | None:
        return next((each for each in self.lessons.values() if exercise in each.exercises), None)

    def shared_piece(self, name: str) -> Any:
        """A reference version that needs no lesson, or None."""
        for file in PIECE_FILES:
            module = _imported(self.root / PACKAGE, file)
            if name in getattr(module, "__all__", ()):
                return getattr(module, name)
        return None


def holds_a_course(folder: Path) -> bool:
    return bool(_outline_files(folder))


def _outline_files(root: Path) -> list[Path]:
    return sorted((root / PACKAGE).glob(f"[!.]*/{OUTLINE}"))


def _imported(lessons: Path, name: str) -> ModuleType | None:
    """A module of that folder, or None if there is no such file."""
    if not lessons.joinpath(*name.split(".")).with_suffix(".py").is_file():
        return None
    make_importable(lessons)
    return import_module(f"{PACKAGE}.{name}")


def make_importable(lessons: Path) -> None:
    """From now on, `import lessons` means this folder, wherever the working folder moves."""
    folder = str(lessons.resolve())
    if list(getattr(sys.modules.get(PACKAGE), "__path__", [])) != [folder]:
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
            del sys.modules[name]  # another course's
        sys.modules[PACKAGE] = ModuleType(PACKAGE)
        sys.modules[PACKAGE].__path__ = [folder]
    if str(lessons.parent) not in sys.path:
        sys.path.append(str(lessons.parent))  # worker processes get this, and import by it
