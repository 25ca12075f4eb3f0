"""The lessons are the lecturer's, and a handout carries their changes to a student week by week."""

import re
import shutil

import nbformat
import pytest

from rolab._advice import shell_word
from rolab._files import files_in
from rolab.cli import main
from rolab.course import Lesson
from rolab.grading import own_lessons
from tests.grading.classroom import course_command
from tests.lessons.running import LESSONS, NOTEBOOKS

HINT = "notebooks/lessons/start_here/exercises.py"
FIRST = "00-start-here.ipynb"


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def hand_out(course, *options):
    course_command("handout", course, "--out", course.parent / "class", *options)
    return shutil.make_archive(course.parent / "week", "zip", course.parent, "class")


def dead_links(folder):
    pages = [*folder.glob("*.ipynb"), *folder.glob("[lr]e*/**/*.md")]
    link = re.compile(r"\]\((?!http)([\w./-]+)")
    links = [page.parent / to for page in pages for to in link.findall(page.read_text("utf-8"))]
    assert len(links) > 20
    return [path for path in links if not path.is_file()]


def test_init_writes_the_lessons_with_their_slides_and_notes(own):
    assert sorted(path.stem for path in own.glob("notebooks/*.ipynb")) == LESSONS
    ours = files_in(NOTEBOOKS / "lessons")
    assert files_in(own / "notebooks/lessons") == ours and "bagging/slides.md" in ours
    assert not (own / "notebooks/labs").exists()


def test_a_second_init_corrects_only_what_the_lecturer_has_not_changed(
    own, tmp_path, monkeypatch, capsys
):
    later = shutil.copytree(NOTEBOOKS, tmp_path / "later")
    for name in (
        "start_here/exercises.py",
        "start_here/panels.py",
        "words/new.py",
        "bagging/new.py",
    ):
        with (later / "lessons" / name).open("a") as file:
            file.write("# corrected\n")
    monkeypatch.setattr(own_lessons, "shipped", lambda _: later)
    edit(own / HINT, "True counts as 1", "See page 7")
    shutil.rmtree(own / "notebooks/lessons/words")
    (own / "notebooks/01c-words.ipynb").unlink()
    before = files_in(own / "notebooks")
    course_command("init", own)
    now = files_in(own / "notebooks")
    changed = {path for path in now if now[path] != before.get(path)} - {"rolab-course.json"}
    assert changed == {"lessons/start_here/panels.py", "lessons/bagging/new.py"}
    assert "are left:\n  lessons/start_here/exercises.py" in capsys.readouterr().out


def test_a_course_of_0_3_hands_out_our_lessons_until_init_brings_its_own(tmp_path):
    course = tmp_path / "course"
    shutil.unpack_archive(NOTEBOOKS.parent / "tests/released/88ac8f4/course.zip", course)
    sources = files_in(course / "source")
    hand_out(course, "--lessons", "00")
    course_command("init", course)
    edit(course / HINT, "True counts as 1", "See page 7")
    hand_out(course, "--lessons", "")
    assert "See page 7" in (tmp_path / "class/lessons/start_here/exercises.py").read_text("utf-8")
    assert files_in(course / "source") == sources


def test_a_dropped_or_later_lesson_leaves_no_dead_link(own, capsys):
    out = own.parent / "class"
    hand_out(own, "--lessons", "00,01c")
    assert dead_links(out) == [] and "01 · Naive Bayes" in (out / FIRST).read_text("utf-8")
    (own / "notebooks/01c-words.ipynb").unlink()
    hand_out(own)
    assert "Removed:\n  lessons/words/" in capsys.readouterr().out
    assert dead_links(out) == [] and not list(out.glob("**/*words*"))
    assert "(01-naive-bayes.ipynb)" in (out / FIRST).read_text("utf-8")


def test_exam_questions_go_out_only_while_the_lecturer_wants_them_to(own):
    for wanted in (False, True, False):
        with (own / "nbgrader_config.py").open("a") as config:
            config.write(f"c.Rolab.exam_questions = {wanted}\n")
        hand_out(own, "--lessons", "00,01")
        assert len(list(own.parent.glob("class/lessons/*/exam-questions.md"))) == 2 * wanted
        assert ("exam questions" in (own.parent / "class" / FIRST).read_text("utf-8")) == wanted
        assert dead_links(own.parent / "class") == []


