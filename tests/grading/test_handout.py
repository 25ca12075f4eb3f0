import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import nbformat
import pytest

from rolab.cli import main
from rolab.course.labs import without_solutions
from rolab.grading import releasing
from rolab.grading.folder import Course
from rolab.grading.lab_files import named_files
from tests.grading.classroom import course_command
from tests.lessons.running import LESSONS


def handout(course, out, *options):
    course_command("handout", course, "--out", out, *options)
    return sorted(path.relative_to(out).as_posix() for path in out.rglob("*.ipynb"))


def test_a_lab_of_ones_own_goes_out_only_once_it_is_named(own, tmp_path):
    shutil.copytree(own / "source/own", own / "source/lab1-naive-bayes")
    (own / "source/lab1-naive-bayes/own.ipynb").rename(
        own / "source/lab1-naive-bayes/lab1-naive-bayes.ipynb"
    )
    assert handout(own, tmp_path / "class", "--lessons", "00") == ["00-start-here.ipynb"]
    assert handout(own, tmp_path / "class")[len(LESSONS) :] == [
        "labs/lab1-naive-bayes/lab1-naive-bayes.ipynb"
    ]
    assert handout(own, tmp_path / "class", "--labs", "own")[-1] == "labs/own/own.ipynb"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('pd.read_csv("a.csv")', ["a.csv"]),
        ("The table is in data/b.csv.", ["data/b.csv"]),
        ('Path("data").glob("*")', ["data/b.csv", "data/key.csv"]),
        ("import numpy, helper", ["helper.py", "a.csv"]),
        ("Your data is in extra.csv, and a helper is at hand.", []),
    ],
)
def test_a_file_goes_out_if_the_students_copy_names_it(text, named):
    files = dict.fromkeys(["a.csv", "data/b.csv", "data/b.csv~", "data/key.csv", "a.csv.bak"], b"")
    assert list(named_files(text, files | {"helper.py": b'open("a.csv")'})) == named


@pytest.mark.slow
def test_no_file_of_a_handout_holds_a_solution_a_hidden_test_or_a_secret(tmp_path, monkeypatch):
    monkeypatch.setattr(releasing, "POOL_SIZE", 2)
    course_command("init", course := tmp_path / "course")
    hidden = {course_secret := Course(course).secret(), "TU9ERUwtRklHVVJF", "ONLY FOR THE MARKER"}
    for source in course.glob("source/*/*.ipynb"):
        notebook = nbformat.read(source, 4)
        given = "\n".join(map(without_solutions, notebook.cells))
        lines = {line.strip() for each in notebook.cells for line in each.source.splitlines()}
        hidden |= {line for line in lines if len(line) > 60 and line not in given}
        answer = notebook.cells[-3]
        assert answer.cell_type == "markdown" and "BEGIN SOLUTION" in answer.source
        answer.attachments = {"model.png": {"image/png": "TU9ERUwtRklHVVJF"}}
        answer.source = answer.source.replace("=== END", "![](attachment:model.png)\n=== END")
        nbformat.write(notebook, source)
        for copy in (".ipynb.bak", ".ipynb~", ".py", ".md", "-Copy1.ipynb", " old.txt"):
            shutil.copy(source, source.with_name(source.stem + copy))
        (source.parent / f"{source.stem}.pdf").write_bytes(zlib.compress(source.read_bytes()))
        shutil.copytree(source.parent, source.parent / ".ipynb_checkpoints")
        (source.parent / "answers.csv").write_text("ONLY FOR THE MARKER")
    (course / "notebooks/lessons/bagging/exam-questions").mkdir()
    private = ["slides.html", "teaching-notes.md.bak", "exam-questions (1).md", "panels.py~"]
    for name in [*private, "Copy of Teaching-notes.md", "exam-questions/2027.md"]:
        (course / "notebooks/lessons/bagging" / name).write_text("ONLY FOR THE MARKER")
    handout(course, out := tmp_path / "class")

    [key] = [f for f in course.glob("records/lab5*/files/*") if f.read_bytes()[:1] == b"["]
    hidden |= {repr(min(study["p_values"].values())) for study in json.loads(key.read_bytes())}
    texts = []
    for path in filter(Path.is_file, out.rglob("*")):
        if path.suffix == ".ipynb":
            texts += [each.source for each in nbformat.read(path, 4).cells]
        if path.suffix == ".zip":
            texts += [inside.read_text("utf-8") for inside in zipfile.Path(path).iterdir()]
        texts.append(path.read_bytes().decode(errors="replace"))
    everything = "\n".join(texts)
    assert len(hidden) > 150 and course_secret in hidden
    assert [line for line in hidden if line in everything] == []
    assert sorted(path.suffix for path in out.glob("labs/*/*")) == [".ipynb"] * 5 + [".zip"]


