import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import rolab
from rolab import LinearOracle, OracleClassifier, OracleEnsemble, SphericalOracle

pytestmark = pytest.mark.filterwarnings("error")
KINDS = pytest.mark.parametrize("kind", ["linear", "spherical", "mixed"])
SEEDS = st.integers(0, 10**6)


class Recorder:
    """A student's oracle, which also keeps the points that it was given."""

    def fit(self, points, rng):
        self.points = points

    def side(self, points):
        return points[:, 0] > 0.5


def test_distance_between_points_is_the_papers_distance():
    X = pd.DataFrame({"size": [10, 20, 50, None], "colour": ["red", "red", "blue", "green"]})
    points = OracleClassifier(oracle=Recorder()).fit(X, list("abab")).oracle_.points
    at_the_mean = (80 / 3 - 10) / 40
    assert_allclose(cdist(points[:1], points)[0] ** 2, [0, 0.25**2, 1 + 1, at_the_mean**2 + 1])


def test_an_oracle_is_drawn_from_its_members_rows_and_features():
    data = rolab.load("iris")
    base = OracleClassifier(oracle=Recorder())
    scaled = ((data.X - data.X.min()) / (data.X.max() - data.X.min())).to_numpy()
    bagging = rolab.Bagging(base, n_estimators=3, random_state=0).fit(data.X, data.y)
    for member, counts in zip(bagging.members_, bagging.weights_, strict=True):
        assert_allclose(member.oracle_.points, scaled[counts > 0])
    subspaces = rolab.RandomSubspaces(base, n_estimators=3, random_state=0).fit(data.X, data.y)
    for member, features in zip(subspaces.members_, subspaces.features_, strict=True):
        assert_allclose(member.oracle_.points, scaled[:, features])


@given(SEEDS)
@settings(max_examples=30)
def test_rounding_never_picks_the_side(seed):
    """On whole numbers, distances are exact. A seventh of them are not, but must split alike."""
    rng = np.random.default_rng(seed)
    whole = rng.integers(4, size=(200, 5))
    line, sphere = LinearOracle().fit(whole / 7, rng), SphericalOracle().fit(whole / 7, rng)
    to_first, to_second = (
        ((whole - np.rint(p * 7)) ** 2).sum(1) for p in (line.first_, line.second_)
    )
    assert_array_equal(line.side(whole / 7), to_first <= to_second)
    to_centre = (whole - np.rint(sphere.centre_ * 7)) ** 2 @ sphere.columns_
    assert_array_equal(sphere.side(whole / 7), to_centre <= round((sphere.radius_ * 7) ** 2))


def test_the_linear_oracle_finds_the_one_row_that_differs():
    points = np.append(np.zeros(99), 1)[:, None]
    for seed in range(10):
        side = LinearOracle().fit(points, np.random.default_rng(seed)).side(points)
        assert (side[:99] != side[99]).all()


def test_the_median_of_seven_distances_holds_half_of_the_rows_on_average():
    rng = np.random.default_rng(0)
    points = rng.random((500, 3))
    inside = [SphericalOracle().fit(points, rng).side(points).mean() for _ in range(400)]
    assert np.mean(inside) == pytest.approx(0.5, abs=0.03)  # Beta(4, 4): mean 1/2, deviation 1/6
    assert np.std(inside) == pytest.approx(1 / 6, abs=0.02)


def test_the_sphere_takes_whole_features_from_half_to_all():
    X = pd.DataFrame({f"f{j}": list("xyz") for j in range(5)})
    ensemble = OracleEnsemble(n_estimators=90, random_state=0).fit(X, list("aab"))
    columns = np.array([member.oracle_.columns_ for member in ensemble.members_]).reshape(90, 5, 3)
    assert (columns.all(axis=2) == columns.any(axis=2)).all()
    assert set(columns[..., 0].sum(axis=1)) == {3, 4, 5}


def test_each_mixed_member_draws_its_own_kind():
    data = rolab.toy()
    ensemble = OracleEnsemble(oracle="mixed", random_state=0).fit(data.X, data.y)
    assert {type(member.oracle_) for member in ensemble.members_} == {LinearOracle, SphericalOracle}


@KINDS
def test_identical_rows_predict_as_plain_naive_bayes(kind):
    X, y, new = [[1.0, 2.0]] * 4, list("abbb"), [[1, 2], [50, -3]]
    model = OracleEnsemble(oracle=kind, random_state=0).fit(X, y)
    assert_allclose(model.predict_proba(new), rolab.NaiveBayes().fit(X, y).predict_proba(new))


@KINDS
def test_two_rows_and_one_feature(kind):
    model = OracleEnsemble(oracle=kind, random_state=0).fit([[0], [1]], ["a", "b"])
    assert model.predict([[0], [1]]).tolist() == ["a", "b"]


def test_an_empty_side_uses_a_model_of_all_rows():
    class FarAway(Recorder):
        def side(self, points):
            return points[:, 0] > 2

    X, y = [[0], [1], [2], [4]], list("aabb")
    model = OracleClassifier(oracle=FarAway()).fit(X, y)
    assert model.side([[9]]).all()
    assert_allclose(model.predict_proba([[9]]), rolab.NaiveBayes().fit(X, y).predict_proba([[9]]))


