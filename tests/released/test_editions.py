"""Students' folders of every release come through `rolab copy --new-editions` with their work."""

import contextlib
import io
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest

from rolab._advice import shell_word
from rolab._files import files_in
from rolab.cli import main
from rolab.course.checks import Feedback
from rolab.course.stamps import cell_digest
from rolab.course.workspace import last_worked_on
from rolab.panels import Panel
from tests.lessons.running import LESSONS, NOTEBOOKS, run_cell
from tests.released.test_release import FIRST, HERE, LATEST, RELEASES, SECOND, notebooks_in

every_release = pytest.mark.parametrize("release", RELEASES)
HALF_WRITTEN = "def vote(error):\n    return np.log((1 - error) /  # over what?"
HELPER = "def my_mean(values):\n    return sum(values) / len(values)"
ACCURACY = "def accuracy(truth, predicted):\n    return my_mean(truth == predicted)"
NOTE = "Ask about $\\hat y$ on Tuesday, é."


def students_folder(release, folder):
    """As recorded, and with a helper, a note, an import and a half-written answer added."""
    shutil.unpack_archive(HERE / release / "student.zip", folder)
    first = nbformat.read(folder / "00-start-here.ipynb", 4)
    first.cells[1].source += "\nimport statistics"
    next(cell for cell in first.cells if cell.source.startswith("def accuracy")).source = ACCURACY
    first.cells[2:2] = [nbformat.v4.new_code_cell(HELPER), nbformat.v4.new_markdown_cell(NOTE)]
    first.cells.append(nbformat.v4.new_code_cell("print('mine:', statistics.mean([1, 3]))"))
    nbformat.write(first, folder / "00-start-here.ipynb")
    boosting = nbformat.read(folder / "04-boosting.ipynb", 4)
    next(c for c in boosting.cells if c.source.startswith("def vote")).source = HALF_WRITTEN
    nbformat.write(boosting, folder / "04-boosting.ipynb")
    return files_in(folder)


def copy(folder, *options):
    with contextlib.redirect_stdout(io.StringIO()) as said:
        assert main(["copy", str(folder), *options]) == 0
    return said.getvalue()


def sources(content):
    return [cell.source for cell in nbformat.reads(content.decode(), 4).cells]


@every_release
def test_a_plain_copy_changes_nothing_and_says_what_is_true(release, tmp_path):
    before = students_folder(release, tmp_path)
    said = copy(tmp_path)
    assert before.items() <= files_in(tmp_path).items()
    [stopped] = re.findall("stop at their first cell.*: (.*).", said)
    lessons = [f"{name}.ipynb" for name in sorted(notebooks_in(release))]
    assert stopped.split(", ") == lessons + ["labs/lab5-referee.ipynb"] * (release == LATEST)
    assert f"rolab copy {shell_word(str(tmp_path))} --new-editions" in said
    assert "--new-editions" in (tmp_path / last_worked_on(tmp_path)).read_text()
    for notebook in notebooks_in(release).values():
        with pytest.raises(ImportError):
            exec(next(cell.source for cell in notebook.cells if cell.cell_type == "code"), {})


@every_release
def test_the_upgrade_loses_no_file_and_no_cell_of_the_students(release, tmp_path):
    before = students_folder(release, tmp_path)
    copy(tmp_path)
    said = copy(tmp_path, "--new-editions")
    now, aside = files_in(tmp_path), files_in(tmp_path / "earlier-editions" / "1")
    assert [path for path in before if before[path] not in (now[path], aside.get(path))] == []
    assert all(now[path] == before[path] for path in before if re.match(r"labs/lab[1-4]", path))
    assert sorted(path.stem for path in tmp_path.glob("*.ipynb")) == LESSONS

    carried = {source for name in LESSONS for source in sources(now[f"{name}.ipynb"])}
    for name, blank in notebooks_in(release).items():
        theirs = set(sources(before[f"{name}.ipynb"])) - {cell.source for cell in blank.cells}
        assert {source for source in theirs - carried if "Lesson(" not in source} == set()
    assert {HALF_WRITTEN, HELPER, NOTE} <= carried
    no_longer_set = {FIRST: ["conclusion"], SECOND: ["accuracy_interval", "report"], LATEST: []}
    assert sorted(re.findall("Could not place (\\w+)", said)) == no_longer_set[release]
    assert "new edition" not in copy(tmp_path) and last_worked_on(tmp_path).endswith(".ipynb")
    assert aside.keys() <= before.keys()