def test_a_lesson_of_ones_own_goes_out_and_a_broken_outline_stops_the_handout(own):
    mine = shutil.copytree(own / "notebooks/lessons/start_here", own / "notebooks/lessons/mine")
    shutil.copy(own / "notebooks" / FIRST, own / "notebooks/10-mine.ipynb")
    (mine / "lesson.toml").write_text("notebook = '10-mine'\nasks = ")
    with pytest.raises(ValueError, match="mine.lesson.toml cannot be read"):
        hand_out(own)
    (mine / "lesson.toml").write_text("notebook = '10-mine'")
    hand_out(own, "--lessons", "10")
    assert [path.name for path in own.parent.glob("class/*.ipynb")] == ["10-mine.ipynb"]


def test_a_student_takes_three_weeks_of_handouts_and_loses_nothing(own, monkeypatch, capsys):
    first = shutil.copy(hand_out(own, "--lessons", "00"), own.parent / "first.zip")
    shutil.unpack_archive(first, own.parent / "home")
    monkeypatch.chdir(mine := own.parent / "home/class")
    edit(mine / FIRST, '"    raise NotImplementedError"', '"    return 1  # my answer"')
    worked = (mine / FIRST).read_bytes()

    edit(own / HINT, "True counts as 1", "See page 7")
    assert main(["copy", "--from", hand_out(own, "--lessons", "01", "--labs", "own")]) == 0
    assert "new edition" not in capsys.readouterr().out and (mine / FIRST).read_bytes() == worked
    assert "See page 7" in Lesson("00-start-here").check("accuracy", ...)._repr_html_()
    edit(mine / "labs/own/own.ipynb", "YOUR ANSWER HERE", "My words.")

    edit(own / "notebooks" / FIRST, "Why did we score", "Why do we score")
    edit(own / "source/own/own.ipynb", "def my_number():", "def my_number():  # mended")
    third = hand_out(own, "--lessons", "")
    assert main(["copy", "--from", third]) == 0
    said = capsys.readouterr().out
    assert f"--from {shell_word(third)} --new-editions" in said
    assert "labs/own has been corrected" in said
    Lesson("00-start-here")
    assert "A new edition of this lesson is waiting" in capsys.readouterr().out
    assert main(["copy", "--from", third, "--new-editions"]) == 0
    text = "".join(cell.source for cell in nbformat.read(FIRST, 4).cells)
    assert "Why do we score" in text and "return 1  # my answer" in text
    assert "From your earlier edition" not in text
    assert (mine / "earlier-editions/1" / FIRST).read_bytes() == worked
    assert "My words." in (mine / "labs/own/own.ipynb").read_text("utf-8")

    now = files_in(mine)
    assert (
        main(["copy", "--from", str(first)]) == 2 and "a newer handout" in capsys.readouterr().err
    )
    assert files_in(mine) == now


def test_a_students_handout_of_0_3_takes_a_new_one(own, tmp_path, monkeypatch):
    shutil.unpack_archive(NOTEBOOKS.parent / "tests/released/88ac8f4/handout.zip", tmp_path / "old")
    monkeypatch.chdir(tmp_path / "old")
    edit(tmp_path / "old" / FIRST, '"    raise NotImplementedError"', '"    return 1  # my answer"')
    assert main(["copy", ".", "--from", hand_out(own, "--lessons", "00,01"), "--new-editions"]) == 0
    text = (tmp_path / "old" / FIRST).read_text("utf-8")
    assert "lesson.panels" in text and "my answer" in text


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda out: (out / FIRST).unlink(), f"lacks {FIRST}"),
        (lambda out: (out / "rolab-course.json").unlink(), "is not a handout"),
        (lambda out: edit(out / "rolab-course.json", '"README.md": "', '"../a": "'), "damaged"),
        (lambda out: edit(out / "rolab-course.json", '"rolab": "', '"rolab": "9'), "pip install"),
        (shutil.rmtree, "is not a folder, or a zip"),
    ],
)
def test_what_is_no_whole_handout_is_refused_by_its_cause(own, tmp_path, capsys, spoil, told):
    hand_out(own, "--lessons", "00")
    spoil(tmp_path / "class")
    assert main(["copy", str(tmp_path / "mine"), "--from", str(tmp_path / "class")]) == 2
    assert told in capsys.readouterr().err and not (tmp_path / "mine").exists()
