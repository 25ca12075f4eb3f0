"""The warnings fire on each kind of leak, however it is dressed, and not on sound tables."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_wine, make_classification

import rolab
from rolab.comparison.doubts import doubts_about
from rolab.comparison.stray_codes import stray_codes
from rolab.datasets.bundled import CATALOGUE
from rolab.datasets.splits import take_groups
from tests.comparison.test_compare import quietly

pytestmark = pytest.mark.filterwarnings("error")


def warned(X, y, groups=None):
    order = np.random.default_rng(0).permutation(len(y))
    data = rolab.Dataset(pd.DataFrame(X).iloc[order], np.asarray(y)[order])
    return [*doubts_about(data, None if groups is None else groups[order]), *stray_codes(data.X)]


def visits(spread=0.02, sizes=(5,) * 60, width=3):
    rng, patient = np.random.default_rng(1), np.arange(len(sizes)).repeat(sizes)
    X = rng.normal(size=(len(sizes), width))[patient] + rng.normal(0, spread, (len(patient), width))
    return pd.DataFrame(X).add_prefix("x"), rng.integers(2, size=len(sizes))[patient], patient


@pytest.mark.parametrize("as_label", [lambda n: n, lambda n: n * 7919 % 10007, "P{}".format])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"spread": 3},  # nothing but the class is shared
        {"sizes": [2] * 150},
        {"sizes": [1, 2, 3, 12] * 15},
        {"sizes": [25] * 12, "spread": 0.3},
    ],
)
def test_groups_are_found_and_then_pass_in_silence(options, as_label):
    X, y, patient = visits(**options)
    age = np.random.default_rng(2).integers(20, 80, patient.max() + 1)[patient]
    [warning] = warned(X.assign(age=age, ward=[as_label(n) for n in patient]), y)
    assert "“ward”" in warning and "--groups ward" in warning
    assert warned(X.assign(age=age), y, patient) == []


def test_groups_whose_class_is_mixed_are_found_by_what_a_1nn_loses():
    X, y, patient = visits(spread=0.3, width=6)
    [warning] = warned(X.assign(ward=patient), y ^ (np.arange(300) % 10 == 0))
    assert "these 60 groups?" in warning and "--groups ward" in warning


def test_groups_with_no_column_show_as_near_copies():
    X, y, _ = visits()
    [warning] = warned(X, y)
    assert "near copies" in warning


GLASS = rolab.load("glass")
CODES, ROWS = GLASS.y.cat.codes.to_numpy(), np.arange(214)


@pytest.mark.parametrize(
    "column",
    [
        CODES * 10,
        np.array(list("qwertyu"))[CODES],
        CODES + np.random.default_rng(0).random(214) * 0.9,
        np.array([5, 1, 9, 0, 3, 7, 2])[CODES] + 20 * (ROWS % 3),
        np.where(CODES == 0, np.nan, CODES),
        np.where(ROWS == 7, 5, CODES),
        CODES.argsort(kind="stable").argsort() * 3 + 1000,  # the row numbers of a sorted table
    ],
)
def test_a_column_that_gives_the_class_is_named(column):
    [warning] = warned(GLASS.X.assign(**{"batch no": column}), GLASS.y)
    assert "“batch no” alone gives the class" in warning
    assert re.search("--drop ['\"]batch no['\"]", warning)  # as this system's shell quotes it


def test_a_column_that_is_blank_for_one_class_is_named():
    sonar = rolab.load("sonar")
    [warning] = warned(
        sonar.X.assign(dose=sonar.X.iloc[:, 0].where(sonar.y == sonar.y[0])), sonar.y
    )
    assert "“dose” alone" in warning


@pytest.mark.parametrize("name", ["glass", "credit-rating", "hepatitis"])
@pytest.mark.parametrize("which", ["the rare class", "a third", "all"])
def test_copied_rows_are_noticed(name, which):
    data = rolab.load(name)
    rows = np.arange(len(data.y))
    rare = data.y.value_counts().loc[lambda sizes: sizes > 0].idxmin()
    again = {"the rare class": rows[data.y == rare].repeat(5), "a third": rows[::3], "all": rows}
    rows = np.concatenate([rows, again[which]])
    [warning] = warned(data.X.iloc[rows], data.y.iloc[rows])
    assert "repeat an earlier row" in warning
    assert warned(data.X.iloc[rows], data.y.iloc[rows], rows) == []


@pytest.mark.parametrize("code", [9999, -999, 99, 999.9, 1e6, -12345])
@pytest.mark.parametrize("rows", [[3], range(0, 150, 5)])
def test_a_stray_code_is_named_with_its_remedy(code, rows):
    iris = rolab.load("iris")
    X = iris.X.copy()
    X.iloc[rows, 2:] = code
    [warning] = warned(X, iris.y)
    assert f"{code:.15g} in “petallength”, “petalwidth”" in warning and "--missing" in warning


@pytest.mark.parametrize("extra", [{}, {"row": np.arange(800)}, {"source": ["a", "b"] * 400}])
def test_copies_are_found_behind_another_column_and_blame_no_feature(extra):
    X, y, _ = visits(sizes=[1] * 400)
    twice = np.arange(400).repeat(2)
    [warning] = warned(X.iloc[twice].assign(**extra), y[twice])
    assert "400 rows repeat" in warning


def test_several_codes_and_a_patchy_copy_of_the_class_are_found():
    X, y, rows = visits(sizes=[1] * 400)
    assert len(warned(X.assign(item=[77, 88, 99, *rows[3:] % 5]), y)) == 3
    [warning] = warned(X.assign(later=np.where(rows % 20, y, np.nan)), y)
    assert "“later” alone" in warning


def test_a_label_beside_its_own_code_is_no_group():
    X, y, _ = visits(sizes=[1] * 400)
    month = np.random.default_rng(0).integers(12, size=400)
    assert warned(X.assign(month=month, name=month.astype(str), quarter=month // 3), y) == []


def test_the_warning_stands_above_the_result_everywhere(tmp_path):
    X, y, patient = visits()
    data = rolab.Dataset(X.assign(**{"<b>id</b>": patient}), y)
    result = rolab.compare(data, ["NB"], repeats=1, progress=False)
    assert result.verdict.startswith("Warning: ") and "<b>id</b>" in result.warnings[0]
    for page in (result._repr_html_(), result.save(tmp_path).read_text("utf-8")):
        assert page.index("Warning:") < page.index("Highest") and "<b>id" not in page


def test_a_doubt_withholds_every_recommendation_until_it_is_answered(tmp_path):
    X, y, patient = visits(spread=0.3, width=6)
    data = rolab.Dataset(X.assign(ward=patient), y)
    methods = {"NB": "NB", "1-NN": rolab.NearestNeighbour()}
    doubted, vouched = (quietly(data, methods, independent=word) for word in (False, True))
    assert vouched.winner == "1-NN" and not vouched.warnings
    assert doubted.scores.mean_accuracy.equals(vouched.scores.mean_accuracy)
    page = doubted.save(tmp_path).read_text("utf-8")
    assert doubted.winner is None and "Winner" not in page and "significantly" not in page
    assert pd.read_csv(tmp_path / "pairs.csv").winner.isna().all()
    assert not pd.read_csv(tmp_path / "scores.csv").beats_baseline.any()


@pytest.mark.parametrize("name", ["patient_id", "who"])
def test_an_id_with_repeats_is_a_doubt_though_the_reader_dropped_it(name, tmp_path):
    X, y, patient = visits(sizes=[1, 1, 1, 2, 3] * 40, spread=3)
    X.assign(**{name: [f"P{n}" for n in patient]}, y=y).to_csv(tmp_path / "f.csv", index=False)
    data = rolab.read(tmp_path / "f.csv")
    assert name not in data.X
    assert f"groups='{name}'" in quietly(data, ["NB"]).warnings[0]
    grouped = quietly(data, ["NB"], groups=name)
    assert not grouped.warnings and "in 200 groups" in grouped.verdict


def test_a_measurement_that_gives_the_class_is_not_taken_for_groups():
    X, _, _ = visits(sizes=[1] * 190)
    grams = np.random.default_rng(0).normal(2900, 700, 190).round(-1)
    [warning] = warned(X.assign(grams=grams), grams < 2500)
    assert "“grams” alone gives the class" in warning and "groups" not in warning


DOUBTED = dict.fromkeys(["audiology", "segment", "splice"], "repeat an earlier row")
DOUBTED |= dict.fromkeys(["kr-vs-kp", "sonar", "tic-tac-toe", "vowel-nocontext"], "adjacent rows")
DOUBTED |= {"vowel-context": "“Speaker Number”", "autos": "“make”", "letter": "“x2bar”"}


@pytest.mark.parametrize("name", CATALOGUE)
@pytest.mark.slow
def test_the_bundled_sets_with_a_doubt_are_those_that_the_manual_names(name):
    data = rolab.load(name)
    found = [*doubts_about(data), *stray_codes(data.X)]
    assert len(found) == (name in DOUBTED) and all(DOUBTED[name] in each for each in found)


@pytest.mark.parametrize(
    ("name", "column"), [("autos", "make"), ("vowel-context", "Speaker Number")]
)
def test_the_groups_found_in_bundled_sets_do_flatter_a_classifier(name, column):
    nearest = {"1-NN": rolab.NearestNeighbour()}
    runs = [rolab.cross_predict(nearest, name, folds=3, groups=by) for by in (None, column)]
    assert runs[0].accuracy.item() > runs[1].accuracy.item() + 0.2


@pytest.mark.parametrize("load", [load_breast_cancer, load_digits, load_wine])
def test_other_sound_tables_get_no_warning(load):
    assert warned(*load(return_X_y=True)) == []


@pytest.mark.parametrize("seed", range(12))
def test_made_up_sound_tables_get_no_warning(seed):
    rng, n = np.random.default_rng(seed), [40, 300, 3000][seed % 3]
    X, y = make_classification(
        n, 5, weights=[[0.5], [0.9]][seed % 2], class_sep=0.5, random_state=seed
    )
    table = (
        pd.DataFrame(X)
        .add_prefix("x")
        .assign(
            age=(50 + 12 * X[:, 0]).round(),
            income=rng.lognormal(10, 1, n).round(),
            visits=rng.poisson(3 + y),
            county=rng.integers(30, size=n).astype(str),
            smoker=rng.random(n) < 0.3,
        )
    )
    for columns in (list(table), ["age", "visits", "smoker"], ["county", "smoker"], ["x0", "x1"]):
        assert warned(table[columns], y) == []


def from_file(X, y, **options):
    text = X.assign(y=y).sample(frac=1, random_state=0).round(3).to_csv(index=False)
    return rolab.read(io.BytesIO(text.encode()), **options)


@pytest.mark.parametrize("as_label", [lambda n: n * 7919 % 10007, "P{}".format])
@pytest.mark.parametrize(
    "options",
    [
        {"spread": 0.45, "sizes": [6] * 40, "width": 4},
        {"spread": 0.9, "sizes": [6] * 40, "width": 4},
        {"spread": 0.5, "sizes": [2] * 100},
        {"spread": 0.6, "sizes": [15] * 12},
    ],
)
def test_groups_are_advised_first_and_the_doubt_outlasts_dropping_their_column(options, as_label):
    X, y, patient = visits(**options)
    X["Name"] = [as_label(n) for n in patient]
    [warning] = doubts_about(from_file(X, y))
    assert "--groups Name" in warning.partition("--drop")[0]
    dropped = from_file(X, y, drop="Name")
    [warning] = doubts_about(dropped)
    assert "--groups Name" in warning and "--drop" not in warning
    assert doubts_about(*take_groups(dropped, "Name")) == []


def test_groups_that_split_the_patients_do_not_settle_the_doubt():
    X, y, patient = visits(spread=0.3, width=5)
    data = from_file(X.assign(Name=patient, day=np.arange(300) % 5), y, drop="Name")
    [warning] = doubts_about(*take_groups(data, "day"))
    assert "--groups Name" in warning


def test_dropping_a_sorted_date_leaves_the_series():
    X, y, _ = visits(sizes=[1] * 100)
    text = X.assign(day=pd.date_range("2026-01-01", periods=100), y=y).to_csv(index=False)
    [warning] = doubts_about(rolab.read(io.BytesIO(text.encode()), drop="day"))
    assert "--time day" in warning


@pytest.mark.parametrize("dropped", ["age", "code"])
def test_dropping_a_column_that_was_the_whole_cause_raises_no_doubt(dropped):
    X, y, _ = visits(sizes=[1] * 400)
    ages = np.random.default_rng(0).integers(20, 40, 400)
    X[dropped] = ages if dropped == "age" else [f"D{code}" for code in 100 * y + ages]
    assert doubts_about(from_file(X, y, drop=dropped)) == []


def test_a_counter_in_memory_is_doubted_only_if_the_classes_come_in_runs():
    X, y, rows = visits(sizes=[1] * 200)
    [warning] = doubts_about(rolab.Dataset(X.assign(n=rows), rows // 50 % 2))
    assert "“n” counts the rows" in warning and "--drop n" in warning
    assert doubts_about(rolab.Dataset(X.assign(n=rows), y)) == []


@pytest.mark.parametrize("seed", range(10))
def test_rows_that_repeat_because_columns_go_together_are_no_copies(seed):
    rng, patient = np.random.default_rng(seed), np.arange(50).repeat(5)
    drug, dose = rng.integers(2, size=(2, 50))[:, patient]
    X = pd.DataFrame(
        {"drug": drug, "dose": dose, "arm": drug * (1 + dose), "week": [*range(5)] * 50}
    )
    assert doubts_about(rolab.Dataset(X, rng.random(250) < 0.2), patient) == []


def test_copies_in_several_groups_are_not_met_with_the_advice_to_use_groups():
    rows = np.tile(np.arange(214), 2)
    [warning] = warned(GLASS.X.iloc[rows], GLASS.y.iloc[rows], np.arange(428) // 4)
    assert "in the same group" in warning and "--groups" not in warning


@pytest.mark.parametrize("name", ["subject", "Patient No", "speaker_code"])
def test_a_column_that_names_a_person_and_repeats_is_an_id(name):
    X, y, rows = visits(sizes=[1] * 200)
    [warning] = warned(X.assign(**{name: rows // 4}), y)
    assert f"“{name}” looks like an id, and it repeats" in warning
