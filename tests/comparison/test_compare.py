import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.tree import DecisionTreeClassifier
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

import rolab
from rolab.comparison.pairs import weighted_z
from rolab.comparison.report import FILES
from rolab.comparison.trial import BASELINE, DEFAULT_METHODS, METRICS, usual_repeats

pytestmark = pytest.mark.filterwarnings("error")
LABELS = ["<b>x</b>", "=1+1", "$x$"]


def quietly(data, methods=("NB", "Bagging"), **options):
    usual = {"repeats": 1, "folds": 3, "progress": False}
    return rolab.compare(data, methods, **usual | options)


def hostile_comparison():
    iris = rolab.load("iris")
    X = iris.X.set_axis([*LABELS, "</script>"], axis=1)
    data = rolab.Dataset(X, iris.y.cat.rename_categories(LABELS), name="=<i>y</i>")
    return quietly(data, dict(zip(LABELS, ["NB", "Bagging", DummyClassifier()], strict=True)))


@pytest.fixture(scope="module")
def board():
    return quietly(rolab.toy("figure-1"), ["NB", "Bagging", "S-Ensemble"], folds=10, repeats=2)


def test_a_clear_winner_is_named(board):
    assert "\nWinner: S-Ensemble.\n" in board.verdict
    assert "S-Ensemble did significantly better than NB and Bagging." in board.verdict
    assert board.pairs["winner"].fillna("").tolist() == ["", "S-Ensemble", "S-Ensemble"]
    assert board.scores["beats_baseline"]["S-Ensemble"]


def test_scores_follow_from_the_kept_predictions(board):
    kept, data = board.predictions, rolab.toy("figure-1")
    assert kept["truth"].tolist() == data.y.tolist()
    for name, row in board.scores.iterrows():
        assert row["accuracy"] == pytest.approx(metrics.accuracy_score(kept["truth"], kept[name]))
        assert row["kappa"] == pytest.approx(metrics.cohen_kappa_score(kept["truth"], kept[name]))
        theirs = metrics.confusion_matrix(kept["truth"], kept[name])
        assert (board.confusion(name).to_numpy() == theirs).all()
    assert board.scores["accuracy"][BASELINE] == data.y.value_counts(normalize=True).max()


def test_each_repeat_is_scikit_learns_cross_validation_on_the_next_seed(board):
    data = rolab.toy("figure-1")
    theirs = [
        cross_val_score(rolab.NaiveBayes(), data.X, data.y, cv=rolab.WekaFolds(seed=seed))
        for seed in (1, 2)
    ]
    assert board.fold_scores["NB"].to_numpy() == pytest.approx(np.ravel(theirs))
    assert board.scores["mean_accuracy"]["NB"] == pytest.approx(np.mean(theirs))


def test_pairs_agree_with_statsmodels(board):
    right = board.predictions.iloc[:, 2:].apply(board.predictions["truth"].eq)
    tables = [pd.crosstab(right[a], right[b]) for a, b in board.pairs[["a", "b"]].to_numpy()]
    p = [mcnemar(table, exact=False).pvalue for table in tables]
    assert board.pairs["p_value"].tolist() == pytest.approx(p)
    assert board.pairs["p_exact"].tolist() == pytest.approx([mcnemar(t).pvalue for t in tables])
    assert board.pairs["p_holm"].tolist() == pytest.approx(multipletests(p, method="holm")[1])


def test_no_method_is_recommended_on_noise_even_if_one_beats_the_other():
    rng = np.random.default_rng(0)
    data = rolab.Dataset(rng.normal(size=(400, 5)), np.arange(400) < 32)
    result = quietly(data, {"NB": "NB", "1-NN": rolab.NearestNeighbour()}, repeats=3)
    assert result.pairs.winner.tolist() == ["NB"]
    assert "none is recommended" in result.verdict and "Winner" not in result.verdict


