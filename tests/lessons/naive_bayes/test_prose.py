"""The claims in lesson 01's text that have no number."""

import numpy as np
import pytest

import rolab
from tests.lessons.running import solved

pytestmark = pytest.mark.slow


def test_one_bill_does_better_than_all_sixteen():
    right = solved("01-naive-bayes").namespace["right"]
    assert right["vote, one bill only"]["NB"] > right["vote"]["NB"]


def test_with_equal_classes_copies_of_every_column_change_only_how_sure_it_is():
    data = rolab.toy("moons")
    X, copies = data.X.to_numpy(), np.tile(data.X, 5)
    plain, copied = (rolab.NaiveBayes().fit(x, data.y).predict_proba(x) for x in (X, copies))
    assert np.array_equal(plain.argmax(axis=1), copied.argmax(axis=1))
    assert (copied.max(axis=1) >= plain.max(axis=1)).all()
