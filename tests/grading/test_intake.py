"""From a platform's download to one mended notebook for each student."""

import io
import json
import zipfile
from copy import deepcopy

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat import v4
from nbgrader.nbgraderformat import MetadataValidator

from rolab.grading import exports
from rolab.grading.mending import lab_of, mend, parse
from tests.grading.classroom import (
    answered,
    cell,
    course_command,
    grades,
    hand_in,
    without_kernels,
    zipped,
)

WHEN = "attempt_2027-02-01-09-00-00"


@pytest.fixture
def work(course):
    return nbformat.writes(answered(course, "sums"))


@pytest.fixture
def intake(course, tmp_path):
    def take(files, *, as_zip=True, roster=None):
        export = tmp_path / "download"
        if as_zip:
            export.write_bytes(zipped(files))
        else:
            zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(export)
        if roster:
            hand_in(tmp_path / "roster.csv", roster)
        with without_kernels():
            course_command(
                "grade", course, export, *["--roster", tmp_path / "roster.csv"] * bool(roster)
            )
        return grades(course)

    return take


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["A B_12_assignsubmission_file_/x.ipynb", "C_7_assignsubmission_file/x.ipynb"], "12 7"),
        (["Participant_12_assignsubmission_file_lab_1_2_x.ipynb"], "12"),
        (["ab_12_900_sums.ipynb", "c_d_LATE_7_901_lab_4_1_final-1.ipynb"], "12 7"),
        ([f"Lab_1_ab12_{WHEN}_x.ipynb", f"Lab_1_cd7_{WHEN}_x_1_2_y.ipynb"], "ab12 cd7"),
        (["A.B@uni.example/sums.ipynb", "cd/deep/er/x.ipynb"], "a.b@uni.example cd"),
        (["a.b.ipynb", "cd (1).ipynb", "ef_sums.ipynb", "gh.ipynb.txt"], "a.b cd ef gh"),
        (["ab/my work.ipynb"], "ab"),
        (["ab/sums/sums.ipynb"], "ab"),
        (["all/ab/sums.ipynb"], "ab"),
        (["all/week 1/ab.ipynb", "all/week 1/cd.ipynb", "all/index.html"], "ab cd"),
        (["all/ab_12_900_sums.ipynb"], "12"),
        (["r2d2_12_900_sums.ipynb", "007_7_901_sums.ipynb"], "12 7"),
        (["anon_qT7xZ_900_sums.ipynb", "LATE_anon_12345_901_sums.ipynb"], "12345 qt7xz"),
        (["12-8 - A B-C - Feb 1, 2027 900 AM/x.ipynb", "index.html"], "12"),
        (["ab.ipynb", "__MACOSX/._ab.ipynb", ".ipynb_checkpoints/zz.ipynb", "README.md"], "ab"),
        (["Élève */x.ipynb", "<b>x.ipynb"], "_b_x élève__"),
    ],
)
def test_each_layout_names_its_students(course, intake, work, names, students, as_zip):
    records = intake(dict.fromkeys(names, work), as_zip=as_zip)
    assert sorted(records) == students.split()
    for student in records:
        assert (course / "submitted" / student / "sums/sums.ipynb").read_text("utf-8") == work


def test_blackboards_receipt_gives_a_username_with_underscores(intake, work):
    receipt = "Name: Student One (s_one)\nAssignment: Lab_1\n"
    records = intake({f"Lab_1_s_one_{WHEN}.txt": receipt, f"Lab_1_s_one_{WHEN}_x.ipynb": work})
    assert list(records) == ["s_one"]


@pytest.mark.parametrize(
    ("first", "last"),
    [
        (f"L_12_{WHEN}_x.ipynb", "L_12_attempt_2027-02-10-08-00-00_x.ipynb"),
        ("12-8 - A B - Feb 1, 2027 105 PM/x.ipynb", "12-8 - A B - Feb 1, 2027 900 PM/x.ipynb"),
        ("12-8 - A - Feb 9, 2027 1159 AM - x.ipynb", "12-8 - A - Feb 10, 2027 100 AM - x.ipynb"),
    ],
)
def test_the_latest_attempt_is_taken(course, intake, work, first, last):
    later = nbformat.writes(answered(course, "sums", only=["double"]))
    intake({last: later, first: work})
    assert (course / "submitted/12/sums/sums.ipynb").read_text("utf-8") == later


@pytest.mark.parametrize("rest", ["", "\n# begun"])
def test_a_half_done_copy_attached_later_is_passed_over(course, intake, work, rest):
    half = answered(course, "sums", only=["double", "why"])
    cell(half, "triple").source += rest
    records = intake({"ab_LATE_12_1000_sums-1.ipynb": half, "ab_LATE_12_999_sums.ipynb": work})
    assert (course / "submitted/12/sums/sums.ipynb").read_text("utf-8") == work
    assert records["12"]["notes"].startswith("2 versions were handed in; ab_LATE_12_999_")