@pytest.mark.parametrize("name", ["hepatitis", "glass"])
def test_every_score_is_scikit_learns_on_the_same_folds(name):
    data, tree = rolab.load(name), DecisionTreeClassifier(max_depth=3, random_state=0)
    X, y = data.X.select_dtypes(float).fillna(0), data.y.astype(str).to_numpy()
    result = quietly(rolab.Dataset(X, y), {"tree": tree}, metric="balanced_accuracy", folds=5)
    folds, ours = rolab.WekaFolds(5), result.scores.loc["tree"]
    named = cross_val_predict(tree, X, y, cv=folds)
    proba = cross_val_predict(tree, X, y, cv=folds, method="predict_proba")
    theirs = {
        "balanced_accuracy": metrics.balanced_accuracy_score(y, named),
        "mean_balanced_accuracy": metrics.balanced_accuracy_score(y, named),
        "macro_f1": metrics.f1_score(y, named, average="macro"),
        "log_loss": metrics.log_loss(y, proba),
        "roc_auc": metrics.roc_auc_score(
            y, proba[:, 1] if proba.shape[1] == 2 else proba, multi_class="ovr"
        ),
        "rmse": rolab.stats.rmse(y, proba),
    }
    assert ours[list(theirs)].to_dict() == pytest.approx(theirs)
    for score in [*theirs, "accuracy", "kappa"]:
        assert ours[f"{score}_low"] < ours[score] < ours[f"{score}_high"]
    by_fold = cross_val_score(tree, X, y, cv=folds, scoring="balanced_accuracy")
    assert result.fold_scores["tree"].tolist() == pytest.approx(by_fold)


def test_the_tests_follow_the_metric():
    rng, y = np.random.default_rng(0), np.arange(1000) < 80
    data = rolab.Dataset(rng.normal(size=(1000, 2)) + y[:, None], y)
    methods = {"plain": LogisticRegression(), "even": LogisticRegression(class_weight="balanced")}
    winners = [quietly(data, methods, metric=metric).pairs.winner[0] for metric in METRICS]
    assert winners == ["plain", "even"]


@pytest.mark.slow
def test_with_no_methods_named_the_obvious_ones_stand_beside_ours():
    assert {"NB", "Logistic", "Forest"} < set(quietly("iris", None, folds=2).scores.index)


def test_a_method_that_needs_too_many_columns_is_refused_and_nb_is_not(monkeypatch):
    monkeypatch.setattr("rolab.models._data.MOST_DENSE_CELLS", 1000)
    rows = np.arange(200)
    table = {"sex": (rows % 2).astype(str), "town": (rows % 50).astype(str)}
    data = rolab.Dataset(table, rows % 3)
    assert len(quietly(data, ["NB", "Bagging", "Boosting"]).pairs) == 3
    for method in ["Forest", "Logistic", "Stacking"]:
        with pytest.raises(ValueError, match=rf"{method} failed .* value of 'town' \(50\), which"):
            quietly(data, [method])


def test_two_runs_cannot_write_into_one_folder(tmp_path):
    def second_run(share):
        with ThreadPoolExecutor() as pool, pytest.raises(ValueError, match="in use by another"):
            pool.submit(quietly, "iris", out_dir=tmp_path).result()

    quietly("iris", ["NB"], folds=2, out_dir=tmp_path, progress=second_run)
    assert {file.name for file in tmp_path.iterdir()} == {"report.html", *FILES}


def test_twins_are_level_but_never_called_the_same():
    verdict = quietly("iris", {"one": "NB", "two": "Single"}).verdict
    assert "Highest mean accuracy: one and two" in verdict
    assert "No winner" in verdict
    assert "same" not in verdict


def test_a_leader_that_beats_only_some_is_no_single_winner():
    verdict = quietly("iris", {"one": "NB", "two": "NB", "dummy": DummyClassifier()}).verdict
    assert "No single winner: no difference was shown between one and two." in verdict
    assert "Only one and two did significantly better than that baseline." in verdict


