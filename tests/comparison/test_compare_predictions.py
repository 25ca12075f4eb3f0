import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

import rolab
from rolab.cli import main
from rolab.comparison.report import FILES

pytestmark = pytest.mark.filterwarnings("error")


def predictions(only_old, only_new, both=40, neither=6):
    counts = [both, only_old, only_new, neither]
    is_right = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], counts, axis=0)
    truth = np.arange(len(is_right)) % 3
    named = np.where(is_right, truth[:, None], (truth[:, None] + 1) % 3)
    return truth, {"old": named[:, 0], "new": named[:, 1]}


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 30), st.integers(0, 30))
def test_the_test_and_the_intervals_are_statsmodels(only_old, only_new):
    truth, named = predictions(only_old, only_new)
    result = rolab.compare_predictions(truth, named)
    pair, table = result.pairs.iloc[0], [[40, only_old], [only_new, 6]]
    p = mcnemar(table, exact=False).pvalue if only_old != only_new else 1
    assert [pair.p_value, pair.p_exact] == pytest.approx([p, mcnemar(table).pvalue])
    assert pd.notna(pair.winner) == (p <= 0.05)
    assert (pair.low, pair.high) == pytest.approx(
        rolab.stats.mcnemar(truth, *named.values()).interval
    )
    old = result.scores.loc["old"]
    wilson = proportion_confint(40 + only_old, len(truth), method="wilson")
    assert (old.accuracy_low, old.accuracy_high) == pytest.approx(wilson)
    assert old.macro_f1 == pytest.approx(metrics.f1_score(truth, named["old"], average="macro"))


def test_it_gives_the_same_report_with_no_folds(tmp_path):
    result = rolab.compare_predictions(*predictions(5, 24), out_dir=tmp_path)
    assert "75 rows, one test set" in result.verdict and "\nWinner: new.\n" in result.verdict
    assert {file.name for file in tmp_path.iterdir()} == {"report.html", *FILES}
    assert "t-test" not in result._repr_html_() and "nan" not in repr(result)


def test_rows_that_repeat_within_a_group_are_one_piece_of_evidence():
    truth, named = predictions(3, 7)
    once = rolab.compare_predictions(truth, named)
    named = {name: labels.repeat(5) for name, labels in named.items()}
    assert rolab.compare_predictions(truth.repeat(5), named).pairs.winner[0] == "new"
    grouped = rolab.compare_predictions(truth.repeat(5), named, groups=np.arange(56).repeat(5))
    columns = ["z", "low", "high", "could_miss"]
    assert np.allclose(grouped.pairs[columns], once.pairs[columns])
    assert np.allclose(grouped.scores.accuracy_low, once.scores.accuracy_low)


def test_five_rare_rows_that_are_all_right_leave_a_wide_interval():
    truth, rows = np.arange(1000) < 5, np.arange(1000)
    named = {"a": (rows < 25).astype(int), "b": rows < 3}
    scores = rolab.compare_predictions(truth, named, metric="balanced_accuracy").scores
    assert scores.balanced_accuracy["a"] > 0.98 and scores.balanced_accuracy_low["a"] < 0.85


def test_too_few_groups_are_said_to_be_too_few():
    truth = np.arange(100) % 2
    named = {"right": truth, "wrong": 1 - truth}
    few, more = (
        rolab.compare_predictions(truth, named, groups=np.arange(100) % n) for n in (5, 15)
    )
    assert few.winner is None and "With only 5 groups" in few.verdict
    assert more.winner == "right"
    with pytest.raises(ValueError, match="one label for all"):
        rolab.compare_predictions(truth, named, groups=np.ones(100))


def test_a_predicted_class_need_not_be_among_the_true_ones():
    truth = pd.Series(list("aabbb"), index=range(5, 10))
    result = rolab.compare_predictions(
        truth, pd.DataFrame({1: truth, 2: truth.mask(truth.index == 5, "c")})
    )
    assert result.scores.accuracy.tolist() == [1, 0.8, 0.6]
    assert result.confusion("2").loc["a", "c"] == 1


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        ({"a": ["x", "y"]}, "at least two"),
        ({"a": ["x", "y"], "b": ["x"]}, "differ in length"),
        ({"a": ["x", "y"], "b": ["X", "Y"]}, "do not match"),
        ({"a": ["x", "y"], "b": ["x", None]}, "missing value"),
        ({"a": ["x", "y"], "Majority class": ["x", "y"]}, "name of its own"),
    ],
)
def test_bad_predictions_are_refused(named, cause):
    with pytest.raises(ValueError, match=cause):
        rolab.compare_predictions(["x", "y"], named)


def test_from_the_shell_only_the_named_columns_are_read(tmp_path, capsys):
    truth, named = predictions(5, 24)
    others = {"age": ["about 3", *range(74)], "score": np.linspace(0, 1, 75), "always": 0.0}
    pd.DataFrame({"truth": truth, **named, **others}).to_csv(tmp_path / "p.csv", index=False)

    def run(*words):
        return main(["compare", str(tmp_path / "p.csv"), "--out", str(tmp_path / "out"), *words])

    for words, cause in [
        (["--predictions", "old,new"], "needs --target"),
        (["--target", "truth", "--predictions", "old,new", "--folds", "3"], "fits nothing"),
        (["--target", "truth", "--predictions", "old,newer"], "'newer', which is not a column"),
        (["--target", "truth", "--predictions", "old,score"], "not probabilities"),
    ]:
        assert run(*words) == 2
        assert cause in capsys.readouterr().err
    assert run("--target", "truth", "--predictions", "old,new,always") == 0
    assert "Winner: new" in capsys.readouterr().out
    assert pd.read_csv(tmp_path / "out/pairs.csv").z[0] == pytest.approx(18 / 29**0.5)


def test_from_the_shell_true_is_1_and_a_blank_has_its_line(tmp_path, capsys):
    truth = np.arange(40) % 2
    table = pd.DataFrame({"truth": truth, "words": truth == 1, "floats": 1.0 - truth})
    command = ["compare", f"{tmp_path}/p.csv", "--target=truth", "--predictions=words,floats"]
    table.to_csv(tmp_path / "p.csv", index=False)
    assert main([*command, f"--out={tmp_path}/a"]) == 0
    assert pd.read_csv(tmp_path / "a/scores.csv").accuracy.tolist() == [1, 0, 0.5]
    table.loc[3, "floats"] = np.nan
    table.to_csv(tmp_path / "p.csv", index=False)
    assert main([*command, f"--out={tmp_path}/b"]) == 2
    assert "'floats' has no prediction on line 5" in capsys.readouterr().err
