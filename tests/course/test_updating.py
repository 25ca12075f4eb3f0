"""A new edition reaches a student's folder, and loses them nothing."""

import contextlib
import itertools
import json
import shutil
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rolab._advice import shell_word
from rolab._files import files_in
from rolab.cli import main
from rolab.course import Lesson
from rolab.course.carrying import OWN_TEXT
from rolab.course.edition import Edition, each_alone, lesson_parts
from rolab.course.syllabus import Syllabus
from rolab.course.updating import update

STUB = "def {}(x):\n    raise NotImplementedError"
MINE = "def double(x):\n    return x * TWO"
HALF_WRITTEN = "def halve(x):\n    return (x /  # ?"


def exercise(name):
    return [STUB.format(name), f'lesson.check("{name}", {name})']


FIRST = {"a": ["# A", "TWO = 2", *exercise("double"), "# Middle", *exercise("halve")], "b": ["# B"]}
# The constant has gone, an exercise has moved to another lesson, and a lesson is new.
SECOND = {"a": ["# A, again", *exercise("double"), "# Middle"], "b": ["# B", *exercise("halve")]}
SECOND["c"] = ["# C"]


@pytest.fixture
def edition(tmp_path):
    def made(lessons, hint="first", lab="first"):
        shutil.rmtree(root := tmp_path / "source", ignore_errors=True)
        for name, sources in lessons.items():
            (folder := root / "lessons" / name).mkdir(parents=True)
            names = [source.split('"')[1] for source in sources if ".check(" in source]
            (folder / "lesson.toml").write_text(f"notebook = '{name}'\nexercises = {names}")
            (folder / "exercises.py").write_text(f"HINT = {hint!r}")
            (folder / f"only_in_{hint}.py").write_text("")
            cells = [as_cell(source) for source in [f'lesson = Lesson("{name}")', *sources]]
            for number, cell in enumerate(cells):
                cell.id = f"cell-{number}"
            nbformat.write(new_notebook(cells=cells), root / f"{name}.ipynb")
        outlines = list(Syllabus(root).lessons.values())
        parts = lesson_parts(root, outlines, exam_questions=True) | each_alone(
            {"labs/lab.ipynb": lab.encode()}
        )
        return Edition("a school's", "0.4", parts, outlines)

    return made


@pytest.fixture
def folder(tmp_path, edition):
    """The first edition, with an answer, half of another, and cells of the student's own."""
    update(folder := tmp_path / "student", edition(FIRST))
    with editing(folder / "a.ipynb") as cells:
        cells[0].source += "\nimport math"
        cells[3].source, cells[6].source = MINE, HALF_WRITTEN
        cells.insert(6, new_markdown_cell("A note on the middle."))
        cells.insert(2, new_code_cell("print('under the title')"))
    return folder


def as_cell(source):
    return (new_markdown_cell if source.startswith("# ") else new_code_cell)(source)


@contextlib.contextmanager
def editing(path):
    notebook = nbformat.read(path, 4)
    yield notebook.cells
    nbformat.write(notebook, path)


