"""From a notebook to an article, and from Markdown to a page."""

import io
import zipfile

import pytest
from nbformat import v4

from rolab.course.syllabus import Syllabus
from rolab.site.about import About
from rolab.site.article import Article
from rolab.site.building import build_site
from rolab.site.decks import slides_of
from rolab.site.exercises import with_numpy_alone
from rolab.site.folder import replace_site
from rolab.site.kernel import BLOCK
from rolab.site.linked import Linked
from rolab.site.pages import Publication
from rolab.site.text import Text
from tests.lessons.running import SYLLABUS

LESSON = SYLLABUS["00-start-here"]
PUBLIC = {"notebooks/b.ipynb": b"", "notebooks/my data.csv": b"1"}
PANEL = {"data": {BLOCK: {"kind": "panel", "name": "P"}}}
GUESS = {"data": {BLOCK: {"kind": "guess", "name": "g"}}}


def blocks(*cells):
    """A cell is a text, or some code with its outputs."""
    made = [
        v4.new_markdown_cell(c) if isinstance(c, str) else v4.new_code_cell(c[0]) for c in cells
    ]
    outputs = [[] if isinstance(cell, str) else cell[1:] for cell in cells]
    return Article(LESSON, made).blocks(outputs)


def test_plumbing_goes_and_code_that_teaches_stays():
    found = blocks(
        ("import rolab\nlesson = Lesson('00')",),
        ("def accuracy(truth, predicted):\n    raise NotImplementedError",),
        ('lesson.check("accuracy", accuracy)',),
        (
            'NB = lesson.piece("MyNaiveBayes")\npanels.one(NB)',
            {"text": "MyNaiveBayes: yours.\n"},
            PANEL,
        ),
        ("# why\nmodel = NB()\npanels.two(\n    model\n)", PANEL),
        ("NB = 1\nprint(NB)", {"text": "1\n"}),
    )
    kinds = [block["kind"] for block in found]
    assert kinds == [
        "exercise",
        "panel",
        "borrowed",
        "code",
        "panel",
        "borrowed",
        "code",
        "printed",
    ]
    assert found[3]["code"] == "# why\nmodel = NB()" and found[5]["names"] == ["MyNaiveBayes"]


def test_a_guess_covers_the_next_result_and_the_rest_of_that_section():
    panel = ("panels.p()", PANEL)
    found = blocks(
        panel, ("lesson.predict('g')", GUESS), "## One", panel, "### a", panel, "## Two", panel
    )
    assert [block.get("after") for block in found if block["kind"] == "panel"] == [
        None,
        "g",
        "g",
        None,
    ]


def test_a_cell_of_ipythons_own_syntax_is_shown_whole():
    found = blocks(("%time x = 1", {"text": "CPU\n"}))
    assert [block["kind"] for block in found] == ["code", "printed"]


def html(markdown, page="notebooks/a.html", linked=None):
    return str(
        Text("notebooks/a.md", page, linked or Linked(PUBLIC, SYLLABUS.root)).html(markdown)
    ).strip()


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (
            '<span data-site="Press **Check**.">Run\nit.</span> Go.',
            "<p>Press <strong>Check</strong>. Go.</p>",
        ),
        (
            "```py\n<\n```",
            '<pre><code class="language-py"><span class="o">&lt;</span></code></pre>',
        ),
        ("[b](b.ipynb#Type-I-error)", '<p><a href="b.html#type-i-error">b</a></p>'),
        ("[c](c.ipynb) [d](https://d.org/e.md)", '<p>c <a href="https://d.org/e.md">d</a></p>'),
        (
            "<details><summary>Is `a` < 1?</summary></details>",
            "<details><summary>Is <code>a</code> &lt; 1?</summary></details>",
        ),
    ],
)
def test_markdown(markdown, shown):
    assert html(markdown) == shown


