"""Who is named the winner. tests/benchmarks/verdicts.py measures how often that is wrong."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import sem, t
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from statsmodels.stats.multitest import multipletests

import rolab
from rolab.comparison.pairs import lead_of
from rolab.comparison.parts import Parts
from rolab.comparison.report import Comparison
from rolab.comparison.trial import BASELINE, Trial
from rolab.experiments.cross_validation import CrossPrediction
from tests.comparison.test_compare import quietly

pytestmark = pytest.mark.filterwarnings("error")


def table(rows, gap=1.0):
    y = np.arange(rows) % 2
    return rolab.Dataset(np.random.default_rng(0).normal(size=(rows, 2)) + gap * y[:, None], y)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 9), min_size=4, max_size=400), st.integers(2, 10), st.integers(0, 9))
def test_no_row_or_group_is_shared_between_parts_or_with_its_own_training(sizes, folds, seed):
    unit = np.arange(len(sizes)).repeat(sizes)
    parts, tested = Parts.cut(unit % 3, unit, folds, seed), []
    for cut, fold in parts.folds(seed):
        assert len(set(parts.part[cut, [*fold.train, *fold.test]])) == 1
        assert not set(unit[fold.train]) & set(unit[fold.test])
        tested += [(cut, row) for row in fold.test]
    assert sorted(tested) == [*np.ndindex(parts.part.shape)]


@pytest.mark.parametrize(
    ("rows", "per_group", "cuts_and_parts"),
    [
        (60, 1, (10, 2)),
        (1199, 1, (10, 2)),
        (1200, 1, (5, 3)),
        (9000, 1, (1, 10)),
        (9000, 600, (10, 2)),
    ],
)
def test_a_table_is_halved_unless_it_is_large(rows, per_group, cuts_and_parts):
    unit = np.arange(rows) // per_group
    part = Parts.cut(unit % 2, unit, 10, 1).part
    assert (len(part), part.max() + 1) == cuts_and_parts


def test_the_deciding_test_can_be_redone_with_scikit_learn():
    data, methods = table(90), {f"{k}-NN": KNeighborsClassifier(k) for k in (1, 7)}
    result, X, y = quietly(data, methods), data.X.to_numpy(), data.y.to_numpy()
    parts = result._trial.parts

    def lead(rows, fold):
        folds = PredefinedSplit(fold[rows])
        a, b = (cross_val_predict(m, X[rows], y[rows], cv=folds) for m in methods.values())
        return np.mean(a == y[rows]) - np.mean(b == y[rows])

    cuts = zip(parts.part, parts.fold, strict=True)
    halves = [[lead(part == half, fold) for half in (0, 1)] for part, fold in cuts]
    whole = lead(np.arange(90), result.predictions["fold"].to_numpy())
    test, pair = rolab.stats.disjoint_parts_test(whole, halves, cases=90), result.pairs.iloc[0]
    assert [pair.parts_p_value, pair.low, pair.high] == pytest.approx(
        [test.p_value, *test.interval]
    )


def staged(mistakes, wobble):
    """200 rows. The first method makes `wobble` more mistakes in one half than in the other."""
    truth, rows = pd.Series(["x", "y"] * 100, dtype="category"), np.arange(200)
    right = {name: (rows >= n)[None] for name, n in mistakes.items()}
    wrong = truth.cat.rename_categories(["y", "x"]).astype(truth.dtype)
    guesses = pd.DataFrame({name: truth.where(each[0], wrong) for name, each in right.items()})
    halves = np.tile(rows // 100, (10, 1))
    in_parts = {name: np.ones((10, 200), dtype=bool) for name in mistakes}
    next(iter(in_parts.values()))[:, :wobble] = False
    run = CrossPrediction(truth, guesses, {}, pd.Series(rows % 10))
    trial = Trial(run, right, (rows % 10)[None], parts=Parts(halves, halves, in_parts))
    return Comparison(rolab.Dataset({"u": rows}, truth), trial, "staged")


def test_one_lead_wins_or_not_by_how_far_the_halves_disagree():
    steady, shaky = (staged({"a": 20, "b": 40}, wobble) for wobble in (4, 16))
    assert steady.winner == "a" and shaky.winner is None
    assert shaky.pairs.median_p_value[0] < 0.001
    assert "McNemar's test would find a difference in 1 more pair" in shaky.verdict
    # A lead of 10 points. The halves' leads are 16 apart, so it is 10 ± 2.259 × 8.
    assert "Not ruled out: a (8.1) and b (28.1)." in shaky.verdict
    assert steady.scores.ruled_out.tolist() == [False, True, True]
    assert steady.scores.could_cost["a"] == 0 and "Not ruled out" not in steady.verdict


def test_a_method_that_was_beaten_is_no_longer_offered():
    result = staged({"a": 20, "b": 22, "c": 80}, wobble=4)
    # Against b, a's lead is 1 ± 2.259 × 2 points.
    assert "Not ruled out: a (3.6) and b (5.6)." in result.verdict
    assert result.scores.ruled_out.to_dict() == {"a": False, "b": False, "c": True, BASELINE: True}
    assert result.scores.could_cost["c"] == pytest.approx(0.3 + 2.259 * 0.02, abs=1e-4)


def test_one_winner_needs_no_correction_but_naming_any_pair_does():
    result = staged({"a": 20} | dict.fromkeys("bcdef", 40), wobble=8)
    own = result.pairs.query("a == 'a'")
    assert (own.parts_p_value < 0.05).all() and (own.parts_p_holm > 0.05).all()
    assert result.winner == "a" and (own.winner == "a").all()
    assert result.pairs.drop(own.index).winner.isna().all()
    assert "a did significantly better than b, c, d, e and f." in result.verdict
    assert staged({"a": 20, "b": 22} | dict.fromkeys("cdef", 40), wobble=8).winner is None


def test_a_method_that_cannot_learn_on_half_the_table_is_not_tested():
    methods = {"stump": DecisionTreeClassifier(max_depth=1, min_samples_leaf=20), "NB": "NB"}
    small, large = (quietly(table(rows, gap=3), methods, folds=10) for rows in (60, 120))
    assert small.scores.mean_accuracy["stump"] > 0.8
    assert "too small to test stump" in small.verdict and "too small" not in large.verdict
    assert "What choosing one could cost is not known" in small.verdict
    assert small.winner is None and small.pairs[["parts_p_value", "low"]].isna().all(axis=None)


def test_a_method_that_refuses_half_the_table_is_not_tested():
    result = quietly(table(60, gap=3), {"35-NN": KNeighborsClassifier(35), "NB": "NB"})
    assert "too small to test 35-NN" in result.verdict and result.scores.beats_baseline["NB"]


@pytest.mark.parametrize(
    "wrap", [lambda m: m, lambda m: make_pipeline(StandardScaler(), m), rolab.Bagging]
)
def test_a_frozen_model_is_refused_wherever_it_sits(wrap):
    data = table(40, gap=0)
    frozen = FrozenEstimator(KNeighborsClassifier(1).fit(data.X.to_numpy(), data.y))
    with pytest.raises(ValueError, match="mine holds a frozen model"):
        quietly(data, {"mine": wrap(frozen), "NB": "NB"})


@pytest.mark.parametrize("lonely", [0, 2, 4])
@pytest.mark.parametrize("gap", [0.3, 1.5])
def test_the_baseline_is_beaten_by_the_test_that_decides_all_else(gap, lonely):
    data = table(120, gap)
    y = np.where(np.arange(120) < lonely, 2, data.y.astype(int))
    result = quietly(rolab.Dataset(data.X, y), ["NB", "Logistic"], metric="balanced_accuracy")
    p_values = [lead_of(result._trial, name, BASELINE).p_value for name in ("NB", "Logistic")]
    is_shown = multipletests(p_values, method="holm")[0]
    assert result.scores.beats_baseline.tolist() == [*is_shown, False]
    assert is_shown.any() == (gap > 1)
    assert ("was not shown to beat the baseline" in result.verdict) == (gap < 1)


def sites(n_sites=10):
    """1-NN finds the pattern at every site, and NB at none."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100 * n_sites, 2))
    y = (X[:, 0] * X[:, 1] > 0) ^ (rng.random(len(X)) < 0.1)
    return rolab.Dataset(X, y), np.arange(len(X)) % n_sites