@pytest.mark.slow
@every_release
def test_the_new_lessons_run_on_the_old_answers(release, tmp_path, monkeypatch, capsys):
    students_folder(release, tmp_path)
    [carried] = re.findall("Answers carried over: (.*).", copy(tmp_path, "--new-editions"))
    monkeypatch.chdir(tmp_path)
    # One is unfinished. The other quotes a verdict of 0.2, which a correction has since changed.
    not_right = {FIRST: set(), SECOND: {"recommendation"}, LATEST: {"reweight"}}[release]
    verdicts = {}
    for lesson in LESSONS:
        cells = nbformat.read(f"{lesson}.ipynb", 4).cells
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        if not any(f'check("{name}"' in cell for name in carried.split(", ") for cell in code):
            continue
        names = {"__name__": "__main__"}
        for source in code:
            for panel in re.findall(r"if (\w+)\.scores is not None", source):
                names[panel].run()  # the text has told the student to press Run
            if source == HALF_WRITTEN:  # the student finishes it
                source = source.replace(" # over what?", "error)")
            shown = run_cell(source.replace("total = sum(weights  # ?", "..."), names)
            assert not (isinstance(shown, Panel) and shown.error), shown.error
            if isinstance(shown, Feedback):
                verdicts[shown.name] = shown
    answers = carried.split(", ")
    assert len(answers) == {FIRST: 22, SECOND: 37, LATEST: 17}[release]
    assert {name for name in answers if not verdicts[name].passed} == not_right
    # An answer that was written in one piece needs none of today's steps.
    steps = {"MyGaussianNB": "log_score_table", "MyOracleClassifier": "train_sides"}
    whole = [name for name in steps if name in answers]
    assert whole or release == FIRST
    assert all(verdicts[steps[name]].status == "not tried yet" for name in whole)
    assert "NOT SAVED" not in str(verdicts) and "mine: 2" in capsys.readouterr().out


def test_answers_in_an_edition_that_was_put_beside_the_old_one_are_carried_too(tmp_path):
    shutil.unpack_archive(HERE / SECOND / "student.zip", tmp_path)
    beside = notebooks_in(LATEST)["00-start-here"]
    next(cell for cell in beside.cells if cell.source.startswith("def accuracy")).source = ACCURACY
    nbformat.write(beside, tmp_path / "00-start-here-edition-1a2b3c4d.ipynb")
    said = copy(tmp_path, "--new-editions")
    assert ACCURACY in sources((tmp_path / "00-start-here.ipynb").read_bytes())
    assert "Could not place an older accuracy" in said
    assert len(list(tmp_path.glob("earlier-editions/1/00-*"))) == 2


@pytest.mark.parametrize("kind", ["student", "handout"])
def test_lab_5_gets_its_one_import_changed_and_runs(kind, tmp_path, monkeypatch):
    shutil.unpack_archive(HERE / LATEST / f"{kind}.zip", tmp_path)
    if kind == "handout":
        (tmp_path / "rolab-package").mkdir()  # the record leaves it out
    [lab] = tmp_path.rglob("lab5-referee.ipynb")
    old, notebooks = lab.read_text("utf-8"), set(tmp_path.rglob("*.ipynb"))
    copy(tmp_path, "--new-editions")
    assert lab.read_text("utf-8") == old.replace("rolab.lessons.referee", "rolab.referee") != old
    assert (tmp_path / "earlier-editions/1" / lab.relative_to(tmp_path)).read_text("utf-8") == old
    if kind == "student":  # new lessons arrive, unless a lecturer chose the lessons
        notebooks |= {tmp_path / f"{lesson}.ipynb" for lesson in LESSONS}
    assert {p for p in tmp_path.rglob("*.ipynb") if "earlier" not in str(p)} == notebooks
    monkeypatch.chdir(lab.parent)
    names = {}
    for cell in nbformat.read(lab, 4).cells[:6]:
        if cell.cell_type == "code":
            run_cell(cell.source, names)
    assert len(names["study"].data) > 100


def test_the_table_of_released_cells_is_that_of_the_releases():
    listed = json.loads(Path(NOTEBOOKS.parent, "data/released-cells.json").read_bytes())
    found = {}
    for release in RELEASES:
        for name, notebook in notebooks_in(release).items():
            found.setdefault(f"{name}.ipynb", set()).update(
                cell_digest(c.source) for c in notebook.cells
            )
    assert {name: set(digests.split()) for name, digests in listed.items()} == found