def test_a_slide_that_names_no_panel_of_its_lesson_is_refused():
    with pytest.raises(ValueError, match="slides.md asks for the .* The lesson has: none"):
        slides_of(LESSON, [])


@pytest.mark.parametrize("text", ["name = ", "title = 'A'", "[[parts]]\ntitle = 'A'"])
def test_a_fault_in_course_toml_names_the_file(tmp_path, text):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/course.toml").write_text(text)
    with pytest.raises(ValueError, match="course.toml cannot be read"):
        About.read(tmp_path)


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/thesis.txt").write_text("mine")
    with pytest.raises(ValueError, match="Choose a new folder"):
        build_site(SYLLABUS, ["00"], tmp_path, Publication())
    assert [path.name for path in tmp_path.rglob("*")] == ["docs", "thesis.txt"]


def test_a_slides_picture_and_a_linked_file_go_into_the_site_and_a_private_file_does_not(tmp_path):
    for name in ("slides-roc.PNG", "teaching-notes.md"):
        (tmp_path / name).write_text("private")
    linked = Linked(PUBLIC, tmp_path)
    markdown = (
        "![](slides-roc.PNG) [a](my%20data.csv) [b](teaching-notes.md) ![](teaching-notes.md)"
    )
    shown = html(markdown, "slides/a.html", linked)
    assert 'src="../notebooks/slides-roc.PNG"' in shown and '"../notebooks/my%20data.csv"' in shown
    assert sorted(linked.used) == ["notebooks/my data.csv", "notebooks/slides-roc.PNG"]


def test_equations_are_aligned_and_a_broken_one_is_quoted():
    for tex in (
        r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$",
        r"\begin{align}a&=b\\c&=d\end{align}",
    ):
        assert html(tex).count("<mtr>") == 2 and "&amp;" not in html(tex)
    with pytest.raises(ValueError, match=r"cannot be read: x\^"):
        html("$x^$")


def test_a_rebuild_removes_only_what_a_build_wrote(tmp_path):
    replace_site(tmp_path, {"slides/old.html": b"", "index.html": b""}, [])
    (tmp_path / "slides/guest.pdf").touch()
    replace_site(tmp_path, {"index.html": b""}, [])
    assert [path.name for path in tmp_path.glob("slides/*")] == ["guest.pdf"]


def test_naming_no_lesson_does_not_publish_them_all(tmp_path):
    with pytest.raises(ValueError, match="no lesson to build"):
        build_site(SYLLABUS, [], tmp_path, Publication())


def test_an_exercise_is_live_with_a_magic_a_constant_a_data_file_and_its_check_beside_it(tmp_path):
    (folder := tmp_path / "lessons/own").mkdir(parents=True)
    (folder / "lesson.toml").write_text('notebook = "10-own"\nexercises = ["shift"]')
    (folder / "cases.txt").write_text("3")
    (folder / "exercises.py").write_text(
        "from pathlib import Path\nimport numpy as np\nfrom rolab.course import Exercise\n"
        "STEP = 2\ndef shift(x):\n    return np.add(x, STEP)\n"
        "cases = [(int(Path(__file__).with_name('cases.txt').read_text()),)]\n"
        "EXERCISES = {'shift': Exercise(shift, ['Add.'], cases)}"
    )
    first = "%matplotlib inline\nimport numpy as np\nSTEP = 2\nlesson = Lesson('10-own')"
    stub = "def shift(x):\n    raise NotImplementedError\nlesson.check('shift', shift)"
    article = Article(Syllabus(tmp_path)["10-own"], [*map(v4.new_code_cell, [first, stub])])
    live, checker = with_numpy_alone(tmp_path, [(article.lesson, article.cells)])
    assert live == {"shift"} and "check" not in article.tasks[0].stub
    packed = zipfile.ZipFile(io.BytesIO(checker)).namelist()
    assert {"lessons/own/cases.txt", "lessons/own/lesson.toml"} <= set(packed)
