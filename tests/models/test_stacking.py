import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import rolab
from rolab import NaiveBayes, Stacking
from rolab.models import nearest
from rolab.models._weka.logistic import Logistic
from rolab.models.nearest import NearestNeighbour

EXEMPT = {
    "check_sample_weight_equivalence_on_dense_data": "The copies of a repeated row fall in "
    "different inner folds, and a weighted row falls in one."
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("model", "exempt"), [(Stacking(), EXEMPT), (NearestNeighbour(), {})])
def test_scikit_learns_estimator_checks_pass(model, exempt):
    results = check_estimator(model, expected_failed_checks=exempt)
    assert {r["check_name"] for r in results if r["status"] == "xfail"} == set(exempt)


def test_all_rows_at_the_smallest_distance_vote():
    X = pd.DataFrame({"u": list("aabbb"), "v": list("xyzzw")})
    model = NearestNeighbour().fit(X, list("pqqqp"))
    # (a, z) differs in one feature from the first four rows; each class starts with 1/5 of a vote.
    proba = model.predict_proba(pd.DataFrame({"u": ["a"], "v": ["z"]}))
    assert proba[0] == pytest.approx([1.2 / 4.4, 3.2 / 4.4])


def test_without_ties_it_is_scikit_learns_1nn_whatever_the_batch(monkeypatch):
    monkeypatch.setattr(nearest, "MOST_DISTANCES", 700)
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 3)) * [1, 10, 1e4], rng.integers(3, size=100)
    new = X[:60] + rng.normal(size=(60, 3)) * [1, 10, 1e4]
    theirs = make_pipeline(MinMaxScaler(), KNeighborsClassifier(1)).fit(X, y)
    assert (NearestNeighbour().fit(X, y).predict(new) == theirs.predict(new)).all()


def test_the_logistic_model_is_statsmodels_maximum_likelihood_fit():
    rng = np.random.default_rng(0)
    y, weights = rng.integers(3, size=120), rng.integers(1, 4, size=120)
    X = rng.normal(size=(120, 2)) + y[:, None]
    theirs = sm.MNLogit(y.repeat(weights), sm.add_constant(X).repeat(weights, axis=0)).fit(disp=0)
    ours = Logistic().fit(X, y, weights).predict_proba(X)
    assert ours == pytest.approx(theirs.predict(sm.add_constant(X)), abs=1e-5)


@pytest.mark.parametrize("name", ["iris", "heart-statlog"])
def test_it_equals_scikit_learns_stack_of_the_same_parts(name):
    data = rolab.load(name)
    parts = [("NB", NaiveBayes()), ("1-NN", NearestNeighbour())]
    ours = Stacking(parts, final_estimator=LogisticRegression(), random_state=0).fit(data.X, data.y)
    inner = rolab.WekaFolds(10, seed=np.random.default_rng(0).integers(2**31))
    theirs = StackingClassifier(parts, cv=inner).fit(data.X, data.y)
    assert ours.predict_proba(data.X) == pytest.approx(theirs.predict_proba(data.X))


def test_a_member_that_memorises_noise_earns_no_trust():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(300, 3)), rng.integers(2, size=300)
    stack = Stacking(random_state=0).fit(X, y)
    assert stack.members_[1].score(X, y) == 1
    assert stack.predict_proba(X).max() < 0.8


def test_nominal_and_missing_values_reach_any_member_and_the_stack_pickles():
    data = rolab.load("labor")
    parts = {"tree": DecisionTreeClassifier(), "svm": LinearSVC(), "NB": NaiveBayes()}
    stack = Stacking(parts, final_estimator=KNeighborsClassifier(), random_state=0)
    proba = stack.fit(data.X, data.y).predict_proba(data.X)
    assert stack.score(data.X, data.y) > 0.85
    assert (pickle.loads(pickle.dumps(stack)).predict_proba(data.X) == proba).all()
    assert (stack.fit(data.X, data.y).predict_proba(data.X) == proba).all()


@pytest.mark.filterwarnings("error")
def test_declared_classes_stay_aligned_when_some_are_rare_or_unused():
    y = pd.Categorical(["z"] * 12 + ["a"] * 12 + ["once"], ["unused", "z", "once", "a"])
    x = np.r_[np.linspace(0, 1, 12), np.linspace(5, 6, 12), 10]
    run = rolab.cross_predict({"s": Stacking()}, rolab.Dataset({"x": x}, y), folds=5)
    assert list(run.predictions["s"][:24]) == list(y[:24])
    assert (run.proba["s"]["unused"] == 0).all()
    assert run.proba["s"].sum(axis=1).to_numpy() == pytest.approx(1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("y", ["a", "aa", "ab", "aab", "abc"])
def test_tiny_tables_give_probabilities(y):
    X = np.arange(len(y))[:, None]
    assert Stacking(random_state=0).fit(X, list(y)).predict_proba(X).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("estimators", [[], {}, "NB", [NaiveBayes()], NaiveBayes(), [("a", 1)]])
def test_bad_members_are_refused_in_words(estimators):
    with pytest.raises(ValueError, match="must be a"):
        Stacking(estimators).fit([[0], [1]], [0, 1])


def test_too_many_classes_for_the_usual_final_model_are_refused_with_the_remedy():
    with pytest.raises(ValueError, match="40 classes .* final_estimator="):
        Stacking().fit(np.arange(120)[:, None], np.arange(120) % 40)
