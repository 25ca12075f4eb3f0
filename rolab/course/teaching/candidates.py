"""Which of a student's files is the submission. It is known by what it holds, not by its name."""

from dataclasses import dataclass, field

from nbformat import NotebookNode

from rolab.course.labs import plain_id, typed_id
from rolab.course.teaching.exports import File, read_files
from rolab.course.teaching.folder import Course, Record
from rolab.course.teaching.layouts import Owner
from rolab.course.teaching.mending import count_answers, lab_of, parse

Released = dict[str, NotebookNode]  # the students' copy of each lab


@dataclass(frozen=True)
class Candidate:
    file: File
    owner: Owner
    problem: str = ""
    lab: str = ""
    answers: int = 0
    typed: str = ""
    notebook: NotebookNode = field(default_factory=NotebookNode)

    @property
    def entry(self) -> str:
        return self.file.parts[0]


def examine(file: File, owner: Owner, released: Released) -> Candidate:
    if file.problem:
        return Candidate(file, owner, f"{file.name} {file.problem}")
    if not file.name.lower().endswith(".ipynb") and b'"nbformat"' not in file.content:
        return Candidate(file, owner)
    try:
        notebook = parse(file.content)
    except ValueError as error:
        return Candidate(file, owner, f"{file.name} {error}")
    lab = lab_of(notebook, released)
    if lab not in released:
        return Candidate(file, owner, f"{file.name} is not a lab that this course has released")
    answers = count_answers(notebook, released[lab])
    return Candidate(file, owner, "", lab, answers, plain_id(typed_id(notebook)), notebook)


def best_of(candidates: list[Candidate]) -> Candidate:
    """The latest attempt; within it the most answered file, then an original, then the newest."""
    return max(
        candidates,
        key=lambda c: (
            (c.answers > 0, c.lab != "", c.owner.attempt, c.answers),
            (c.typed != "", "-Copy" not in c.file.name, c.file.modified),
        ),
    )


def choose(candidates: list[Candidate], lab: str) -> tuple[Candidate, list[str]]:
    """The best file of this lab, and notes on the choice. If there is none, ValueError says why."""
    usable = [candidate for candidate in candidates if candidate.lab == lab]
    problems = [candidate.problem for candidate in candidates if candidate.problem]
    if not usable:
        problems += [f"{c.file.name} is {c.lab}, not {lab}" for c in candidates if c.lab]
        names = ", ".join(candidate.file.name for candidate in candidates[:5])
        raise ValueError("; ".join(problems[:5]) or f"no notebook among the files: {names}")
    best = best_of(usable)
    notes = [f"passed over: {problem}" for problem in problems[:5]]
    if len(usable) > 1:
        notes.append(f"{len(usable)} versions were handed in; graded {'/'.join(best.file.parts)}")
    elif any(c.owner.attempt > best.owner.attempt for c in candidates):
        notes.append(f"a later upload does not hold this lab; graded {best.file.name}")
    return best, notes + [f"late, says {best.owner.platform}"] * best.owner.late


def submitted(course: Course, record: Record, released: Released) -> tuple[Candidate, list[str]]:
    """`choose`, in the student's folder. `nbgrader collect` may have put several files there."""
    files = read_files(course.folder("submitted", record))
    return choose([examine(file, Owner(""), released) for file in files], record.lab)
