"""Nothing goes out unchecked."""

import shutil

import nbformat
import pytest

from rolab.cli import main
from tests.grading.classroom import answered, cell, course_command, grade, hand_in, lab_cell
from tests.grading.platforms import roster

pytestmark = pytest.mark.slow
PARTS = "marks = Marks()\nwith marks.part({}, 'it doubles'):\n    assert double(4) == 8\n"


def rewrite(course, **sources):
    path = course / "source/sums/sums.ipynb"
    notebook = nbformat.read(path, 4)
    cell(notebook, "setup").source = "from rolab.course.labs import Marks, Student"
    for name, source in sources.items():
        cell(notebook, name.replace("_", "-")).source = source
    hand_in(path, notebook)


@pytest.mark.parametrize(
    ("sources", "told"),
    [
        ({"check_double": "assert double(2) == 5"}, "gets 0 of 2 in check-double: .*AssertionErr"),
        ({"check_double": "assert callable(double)"}, "a blank notebook gets 2 of 2 in check-doub"),
        ({"check_double": PARTS.format(1) + "marks.earned"}, "add up to 1, but the cell has 2"),
        ({"check_double": PARTS.format(3) + "marks.earned"}, "add up to more than its 2 points"),
    ],
)
def test_a_faulty_lab_is_refused_and_its_last_release_stands(course, tmp_path, sources, told):
    record = (course / "records/sums/record.jsonl").read_bytes()
    rewrite(course, **sources)
    with pytest.raises(ValueError, match=told):
        course_command("handout", course, "--labs", "sums", "--out", tmp_path / "class")
    assert (course / "records/sums/record.jsonl").read_bytes() == record
    assert not (tmp_path / "class").exists()


@pytest.mark.parametrize("ending", ["print(marks.earned)", "", "marks.earned;"])
def test_a_tests_parts_decide_its_marks_however_it_ends(course, ending):
    rewrite(course, check_double=PARTS.format(2) + ending)
    course_command("release", course)
    wrong = answered(course, "sums", "ab2")
    cell(wrong, "double").source = "def double(x): return x"
    files = {"ab1.ipynb": answered(course, "sums", "ab1"), "ab2.ipynb": wrong}
    assert grade(course, files, lab="sums") == {"ab1": "5.0", "ab2": "3.0"}


def test_check_names_the_id_on_which_the_solution_fails(course, tmp_path, capsys):
    rewrite(course, check_double="assert double(2) == 4 and me.id != 'ab2', 'too few rows'")
    course_command("release", course)  # its quick proof is on another id
    hand_in(tmp_path / "roster.csv", roster("own", [1, 2]))
    words = ["course", "check", course, "--lab", "sums", "--roster", tmp_path / "roster.csv"]
    assert main(list(map(str, words))) == 2
    [fault] = capsys.readouterr().err.partition("Faults:")[2].strip().splitlines()
    assert "for the id ab2, gets 0 of 2 in check-double" in fault and "too few rows" in fault


def test_check_runs_the_lessons_and_lists_every_file_of_the_handout(course, tmp_path, capsys):
    for notebook in sorted(course.glob("notebooks/*.ipynb"))[1:]:
        notebook.unlink()
    (course / "source/sums/table.csv").write_text("1,2")
    source = nbformat.read(course / "source/sums/sums.ipynb", 4)
    source.cells.append(lab_cell("about", "The numbers are in `table.csv`.", kind="markdown"))
    hand_in(course / "source/sums/sums.ipynb", source)
    hand_in(tmp_path / "roster.csv", roster("own", [1]))
    words = ["course", "check", str(course), "--roster", str(tmp_path / "roster.csv")]
    assert main(words) == 0
    listing = capsys.readouterr().out.partition("would go out:\n")[2]
    assert "labs/sums" not in listing.partition("stay back until you name")[0]
    lines = listing.splitlines()
    folders = [line.strip().split(": ") for line in lines if line.startswith("  ")]
    listed = {
        f"{at}{name}".removeprefix("./") for at, names in folders for name in names.split(", ")
    }
    out = tmp_path / "class"
    course_command("handout", course, "--lessons", "00", "--labs", "sums", "--out", out)
    written = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    assert listed == {path for path in written if not path.endswith(".lock")}
    assert "labs/sums/table.csv" in listed

    shutil.rmtree(course / "source")
    code = course / "notebooks/lessons/start_here"
    for file, old, new, told in [
        ("questions.py", "Scale(0, 100", "Scale(0, 10", "is not among its choices"),
        ("exercises.py", "np.sum(truth", "np.summ(truth", "does not get its own advice"),
        ("panels.py", "return Picture(", "return Pictuer(", "the panel “One cut"),
    ]:
        text = (code / file).read_text("utf-8")
        (code / file).write_text(text.replace(old, new), "utf-8")
        capsys.readouterr()
        assert main(words) == 2 and told in capsys.readouterr().err
    (code / "panels.py").write_text("def oops(:")
    assert main(words) == 2 and "SyntaxError" in capsys.readouterr().err