@pytest.mark.parametrize("n_sites", [5, 10])
def test_a_clear_lead_wins_with_few_large_groups(n_sites):
    data, site = sites(n_sites)
    result = quietly(data, {"NB": "NB", "1-NN": rolab.NearestNeighbour()}, groups=site)
    score = result.scores.loc["1-NN"]
    assert result.winner == "1-NN" and score.mean_accuracy_high - score.mean_accuracy_low < 0.25


def test_on_one_test_set_with_few_groups_the_interval_agrees_with_the_winner():
    truth, site = np.arange(2000) % 2, np.arange(2000) // 200
    models = {"old": truth ^ (np.arange(2000) % 200 < 60), "new": truth}
    result = rolab.compare_predictions(truth, models, groups=site)
    # Each site's lead is 60 rows: 1.96 × 60 √10 + 60 of the 2,000.
    assert result.winner == "new"
    assert result.pairs.high[0] == pytest.approx(-0.3 + (1.96 * 60 * 10**0.5 + 60) / 2000, abs=1e-4)


@pytest.mark.parametrize(("rare", "n_parts"), [(89, 2), (200, 5), (3000, 10), (3, 10)])
def test_the_rarest_class_limits_the_parts_unless_it_is_past_help(rare, n_parts):
    rows = np.arange(10_000)
    y = np.where(rows < rare, 2, rows % 2)
    assert Parts.cut(y, rows, 10, 1).part.max() + 1 == n_parts


def test_a_column_that_gives_most_of_the_class_away_is_listed_first():
    data = table(400)
    spent = np.where((data.y == 0) | (np.arange(400) % 20 == 1), 0, np.arange(400) + 1)
    result = quietly(rolab.Dataset(data.X.assign(spent=spent), data.y), ["NB"])
    assert result.warnings == [] and "do best alone: “spent” (95.0%), “x" in result.verdict


def test_a_column_of_ids_does_nothing_alone():
    data = table(100)
    result = quietly(rolab.Dataset(data.X.assign(who=data.X.index.astype(str)), data.y), ["NB"])
    assert "do best alone: “x" in result.verdict and "“who”" not in result.verdict


def test_sides_that_learnt_from_all_rows_are_counted():
    oracles = rolab.OracleEnsemble(KNeighborsClassifier(15), n_estimators=5)
    verdict = quietly(table(60), {"mine": oracles, "S-Ensemble": "S-Ensemble"}, folds=3).verdict
    assert re.search(r"In mine, \d+ of 30 sides .* learnt from all rows.*n_neighbors", verdict)
    assert "In S-Ensemble" not in verdict


def test_with_groups_the_error_is_at_least_the_spread_of_their_own_leads():
    trial = staged({"a": 20, "b": 50}, wobble=0)._trial  # the halves agree exactly
    grouped = replace(trial, groups=np.arange(200) // 20)
    own_leads = [0, 1, 0.5, *[0] * 7]
    freedom = 1 / (1 / 10 + 2 / 10)
    assert lead_of(grouped, "a", "b").p_value == pytest.approx(
        2 * t.sf(np.mean(own_leads) / sem(own_leads), freedom)
    )
