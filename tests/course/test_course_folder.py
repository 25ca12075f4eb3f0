"""A course is a folder: each lesson in it can be added, changed, dropped or broken alone."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from rolab.course import Lesson, course_map
from rolab.course.workspace import copy_course
from tests.lessons.running import NOTEBOOKS, run_cell

ACCURACY = "import numpy as np\ndef accuracy(truth, said):\n    return np.mean(truth == said)"
VOTE = "import math\ndef vote(error):\n    return math.log((1 - error) / error)"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(copy_course(tmp_path / "my course é"))
    return tmp_path / "my course é"


def pass_accuracy():
    run_cell(ACCURACY, names := {"__name__": "__main__"})
    return Lesson("00-start-here").check("accuracy", names["accuracy"])


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_hint_that_is_changed_beside_the_notebook_is_the_one_shown(folder):
    edit(folder / "lessons/start_here/exercises.py", "True counts as 1", "See page 7")
    assert "See page 7" in Lesson("00-start-here").check("accuracy", ...)._repr_html_()


@pytest.mark.parametrize(
    ("file", "typo", "error"),
    [
        ("exercises.py", "def oops(:", SyntaxError),
        ("exercises.py", "{}['missing']", KeyError),
        ("exercises.py", "int('one')", ValueError),
        ("lesson.toml", "asks = ", ValueError),
        ("lesson.toml", "[[questions]]", ValueError),
    ],
)
def test_a_typo_stops_only_its_own_lesson(folder, capsys, file, typo, error):
    assert pass_accuracy().passed
    with (folder / "lessons/start_here" / file).open("a") as broken:
        broken.write(f"\n{typo}\n")
    for name in [name for name in sys.modules if name.startswith("lessons.start_here")]:
        del sys.modules[name]  # as in a new kernel
    other = Lesson("04-boosting")
    run_cell(VOTE, names := {"__name__": "__main__"})
    assert other.check("vote", names["vote"]).advice == "Right on every input that we tried."
    other.piece("accuracy")
    assert "accuracy: yours." in capsys.readouterr().out
    assert "damaged" not in repr(course_map())
    assert ("start_here" in repr(course_map())) == (file == "lesson.toml")
    with pytest.raises(error, match="start_here" if file == "lesson.toml" else None):
        pass_accuracy()


def test_a_piece_is_there_when_its_lesson_has_been_dropped(folder, capsys):
    assert pass_accuracy().passed
    for dropped in ("start_here", "naive_bayes"):
        shutil.rmtree(folder / "lessons" / dropped)
    capsys.readouterr()
    lesson = Lesson("03-bagging")
    assert lesson.piece("MyNaiveBayes").__module__ == "lessons._shared.heavy_pieces"
    assert lesson.piece("accuracy").__name__ == "accuracy"
    assert capsys.readouterr().out.splitlines() == [
        "MyNaiveBayes: the reference version, as you have not passed it.",
        "accuracy: yours.",
    ]
    assert "01-naive-bayes" not in course_map().rich["text/html"]
    with pytest.raises(ValueError, match="no exercise named 'laplace'"):
        lesson.piece("laplace")


def test_the_guess_of_a_dropped_lesson_does_not_go_to_another_with_that_name(folder):
    saved = {"04-boosting": {"guesses": {"figure-1": 50}}}
    (folder / "rolab-progress.json").write_text(json.dumps({"version": 1, "lessons": saved}))
    shutil.rmtree(folder / "lessons/boosting")
    assert Lesson("03-bagging").predict("figure-1").result.value == ""


def test_the_map_and_the_progress_file_import_no_lesson(folder):
    program = (
        "import sys, rolab.course as c; c.Lesson('03-bagging').progress(); c.course_map()\n"
        "print([name for name in sys.modules if name.startswith('lessons.')])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


@pytest.mark.parametrize("beside", ["a course", "no course"])
def test_progress_stays_beside_the_notebook_after_a_change_of_folder(tmp_path, beside):
    if beside == "a course":
        copy_course(tmp_path)
    (tmp_path / "tables").mkdir()
    cells = [
        "from rolab.course import *\nlesson = Lesson('00-start-here')",
        "%cd tables",
        f"{ACCURACY}\nlesson.check('accuracy', accuracy)\nlesson.piece('accuracy')",
        "print(course_map(), recall('00-start-here', 'accuracy').__name__)",
        "print('again:', Lesson('00-start-here').progress())",
    ]
    program = (
        "from IPython import InteractiveShell\n"
        f"for cell in {cells}: InteractiveShell.instance().run_cell(cell).raise_error()"
    )
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert "accuracy: yours." in said and "passed: 1. accuracy" in said
    assert "again: Guesses made: 0. Exercises passed: 1." in said
    assert not list((tmp_path / "tables").iterdir())


@pytest.mark.slow
def test_a_reference_piece_goes_to_worker_processes_from_any_folder(tmp_path):
    program = (
        "import rolab; Oracle = rolab.course.Lesson('06-rank-experiment').piece('MyOracle')\n"
        "import joblib; print(joblib.Parallel(2)(joblib.delayed(repr)(Oracle) for _ in 'ab'))"
    )
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert said.count("lessons._shared.pieces.MyOracle") == 2


def test_the_manuals_own_lesson_works(folder):
    page = (NOTEBOOKS.parent / "docs/writing-lessons.md").read_text("utf-8")
    for path, text in re.findall(r"(?ms)^`(lessons/[\w/.]+)`.*?^```\w+\n(.*?)^```", page):
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    cells = re.findall(r"(?ms)^```py\n(.*?)^```", page.partition("**The notebook.**")[2])
    names = {"__name__": "__main__"}
    _, question, panel, _, untried, _ = (run_cell(cell, names) for cell in cells)
    question.commit("50")
    assert "The result" in question.result.value and untried.status == "not tried yet"
    before = panel.picture.caption
    panel.set(n_rows=200)
    assert panel.picture.caption != before and not panel.error
    run_cell("def error_rate(truth, said):\n    return 1 - np.mean(truth == said)", names)
    assert run_cell(cells[4], names).passed
    assert repr(course_map()) == "Guesses made: 1. Exercises passed: 1."
    assert "10-more-rows" in course_map().rich["text/html"]


@pytest.mark.parametrize(
    ("file", "old", "new", "error", "told"),
    [
        ("exercises.py", "return np.mean(truth ==", "return np.mean(truht ==", NameError, "truht"),
        ("exercises.py", "hints=[", "hints='One hint.' or [", ValueError, "must be a list"),
        ("lesson.toml", "exercises =", "excercises =", ValueError, "has `excercises`"),
        ("lesson.toml", '["accuracy"]', "[]", ValueError, "added to `exercises`"),
    ],
)
def test_an_authors_mistake_is_raised_and_not_put_down_to_the_student(
    folder, file, old, new, error, told
):
    edit(folder / "lessons/start_here" / file, old, new)
    with pytest.raises(error, match=told):
        pass_accuracy()


def test_two_lessons_that_share_a_name_both_say_so(folder, capsys):
    edit(folder / "lessons/start_here/lesson.toml", '["accuracy"]', '["vote"]')
    shutil.copytree(folder / "lessons/words", folder / "lessons/mine")
    capsys.readouterr()
    for lesson in ("00-start-here", "04-boosting", "01c-words", "03-bagging"):
        Lesson(lesson)
    first, second, copied = capsys.readouterr().out.splitlines()
    assert "exercise 'vote'" in first and "exercise 'vote'" in second
    assert "the same `notebook`" in copied