def sources(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def of_lesson(folder, name):
    return {p: c for p, c in files_in(folder).items() if p.startswith((f"lessons/{name}/", name))}


def test_a_lesson_that_was_worked_in_waits_with_its_code_and_the_rest_arrives(folder, edition):
    before = of_lesson(folder, "a")
    done = update(folder, edition(SECOND, hint="second", lab="second"))
    assert done.waiting == ["a.ipynb"] and not done.stopped
    assert of_lesson(folder, "a") == before
    assert STUB.format("halve") in sources(folder / "b.ipynb") and (folder / "c.ipynb").exists()
    assert [path.name for path in folder.glob("lessons/b/only*")] == ["only_in_second.py"]
    assert (folder / "labs/lab.ipynb").read_text() == "second"


def test_a_mended_hint_arrives_under_a_notebook_that_has_not_changed(folder, edition):
    mine = (folder / "a.ipynb").read_bytes()
    assert update(folder, edition(FIRST, hint="second")).waiting == []
    assert "second" in (folder / "lessons/a/exercises.py").read_text()
    assert (folder / "a.ipynb").read_bytes() == mine


def test_an_edit_to_a_lessons_code_is_work_too(folder, edition):
    (code := folder / "lessons/b/exercises.py").write_text("HINT = 'mine'")
    assert update(folder, edition(FIRST, hint="second")).waiting == ["b.ipynb"]
    done = update(folder, edition(FIRST, hint="second"), take_new_editions=True)
    assert "mine" in (done.set_aside_in / "lessons/b/exercises.py").read_text()
    assert "second" in code.read_text()


def test_a_lab_that_is_begun_is_never_replaced(folder, edition):
    (folder / "labs/lab.ipynb").write_text("begun")
    assert update(folder, edition(FIRST, lab="second"), take_new_editions=True).waiting == []
    assert (folder / "labs/lab.ipynb").read_text() == "begun"


def assert_upgraded(folder, before):
    assert sources(folder / "a.ipynb") == [
        *['lesson = Lesson("a")', "import math", "# A, again", "TWO = 2", MINE],
        *[exercise("double")[1], "# Middle", OWN_TEXT, "A note on the middle."],
        "## From your earlier edition\n\nYou added or changed these cells there.",
        "print('under the title')",
    ]
    assert sources(folder / "b.ipynb")[2:] == [HALF_WRITTEN, exercise("halve")[1]]
    assert before.items() <= files_in(folder / "earlier-editions/1").items()


@pytest.mark.parametrize("after_a_plain_run", [False, True])
def test_new_editions_set_the_old_aside_and_carry_all_work(folder, edition, after_a_plain_run):
    before, second = of_lesson(folder, "a"), edition(SECOND, hint="second")
    if after_a_plain_run:
        update(folder, second)
    done = update(folder, second, take_new_editions=True)
    assert_upgraded(folder, before)
    assert (done.carried.placed, done.carried.unplaced) == (["double", "halve"], [])
    upgraded = files_in(folder)
    assert not update(folder, second, take_new_editions=True).set_aside_in
    assert files_in(folder) == upgraded


def test_a_kill_at_any_step_loses_nothing_and_the_next_run_finishes(folder, edition, tmp_path):
    before, second = of_lesson(folder, "a"), edition(SECOND, hint="second")
    for last in itertools.count():
        copy, steps = shutil.copytree(folder, tmp_path / f"killed-{last}"), itertools.count()

        def or_killed(move, steps=steps, last=last):
            def moved(*paths):
                if next(steps) == last:
                    raise KeyboardInterrupt
                return move(*paths)

            return moved

        with pytest.MonkeyPatch.context() as patch, contextlib.suppress(KeyboardInterrupt):
            patch.setattr(Path, "rename", or_killed(Path.rename))
            patch.setattr(Path, "replace", or_killed(Path.replace))
            update(copy, second, take_new_editions=True)
            break
        assert set(before.values()) <= set(files_in(copy).values())
        done = update(copy, second)  # as `rolab lab` would
        assert_upgraded(copy, before)
        assert (done.waiting, done.carried.unplaced) == ([], [])
    assert last > 10


def test_an_answer_with_no_place_is_named_and_kept(folder, edition):
    done = update(folder, edition({"a": SECOND["a"]}), take_new_editions=True)
    assert done.carried.unplaced == ["halve, which the course no longer sets"]
    assert HALF_WRITTEN in sources(folder / "a.ipynb")


def test_an_answer_does_not_go_into_a_notebook_that_has_been_begun(folder, edition):
    update(folder, edition(SECOND))
    with editing(folder / "b.ipynb") as cells:
        cells[2].source = "def halve(x):\n    return x / 2"
    begun = (folder / "b.ipynb").read_bytes()
    done = update(folder, edition(SECOND), take_new_editions=True)
    assert done.carried.unplaced == ["halve, since you have begun the new b.ipynb"]
    assert (folder / "b.ipynb").read_bytes() == begun


def test_a_later_cell_that_reuses_an_exercises_name_is_not_taken_for_the_answer(folder, edition):
    with editing(folder / "a.ipynb") as cells:
        cells.insert(6, new_code_cell("double = 4"))
    update(folder, edition(SECOND), take_new_editions=True)
    assert sources(folder / "a.ipynb")[4:7] == [MINE, exercise("double")[1], "double = 4"]


def test_a_damaged_notebook_is_set_aside_and_named(folder, edition):
    (folder / "a.ipynb").write_text('{"cells": [')
    done = update(folder, edition(SECOND), take_new_editions=True)
    assert done.carried.unplaced == ["anything in a.ipynb, which cannot be read"]
    assert (done.set_aside_in / "a.ipynb").read_text() == '{"cells": ['


def test_without_its_receipt_a_folder_loses_nothing(folder, edition):
    before = files_in(folder)
    (folder / "rolab-course.json").unlink()
    assert update(folder, edition(FIRST)).waiting == []
    assert files_in(folder) == before


def test_only_its_own_course_updates_a_folder(folder, edition):
    with pytest.raises(ValueError, match="another course"):
        update(folder, replace(edition(SECOND), course="another school's"))


@pytest.mark.parametrize(
    ("change", "told"),
    [({"rolab": "99.0"}, "needs rolab 99.0"), ({"parts": 3}, "is damaged")],
)
def test_a_receipt_that_cannot_be_followed_stops_the_copy_and_not_the_lesson(
    tmp_path, monkeypatch, capsys, change, told
):
    monkeypatch.chdir(tmp_path)
    main(["copy", "."])
    receipt = tmp_path / "rolab-course.json"
    receipt.write_text(json.dumps(json.loads(receipt.read_text()) | change))
    (tmp_path / "03-bagging.ipynb").unlink()
    assert main(["copy", "."]) == 2 and told in capsys.readouterr().err
    assert not (tmp_path / "03-bagging.ipynb").exists()
    Lesson("00-start-here")
    assert told in capsys.readouterr().out


def test_a_lesson_says_when_a_new_edition_is_waiting(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["copy", "."])
    capsys.readouterr()
    Lesson("00-start-here")
    assert capsys.readouterr().out == ""
    notebook = nbformat.read("00-start-here.ipynb", 4)
    notebook.metadata.rolab.edition = "an older"
    nbformat.write(notebook, "00-start-here.ipynb")
    Lesson("00-start-here")
    assert f"rolab copy {shell_word(str(tmp_path))} --new-editions" in capsys.readouterr().out


def test_a_lesson_says_when_git_has_renewed_only_its_code(folder, edition, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    Lesson("a")
    assert capsys.readouterr().out == ""
    mine = (folder / "a.ipynb").read_bytes()
    update(folder, edition(SECOND), take_new_editions=True)
    (folder / "a.ipynb").write_bytes(mine)
    Lesson("a")
    assert "from different editions" in capsys.readouterr().out


def test_new_editions_inside_the_folder_with_no_dot_make_no_second_course(
    folder, monkeypatch, capsys
):
    monkeypatch.chdir(folder)
    (folder / "rolab-course.json").unlink()  # as in a folder of 0.3
    assert main(["copy", "--new-editions"]) == 2
    assert "rolab copy . --new-editions" in capsys.readouterr().err
    assert not (folder / "rolab-course").exists()
