import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from joblib.externals.loky.backend.reduction import dumps, loads

from lessons.start_here.exercises import accuracy
from rolab.course import Lesson, course_map, recall
from rolab.course.progress import FILE_NAME, Progress
from tests.lessons.running import SYLLABUS, run_cell


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def guess(value):
    question = Lesson("00-start-here").predict("straight-cut")
    question.commit(str(value))
    return question


def test_nothing_is_revealed_or_saved_before_the_student_commits(tmp_path):
    question = Lesson("00-start-here").predict("straight-cut")
    question.control.value = 70
    assert question.result.value == "" and list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("typed", ["", "ninety", "101", "-1", "9.5", "nan"])
def test_a_guess_that_is_not_on_the_scale_is_refused_and_can_be_made_again(typed, tmp_path):
    question = guess(typed)
    assert "whole number from 0 to 100" in question.result.value and not [*tmp_path.iterdir()]
    question.commit("0")
    question.commit("50")
    assert "You said: <b>0%" in question.result.value


def test_an_option_must_be_chosen_before_it_is_committed(tmp_path):
    question = Lesson("02-random-oracles").predict("whole-and-parts")
    question.commit(-1)
    assert "Choose one" in question.result.value and not [*tmp_path.iterdir()]


def test_a_guess_and_a_pass_outlast_the_kernel_and_show_on_the_map():
    assert "You said: <b>70%" in guess(70).result.value
    Lesson("00-start-here").check("accuracy", accuracy)
    Lesson("00-start-here").check("accuracy", lambda truth, predicted: 0)
    again = Lesson("00-start-here").predict("straight-cut")
    assert "You said: <b>70%" in again.result.value and again.control.disabled
    assert repr(course_map()) == "Guesses made: 1. Exercises passed: 1."
    assert all(
        f"{c.name}.ipynb" in course_map().rich["text/html"] for c in SYLLABUS.lessons.values()
    )


def test_a_saved_guess_that_is_no_longer_an_option_is_asked_again(tmp_path):
    Progress(tmp_path, SYLLABUS).record(
        "02-random-oracles", "guesses", "whole-and-parts", "An old option"
    )
    assert Lesson("02-random-oracles").predict("whole-and-parts").result.value == ""


def test_writers_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:  # each Progress takes the file's lock as a kernel would
        list(
            pool.map(
                lambda n: Progress(tmp_path, SYLLABUS).record("l", "passed", str(n), ""), range(24)
            )
        )
    assert len(Progress(tmp_path, SYLLABUS).read("l", "passed")) == 24


