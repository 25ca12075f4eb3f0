"""Lab 5. Nothing here solves a handed-out study, since this repository is public."""

import contextlib
import io
import json
import re
from collections import Counter

import nbformat
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from sklearn.neighbors import KNeighborsClassifier
from statsmodels.stats.contingency_tables import mcnemar

from rolab.course.labs import Student, bundled_sources
from rolab.grading import releasing
from rolab.referee import FLAWS, PRACTICE, making
from rolab.referee.study import my_study
from tests.grading.classroom import answered, cell, course_command, feedback, hand_in, marks

LAB = "lab5-referee"
SOURCE = nbformat.read(bundled_sources()[4], 4)
IDS = [f"s{number}" for number in range(1001, 1041)]


def typed(answer):
    p_values = {name: float(f"{p:.3g}") for name, p in answer["p_values"].items()}
    lead = round(answer["corrected_lead"], 4)
    return f"p_values = {p_values}\nflaw = {answer['flaw']!r}\ncorrected_lead = {lead}"


@pytest.fixture
def earned():
    def run(student, findings=None, pool=PRACTICE):
        with contextlib.redirect_stdout(io.StringIO()):
            for code in SOURCE.cells:
                if (
                    code.id in ("lab5-setup", "lab5-your-id", "lab5-your-study")
                    or "findings" in code.id
                ):
                    text = findings if findings and code.id == "lab5-findings" else code.source
                    text = text.replace('Student("")', f"Student({student!r})")
                    if code.cell_type == "code":
                        shell.run_cell(text.replace(PRACTICE, str(pool)), store_history=True)
        return shell.user_ns["marks"].earned

    shell = InteractiveShell.instance()
    yield run
    InteractiveShell.clear_instance()


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pool")
    for name, content in making.pool_files("pool", 1, 35).items():
        (folder / name).write_bytes(content)
    return folder / "pool.zip"


def test_the_model_solution_fits_the_blank_ids_practice_study_and_a_formula_earns_nothing(earned):
    assert earned("") == 22
    formulas = [
        f"{name} = study.answer()[{name!r}]" for name in ("p_values", "flaw", "corrected_lead")
    ]
    assert earned("", "\n".join(formulas)) == 0


@pytest.mark.slow
def test_flaws_vary_and_each_overturns_what_the_studys_own_code_claims(pool, capsys):
    studies = [my_study(Student(name), pool) for name in IDS]
    flaws = Counter(study.answer()["flaw"] for study in studies)
    assert len(flaws) == 7 and max(flaws.values()) <= 12
    assert len({re.sub(r"(?m)^(OUTCOME|SITES), .*", "", study.code) for study in studies}) == 1
    for study in studies:
        exec(study.code, {"data": study.data})
        (lead, p), answer = eval(capsys.readouterr().out.partition(":")[2]), study.answer()
        assert lead > 0 and p < 0.05 and "made up" in study.page
        assert f"{100 * lead:.1f} percentage points" in study.page and f"p = {p:.2g})" in study.page
        fallen = [name for name, p in answer["p_values"].items() if p > 0.05]
        assert [answer["flaw"]] == (fallen or ["none"])
        assert (answer["corrected_lead"] < lead - 1e-9) == bool(fallen)


@pytest.mark.slow
def test_typed_findings_earn_their_owner_all_and_anyone_else_under_a_third(pool, earned):
    answers = [my_study(Student(name), pool).answer() for name in IDS]
    practice = [my_study(Student(name), PRACTICE).answer() for name in IDS]
    assert [earned(n, typed(a), pool) for n, a in zip(IDS[:5], answers, strict=False)] == [22] * 5
    for copied in (answers[1:] + answers[:1], practice):
        got = [earned(n, typed(a), pool) for n, a in zip(IDS, copied, strict=True)]
        assert np.mean(got) < 22 / 3


def test_the_makers_arithmetic_is_scikit_learns_and_statsmodels():
    draft = making._draft(FLAWS[0], 5, np.random.default_rng(0))
    for k, seed in [(1, 0), (7, 3), (15, 20)]:
        X = draft.X[:, np.random.default_rng(seed).random(6).argsort()[:4]]
        model = KNeighborsClassifier(k, weights="distance").fit(X[:150], draft.Y[:150])
        assert np.array_equal(draft.ours(making.TEST, k, seed), model.predict(X[230:]))
    lead, p = making._tested(np.repeat([1, -1, 0], [20, 9, 71]))
    assert (lead, p) == pytest.approx((0.11, mcnemar([[71, 20], [9, 0]]).pvalue))


@pytest.mark.slow
def test_a_course_has_its_own_pool_whose_answers_stay_in_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(releasing, "POOL_SIZE", 3)
    pools = []
    for name in ("other", "course"):
        course_command("init", course := tmp_path / name)
        for out in ("a", "b"):  # the second release keeps the first one's pool
            course_command("handout", course, "--labs", "lab5", "--out", tmp_path / (name + out))
            [path] = tmp_path.glob(f"{name}{out}/labs/{LAB}/*.zip")
            pools.append(path.read_bytes())
    assert pools[0] == pools[1] != pools[2] == pools[3]
    [key] = [f for f in course.glob(f"records/{LAB}/files/*") if f.read_bytes()[:1] == b"["]
    study = my_study(Student("ab1"), path)
    answer = json.loads(key.read_bytes())[study.number]
    with pytest.raises(ValueError, match="Only the grader"):
        study.answer()
    handed_out = b"".join(f.read_bytes() for f in (tmp_path / "courseb").rglob("*") if f.is_file())
    for secret in ((course / "secret.txt").read_text(), repr(answer["p_values"]["leak"])):
        assert secret.encode() not in handed_out
    cell(work := answered(course, LAB, "ab1"), "findings").source = typed(answer)
    hand_in(tmp_path / "in/ab1.ipynb", work)
    course_command("grade", course, tmp_path / "in")
    assert marks(course) == {"ab1": "22.0"} and "For the marker" not in feedback(course, "ab1", LAB)


@pytest.mark.parametrize(
    ("later", "marks"),
    [
        ("p_values['seed'] = 0.9e-9", 20),
        ("p_values['seed'] = 1\np_values['seed'] = RIGHT", 22),
        ("p_values['seed'] = study.answer()['p_values']['seed']", 10),
        ("p_values.update(seed=0.9e-9)", 10),
    ],
)
def test_a_value_that_is_changed_under_the_typed_dict_is_never_graded_as_it_was(
    earned, later, marks
):
    answer = my_study(Student("ab1"), PRACTICE).answer()
    later = later.replace("RIGHT", repr(answer["p_values"]["seed"]))
    assert earned("ab1", f"{typed(answer)}\n{later}") == marks


@pytest.mark.slow
def test_what_a_study_prints_lies_in_the_same_range_whatever_its_flaw(pool):
    printed = {}
    for study in (my_study(Student(name), pool) for name in IDS):
        lead, p = re.search(r"(?s)([\d.]+) percentage points.*p = ([\d.]+)\)", study.page).groups()
        printed.setdefault(study.answer()["flaw"], []).append([float(lead), float(p)])
    for flaw, own in printed.items():
        others = np.vstack([printed[other] for other in printed if other != flaw])
        middle = np.median(own, axis=0)
        assert (others.min(axis=0) <= middle).all() and (middle <= others.max(axis=0)).all(), flaw
