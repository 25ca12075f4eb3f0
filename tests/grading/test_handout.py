import os
import re
import subprocess
import sys

import nbformat
import pytest

from rolab.cli import main
from tests.grading.classroom import cell, course_command
from tests.lessons.running import LESSONS


def handout(course, out, *options):
    course_command("handout", course, "--out", out, *options)
    return sorted(path.relative_to(out).as_posix() for path in out.rglob("*.ipynb"))


def test_a_handout_has_the_lecturers_own_lab_and_no_solution(course, tmp_path):
    source = course / "source" / "sums" / "sums.ipynb"
    source.write_text(source.read_text().replace("double", "twice"))  # and not released again
    (source.parent / "numbers.csv").write_text("1,2")
    out = tmp_path / "class"
    assert handout(course, out) == [*(f"{name}.ipynb" for name in LESSONS), "labs/sums/sums.ipynb"]
    lab = nbformat.read(out / "labs" / "sums" / "sums.ipynb", 4)
    assert "YOUR CODE HERE" in cell(lab, "twice").source
    assert "777" not in nbformat.writes(lab) and "Because it is so" not in nbformat.writes(lab)
    assert (out / "labs" / "sums" / "numbers.csv").read_text() == "1,2"
    assert (out / "reference" / "glossary.md").is_file()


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
    with pytest.raises(ValueError, match="another version of labs/sums"):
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
    assert not list(tmp_path.rglob("00-*"))


@pytest.mark.slow
def test_the_handouts_rolab_installs_whole_and_holds_no_labs_solution(course, tmp_path):
    handout(course, tmp_path / "class", "--lessons", "06")
    program = (
        "import rolab; p = rolab.course.Lesson('06-rank-experiment').panels; "
        "print(rolab.__file__, len(rolab.load('iris').y), p.league_table())"
    )
    [words] = re.findall("python (-m pip .*)", (tmp_path / "class/README.md").read_text())
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-build-isolation", "--quiet", "--target", site]
    subprocess.run([sys.executable, *words.split(), *offline], cwd=tmp_path / "class", check=True)
    assert not [*site.rglob("*.ipynb"), *site.rglob("practice-*"), *site.rglob("making.py")]
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-c", program]
    said = subprocess.check_output(command, cwd=tmp_path / "class", env=environment)
    assert said.decode().startswith(f"{site / 'rolab' / '__init__.py'} 150 [The league table] In")