def test_classes_absent_from_a_side_tie_exactly():
    glass = rolab.load("glass")
    model = OracleClassifier(oracle=Recorder()).fit(glass.X, glass.y)
    absent = ~np.isin(model.classes_, glass.y[model.side(glass.X)])
    proba = model.sides_[1].predict_proba(glass.X)[:, absent]
    assert absent.sum() > 1 and (proba == proba[:, :1]).all()


def test_a_class_absent_from_a_side_keeps_its_column():
    model = OracleClassifier(oracle=Recorder()).fit([[0], [1], [9], [9]], list("aacb"))
    assert_allclose(model.predict_proba([[0.5]]), [[3 / 5, 1 / 5, 1 / 5]])


@pytest.mark.parametrize("seed", range(5))
def test_naive_bayes_guesses_on_figure_1_and_25_oracles_recover_the_boundary(seed):
    train, test = rolab.toy("figure-1", seed=seed), rolab.toy("figure-1", n_rows=2000, seed=99)
    accuracy = {
        name: rolab.method(name, random_state=seed).fit(train.X, train.y).score(test.X, test.y)
        for name in ("Single", "L-Ensemble", "S-Ensemble")
    }
    assert accuracy.pop("Single") == pytest.approx(0.5, abs=0.1)
    assert min(accuracy.values()) > 0.88


def test_an_oracle_that_does_not_answer_with_booleans_is_named():
    class Signed(Recorder):
        def side(self, points):
            return points[:, 0] - 0.5

    with pytest.raises(ValueError, match=r"Signed\.side must return one True or False"):
        OracleClassifier(oracle=Signed()).fit([[0], [1]], ["a", "b"])


def test_an_oracle_cannot_change_the_points_that_other_members_use():
    class Centring(Recorder):
        def fit(self, points, rng):
            points -= points.mean()

    with pytest.raises(ValueError, match="read-only"):
        OracleEnsemble(oracle=Centring()).fit([[0], [1]], ["a", "b"])


class NeedsAllRows(GaussianNB):
    def fit(self, X, y, sample_weight=None):
        np.ones(400) * X[:, 0]
        return super().fit(X, y, sample_weight)


class OwnOracleClassifier(OracleClassifier):
    def fit(self, X, y):
        return super().fit(X, y)


@pytest.mark.parametrize(
    "model",
    [
        OracleEnsemble(NeedsAllRows(), oracle="linear"),
        OracleEnsemble(OracleClassifier(NeedsAllRows()), n_estimators=3),
        rolab.Wagging(OwnOracleClassifier(NeedsAllRows())),
        make_pipeline(rolab.Wagging(OracleClassifier(NeedsAllRows()))),
        rolab.Stacking(
            {"fine": OracleEnsemble(GaussianNB()), "bug": OracleEnsemble(NeedsAllRows())}
        ),
    ],
)
def test_a_bug_that_shows_on_every_side_is_raised(model):
    data = rolab.toy("figure-1")
    with pytest.raises(ValueError, match="could not be broadcast"):
        model.fit(data.X, data.y)


def test_such_a_bug_is_raised_in_a_cross_validation_too():
    data = rolab.toy("figure-1")
    split = [(np.arange(400), np.arange(400, 410))]
    longer = rolab.Dataset(np.resize(data.X, (410, 2)), np.resize(data.y.to_numpy(), 410))
    splitter = type("Once", (), {"split": lambda *_, **__: iter(split)})()
    with pytest.raises(ValueError, match="NeedsAllRows failed on every side.*broadcast"):
        rolab.cross_predict({"mine": OracleEnsemble(NeedsAllRows())}, longer, folds=splitter)


def test_a_side_that_learns_from_all_rows_is_recorded_with_the_reason():
    vehicle = rolab.load("vehicle")
    model = OracleEnsemble(QuadraticDiscriminantAnalysis(), random_state=0)
    model.fit(vehicle.X, vehicle.y)
    whole = QuadraticDiscriminantAnalysis().fit(vehicle.X.to_numpy(), vehicle.y).means_
    for member in model.members_:
        for answer, side in zip([False, True], member.sides_, strict=True):
            has_all_rows = np.array_equal(getattr(side, "means_", None), whole)
            assert has_all_rows == (answer in member.fallbacks_ or member.side(vehicle.X).all())
    assert 0 < sum(len(member.fallbacks_) for member in model.members_) < 50


def test_one_member_whose_sides_are_both_too_small_does_not_stop_its_ensemble():
    X, y = np.arange(20.0)[:, None], np.arange(20) % 2
    member = OwnOracleClassifier(KNeighborsClassifier(12), oracle="linear")
    model = rolab.RandomSubspaces(member, random_state=0).fit(X, y)
    assert {len(each.fallbacks_) for each in model.members_} == {1, 2}


def test_an_empty_side_is_recorded():
    model = OracleClassifier().fit([[1], [1]], ["a", "b"])
    assert model.fallbacks_ == {False: "This side has no rows."}
