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
    init = commands.add_parser(
        "init", help="make a course with its lessons and labs, or update its lessons"
    )
    release = commands.add_parser("release", help="write the students' copies to DIR/release")
    handout = commands.add_parser(
        "handout",
        help="write lessons and labs to a folder for the class",
        description="Add lessons and labs to FOLDER, and bring all that it holds up to date. With "
        "neither --lessons nor --labs, add every lesson, and the labs that came with rolab.",
    )
    grade = commands.add_parser(
        "grade",
        help="grade submissions; write DIR/grades.csv and DIR/feedback",
        description="Grade submissions. This runs the students' code. On Linux it is confined: "
        "docs/grading.md says how far.",
    )
    settle = commands.add_parser(
        "settle",
        help="decide about an upload, and grade again",
        description="With no option, accept the work as it is, on the numbers of its typed id.",
    )
    check = commands.add_parser("check", help="prove the labs and lessons; list what goes out")
    progress = commands.add_parser("progress", help="draw the class's progress files as a page")
    site = commands.add_parser("site", help="build the lessons and their slides as a website")
    runs = {init: _init, check: _check, release: _release, handout: _handout}
    runs |= {site: _site, progress: _progress, grade: _grade, settle: _settle}
    for command, run in runs.items():
        command.add_argument("directory", metavar="DIR", type=Path, help="the course's folder")
        command.set_defaults(run=partial(_run, run))
    grade.set_defaults(on_stop="What was graded is saved: the same command goes on.")
    release.add_argument("--lab", help="only this lab: its name, or the start of it, such as lab2")
    check.add_argument("--lab", help="only this lab, and no lesson")
    check.add_argument("--roster", metavar="CSV", type=Path, help="default: 20 made-up ids")
    progress.add_argument("download", metavar="DOWNLOAD", type=Path, help="a folder or a zip")
    for flag, example in [("--lessons", "00,01"), ("--labs", "lab1")]:
        handout.add_argument(flag, type=listed_names, metavar=example, help="add only these")
    site.add_argument("--lessons", type=listed_names, metavar="00,01", help="default: all")
    for command in (handout, site):
        command.add_argument("--out", required=True, metavar="FOLDER", type=Path)
    handout.add_argument("--colab", action="store_true", help="for students' Google Drives")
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
    from rolab.grading.releasing import restore_gradebook

    course = (Course.create if command is _init else Course.open)(args.directory)
    with course.locked():
        migrate(course)
        restore_gradebook(course)
        command(course, args)
    return 0


def _init(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.own_lessons import write_lessons

    is_first = not (course.root / "notebooks").exists()
    done = write_lessons(course)
    print(f"The course is in {course.root}: your lessons in notebooks/, and your labs in source/.")
    if is_first:
        print("Labs 1 to 4 are public, solutions and all. docs/writing-labs.md helps to vary them.")
        print("Next: set c.Rolab.draws in its nbgrader_config.py, then run `rolab course handout`.")
        return
    _list("Added", done.added)
    _list("Corrected", done.replaced)
    _list(
        "rolab has corrected these too, but you have changed them, so they are left", done.waiting
    )


def _check(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.checking import check_course

    if faults := check_course(course, args.lab, args.roster):
        raise ValueError("\n  ".join(["\nFaults:", *faults]))
    print("\nNo fault was found.")


def _release(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.proving import proved_release

    for lab in course.labs("source", args.lab):
        print(f"Wrote {proved_release(course, lab)}", flush=True)


def _handout(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.handout import write_handout

    done = write_handout(course, args.out, args.lessons, args.labs, colab=args.colab)
    names = ", ".join(Path(path).stem for path in done.added if path.endswith(".ipynb"))
    print(f"Added to {args.out}: {names or 'no new notebook'}.")
    _list("Replaced", done.replaced)
    _list("Removed", done.removed)


def _site(course: "Course", args: argparse.Namespace) -> None:
    from rolab.grading.own_lessons import gives_exam_questions, syllabus_of
    from rolab.site.building import build_site
    from rolab.site.pages import Publication

    publication = Publication(exam_questions=gives_exam_questions(course))
    build_site(syllabus_of(course), args.lessons, args.out, publication)


def _list(heading: str, paths: list[str]) -> None:
    if paths:
        print(f"{heading}:", *paths, sep="\n  ")


def _progress(course: "Course", args: argparse.Namespace) -> None:
    from rolab._files import csv_text
    from rolab.grading.class_page import class_page
    from rolab.grading.class_progress import class_table, read_class
    from rolab.grading.own_lessons import syllabus_of

    syllabus = syllabus_of(course)
    handed = read_class(args.download.expanduser(), syllabus)
    for each in handed:
        if each.problem:
            print(f"Left out {each.file!r}: {each.problem}.")
    table = csv_text(class_table(handed, syllabus))
    course.replace_file(course.root / "progress.csv", table.encode())
    course.replace_file(course.root / "progress.html", class_page(handed, syllabus).html().encode())
    print(f"Wrote progress.html, which names nobody, and progress.csv in {course.root}")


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
