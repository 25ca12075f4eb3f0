"""The library's source, as the lessons show it and as their prose explains it."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import rolab
from rolab.course.markup import Shown
from rolab.models._checks import check_training
from tests.lessons.running import LESSONS, NOTEBOOKS, solved

pytestmark = pytest.mark.slow

PAGE = (NOTEBOOKS / "reference" / "source.md").read_text("utf-8")
OF_MODELS = ["01-naive-bayes", "02-random-oracles", "03-bagging", "04-boosting"]


def listings(lesson):
    shown = [each for each in solved(lesson).shown if isinstance(each, Shown)]
    return [each.rich["text/markdown"] for each in shown if each.text.startswith("[Source]")]


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_listing_is_there_and_no_line_wraps(lesson):
    for listing in listings(lesson):
        assert "has nothing called" not in listing
        if lesson in OF_MODELS:  # a longer line wraps in a window 1280 pixels wide
            assert [line for line in listing.splitlines() if len(line) > 91] == []


@pytest.mark.parametrize(
    ("lesson", "model"),
    [
        ("01-naive-bayes", "NaiveBayes"),
        ("02-random-oracles", "OracleClassifier"),
        ("03-bagging", "Bagging"),
        ("04-boosting", "AdaBoostM1"),
    ],
)
def test_a_lesson_shows_how_its_model_learns_and_how_it_predicts(lesson, model):
    [listing] = [each for each in listings(lesson) if f"class {model}(" in each]
    assert "def _fit(" in listing and "def __init__(" in listing and "def _proba(" in listing


def arrays_in_the_table():
    table = PAGE.partition("## The arrays")[2].split("\n\n")[2]
    return set(re.findall(r"`data\.(\w+)", table))


@pytest.mark.parametrize("lesson", OF_MODELS)
def test_the_table_of_arrays_has_all_that_the_listings_use(lesson):
    used = set(re.findall(r"\bdata\.(\w+)", "".join(listings(lesson))))
    said_in_place = {"take", "dense_points", "encoding", "by_column", "followed_by"}
    assert used - said_in_place <= arrays_in_the_table()


def test_the_arrays_are_what_the_table_says():
    X = pd.DataFrame({"size": [1, 2, 4, 9, None], "vote": ["no", "yes", "yes", None, "yes"]})
    data, _ = check_training(X.assign(fixed=7), list("aabbb"), None)
    assert all(hasattr(data, name) for name in arrays_in_the_table())
    assert_allclose(data.in_class, [[1, 1, 0, 0, 0], [0, 0, 1, 1, 1]])
    assert_allclose(data.one_hot.T, [[1, 0, 0, 0, 0], [0, 1, 1, 0, 1]])
    present, x, none = [1, 1, 1, 1, 0], np.array([-1, 0, 2, 7, 0]), [0] * 5
    assert_allclose(data.powers.T, [present, none, x, none, x**2, none])
    assert data.least_variance[0] == pytest.approx(2**2 / 12)
    assert_allclose(data.points[3:], [[1, 0, 0.25, 0.75], [3 / 8, 0, 0, 1]] / np.sqrt([1, 1, 2, 2]))
    assert data.feature_of_column.tolist() == [0, 2, 1, 1]


def test_the_worked_count_table_is_what_the_library_learns():
    text = PAGE
    counts = re.search(r"\| `W @ data.one_hot` \|(.*)\|", text)[1].split("|")
    no_1, yes_1, no_2, yes_2 = map(int, counts)
    first, second = ["no"] * no_1 + ["yes"] * yes_1, ["no"] * no_2 + ["yes"] * yes_2 + [None]
    X = pd.DataFrame({"1": first, "2": second}).astype(pd.CategoricalDtype(["no", "yes"]))
    shares = re.findall(r"log (\d)/(\d)", re.search(r"`_log_p` \|.*", text)[0])
    learnt = rolab.NaiveBayes().fit(X, ["a"] * len(X))._log_p[0]
    assert_allclose(np.exp(learnt), [int(above) / int(below) for above, below in shares])
