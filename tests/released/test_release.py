"""What was written against release 4647907, or stored by it, goes on working."""

import importlib
import json
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import rolab
from rolab.course import Lesson, recall, source
from rolab.experiments import study
from rolab.experiments.study_folder import StudyFolder
from rolab.panels import Panel
from tests.course.teaching.classroom import cell, course_command, grades
from tests.lessons.running import run_cell
from tests.released import surface
from tests.released.record import IDS, STUDY

RELEASE = Path(__file__).parent / "4647907"
NOTEBOOKS = zipfile.Path(RELEASE / "notebooks.zip")
NAMES = json.loads((RELEASE / "names.json").read_text())
FINDINGS = json.loads((RELEASE / "lab-findings.json").read_text())


def notebooks_in(folder):
    files = [file for file in folder.iterdir() if file.is_file()]
    return {file.stem: nbformat.reads(file.read_text("utf-8"), 4) for file in files}


LESSONS, LABS = notebooks_in(NOTEBOOKS), notebooks_in(NOTEBOOKS / "labs")


def still_takes(old, new):
    """Every old argument is as it was, and any new one has a default and comes after them."""
    positional = [argument for argument in old if argument[1] != "KEYWORD_ONLY"]
    in_place = [a for a in new if a[1] != "KEYWORD_ONLY"][: len(positional)] == positional
    return in_place and all(a in new for a in old) and all(len(a) == 3 for a in new if a not in old)


def test_every_released_name_takes_its_released_arguments():
    today = surface.names()
    for name in NAMES.keys() - today.keys():  # what a class once offered, each model may now hold
        _, model, attribute = name.split(".")
        assert hasattr(getattr(rolab, model)().fit([[0], [1]], [0, 1]), attribute)
    assert [n for n, old in NAMES.items() if old and not still_takes(old, today[n] or [])] == []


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
    assert set((RELEASE / "flags.txt").read_text().splitlines()) <= set(surface.flags())


def test_a_released_import_path_gives_the_module_in_its_new_place():
    import rolab.panels.bagging
    from rolab.panels.boosting import rounds

    assert rolab.panels.bagging is importlib.import_module("rolab.lessons.bagging.panels")
    assert rounds.__module__ == "rolab.lessons.boosting.panels"
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("rolab.panels.no_such_lesson")


@pytest.mark.parametrize("name", sorted(LESSONS))
def test_a_released_lesson_runs_unchanged_and_prints_what_it_did(
    name, tmp_path, monkeypatch, capsys
):
    assert len(LESSONS) == 9
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for code in (each for each in LESSONS[name].cells if each.cell_type == "code"):
        shown = run_cell(code.source, namespace)
        printed, stored = capsys.readouterr().out, "".join(o.get("text", "") for o in code.outputs)
        if "verdict" in code.source:  # it has gained an interval, and its limits give today's rule
            printed, stored = (text.partition("Limits:")[0] for text in (printed, stored))
            printed = re.sub("The 95% interval.*\n", "", printed)
        assert printed == stored
        assert not (isinstance(shown, Panel) and shown.error), shown.error


def test_a_listing_survives_the_loss_of_a_private_name():
    whole = source(rolab.AdaBoostM1).rich
    assert source(rolab.AdaBoostM1, until="def _one_round").rich == whole
    assert "nothing called 'gone'" in source("gone").rich["text/markdown"]


@pytest.mark.parametrize("student", IDS)
@pytest.mark.parametrize("lab", sorted(LABS))
def test_findings_typed_in_under_the_release_still_pass(lab, student):
    names, check = {}, cell(LABS[lab], "check-findings")
    for code in LABS[lab].cells[: LABS[lab].cells.index(cell(LABS[lab], "findings"))]:
        if code.cell_type == "code" and not code.metadata.get("nbgrader", {}).get("grade"):
            exec(code.source.replace('Student("")', f"Student({student!r})"), names)
    exec(check.source, names := names | FINDINGS[f"{lab} {student}"])
    assert names["marks"].earned == check.metadata.nbgrader.points > 0


def test_released_progress_opens_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASE / "progress.json", "rolab-progress.json")
    lesson = Lesson("02-random-oracles")
    assert repr(lesson.progress()) == "Guesses made: 2. Exercises passed: 1."
    assert "You said: <b>70" in lesson.predict("blind-cuts").result.value
    assert lesson.check("MyOracle", recall("02-random-oracles", "MyOracle")).passed


def test_a_released_course_keeps_its_marks_and_earns_them_again(tmp_path):
    shutil.unpack_archive(RELEASE / "course.zip", tmp_path)
    released = grades(tmp_path)
    assert [row["total"] for row in released.values()] == ["28.0", "5.0"]
    (tmp_path / "grades.csv").unlink()
    for options in ([], ["--force", "--jobs", "1"]):
        course_command("grade", tmp_path, *options)
        assert grades(tmp_path) == released


@pytest.fixture
def half_done(tmp_path):
    return shutil.copytree(RELEASE / "study", tmp_path / "study")


def resume(folder, **options):
    return rolab.run_study(**STUDY, out_dir=folder, **{"progress": False} | options)


def test_a_released_study_resumes_and_only_the_corrected_folds_run_again(half_done, monkeypatch):
    """labor has missing values, which the release filled in for the tree. iris has none."""
    (half_done / "results.csv").write_text("made from the old folds")
    before, ran, run_fold = (
        {f.name: f.read_bytes() for f in half_done.iterdir()},
        [],
        study.run_fold,
    )

    def recorded(learners, data, fold, repeat):
        ran.extend((data.name, name) for name in learners if repeat == 0)
        return run_fold(learners, data, fold, repeat)

    monkeypatch.setattr(study, "run_fold", recorded)
    with pytest.warns(UserWarning, match=r"results: tree on labor\. .* kept in .*format-1"):
        resumed = resume(half_done)
    assert ran == [("labor", "tree")] * 3
    assert {f.name: f.read_bytes() for f in (half_done / "format-1").iterdir()} == before
    assert_frame_equal(resumed, resume(None))
    assert_frame_equal(pd.read_csv(half_done / "results.csv"), resumed)

    old = [json.loads(line) for line in before["folds.jsonl"].split(b"\n")[1:]]
    old_tree = [fold["correct"]["tree"] for fold in old if fold["dataset"] == "labor"]
    new_tree = resumed.query("dataset == 'labor' and method == 'tree' and repeat == 0").correct
    assert not np.array_equal(old_tree, new_tree)


@pytest.mark.filterwarnings("ignore:rolab now runs")
@pytest.mark.parametrize("when", ["before the settings are rewritten", "after one fold"])
def test_old_and_new_folds_do_not_mix_when_the_upgrade_is_stopped(half_done, monkeypatch, when):
    def stop(*_):
        raise KeyboardInterrupt

    journal = (half_done / "folds.jsonl").read_bytes()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        if when.startswith("before"):
            patch.setattr(StudyFolder, "_write_settings", stop)
        resume(half_done, progress=stop)
    assert_frame_equal(resume(half_done), resume(None))
    assert (half_done / "format-1" / "folds.jsonl").read_bytes() == journal