def test_in_zips_within_zips_the_worked_copy_beats_the_blank_one(course, intake, work):
    blank = nbformat.writes(answered(course, "sums", only=[]))
    inner = zipped({"labs/sums.ipynb": blank, "more.zip": zipped({"mine.ipynb": work})})
    assert list(intake({"ab.zip": inner, "cd.ipynb": work})) == ["ab", "cd"]
    assert (course / "submitted/ab/sums/sums.ipynb").read_text("utf-8") == work


def test_a_path_in_a_zip_is_never_written_to(intake, work, tmp_path):
    outside = {"../../outside.ipynb": work, str(tmp_path / "outside.ipynb"): work}
    assert list(intake({"ab.zip": zipped(outside), "..\\cd.ipynb": work})) == ["ab", "cd"]
    assert not [*tmp_path.parent.rglob("outside.ipynb"), *tmp_path.parent.glob("cd.ipynb")]


def test_each_useless_upload_has_its_own_reason(intake, work, monkeypatch):
    monkeypatch.setattr(exports, "MAX_BYTES", 50_000)
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("x.ipynb", " " * 60_000)
    uploads = {
        "a.ipynb": ("", "is corrupt"),
        "b.ipynb": ("[1, 2]", "is corrupt"),
        "c.ipynb": (b"\xff\xfe\x00", "is corrupt"),
        "d.pdf": ("%PDF", "no notebook among the files: d.pdf"),
        "e.zip": ("PK", "cannot be unzipped"),
        "f.zip": (bomb.getvalue(), "too large"),
        "g.ipynb": (work.replace('"format": 1', '"format": 2'), "from a newer rolab"),
        "h.ipynb": (nbformat.writes(v4.new_notebook()), "is not a lab"),
    }
    records = intake({name: content for name, (content, _) in uploads.items()})
    for name, (_, reason) in uploads.items():
        assert reason in records[name[0]]["notes"]


@pytest.mark.parametrize(
    ("roster", "message"),
    [("a,b\n1,2", "needs columns"), ("platform_id,student\n1,ab\n2,AB", "Line 3 .* repeats")],
)
def test_a_faulty_roster_is_refused(intake, work, roster, message):
    with pytest.raises(ValueError, match=message):
        intake({"ab.ipynb": work}, roster=roster)


def mended(course, notebook):
    return mend(parse(json.dumps(notebook).encode()), [answered(course, "sums", only=[])])


def test_a_notebook_stripped_of_metadata_is_still_known(course):
    notebook = answered(course, "sums")
    for holder in [notebook, *notebook.cells]:
        holder.metadata = {}
    content = json.dumps(notebook).encode("utf-8-sig")
    assert lab_of(parse(content), {"sums": answered(course, "sums", only=[])}) == "sums"
    result, notes = mended(course, notebook)
    assert notes == []
    for got, whole in zip(result.cells, answered(course, "sums").cells, strict=True):
        assert (got.source, got.metadata) == (whole.source, whole.metadata)


def test_a_pasted_picture_stays_in_the_answer(course):
    notebook = answered(course, "sums")
    cell(notebook, "why").update(
        source="See ![a](attachment:a.png) and ![b](attachment:b.svg)",
        attachments={"a.png": {"image/png": "iVBO\nRw=="}, "b.svg": {"image/svg+xml": "PHN2"}},
    )
    kept = cell(mended(course, notebook)[0], "why").source
    assert kept == "See ![a](data:image/png;base64,iVBORw==) and ![b](attachment:b.svg)"


@pytest.mark.parametrize(
    "line",
    [
        "%pip install x",
        "!pip3 -q uninstall -y x",
        "!{sys.executable} -m pip install x",
        "%conda install x",
    ],
)
def test_a_line_that_installs_is_not_run(course, line):
    notebook = answered(course, "sums")
    notebook.cells.append(v4.new_code_cell(f"if True:\n    {line}\nafter = 1"))
    exec(mended(course, notebook)[0].cells[-1].source, names := {})
    assert names["after"] == 1


def test_answers_in_the_students_own_cells_count(course):
    notebook = answered(course, "sums", only=[])
    place = notebook.cells.index(cell(notebook, "double"))
    notebook.cells[place : place + 2] = [v4.new_code_cell("def double(x): return x + x")]
    notebook.cells.append(v4.new_markdown_cell("Written below the box."))
    result, notes = mended(course, notebook)
    names = {}
    for code in result.cells[: result.cells.index(cell(result, "triple"))]:
        exec(code.source, names)
    assert names["double"](4) == 8
    assert cell(result, "why").source == "Written below the box."
    assert notes == ["mended deleted cells: check-double, double"]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 6), max_size=12))
def test_any_muddle_of_cells_is_mended_to_what_nbgrader_accepts(released_sums, picks):
    released = answered(released_sums, "sums", only=[])
    muddled = answered(released_sums, "sums")
    muddled.cells = [deepcopy(muddled.cells[i]) for i in picks]
    for theirs in muddled.cells:
        theirs.source += " # edited"
    result, _ = mended(released_sums, muddled)
    MetadataValidator().validate_nb(result)
    for name in ["setup", "check-double", "check-triple"]:
        assert cell(result, name) | {"id": ""} == cell(released, name) | {"id": ""}
