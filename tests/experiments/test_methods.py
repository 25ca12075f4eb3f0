import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import rolab

OTHERS = ["NB", "Boosting", "Stacking", "Logistic", "Forest", "Gradient boosting"]


@pytest.mark.slow
def test_a_name_means_the_same_wherever_it_is_taken():
    run = rolab.cross_predict(OTHERS, "labor", folds=2)
    results = rolab.run_study(OTHERS, ["labor"], folds=2, repeats=1, n_jobs=1, progress=False)
    compared = rolab.compare("labor", OTHERS, folds=2, repeats=1, progress=False)
    assert_allclose(results.groupby("method").correct.sum()[OTHERS] / 57, run.accuracy)
    assert_allclose(compared.scores.accuracy[OTHERS], run.accuracy)
    assert len(rolab.METHODS) == 30 and not set(OTHERS) & set(rolab.METHODS)


@pytest.mark.parametrize(
    ("name", "theirs"),
    [
        ("Logistic", make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())),
        ("Forest", RandomForestClassifier(random_state=0)),
        ("Gradient boosting", HistGradientBoostingClassifier(random_state=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_baseline_is_scikit_learns_model_on_one_hot_columns(name, theirs):
    data = rolab.load("hepatitis")
    X = pd.get_dummies(data.X, dtype=float)
    for column in data.X.select_dtypes("category"):
        X.loc[data.X[column].isna(), X.columns.str.startswith(f"{column}_")] = np.nan
    ours = rolab.method(name, random_state=0).fit(data.X, data.y)
    assert_allclose(ours.predict_proba(data.X), theirs.fit(X, data.y).predict_proba(X), atol=1e-6)


def test_for_the_logistic_baseline_weight_two_equals_the_row_twice():
    data, weights = rolab.load("iris"), np.arange(150) % 3
    weighted = rolab.method("Logistic").fit(data.X, data.y, sample_weight=weights)
    rows = np.arange(150).repeat(weights)
    copied = rolab.method("Logistic").fit(data.X.iloc[rows], data.y.iloc[rows])
    assert_allclose(weighted.predict_proba(data.X), copied.predict_proba(data.X), atol=1e-6)


@pytest.mark.parametrize("name", OTHERS)
def test_each_copes_with_useless_columns_and_a_rare_class(name):
    X = pd.DataFrame({"one": "f", "none": np.nan, "fixed": 5, "x": range(61)})
    y = ["a"] * 30 + ["b"] * 30 + ["rare"]
    assert rolab.method(name, random_state=0).fit(X, y).score(X, y) > 0.9
