"""What followed the latest release's manual goes on working, and what any release stored opens."""

import json
import re
import shutil
import warnings
import zipfile
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import rolab
from rolab.course import Lesson, recall
from rolab.experiments import study
from rolab.experiments.study_folder import StudyFolder
from rolab.grading import uploads
from tests.grading.classroom import (
    cell,
    course_command,
    feedback,
    grade,
    grades,
    marks,
    without_kernels,
)
from tests.released import surface
from tests.released.record import (
    FIRST_STUDY,
    GRADED_LAB,
    IDS,
    NARROW_STUDY,
    STUDY,
    AxisOracle,
    findings,
)

HERE = Path(__file__).parent
RELEASES = FIRST, SECOND, LATEST = "4647907", "12c5d1c", "88ac8f4"
every_release = pytest.mark.parametrize("release", RELEASES)
NAMES = json.loads((HERE / LATEST / "names.json").read_text())
# The lessons' own code has left the package. test_editions.py takes their notebooks through that.
NAMES = {name: given for name, given in NAMES.items() if not name.startswith("rolab.lessons.")}
CHANGELOG = (HERE.parents[1] / "CHANGELOG.md").read_text("utf-8")
NEWS = CHANGELOG.partition("\n## 0.3")[0]  # since the latest release


def notebooks_in(release, folder=""):
    files = zipfile.Path(HERE / release / "notebooks.zip", folder).iterdir()
    return {f.stem: nbformat.reads(f.read_text("utf-8"), 4) for f in files if f.suffix == ".ipynb"}


LABS = {release: notebooks_in(release, "labs/") for release in RELEASES}
# Corrections to NB have changed the findings of these labs since each release.
MOVED = dict.fromkeys([FIRST, SECOND], ["lab2-oracles", "lab3-ranks"]) | {LATEST: ["lab3-ranks"]}
UNMOVED = [(each, lab) for each in RELEASES for lab in sorted(LABS[FIRST].keys() - MOVED[each])]
FINDINGS = {each: json.loads((HERE / each / "lab-findings.json").read_text()) for each in RELEASES}


def still_takes(old, new):
    """Every old argument is as it was, and any new one has a default and comes after them."""
    positional = [argument for argument in old if argument[1] != "KEYWORD_ONLY"]
    in_place = [a for a in new if a[1] != "KEYWORD_ONLY"][: len(positional)] == positional
    return in_place and all(a in new for a in old) and all(len(a) == 3 for a in new if a not in old)


def test_every_released_name_takes_its_released_arguments_or_is_in_the_changelog():
    today = surface.names()
    gone = {name for name in NAMES if name not in today}
    changed = {
        name
        for name in NAMES.keys() - gone
        if not still_takes(NAMES[name] or [], today[name] or [])
    }
    assert [name for name in gone | changed if f"`{name.rpartition('.')[2]}" not in NEWS] == []


@pytest.mark.parametrize(
    "changed",
    [
        lambda a, *, other=2: 0,
        lambda a, b=1, *, c=3: 0,
        lambda a, new=0, b=1, *, c=2: 0,
        lambda a, b=1, *, c=2, required: 0,
    ],
)
def test_the_snapshot_notices_a_changed_signature(changed):
    old = surface.arguments(lambda a, b=1, *, c=2: 0)
    assert still_takes(old, surface.arguments(lambda a, b=1, *, new=0, c=2: 0))
    assert not still_takes(old, surface.arguments(changed))


def test_every_released_flag_is_still_taken():
    assert set((HERE / LATEST / "flags.txt").read_text().splitlines()) <= set(surface.flags())


@pytest.mark.slow
@pytest.mark.parametrize("student", IDS)
@pytest.mark.parametrize(("release", "lab"), UNMOVED)
def test_findings_typed_in_under_a_release_still_pass(release, lab, student):
    assert_full_marks(release, lab, student, FINDINGS[release][f"{lab} {student}"])


@pytest.mark.slow
@pytest.mark.parametrize(("release", "lab"), [(r, lab) for r in RELEASES for lab in MOVED[r]])
def test_a_lab_whose_findings_moved_can_still_be_done_and_the_changelog_warns(release, lab):
    assert f"`{lab}`" in (NEWS if release == LATEST else CHANGELOG)
    assert_full_marks(release, lab, IDS[0], findings(LABS[release][lab], IDS[0]))


def assert_full_marks(release, lab, student, found):
    notebook = LABS[release][lab]
    names, check = {}, cell(notebook, "check-findings")
    for code in notebook.cells[: notebook.cells.index(cell(notebook, "findings"))]:
        if code.cell_type == "code" and not code.metadata.get("nbgrader", {}).get("grade"):
            exec(code.source.replace('Student("")', f"Student({student!r})"), names)
    exec(check.source, names := names | found)
    assert names["marks"].earned == check.metadata.nbgrader.points > 0


