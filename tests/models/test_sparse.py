"""A large one-hot array is sparse and a small one dense, and both ways must agree."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB

import rolab
from rolab.models import _data, _sparse


def nominal_table(seed):
    rng = np.random.default_rng(seed)
    columns = {f"c{j}": rng.choice(list("uvwx")[: j + 1], 80) for j in range(4)}
    X = pd.DataFrame(columns | {f"x{j}": rng.integers(4, size=80) for j in range(rng.integers(3))})
    X["tick"] = rng.random(80).round() * rng.integers(2)
    y = rng.integers(rng.choice([2, 6]), size=80)
    return X.mask(rng.random(X.shape) < rng.choice([0, 0.2])), y


@pytest.mark.parametrize(
    "name", ["NB", "L-Bagging", "S-Rand. Subs. (50%)", "S-Wagging", "L-Decorate"]
)
@given(st.integers(0, 10**6))
@settings(max_examples=10)
def test_sparse_arrays_give_what_dense_ones_give(name, seed):
    X, y = nominal_table(seed)
    model = rolab.method(name, n_estimators=4, random_state=seed)
    written_out = model.fit(X, y).predict_proba(X)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_data, "SPARSE_FROM", 1)
        patch.setattr(_sparse, "MOST_COMBINATIONS", [1, 12, 256][seed % 3])
        assert_allclose(model.fit(X, y).predict_proba(X), written_out, atol=1e-9)


@pytest.mark.parametrize("name", ["NB", "L-Ensemble", "S-MultiBoost (S)", "S-Decorate"])
def test_wide_nominal_columns_are_never_written_out(name, monkeypatch):
    monkeypatch.setattr(_data, "MOST_DENSE_CELLS", 10 * 2000)  # ten rows
    drawn = np.random.default_rng(0).integers(1000, size=(5000, 2))
    X, y = pd.DataFrame(drawn).astype(pd.CategoricalDtype(range(1000))), drawn[:, 0] % 2
    model = rolab.method(name, n_estimators=3, random_state=0).fit(X, y)
    assert model.score(X, y) > 0.9
    assert isinstance(model._encode(X).one_hot, _sparse.SparseOneHot)
    if name == "NB":
        prior = (np.bincount(y) + 1) / (len(y) + 2)
        theirs = CategoricalNB(min_categories=1000, class_prior=prior).fit(drawn, y)
        assert_allclose(model.predict_proba(X), theirs.predict_proba(drawn))
