"""A class goes through init, release and grade on a real lab, from a Moodle zip."""

import re
import shutil
from copy import deepcopy

import nbformat
import pytest

from rolab.course.labs import student_copies
from tests.grading.classroom import (
    answered,
    cell,
    course_command,
    feedback,
    grades,
    hand_in,
)

pytestmark = pytest.mark.slow
LAB = "lab4-mcnemar"
FINDINGS = "z_unpaired z_paired worst_class worst_counts power_100 power_600"
FINDINGS += " alarms_once alarms_peeking"


def typed_findings(notebook):
    """The notebook's findings as numbers typed in, which is how they would be passed round."""
    names = {}
    for code in notebook.cells:
        if code.cell_type == "code" and not code.metadata.get("tags"):
            exec(code.source, names)
    return "\n".join(f"{name} = {names[name]!r}" for name in FINDINGS.split())


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    course = folder / "my course (é 2027)"
    course_command("init", course)
    for lab in ("lab1", "lab2", "lab3", "lab4"):
        course_command("release", course, "--lab", lab)

    work = {name: answered(course, LAB, name) for name in ["model", "clumsy"]}
    cell(work["model"], "findings").source = typed_findings(work["model"])
    work["copier"] = deepcopy(work["model"])
    work["blank"] = answered(course, LAB, only=[])
    work["half"] = answered(course, LAB, "half", only=["unpaired-z", "by-class", "power"])
    power = cell(work["half"], "power")
    power.source = re.sub("#.*", "", power.source).replace("<= alpha", "<= 0.05")

    clumsy = work["clumsy"]
    clumsy.cells.remove(cell(clumsy, "check-power"))
    clumsy.cells.append(deepcopy(cell(clumsy, "check-by-class")))
    clumsy.cells[-1].id = "a-duplicate"
    cell(clumsy, "unpaired-z").source += (
        "\nimport warnings\n_quiet = unpaired_z\n"
        "def unpaired_z(x, y):\n    warnings.warn('harmless')\n    return _quiet(x, y)\n"
        "get_ipython().ast_node_interactivity = 'all'"
    )
    cell(work["half"], "check-first-alarm").source = "4"
    work["corrupt"] = nbformat.writes(work["model"])[:5000]
    work["other-lab"] = answered(course, "lab1-naive-bayes", "other-lab")

    roster = ["Identifier,Full name,Email address", "Participant 99,Student 99,absent"]
    for number, (name, content) in enumerate(work.items()):
        file = "final version (2).txt" if name == "clumsy" else f"{LAB}.ipynb"
        hand_in(folder / "export" / f"=1+{number}_{number}_assignsubmission_file_" / file, content)
        roster.append(f"Participant {number},=1+{number},{name}")
    hand_in(folder / "roster.csv", "\n".join(roster))
    shutil.make_archive(folder / "export", "zip", folder / "export")
    export = folder / "export.zip"
    before = export.read_bytes()
    assert course_command("grade", course, export, "--roster", folder / "roster.csv") == 0
    assert export.read_bytes() == before
    return course


def test_release_writes_the_copies_that_students_are_handed(graded):
    released = {path.name: nbformat.read(path, 4) for path in graded.glob("release/*/*.ipynb")}
    assert len(released) == 4
    assert released.items() < student_copies().items()


def test_the_model_answer_gets_every_automatic_mark_and_waits_for_its_written_ones(graded):
    row = grades(graded)["model"]
    assert float(row["auto"]) == float(row["auto_max"]) == 22
    assert (row["status"], row["written"], row["total"]) == ("needs marking", "", "")
    same = "has the same words as clumsy, copier"
    assert row["notes"] == f"should-we-switch {same}; peeking {same}"


def test_a_blank_gets_nothing(graded):
    row = grades(graded)["blank"]
    assert (row["status"], float(row["total"])) == ("graded", 0)
    assert row["notes"] == "no answer cell was filled in"


def test_half_done_work_gets_its_share_and_an_edited_test_earns_nothing(graded):
    row = grades(graded)["half"]
    assert float(row["total"]) == 2 + 4 + 3  # power ignores alpha, which costs 2 of its 5
    assert row["notes"] == "mended edited cells: check-first-alarm"
    assert "✗ it agrees with a count of every outcome (0 of 2)" in feedback(graded, "half", LAB)


def test_work_under_anothers_id_is_held_with_no_mark(graded):
    row = grades(graded)["copier"]
    assert (row["status"], row["auto"], row["total"]) == ("held", "", "")
    assert row["notes"].startswith("the typed id 'model' belongs to model; ")


def test_the_report_counts_the_marks_and_who_failed_each_check(graded):
    page = (graded / "report.html").read_text("utf-8")
    rows = [re.findall("<td.*?>(.*?)</td>", row) for row in page.split("<tr>")]
    assert "of 22: mean 13.2, median 15.5" in page  # 22, 22, 9 and 0
    assert ["power", "it agrees with a count of every outcome", "2", "50%"] in rows
    assert ["by-class", "the p-values are exact, and corrected", "1", "25%"] in rows


def test_a_renamed_file_with_a_warning_and_deleted_and_duplicated_tests_loses_nothing(graded):
    row = grades(graded)["clumsy"]
    assert float(row["auto"]) == 22
    assert "deleted cells: check-power" in row["notes"]
    assert "duplicated cells: check-by-class" in row["notes"]


@pytest.mark.parametrize(
    ("student", "status", "reason"),
    [
        ("corrupt", "not graded", "is corrupt"),
        ("other-lab", "not graded", "is lab1-naive-bayes, not lab4-mcnemar"),
        ("absent", "no submission", ""),
    ],
)
def test_what_was_not_graded_has_a_reason_and_no_mark(graded, student, status, reason):
    row = grades(graded)[student]
    assert (row["lab"], row["status"], row["auto"], row["total"]) == (LAB, status, "", "")
    assert reason in row["notes"]
    assert "not a mark of 0" in feedback(graded, student, LAB)


def test_submissions_are_filed_byte_for_byte(graded):
    [handed_in] = graded.parent.glob("export/*/final version*")
    assert (graded / f"submitted/clumsy/{LAB}/{LAB}.ipynb").read_bytes() == handed_in.read_bytes()


def test_a_name_that_looks_like_a_formula_is_inert(graded):
    assert grades(graded)["model"]["name"] == "'=1+0"


def test_feedback_fetches_nothing_and_shows_no_test_solution_or_mark_scheme(graded):
    for student in ["half", "blank", "copier"]:
        page = feedback(graded, student, LAB)
        assert not re.search(r"src=|href=.http|@import", page)
        for secret in ["HIDDEN", "multinomial", "_lead", "tril_indices", "For the marker"]:
            assert secret not in page


def test_the_marker_sees_the_mark_scheme(graded):
    notebook = nbformat.read(graded / f"autograded/model/{LAB}/{LAB}.ipynb", 4)
    assert "For the marker" in cell(notebook, "question-1").source