@every_release
def test_released_progress_opens_whole(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(HERE / release / "progress.json", "rolab-progress.json")
    lesson = Lesson("02-random-oracles")
    assert repr(lesson.progress()) == "Guesses made: 2. Exercises passed: 1."
    assert "You said: <b>70" in lesson.predict("blind-cuts").result.value
    assert lesson.check("MyOracle", recall("02-random-oracles", "MyOracle")).passed


@pytest.mark.parametrize(("release", "floor"), [(SECOND, "mean gap"), (LATEST, "median gap")])
def test_a_naive_bayes_that_passed_still_passes(release, floor, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    saved = Path(shutil.copy(HERE / release / "progress.json", "rolab-progress.json"))
    assert floor in saved.read_text()
    Lesson("02-random-oracles").piece("MyNaiveBayes")
    assert capsys.readouterr().out == "MyNaiveBayes: yours.\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "totals"),
    [(FIRST, ["28.0", "5.0"]), (SECOND, ["28.0", "", ""]), (LATEST, ["28.0", "", ""])],
)
def test_a_released_course_keeps_its_marks_and_earns_them_again(release, totals, tmp_path):
    shutil.unpack_archive(HERE / release / "course.zip", tmp_path)
    released = grades(tmp_path)
    assert [row["total"] for row in released.values()] == totals
    assert release == FIRST or released["s1003"]["status"] == "held"
    (tmp_path / "grades.csv").unlink()
    for options in ([], ["--force", "--jobs", "1"]):
        course_command("grade", tmp_path, *options)
        for student, row in (now := grades(tmp_path)).items():
            assert released[student]["notes"] in row.pop("notes") and not row.pop("late")
            assert row.items() < released[student].items()
        assert list(now) == list(released)


@pytest.mark.slow
@every_release
def test_a_released_course_keeps_its_comments_and_history_and_takes_new_work(
    release, tmp_path, capsys
):
    shutil.unpack_archive(HERE / release / "course.zip", course := tmp_path / "course")
    old = [
        path for part in ("history", "records", "submitted") for path in course.glob(f"{part}/**/*")
    ]
    index = uploads.TAKEN  # it lists what a folder of copies holds, and is no student's work
    before = {path: path.read_bytes() for path in old if path.is_file() and path.name != index}
    page = feedback(course, "s1001", GRADED_LAB)
    again = {f"{p.parts[-3]}.ipynb": p.read_bytes() for p in course.glob("submitted/*/*/*.ipynb")}
    grade(course, again, lab=GRADED_LAB)
    said = capsys.readouterr().out
    assert "no mark changed" in said and "runs the students' code" not in said
    for path, content in before.items():
        is_added_to = path.name == "record.jsonl" and path.read_bytes().startswith(content)
        assert is_added_to or path.read_bytes() == content, path
    comments = re.findall("Marker.*", page)
    assert comments or release == FIRST
    assert re.findall("Marker.*", feedback(course, "s1001", GRADED_LAB)) == comments

    course_command("release", course)
    better = again["s1001.ipynb"] + b"\n"
    grade(course, {"s1001.ipynb": better}, lab=GRADED_LAB)
    assert grades(course)["s1001"]["total"] == "28.0"  # its stamp names no course


@pytest.mark.slow
def test_a_released_course_with_lab_5_earns_its_marks_again(tmp_path):
    shutil.unpack_archive(HERE / LATEST / "referee-course.zip", tmp_path)
    source = tmp_path / "source/lab5-referee/lab5-referee.ipynb"
    old = source.read_text("utf-8")
    course_command("grade", tmp_path, "--force", "--jobs", "1")
    assert [float(row["auto"]) for row in grades(tmp_path).values()] == [22, 18]
    assert not any("mended" in row["notes"] for row in grades(tmp_path).values())
    assert source.read_text("utf-8") == old.replace("rolab.lessons.referee", "rolab.referee") != old
    [backup] = tmp_path.glob("history/source/**/*.ipynb")
    assert backup.read_text("utf-8") == old

    late = nbformat.read(tmp_path / "submitted/s1001/lab5-referee/lab5-referee.ipynb", 4)
    assert "rolab.lessons.referee" in cell(late, "setup").source
    cell(late, "setup").source += "\nimport statistics"
    late.cells.append(nbformat.v4.new_code_cell("print(statistics.mean([41, 43]) * 101)"))
    grade(tmp_path, {"s1001.ipynb": nbformat.writes(late).encode()}, lab="lab5-referee")
    assert float(grades(tmp_path)["s1001"]["auto"]) == 22
    assert "4242" in (tmp_path / "autograded/s1001/lab5-referee/lab5-referee.ipynb").read_text(
        "utf-8"
    )


@pytest.mark.slow
def test_every_answer_in_a_released_students_folder_still_passes(tmp_path, monkeypatch):
    shutil.unpack_archive(HERE / LATEST / "student.zip", tmp_path)
    monkeypatch.chdir(tmp_path)
    saved = json.loads(Path("rolab-progress.json").read_text())["lessons"]
    coded = [
        (lesson, name) for lesson in saved for name, code in saved[lesson]["passed"].items() if code
    ]
    assert len(coded) > 10
    for lesson, name in coded:
        assert Lesson(lesson).check(name, recall(lesson, name)).passed, name


@pytest.mark.parametrize("release", [SECOND, LATEST])
def test_a_released_term_keeps_its_owners_holds_and_decisions(release, tmp_path, capsys):
    shutil.unpack_archive(HERE / release / "term.zip", course := tmp_path / "course")
    before = grades(course)
    with without_kernels():
        grade(course)
        assert "runs the students' code" not in capsys.readouterr().out
        assert list(grades(course)) == list(before)
        for student, row in grades(course).items():
            for column in ("status", "auto", "total"):
                assert row[column] == before[student][column], (student, column)
        assert "For ab6." in feedback(course, "ab6", "own")
        assert "after it was marked 1.5" in grades(course)["ab2"]["notes"]
        after = marks(course)
        course_command("grade", course, course / "first-download.zip", "--lab", "own")
        assert marks(course) == after


def resume(settings, folder, **options):
    return rolab.run_study(**settings, out_dir=folder, **{"progress": False} | options)


def files(folder):
    return {f.name: f.read_bytes() for f in folder.iterdir() if f.is_file() and f.suffix != ".lock"}


FLOOR = {(name, method) for name in ("iris", "labor") for method in ("Single", "S-Bagging")}


@pytest.mark.parametrize(
    ("saved", "settings", "version", "corrected"),
    [
        (f"{FIRST}/study", FIRST_STUDY, 1, FLOOR | {("labor", "tree")}),  # it filled labor's holes
        (f"{SECOND}/upgraded-study", FIRST_STUDY, 2, FLOOR),
        (f"{SECOND}/study", STUDY, 2, FLOOR | {("zoo", "Single"), ("zoo", "S-Bagging")}),
        (f"{LATEST}/upgraded-study", FIRST_STUDY, 3, set()),
        (f"{LATEST}/study", NARROW_STUDY, 3, {("yeast", "Single"), ("yeast", "S-Bagging")}),
    ],
)
@pytest.mark.slow
def test_a_released_study_resumes_and_only_the_corrected_folds_run_again(
    saved, settings, version, corrected, tmp_path, monkeypatch
):
    folder, ran, run_fold = shutil.copytree(HERE / saved, tmp_path / "s"), set(), study.run_fold
    (folder / "results.csv").write_text("made from the old folds")
    before, kept = files(folder), StudyFolder(folder).saved()

    def recorded(learners, data, fold, repeat):
        if (data.name, repeat, fold.number) in kept:
            ran.update((data.name, name) for name in learners)
        return run_fold(learners, data, fold, repeat)

    monkeypatch.setattr(study, "run_fold", recorded)
    said = pytest.warns(UserWarning, match=rf"Single on .* kept in .*format-{version}")
    with said if corrected else warnings.catch_warnings(action="error"):
        resumed = resume(settings, folder)
    replayed = {
        (d, m) for d in settings["datasets"] for m in ("tree", "axis") if m in settings["methods"]
    }
    assert ran == corrected | replayed
    assert files(folder / f"format-{version}") == before
    assert_frame_equal(resumed, resume(settings, None))
    assert_frame_equal(pd.read_csv(folder / "results.csv"), resumed)
    if "upgraded" in saved:  # from format 1 by the release, and now again
        assert files(folder / "format-1") == files(HERE / FIRST / "study")
    ran.clear()
    assert_frame_equal(resume(settings, folder, progress=pytest.fail), resumed)


def test_an_edit_is_noticed_from_the_counts_of_a_released_study(tmp_path, monkeypatch):
    folder = shutil.copytree(HERE / SECOND / "study", tmp_path / "s")
    monkeypatch.setattr(AxisOracle, "share", 0.1)
    with pytest.raises(ValueError, match="saved results: axis on"):
        resume(STUDY, folder)
    assert files(folder) == files(HERE / SECOND / "study")


@pytest.mark.filterwarnings("ignore:rolab has corrected")
@pytest.mark.parametrize("when", ["before the settings are rewritten", "after one fold"])
def test_old_and_new_folds_do_not_mix_when_the_upgrade_is_stopped(tmp_path, monkeypatch, when):
    def stop(*_):
        raise KeyboardInterrupt

    folder = shutil.copytree(HERE / FIRST / "study", tmp_path / "s")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        if when.startswith("before"):
            patch.setattr(StudyFolder, "write_settings", stop)
        resume(FIRST_STUDY, folder, progress=stop)
    assert_frame_equal(resume(FIRST_STUDY, folder), resume(FIRST_STUDY, None))
    assert files(folder / "format-1") == files(HERE / FIRST / "study")
