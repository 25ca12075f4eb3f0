import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import model_selection as sk
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import rolab

IRIS = rolab.load("iris")
GROUPS = np.arange(150) % 7


def visits(seed=0):
    """Five nearly equal rows for each patient, whose class is a coin toss."""
    rng = np.random.default_rng(seed)
    patient = np.arange(80).repeat(5)
    X = pd.DataFrame(rng.normal(size=(80, 3))[patient] + rng.normal(0, 0.01, (400, 3)))
    return X.add_prefix("x").assign(patient=patient), rng.integers(2, size=80)[patient]


@pytest.mark.parametrize(
    ("splitter", "groups"),
    [
        (sk.KFold(4, shuffle=True, random_state=0), None),
        (sk.StratifiedKFold(3), None),
        (sk.GroupKFold(3), GROUPS),
        (sk.LeaveOneGroupOut(), GROUPS),
    ],
    ids=["KFold", "StratifiedKFold", "GroupKFold", "LeaveOneGroupOut"],
)
def test_any_splitter_gives_scikit_learns_predictions(splitter, groups):
    run = rolab.cross_predict(["NB"], IRIS, folds=splitter, groups=groups)
    options = {"cv": splitter, "groups": groups, "method": "predict_proba"}
    assert_allclose(
        run.proba["NB"], sk.cross_val_predict(rolab.NaiveBayes(), IRIS.X, IRIS.y, **options)
    )


def test_a_splitters_own_training_rows_are_used_and_untested_rows_are_left_out():
    data, splitter = rolab.load("heart-statlog"), sk.TimeSeriesSplit(3, gap=20)
    run = rolab.cross_predict(["NB"], data, folds=splitter)
    assert run.truth.index.tolist() == run.proba["NB"].index.tolist() == [*range(69, 270)]
    by_fold = (run.predictions["NB"] == run.truth).groupby(run.fold).mean()
    assert_allclose(by_fold, sk.cross_val_score(rolab.NaiveBayes(), data.X, data.y, cv=splitter))


@given(st.integers(0, 1000), st.integers(2, 10))
@settings(max_examples=10)
def test_a_group_is_never_split(seed, folds):
    X, y = visits(seed)
    run = rolab.cross_predict(["NB"], rolab.Dataset(X, y), folds=folds, groups="patient", seed=seed)
    assert (run.fold.groupby(X["patient"]).nunique() == 1).all()
    assert run.fold.nunique() == folds


def test_groups_in_the_order_before_a_shuffle_are_refused():
    X, y = visits()
    shuffled = X.sample(frac=1, random_state=0)
    data = rolab.Dataset(shuffled, y[shuffled.index])
    with pytest.raises(ValueError, match="different indexes"):
        rolab.cross_predict(["NB"], data, groups=X["patient"])
    run = rolab.cross_predict(["NB"], data, groups=shuffled["patient"])
    assert (run.fold.groupby(data.X["patient"]).nunique() == 1).all()


def test_groups_stop_the_leak_and_their_column_is_no_feature():
    (X, y), methods = visits(), {"1-NN": make_pipeline(KNeighborsClassifier(1)), "NB": "NB"}
    data, without = rolab.Dataset(X, y), rolab.Dataset(X.drop(columns="patient"), y)
    assert rolab.cross_predict(methods, without).accuracy["1-NN"] == 1
    by_name = rolab.cross_predict(methods, data, groups="patient")
    by_label = rolab.cross_predict(methods, without, groups=X["patient"])
    assert by_name.accuracy["1-NN"] < 0.7
    for name in methods:
        assert_allclose(by_name.proba[name], by_label.proba[name])
    assert "patient" in data.X


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": sk.ShuffleSplit(random_state=0)}, "tests row .* more than once"),
        ({"folds": sk.RepeatedKFold()}, "more than once"),
        ({"folds": sk.KFold(3), "groups": GROUPS}, "both trains and tests on the group 0"),
        ({"folds": sk.GroupKFold(3)}, "'groups'"),
        ({"folds": sk.KFold}, "folds must be"),
        ({"folds": "10"}, "folds must be"),
        ({"groups": "speaker"}, "'speaker', which is no column of iris"),
        ({"groups": [1, 2]}, "each of the 150 rows"),
        ({"groups": GROUPS}, "7 different labels, too few for 10 folds"),
        ({"groups": np.where(GROUPS == 3, np.nan, GROUPS)}, "no label for row 3"),
        ({"groups": [1, "2"] * 75}, "mixes text and numbers"),
        ({"groups": pd.Series(GROUPS)[::-1], "folds": 3}, "different indexes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.filterwarnings("ignore:The groups parameter is ignored")
def test_folds_that_would_mislead_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        rolab.cross_predict(["NB"], IRIS, **options)