@pytest.mark.slow
def test_a_handout_grows_week_by_week_and_no_edit_to_it_is_lost(course, tmp_path):
    out = tmp_path / "class"
    first = ["00-start-here.ipynb", "01-naive-bayes.ipynb"]
    assert handout(course, out, "--lessons", "00,01", "--labs", "") == first
    assert {path.name for path in out.glob("lessons/*")} == {"_shared", "start_here", "naive_bayes"}
    (out / first[0]).write_text("edited")
    later = handout(course, out, "--lessons", "00,01b", "--labs", "sum")
    assert later == [*first, "01b-honest-scores.ipynb", "labs/sums/sums.ipynb"]
    assert (out / first[0]).read_text() == "edited"

    (out / later[-1]).write_text("edited")
    source = course / "source" / "sums" / "sums.ipynb"
    source.write_text(source.read_text().replace("double", "twice"))
    with pytest.raises(ValueError, match="not as this course wrote them: labs/sums"):
        handout(course, out)
    assert (out / later[-1]).read_text() == "edited"


def test_the_public_course_does_not_update_a_handout(course, tmp_path, capsys):
    before = handout(course, tmp_path / "class", "--lessons", "00")
    assert main(["copy", str(tmp_path / "class")]) == 2
    assert "holds another course" in capsys.readouterr().err
    assert len(list(tmp_path.glob("class/**/*.ipynb"))) == len(before)


@pytest.mark.parametrize(
    ("out", "options", "complaint"),
    [
        ("class", ["--lessons", "1"], "no lesson 1. The lessons are 00, 01, 01b"),
        ("class", ["--labs", "lab9"], "must name one lab"),
        (".", [], "has the solutions"),
        ("course/source/class", [], "has the solutions"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(course, tmp_path, out, options, complaint):
    with pytest.raises(ValueError, match=complaint):
        handout(course, tmp_path / out, *options)
    assert list(tmp_path.rglob("00-*")) == [course / "notebooks/00-start-here.ipynb"]


@pytest.mark.slow
def test_the_handouts_rolab_installs_whole_and_holds_no_labs_solution(course, tmp_path):
    handout(course, tmp_path / "class", "--lessons", "06")
    program = (
        "import rolab; p = rolab.course.Lesson('06-rank-experiment').panels; "
        "print(rolab.__file__, len(rolab.load('iris').y), p.league_table())"
    )
    [words] = re.findall("bin/(pip install \\S*)", (tmp_path / "class/README.md").read_text())
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-build-isolation", "--quiet", "--target", site]
    subprocess.run(
        [sys.executable, "-m", *words.split(), *offline], cwd=tmp_path / "class", check=True
    )
    assert (site / "bin" / "rolab").is_file()
    assert not [*site.rglob("*.ipynb"), *site.rglob("practice-*"), *site.rglob("making.py")]
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-c", program]
    said = subprocess.check_output(command, cwd=tmp_path / "class", env=environment)
    assert said.decode().startswith(f"{site / 'rolab' / '__init__.py'} 150 [The league table] In")