@pytest.mark.parametrize(
    ("stored", "told"),
    [
        (b'{"version": 1, "less', "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"[]", "damaged"),
        (b'{"version": 1, "lessons": {"00-start-here": {"passed": 3}}}', "damaged"),
        (json.dumps({"version": 3, "lessons": {}}).encode(), "newer rolab"),
    ],
)
def test_a_file_that_is_not_understood_is_left_alone_and_the_lesson_goes_on(tmp_path, stored, told):
    (tmp_path / FILE_NAME).write_bytes(stored)
    verdict = Lesson("00-start-here").check("accuracy", accuracy)
    assert verdict.passed and told in verdict.advice
    assert told in guess(70).result.value
    assert told in repr(course_map())
    assert (tmp_path / FILE_NAME).read_bytes() == stored


def test_a_folder_that_cannot_be_written_is_told_in_words(tmp_path):
    (tmp_path / f".{FILE_NAME}.new").mkdir()
    assert "could not be saved" in Lesson("00-start-here").check("accuracy", accuracy).advice


CELL = """
from math import floor
STRIPES = 4
print("this line is not kept", undefined_later)

class Stripes:
    def fit(self, points, rng):
        self.shift = rng.random()

    def side(self, points):
        return np.array([floor(STRIPES * (x + self.shift)) % 2 == 0 for x in points[:, 0]])
"""


def test_the_oracle_that_passed_comes_back_in_a_later_lesson_and_can_go_to_a_worker():
    assert recall("02-random-oracles", "MyOracle") is None
    namespace = {"__name__": "__main__", "np": np, "undefined_later": 0}
    run_cell(CELL, namespace)
    assert Lesson("02-random-oracles").check("MyOracle", namespace["Stripes"]).passed
    oracle = loads(dumps(recall("02-random-oracles", "MyOracle")()))
    oracle.shift = 0
    assert oracle.side(np.array([[0.1], [0.3]])).tolist() == [True, False]


def from_the_site(folder, name, **kinds):
    content = json.dumps({"version": 2, "lessons": {"00-start-here": kinds}})
    (folder / name).write_text(content)
    return content


def test_a_download_from_the_site_is_added_and_replaces_nothing(tmp_path, capsys):
    guess(70)
    code = "def accuracy(truth, predicted):\n    return sum(truth == predicted) / len(truth)"
    name = "rolab-site-progress (1).json"
    content = from_the_site(tmp_path, name, guesses={"straight-cut": 5}, passed={"accuracy": code})
    lesson = Lesson("00-start-here")
    assert f"{name}, has been added" in capsys.readouterr().out
    saved = json.loads((tmp_path / FILE_NAME).read_text())["lessons"]["00-start-here"]
    assert saved["guesses"] == {"straight-cut": 70} and saved["passed"] == {"accuracy": code}
    assert lesson.check("accuracy", ...).example == code  # an untouched stub shows it
    Lesson("00-start-here")
    assert capsys.readouterr().out == "" and (tmp_path / name).read_text() == content


def test_a_damaged_file_on_either_side_is_left_alone(tmp_path, capsys):
    (tmp_path / "rolab-site-progress.json").write_text("{")
    from_the_site(tmp_path, "rolab-site-progress (1).json", guesses={"straight-cut": 5})
    (tmp_path / FILE_NAME).write_text("[")
    Lesson("00-start-here")
    said = capsys.readouterr().out
    assert "rolab-site-progress.json is damaged" in said and "added" not in said
    assert (tmp_path / FILE_NAME).read_text() == "["


def test_an_oracle_whose_side_is_a_list_is_told():
    run_cell(
        CELL.replace("np.array(", "("), names := {"__name__": "__main__", "undefined_later": 0}
    )
    assert "NumPy array" in Lesson("02-random-oracles").check("MyOracle", names["Stripes"]).advice


def test_a_piece_that_was_edited_and_not_checked_again_is_named(capsys):
    names = {"__name__": "__main__", "np": np, "undefined_later": 0, "lesson": Lesson("09-project")}
    run_cell(cell := CELL.replace("Stripes", "MyIdea"), names)
    assert run_cell("lesson.check('MyIdea', MyIdea)", names).passed
    for stripes, differs in [("4", False), ("6", True)]:
        run_cell(cell.replace("= 4", f"= {stripes}") + "lesson.piece('MyIdea')", names)
        assert ("differs" in capsys.readouterr().out) == differs


def test_a_stubs_line_that_was_left_in_is_named():
    def accuracy(truth, predicted):
        raise NotImplementedError
        return np.mean(truth == predicted)

    assert (
        "`accuracy` still has its line"
        in Lesson("00-start-here").check("accuracy", accuracy).advice
    )


def test_a_conclusion_that_is_checked_before_the_run_says_so():
    conclusion = dict.fromkeys(["use", "accuracy", "baseline", "shown_to_beat", "in_words"], "NB")
    conclusion["tolerable_loss"] = 1
    verdict = Lesson("08-your-own-data").check("conclusion", conclusion, result=None)
    assert "Press Run" in verdict.advice


def test_what_has_moved_to_another_lesson_is_found_there_and_the_file_follows(tmp_path):
    old = {"guesses": {"pure-noise": 60, "no-longer-set": 1}}
    both = {"guesses": {"figure-1": 50}}  # lesson 03 has a question of this name too
    stored = {"version": 1, "lessons": {"01-naive-bayes": old, "04-boosting": both}}
    (tmp_path / FILE_NAME).write_text(json.dumps(stored))
    assert "You said: <b>60%" in Lesson("01b-honest-scores").predict("pure-noise").result.value
    guess(70)
    lessons = json.loads((tmp_path / FILE_NAME).read_text())["lessons"]
    assert lessons["01b-honest-scores"]["guesses"] == {"pure-noise": 60}
    assert lessons["01-naive-bayes"]["guesses"] == {"no-longer-set": 1}
    assert lessons["04-boosting"]["guesses"] == {"figure-1": 50}
    assert repr(course_map()) == "Guesses made: 4. Exercises passed: 0."


def test_the_hunts_tries_and_its_opened_seal_outlast_the_panel(tmp_path):
    def hunt():
        lesson = Lesson("05b-choosing-settings")
        return lesson.panels.hunt(lesson)

    first = hunt()
    assert list(tmp_path.iterdir()) == []
    for seed in range(1, 24):
        first.set(seed=seed)
    assert "Tries so far: 24" in hunt().picture.caption and "sealed" not in repr(hunt())
    first.set(opened=True)
    opened = first.picture.caption
    first.set(opened=False)
    assert hunt().picture.caption == opened and "On the sealed rows" in opened
