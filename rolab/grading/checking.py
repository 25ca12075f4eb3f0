"""`rolab course check`: prove the labs, run the lessons, and list what would go out."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath

import rolab
from rolab.course.edition import LABS, Edition, Part
from rolab.course.receipt import FILE_NAME as RECEIPT
from rolab.course.self_check import run_lesson
from rolab.course.setup_files import PACKAGE
from rolab.course.syllabus import Syllabus
from rolab.course.updating import update
from rolab.grading.folder import Course
from rolab.grading.handout import parts_without_labs, public_labs
from rolab.grading.own_lessons import syllabus_of
from rolab.grading.proving import MADE_UP_IDS, prove
from rolab.grading.releasing import Lab, files_going_out, make_pool, prepared_source
from rolab.grading.roster import Roster
from rolab.grading.running import run_each
from rolab.grading.uploads import grouped


def check_course(course: Course, lab: str | None, roster: Path | None) -> list[str]:
    """Returns the faults. With a `lab`, only that is checked."""
    ids = MADE_UP_IDS
    if roster:
        ids = Roster.parsed(Roster.checked(roster), str(roster)).typable_ids()
    faults: list[str] = []
    files: list[str] = []
    of_own_labs: list[str] = []
    for name in course.labs("source", lab) if lab else course.sources():
        try:
            found = _check_lab(
                course, name, ids, files if name in public_labs(course) else of_own_labs
            )
        except ValueError as fault:
            found = [str(fault)]
        print(f"{name}: {'FAULTY' if found else f'proved on {len(ids)} ids'}.", flush=True)
        faults += [f"{name}: {fault}" for fault in found]
    if not lab:
        syllabus = syllabus_of(course)
        try:
            parts = parts_without_labs(course, syllabus, list(syllabus.lessons.values()))
        except ValueError as fault:
            faults.append(str(fault))
        else:
            files += [RECEIPT, *(path for part in parts.values() for path in part)]
            faults += _lessons_faults(syllabus, parts)
    if files:
        print("\nIn a whole handout, these files would go out:", *_by_folder(files), sep="\n  ")
    if of_own_labs:
        print("\nThese stay back until you name their lab with --labs:", end="\n  ")
        print(*_by_folder(of_own_labs), sep="\n  ")
    return faults


def _check_lab(course: Course, name: str, ids: list[str], files: list[str]) -> list[str]:
    """Adds the files that go out with it to `files`."""
    make_pool(course, name)
    lab = Lab(course.record(name))
    going_out = files_going_out(course, lab, prepared_source(course, lab))
    files += [f"{LABS}{name}/{path}" for path in [f"{name}.ipynb", *going_out]]
    return prove(course, name, ids)


def _lessons_faults(syllabus: Syllabus, parts: dict[str, Part]) -> Iterator[str]:
    """They are run as students get them, in a folder that is thrown away."""
    for path in sorted(syllabus.root.glob("*.ipynb")):
        if path.stem not in syllabus.lessons:
            print(f"Kept back, since no lesson.toml names it: {path.name}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        update(Path(scratch), Edition("a trial", rolab.__version__, parts, []))
        tasks = {name: partial(run_lesson, Path(scratch), name) for name in syllabus.lessons}
        runs = dict(run_each(tasks, "Running the lessons"))
    for name in tasks:
        found = [runs[name]] if isinstance(runs[name], str) else runs[name]
        print(f"{name}: {'FAULTY' if found else 'runs'}.")
        yield from (f"{name}: {fault}" for fault in found)


def _by_folder(paths: list[str]) -> Iterator[str]:
    """rolab's own come first, so that the course's stay on the screen."""
    folders = grouped(map(PurePosixPath, sorted(paths)), lambda path: path.parent)
    for folder in sorted(folders, key=lambda folder: (not folder.is_relative_to(PACKAGE), folder)):
        yield f"{folder}/: {', '.join(path.name for path in folders[folder])}"
