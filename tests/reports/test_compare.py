import math

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

import rolab
from rolab.experiments.comparison import (
    BASELINE,
    DEFAULT_METHODS,
    Trial,
    grouped_z,
    trial_pairs,
    usual_repeats,
)
from rolab.experiments.cross_validation import CrossPrediction
from rolab.reports.compare import FILES, Comparison

pytestmark = pytest.mark.filterwarnings("error")
LABELS = ["<b>x</b>", "=1+1", "$x$"]


def quietly(data, methods=("NB", "Bagging"), **options):
    return rolab.compare(data, methods, **{"repeats": 1, "progress": False} | options)


def hostile_comparison():
    iris = rolab.load("iris")
    X = iris.X.set_axis([*LABELS, "</script>"], axis=1)
    data = rolab.Dataset(X, iris.y.cat.rename_categories(LABELS), name="=<i>y</i>")
    return quietly(data, dict(zip(LABELS, ["NB", "Bagging", DummyClassifier()], strict=True)))


@pytest.fixture(scope="module")
def board():
    return quietly(rolab.toy("figure-1"), ["NB", "Bagging", "S-Ensemble"], repeats=2)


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


def staged(only_a, fold_gaps):
    """A trial in which `a` alone gets some rows right, and leads by these gaps in its folds."""
    truth = pd.Series(["x", "y"] * 50)
    guesses = pd.DataFrame({"a": truth, "b": truth.mask(truth.index < 2 * only_a, "y")})
    guesses[BASELINE] = "x"
    proba = {name: pd.DataFrame({"x": [0.5] * 100, "y": 0.5}) for name in guesses}
    run = CrossPrediction(truth, guesses, proba, pd.Series(np.arange(100) % 10))
    scores = pd.DataFrame({"a": 0.6 + np.array(fold_gaps), "b": 0.6, BASELINE: 0.5})
    return Trial(run, scores, 10, 1, fold_sizes=np.full(10, 10))


STEADY, SHAKY = [0.1, 0.12] * 5, [0.3, -0.2] * 5


@pytest.mark.parametrize(
    ("only_a", "fold_gaps", "winner"),
    [(20, STEADY, "a"), (20, SHAKY, ""), (2, STEADY, ""), (20, np.negative(STEADY), "")],
)
def test_a_win_needs_both_tests_to_name_the_same_method(only_a, fold_gaps, winner):
    assert trial_pairs(staged(only_a, fold_gaps))["winner"].fillna("").tolist() == [winner]


def test_the_verdict_says_when_mcnemar_alone_would_have_named_a_winner():
    trial = staged(20, SHAKY)
    verdict = Comparison(rolab.Dataset({"u": range(100)}, trial.run.truth), trial).verdict
    assert "No winner" in verdict
    assert "alone would also name a winner in 1 pair" in verdict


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
def test_a_tiny_table_gets_a_report_and_no_winner(y, tmp_path):
    data = rolab.Dataset({"x": range(len(y)), "u": list(y[::-1])}, list(y))
    result = quietly(data, [*DEFAULT_METHODS, "Stacking"], out_dir=tmp_path)
    for words in ("No winner", f"only {len(y)} rows", "fewer rows than folds", "“b” (1)"):
        assert words in result.verdict
    assert result.scores.notna().all(axis=None)


def test_imbalance_and_repeated_rows_are_named_among_the_limits():
    data = rolab.Dataset({"x": np.arange(200) % 50}, ["a"] * 190 + ["b"] * 10)
    verdict = quietly(data, "NB").verdict
    assert "One class holds 95.0%" in verdict
    assert "features of 150 rows repeat" in verdict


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
    assert shares == [0.25, 0.5, 0.75, 1]
    with pytest.raises(ZeroDivisionError):
        quietly("iris", progress=lambda share: share / 0)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("iris", {"methods": ["stacking"]}, "Did you mean 'Stacking'"),
        ("iris", {"methods": []}, "methods is empty"),
        ("iris", {"methods": rolab.NaiveBayes()}, "methods must be"),
        ("iris", {"methods": {BASELINE: "NB"}}, "baseline's name"),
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
    assert "Winner: 1-NN" in rolab.compare(data, methods, **options).verdict
    grouped = rolab.compare(data, methods, groups="patient", **options)
    assert "400 rows in 80 groups" in grouped.verdict and "No winner" in grouped.verdict
    assert not grouped.scores["beats_baseline"].any()


def test_mean_accuracy_counts_each_row_once_in_each_run_however_uneven_the_groups():
    data = visits([40, 3, 9, 25, 2, 14, 6, 30])
    result = rolab.compare(data, ["NB"], groups="patient", folds=3, repeats=3, progress=False)
    runs = [rolab.cross_predict(["NB"], data, groups="patient", folds=3, seed=s) for s in (1, 2, 3)]
    expected = np.mean([run.accuracy["NB"] for run in runs])
    assert result.scores.loc["NB", "mean_accuracy"] == pytest.approx(expected)


def test_with_fewer_groups_than_folds_each_group_is_a_fold():
    data = visits([12] * 6)
    result = rolab.compare(data, ["NB"], groups="patient", repeats=1, progress=False)
    assert "6-fold" in result.verdict
    with pytest.raises(ValueError, match="one label for all rows"):
        rolab.compare(data, ["NB"], groups=np.zeros(72), progress=False)


def test_mcnemar_tosses_a_coin_for_each_group():
    data, methods = rolab.load("sonar"), ["NB", "Logistic"]
    options = {"repeats": 1, "progress": False}
    pair = rolab.compare(data, methods, groups=np.arange(208), **options).pairs.iloc[0]
    assert pair.z == pytest.approx(rolab.stats.mcnemar_z(pair.only_a, pair.only_b))
    assert pair.p_value == pytest.approx(math.erfc(pair.z / math.sqrt(2)))
    assert grouped_z(np.array([5, 5, -2, 0])) == pytest.approx(7 / math.sqrt(54))
    assert grouped_z(np.zeros(3)) == 0
