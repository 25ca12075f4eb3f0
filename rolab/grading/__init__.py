"""The lecturer's side: the `rolab course` commands. docs/architecture.md has a map of it."""

import argparse
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rolab._checks import listed_names
from rolab.course.labs import plain_id

if TYPE_CHECKING:
    from rolab.grading.folder import Course


def add_commands(parser: argparse.ArgumentParser) -> None:
    """Add the commands. Each sets `run`, which takes the arguments to an exit code."""
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    init = commands.add_parser("init", help="make an nbgrader course that holds the labs")
    release = commands.add_parser("release", help="write the students' copies to DIR/release")
    handout = commands.add_parser(
        "handout", help="write lessons and labs to a folder for the class"
    )
    grade = commands.add_parser(
        "grade",
        help="grade submissions; write DIR/grades.csv and DIR/feedback",
        description="Grade submissions. This RUNS THE STUDENTS' CODE with your account's rights: "
        "docs/lecturers.md shows how to isolate it.",
    )
    settle = commands.add_parser(
        "settle",
        help="decide about an upload, and grade again",
        description="With no option, accept the work as it is, on the numbers of its typed id.",
    )
    runs = {init: _init, release: _release, handout: _handout, grade: _grade, settle: _settle}
    for command, run in runs.items():
        command.add_argument("directory", metavar="DIR", type=Path, help="the course's folder")
        command.set_defaults(run=partial(_run, run))
    release.add_argument("--lab", help="only this lab: its name, or the start of it, such as lab2")
    for flag, example in [("--lessons", "00,01"), ("--labs", "lab1")]:
        handout.add_argument(
            flag, type=listed_names, metavar=example, help='default: all; "": none'
        )
    handout.add_argument("--out", required=True, metavar="FOLDER", type=Path)
    export = grade.add_argument(
        "export",
        metavar="[SUBMISSIONS]",
        type=Path,
        help="the platform's download, a folder or a zip; "
        "leave it out to bring the results up to date after marking",
    )
    export.required = False  # with nargs="?", Python 3.11 would not find it after an option
    grade.add_argument("--lab", help="only this lab; needed for its second download")
    grade.add_argument(
        "--roster", metavar="CSV", type=Path, help="the platform's class list or gradebook"
    )
    grade.add_argument("--jobs", metavar="N", type=int, help="notebooks at once (one per core)")
    grade.add_argument("--force", action="store_true", help="run unchanged notebooks again too")
    settle.add_argument(
        "record", metavar="NAME", help='as `grade` lists it; "*": all that are held'
    )
    settle.add_argument("--lab", help="needed if NAME is in several labs")
    how = settle.add_mutually_exclusive_group()
    how.add_argument("--draw", metavar="ID", help="accept it, but on this id's numbers")
    how.add_argument("--join", metavar="STUDENT", help="make it this student's latest work")
    how.add_argument("--share", metavar="A,B", type=listed_names, help="it counts for these too")
    how.add_argument("--remove", action="store_true", help="it does not count")
    how.add_argument("--undo", action="store_true", help="take back the last decision about it")


def _run(command: Callable[["Course", argparse.Namespace], None], args: argparse.Namespace) -> int:
    if find_spec("nbgrader") is None:
        raise ValueError(
            "`rolab course` needs nbgrader, which comes with the teach extra. "
            'In rolab\'s folder, run: python -m pip install -e ".[teach]"'
        )
    from rolab.grading.folder import Course
    from rolab.grading.migration import migrate

    course = (Course.create if command is _init else Course.open)(args.directory)
    with course.locked():
        migrate(course)
        command(course, args)
    return 0


def _init(course: "Course", args: argparse.Namespace) -> None:
    print(f"Made a course in {course.root} with {', '.join(course.labs('source'))}.")
    print("Labs 1 to 4 are public, solutions and all: docs/writing-labs.md shows how to vary them.")
    print("Next: set c.Rolab.draws in its nbgrader_config.py, then run `rolab course handout`.")


def _release(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.releasing import release

    for lab in course.labs("source", args.lab):
        print(f"Wrote {release(course, lab)}")


def _handout(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.handout import write_handout

    done = write_handout(course, args.out, args.lessons, args.labs)
    names = ", ".join(Path(path).stem for path in done.added if path.endswith(".ipynb"))
    print(f"Added to {args.out}: {names or 'no new notebook'}.")
    if done.replaced:
        print(f"Brought up to date: {', '.join(done.replaced)}.")


def _grade(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.grading import grade

    if args.jobs is not None and args.jobs < 1:
        raise ValueError(f"--jobs must be at least 1, not {args.jobs}.")
    if args.roster and not (args.export or args.lab):
        raise ValueError("--roster is for one lab: give SUBMISSIONS or --lab too.")
    grade(course, args.export, lab=args.lab, roster=args.roster, jobs=args.jobs, force=args.force)


def _settle(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.grading import grade, released
    from rolab.grading.settling import settle

    says: dict[str, Any]
    if args.join is not None or args.share is not None:
        says = {"join": [args.join]} if args.share is None else {"share": args.share or [""]}
    elif args.remove or args.undo:
        says = {"removed" if args.remove else "undo": True}
    else:
        says = {"draw": plain_id(args.draw or "")}
    if args.record == "*" and (args.join or args.share or args.draw):
        raise ValueError("--join, --share and --draw are for one upload at a time.")
    lab = settle(released(course), course.labs("release", args.lab), args.record, says)
    grade(course, None, lab=lab)
