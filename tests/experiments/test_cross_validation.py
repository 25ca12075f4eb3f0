import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import cross_val_predict
from sklearn.tree import DecisionTreeClassifier

import rolab
from rolab.experiments.runner import EncodedData, run_folds


@pytest.mark.parametrize(
    "model",
    [
        rolab.NaiveBayes(),
        rolab.OracleEnsemble(n_estimators=3, random_state=4),
        DecisionTreeClassifier(random_state=0),
    ],
    ids=lambda model: type(model).__name__,
)
def test_it_agrees_with_scikit_learn_on_the_same_folds(model):
    data = rolab.load("iris")
    run = rolab.cross_predict({"it": model}, data, folds=5, seed=3)
    folds = rolab.WekaFolds(5, seed=3)
    expected = cross_val_predict(model, data.X, data.y, cv=folds, method="predict_proba")
    assert_allclose(run.proba["it"], expected)
    assert_array_equal(run.predictions["it"], data.y.cat.categories[expected.argmax(axis=1)])


@pytest.mark.parametrize("name", ["Single", "L-Bagging", "S-MultiBoost (S)", "S-Decorate"])
def test_changing_held_out_rows_leaves_the_model_unchanged(name):
    data = EncodedData.of("labor")
    fold = data.split(3)[0]
    witness, *others = fold.test
    learners = {name: rolab.method(name, n_estimators=4)}
    before = next(run_folds(learners, data, [fold])).proba
    data.values[np.ix_(others, data.schema.numeric)] = 1e6
    data.values[np.ix_(others, data.schema.nominal)] = 0
    data.y[others] = 1 - data.y[others]
    after = next(run_folds(learners, data, [fold])).proba
    assert_array_equal(after[0], before[0])
    assert not np.allclose(after, before)


def test_rare_and_unused_classes_keep_their_columns_in_declared_order():
    y = pd.Categorical(["z"] * 8 + ["a"] * 8 + ["rare"], ["z", "unused", "rare", "a"])
    data = rolab.Dataset(pd.DataFrame({"x": [*range(8), *range(50, 58), 200]}), y)
    methods = {"nb": "Single", "oracles": "S-Bagging", "tree": DecisionTreeClassifier()}
    run = rolab.cross_predict(methods, data, folds=4)
    for name in methods:
        assert list(run.proba[name].columns) == ["z", "unused", "rare", "a"]
        assert_allclose(run.proba[name].sum(axis=1), 1)
        assert (run.proba[name]["unused"] == 0).all()
        assert run.proba[name].idxmax(axis=1).tolist() == run.predictions[name].tolist()
    assert (
        run.predictions["nb"][:16].tolist() == run.predictions["tree"][:16].tolist() == list(y[:16])
    )


def test_a_tie_goes_to_the_class_declared_first():
    data = rolab.Dataset([[1]] * 8, pd.Categorical(["z", "a"] * 4, ["z", "a"]))
    assert (rolab.cross_predict(["Single"], data, folds=2).predictions["Single"] == "z").all()


@pytest.mark.parametrize(
    ("methods", "data", "message"),
    [
        ([], "iris", "methods is empty"),
        ([rolab.NaiveBayes()], "iris", "methods must be names"),
        (rolab.NaiveBayes(), "iris", "methods must be names"),
        (["Single"], pd.DataFrame({"x": [1]}), r"rolab\.Dataset\(X, y\)"),
    ],
)
def test_bad_input_is_named(methods, data, message):
    with pytest.raises(ValueError, match=message):
        rolab.cross_predict(methods, data)


@pytest.mark.parametrize("method", ["NB", "S-Bagging", "Decorate", "Logistic"])
def test_a_class_with_no_row_is_never_predicted(method):
    data = rolab.load("primary-tumor")
    is_kept = data.y != data.y.mode()[0]
    filtered = rolab.Dataset(data.X[is_kept][:60], data.y[is_kept][:60])
    tidy = rolab.Dataset(filtered.X, filtered.y.cat.remove_unused_categories())
    run, expected = (rolab.cross_predict([method], each, folds=3) for each in (filtered, tidy))
    assert run.predictions[method].tolist() == expected.predictions[method].tolist()
    assert list(run.proba[method]) == list(data.y.cat.categories)
    assert run.proba[method].loc[:, lambda p: p.any()].equals(expected.proba[method])
