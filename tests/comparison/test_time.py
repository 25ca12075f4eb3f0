import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import rolab
from rolab.cli import main
from rolab.datasets.times import forward_splits, time_order
from tests.comparison.test_compare import quietly

pytestmark = pytest.mark.filterwarnings("error")
METHODS = {"NB": "NB", "1-NN": KNeighborsClassifier(1)}
DAYS = pd.date_range("2020-01-01", periods=400)


def drifting():
    """Three random walks, and a class that comes in spells and owes them nothing."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(400, 3)).cumsum(axis=0)).add_prefix("x")
    return X, np.tile(["up", "down"], 10).repeat(20)


def test_a_series_gets_no_winner_and_is_told_of_time():
    data = rolab.Dataset(*drifting())
    assert quietly(data, METHODS, independent=True).winner == "1-NN"
    result = quietly(data, METHODS)
    assert result.winner is None and "time=True (--time in the shell)" in result.warnings[0]


def test_the_scores_in_order_are_those_of_scikit_learns_time_series_split(tmp_path):
    X, y = drifting()
    result = quietly(rolab.Dataset(X, y), METHODS, time=True, folds=7, out_dir=tmp_path)
    theirs = cross_val_score(METHODS["1-NN"], X, y, cv=TimeSeriesSplit(7))
    assert result.fold_scores["1-NN"].tolist() == pytest.approx(theirs)
    assert result.predictions.index.tolist() == [*range(50, 400)]
    assert result.winner is None and not result.warnings
    assert "trained only on its past" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y"])
def test_a_date_that_the_reader_dropped_raises_the_doubt_and_settles_it(form, tmp_path, capsys):
    X, y = drifting()
    table = X.assign(day=DAYS.strftime(form), y=y)
    table.to_csv(tmp_path / "sorted.csv", index=False)
    table[::-1].to_csv(tmp_path / "newest-first.csv", index=False)
    for name in ("sorted", "newest-first"):
        command = ["compare", f"{tmp_path / name}.csv", "--methods=NB", "--folds=3", "--repeats=1"]
        assert main([*command, f"--out={tmp_path / name}-doubted"]) == 0
        assert "train on the future: use --time day." in capsys.readouterr().out
        assert main([*command, "--time=day", f"--out={tmp_path / name}"]) == 0
        assert "Warning" not in capsys.readouterr().out
    a, b = (pd.read_csv(tmp_path / name / "folds.csv") for name in ("sorted", "newest-first"))
    pd.testing.assert_frame_equal(a, b)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 30), min_size=10, max_size=25, unique=True), st.integers(2, 10))
def test_every_training_row_is_earlier_than_every_test_row(moments, folds):
    order = np.array(moments + moments[::2])
    for train, test in forward_splits(order, folds):
        assert order[train].max() < order[test].min()


@pytest.mark.parametrize(
    ("values", "ranks"),
    [
        (["10", "9", "100"], [1, 0, 2]),
        (["13/01/2020", "02/02/2020", "05/01/2020"], [1, 2, 0]),
        (["02/01/2020", "01/02/2020", "03/02/2020"], [0, 1, 2]),  # sorted, if the day comes first
        (["2020-01-01T12:00+05:00", "2020-01-01T08:00Z"], [0, 1]),
    ],
)
def test_times_are_ranked_by_what_they_mean(values, ranks):
    assert time_order(pd.Series(values, dtype="category")).tolist() == ranks


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        (["02/01/2020", "01/03/2020", "01/02/2020", "04/01/2020"], "in just one way"),
        (["spring", "summer", "autumn", "winter"], "does not hold numbers"),
        ([1, 2, np.nan, 4], "has no time for row 2"),
        ([1, 1, 1, 1], "no past to train on"),
    ],
)
def test_a_time_that_gives_no_order_is_refused(when, cause):
    data = rolab.Dataset({"x": [1, 2, 3, 4], "when": when}, list("abab"))
    with pytest.raises(ValueError, match=cause):
        quietly(data, ["NB"], time="when")