@pytest.mark.parametrize("y", ["ab", "aab", "aaaaaaaaaaab", "abcdef"])
@pytest.mark.slow
def test_a_tiny_table_gets_a_report_and_no_winner(y, tmp_path):
    data = rolab.Dataset({"x": range(len(y)), "u": list(y[::-1])}, list(y))
    result = quietly(data, [*DEFAULT_METHODS[:-1], "Stacking"], folds=10, out_dir=tmp_path)
    for words in ("No winner", f"only {len(y)} rows", "fewer rows than folds", "“b” (1)"):
        assert words in result.verdict
    assert (
        result.scores[["mean_accuracy", "mean_accuracy_low", "kappa", "rmse"]]
        .notna()
        .all(axis=None)
    )


def test_imbalance_is_named_among_the_limits():
    data = rolab.Dataset({"x": np.arange(200) % 50}, ["a"] * 190 + ["b"] * 10)
    verdict = quietly(data, "NB").verdict
    assert "One class holds 95.0%" in verdict


def test_a_file_is_read_and_one_method_is_enough(tmp_path):
    iris = rolab.load("iris")
    pd.concat([iris.y.rename("kind"), iris.X], axis=1).to_csv(tmp_path / "f.csv", index=False)
    tree = {"tree": DecisionTreeClassifier()}
    result = quietly(tmp_path / "f.csv", tree, target="kind", out_dir=tmp_path / "out")
    assert result.scores["accuracy"]["tree"] > 0.9
    assert "tree did significantly better than that baseline" in result.verdict
    assert pd.read_csv(tmp_path / "out" / "pairs.csv").empty


def test_larger_tables_get_fewer_repeats():
    assert [usual_repeats(n) for n in (5, 1000, 1001, 5000, 5001, 10**6)] == [10, 10, 9, 2, 1, 1]


def test_saved_tables_have_the_promised_columns_and_inert_labels(tmp_path):
    result = hostile_comparison()
    assert "<b>x</b>" not in result.save(tmp_path).read_text("utf-8")
    assert "<b>x</b>" not in result._repr_html_()
    tables = {name: pd.read_csv(tmp_path / name) for name in FILES}
    assert [*tables["scores.csv"]][:5] == ["dataset", "method", "accuracy", "kappa", "rmse"]
    assert [*tables["pairs.csv"]][:7] == ["dataset", "a", "b", "only_a", "only_b", "z", "p_value"]
    assert tables["confusion.csv"]["rows"].sum() == 3 * len(tables["predictions.csv"]) == 450
    for table in tables.values():
        cells = [*table, *map(str, table.to_numpy().ravel())]
        assert "'=1+1" in cells
        assert not any(cell.startswith("=") for cell in cells)


def test_a_saved_result_is_refused_before_any_work(tmp_path):
    (tmp_path / "predictions.csv").write_text("mine")
    with pytest.raises(ValueError, match="already holds"):
        quietly("iris", out_dir=tmp_path, progress=lambda share: pytest.fail("work began"))


def test_progress_is_told_after_every_fit_and_may_cancel():
    shares = []
    quietly("iris", folds=2, progress=shares.append)
    fits = 2 * (2 + 10 * 2 * 2)  # two methods: the whole table, and ten cuts into halves
    assert shares == pytest.approx(np.arange(1, fits + 1) / fits)
    with pytest.raises(ZeroDivisionError):
        quietly("iris", progress=lambda share: share / 0)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("iris", {"methods": ["stacking"]}, "Did you mean 'Stacking'"),
        ("iris", {"methods": []}, "methods is empty"),
        ("iris", {"methods": rolab.NaiveBayes()}, "methods must be"),
        ("iris", {"methods": {BASELINE: "NB"}}, "baseline's name"),
        ("iris", {"metric": "f1"}, "metric must be one of"),
        ("iris", {"groups": "sepalwidth", "time": True}, "not both"),
        ("iris", {"time": "day"}, "'day', which is no column"),
        ("iris", {"folds": 1}, "folds must be"),
        ("iris", {"repeats": 0}, "repeats must be"),
        ("iris", {"target": "petalwidth"}, "target is for a file"),
        ("no-such-file.csv", {}, "no-such-file.csv"),
        (pd.DataFrame({"x": [1]}), {}, r"rolab.Dataset\(X, y\)"),
        (rolab.Dataset({"x": [1, 2]}, ["a", "a"]), {}, "same class"),
    ],
)
def test_bad_input_is_refused_by_name(data, options, cause):
    with pytest.raises(ValueError, match=cause):
        quietly(data, **options)


def visits(sizes):
    """Nearly equal rows for each patient, whose class is a coin toss."""
    rng, patient = np.random.default_rng(0), np.arange(len(sizes)).repeat(sizes)
    X = rng.normal(size=(len(sizes), 3))[patient] + rng.normal(0, 0.01, (len(patient), 3))
    table = pd.DataFrame(X).add_prefix("x").assign(patient=patient)
    return rolab.Dataset(table, rng.integers(2, size=len(sizes))[patient])


def test_groups_take_away_a_win_that_came_from_a_patients_other_rows():
    data, methods = visits([5] * 80), {"NB": "NB", "1-NN": rolab.NearestNeighbour()}
    options = {"repeats": 2, "progress": False}
    assert rolab.compare(data, methods, independent=True, **options).winner == "1-NN"
    assert rolab.compare(data, methods, **options).winner is None
    grouped = rolab.compare(data, methods, groups="patient", **options)
    assert "No winner" in grouped.verdict
    assert "400 rows in 80 groups of “patient”, 2 runs of 10-fold" in grouped.verdict
    assert "from seed 1" in grouped.verdict
    assert not grouped.scores["beats_baseline"].any()


def test_mean_accuracy_counts_each_row_once_in_each_run_however_uneven_the_groups():
    data = visits([40, 3, 9, 25, 2, 14, 6, 30])
    result = rolab.compare(data, ["NB"], groups="patient", folds=3, repeats=3, progress=False)
    runs = [rolab.cross_predict(["NB"], data, groups="patient", folds=3, seed=s) for s in (1, 2, 3)]
    expected = np.mean([run.accuracy["NB"] for run in runs])
    assert result.scores.loc["NB", "mean_accuracy"] == pytest.approx(expected)


def test_with_fewer_groups_than_folds_each_group_is_a_fold():
    data = visits([12] * 6)
    result = rolab.compare(data, ["NB"], groups="patient", repeats=5, progress=False)
    assert "1 run of 6-fold" in result.verdict
    with pytest.raises(ValueError, match="one label for all rows"):
        rolab.compare(data, ["NB"], groups=np.zeros(72), progress=False)


def test_mcnemar_tosses_a_coin_for_each_group():
    data, methods = rolab.load("sonar"), ["NB", "Logistic"]
    pair = quietly(data, methods, groups=np.arange(208)).pairs.iloc[0]
    assert pair.z == pytest.approx(rolab.stats.mcnemar_z(pair.only_a, pair.only_b))
    assert pair.p_value == pytest.approx(math.erfc(pair.z / math.sqrt(2)))
    assert weighted_z(np.array([5, 5, -2, 0])) == pytest.approx((8 - 54 / 12) / math.sqrt(54))
    assert weighted_z(np.repeat([-5, 5], [24, 5])) == pytest.approx(-rolab.stats.mcnemar_z(24, 5))
    assert weighted_z(np.zeros(3)) == 0


def test_an_ensemble_that_keeps_few_members_says_so_and_why():
    methods = {"trees": rolab.AdaBoostM1(DecisionTreeClassifier()), "bag": rolab.Bagging()}
    verdict = quietly("vehicle", methods).verdict
    assert "trees kept 1 of its 25 members" in verdict and "no mistake is left" in verdict
    assert "bag kept" not in verdict
