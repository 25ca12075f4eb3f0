"""A user's code is run as written, on the user's own data."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import rolab
from rolab import Bagging, NaiveBayes, OracleClassifier, Stacking

IRIS, HEART = rolab.load("iris"), rolab.load("heart-statlog")
SMALL = {"n_estimators": 3, "random_state": 0}
HOLDERS = {
    "alone": lambda base: base,
    "oracle": lambda base: OracleClassifier(base, random_state=0),
    "S-Ensemble": lambda base: rolab.OracleEnsemble(base, **SMALL),
    "Bagging": lambda base: Bagging(base, **SMALL),
    "S-Wagging": lambda base: rolab.Wagging(OracleClassifier(base), **SMALL),
    "Subspaces": lambda base: rolab.RandomSubspaces(base, feature_share=1, **SMALL),
    "AdaBoost (S)": lambda base: rolab.AdaBoostM1(base, resample=True, **SMALL),
    "MultiBoost": lambda base: rolab.MultiBoost(base, **SMALL),
    "Decorate": lambda base: rolab.Decorate(base, **SMALL),
    "Stacking": lambda base: Stacking([("it", base)], random_state=0),
}
anywhere = pytest.mark.parametrize("holder", HOLDERS.values(), ids=list(HOLDERS))


def accuracy(model, data, folds=3):
    return rolab.cross_predict({"it": model}, data, folds=folds).accuracy["it"]


class Shrugs(NaiveBayes):
    def predict_proba(self, X):
        return np.full((len(X), len(self.classes_)), 1 / len(self.classes_))


class SaysSetosa(NaiveBayes):
    def predict(self, X):
        return np.full(len(X), "Iris-setosa")


class Blind(NaiveBayes):
    def fit(self, X, y, sample_weight=None):
        return super().fit(0 * X, y, sample_weight)


@anywhere
@pytest.mark.parametrize("subclass", [Shrugs, SaysSetosa, Blind])
def test_an_override_is_called_wherever_the_model_is_used(holder, subclass):
    # Not down to a third everywhere: an oracle's cut tells even a blind learner something.
    assert accuracy(holder(subclass()), IRIS) < accuracy(holder(NaiveBayes()), IRIS) - 0.1


def test_uniform_probabilities_get_a_third_of_the_irises():
    assert accuracy(Shrugs(), IRIS) == pytest.approx(1 / 3)
    assert Bagging(Shrugs()).fit(IRIS.X, IRIS.y).score(IRIS.X, IRIS.y) == pytest.approx(1 / 3)


def test_an_override_at_the_end_of_a_pipeline_counts_too():
    base = make_pipeline(StandardScaler(), SaysSetosa())
    assert accuracy(Bagging(base, **SMALL), IRIS) == pytest.approx(1 / 3)


def test_a_subclass_may_have_any_init_and_replace_everything():
    class Commonest(NaiveBayes):
        def __init__(self, **options):
            self.mine = options

        def fit(self, X, y):
            self.classes_, counts = np.unique(y, return_counts=True)
            self.shares_ = counts / counts.sum() * self.mine["scale"]
            return self

        def predict_proba(self, X):
            return np.tile(self.shares_, (len(X), 1))

    assert accuracy(Commonest(scale=1), HEART) == pytest.approx(150 / 270)
    member = Bagging(Commonest(scale=1), **SMALL).fit(HEART.X, HEART.y).members_[0]
    assert member.shares_.sum() == pytest.approx(1)


def test_a_method_replaced_on_the_object_counts_too():
    model = NaiveBayes()
    model.predict = lambda X: np.full(len(X), "Iris-virginica")
    assert accuracy(model, IRIS) == pytest.approx(1 / 3)


EAGER = FixedThresholdClassifier(LogisticRegression(max_iter=5000), threshold=0.1)


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (EAGER, "heart-statlog"),
        (SaysSetosa(), "iris"),
        (DecisionTreeClassifier(max_depth=4, random_state=0), "wisconsin-bc"),  # missing values
        (KNeighborsClassifier(2), "sonar"),  # ties, and classes not declared in sorted order
        (make_pipeline(NaiveBayes()), "labor"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_cross_predict_agrees_with_cross_val_predict(model, name):
    data, folds = rolab.load(name), rolab.WekaFolds(3)
    run = rolab.cross_predict({"it": model}, data, folds=3)
    assert_array_equal(run.predictions["it"], cross_val_predict(model, data.X, data.y, cv=folds))
    proba = cross_val_predict(clone(model), data.X, data.y, cv=folds, method="predict_proba")
    assert_allclose(run.proba["it"].sort_index(axis=1), proba, atol=1e-4)
    results = rolab.run_study({"it": model}, [data], folds=3, repeats=1, n_jobs=1, progress=False)
    assert results.correct.sum() == (run.predictions["it"] == run.truth).sum()


def test_a_table_of_numbers_and_booleans_reaches_a_bare_estimator_as_it_is():
    X = HEART.X.astype({"sex": bool})
    run = rolab.cross_predict({"it": KNeighborsClassifier()}, rolab.Dataset(X, HEART.y), folds=3)
    theirs = cross_val_predict(KNeighborsClassifier(), X, HEART.y, cv=rolab.WekaFolds(3))
    assert_array_equal(run.predictions["it"], theirs)
    member = Bagging(KNeighborsClassifier(), **SMALL).fit(X, HEART.y).members_[0]
    assert member.estimator_.n_features_in_ == X.shape[1]


def test_its_own_predict_decides_inside_our_models():
    X, y = HEART.X.to_numpy(), HEART.y.to_numpy()
    alone = clone(EAGER).fit(X, y).predict(X)
    boosted = rolab.AdaBoostM1(EAGER, n_estimators=1).fit(X, y)
    assert_array_equal(boosted.predict(X), alone)
    assert boosted.errors_[0] == pytest.approx(np.mean(alone != y))
    split = OracleClassifier(EAGER, random_state=0).fit(X, y)
    side = split.side(X)
    assert_array_equal(split.predict(X)[side], clone(EAGER).fit(X[side], y[side]).predict(X[side]))
    never = FixedThresholdClassifier(LogisticRegression(), threshold=1.0)
    assert len(set(Stacking(final_estimator=never, random_state=0).fit(X, y).predict(X))) == 1


def mixed_table():
    n = np.arange(60)
    columns = {"word": np.where(n % 2, "odd", "even"), "count": n // 7, "flag": n % 3 == 0}
    columns |= {"holes": pd.array([1, None, 3] * 20, "Int64"), "single": n.astype("float32")}
    columns |= {
        "kind": pd.Categorical(["u", "v", "v"] * 20),
        "loose": pd.Series(["p"] * 60, dtype=object),
    }
    return pd.DataFrame(columns).set_axis(n + 100), n % 2


@anywhere
def test_a_pipeline_gets_the_dtypes_that_it_was_given(holder):
    (X, y), seen = mixed_table(), []
    text = make_column_selector(dtype_include=["object", "string"])
    base = make_pipeline(
        FunctionTransformer(lambda table: seen.append(table.dtypes) or table),
        make_column_transformer((OneHotEncoder(handle_unknown="ignore"), text)),
        DecisionTreeClassifier(),
    )
    assert accuracy(holder(base), rolab.Dataset(X, y)) == 1
    assert holder(base).fit(X, y).score(X, y) == 1
    assert seen and all(dtypes.equals(X.dtypes) for dtypes in seen)


@anywhere
def test_a_pipeline_gets_an_array_for_an_array(holder):
    X, seen = (10 * IRIS.X.to_numpy()).astype(int), set()
    petals = FunctionTransformer(lambda X: seen.add((type(X), X.dtype)) or X[:, 2:])
    model = holder(make_pipeline(petals, DecisionTreeClassifier()))
    assert model.fit(X, IRIS.y).score(X, IRIS.y) > 0.9
    assert accuracy(model, rolab.Dataset(X, IRIS.y)) > 0.85
    assert seen == {(np.ndarray, X.dtype)}


def test_a_pipeline_sees_edits_to_a_dataset_and_not_to_the_table_behind_it():
    (X, y), seen = mixed_table(), []
    data = rolab.Dataset(X, y)
    X["flag"] = 7
    data.X.loc[0, "word"], data.X["count"], data.X["new"] = "odd", 0.5, 1.0
    data.X = data.X.drop(columns="kind")
    spy = FunctionTransformer(lambda table: seen.append(table) or table)
    accuracy(make_pipeline(spy, DummyClassifier()), data, folds=2)
    first = pd.concat(seen).loc[[100]].iloc[0]
    assert (first["word"], first["count"], first["new"], first["flag"]) == ("odd", 0.5, 1, True)
    assert "kind" not in first and seen[0]["word"].dtype == X["word"].dtype


def test_dropping_or_shuffling_a_datasets_rows_keeps_its_dtypes():
    (X, y), seen = mixed_table(), []
    data = rolab.Dataset(X, y)
    data.X, data.y = data.X.iloc[:0:-1], data.y.iloc[:0:-1]
    spy = FunctionTransformer(lambda table: seen.append(table) or table)
    accuracy(make_pipeline(spy, DummyClassifier()), data, folds=2)
    assert seen[0].dtypes.equals(X.dtypes)
    assert (seen[0]["single"] == seen[0].index).all()


def test_a_pipeline_that_works_in_place_spoils_nobody_s_rows():
    X = IRIS.X.to_numpy().copy()
    tree = DecisionTreeClassifier()
    probas = [
        Bagging(make_pipeline(StandardScaler(copy=copy), tree), **SMALL)
        .fit(X, IRIS.y)
        .predict_proba(X)
        for copy in (False, True)
    ]
    assert_array_equal(*probas)
    assert_array_equal(X, IRIS.X)


@pytest.mark.parametrize("x", [[0, np.nan, 2, np.nan], ["a", None, "b", None]])
@pytest.mark.parametrize("holder", ["alone", "Bagging", "MultiBoost", "Stacking"])
def test_nan_reaches_an_estimator_that_allows_it(holder, x):
    data = rolab.Dataset({"x": x * 10}, [0, 1] * 20)
    assert accuracy(HOLDERS[holder](DecisionTreeClassifier(max_depth=1)), data, folds=10) == 1


@pytest.mark.parametrize(
    ("trained", "new"),
    [
        (["1", "2"], [1, 2]),
        (pd.Categorical([1, 2]), ["1", "2"]),
        ([True, False], ["True", "False"]),
    ],
)
def test_values_of_another_type_are_an_error_that_names_the_column(trained, new):
    model = NaiveBayes().fit(pd.DataFrame({"ward": trained}), ["a", "b"])
    with pytest.raises(ValueError, match="Column 'ward' held values such as"):
        model.predict(pd.DataFrame({"ward": new}))


@pytest.mark.parametrize(
    ("trained", "new"),
    [([1, 2], ["1", "2"]), (pd.Categorical([1, 2]), [1.0, 2.0]), ([True, False], [1, 0])],
)
def test_equal_numbers_match_whatever_their_type(trained, new):
    model = NaiveBayes().fit(pd.DataFrame({"ward": trained}), ["a", "b"])
    assert model.predict(pd.DataFrame({"ward": new})).tolist() == ["a", "b"]


@pytest.mark.parametrize("name", ["Stacking", "S-Bagging", "Logistic", "Forest"])
def test_scikit_learns_global_settings_change_no_result(name):
    data, model = rolab.load("labor"), rolab.method(name, random_state=0)
    expected = model.fit(data.X, data.y).predict_proba(data.X)
    with config_context(
        transform_output="pandas", enable_metadata_routing=True, assume_finite=True
    ):
        assert_array_equal(model.fit(data.X, data.y).predict_proba(data.X), expected)
        with pytest.raises(ValueError, match="infinity"):
            model.fit([[np.inf], [1]], [0, 1])


def test_k_nearest_neighbours_survive_small_sides():
    assert accuracy(rolab.OracleEnsemble(KNeighborsClassifier()), "zoo") > 0.7


@pytest.mark.parametrize(
    "learner",
    [KNeighborsClassifier(), QuadraticDiscriminantAnalysis(), Bagging(KNeighborsClassifier(9))],
    ids=["fails to predict", "fails to fit", "nested"],
)
def test_a_side_too_small_for_its_learner_uses_the_model_of_all_rows(learner):
    class Corner:
        def fit(self, points, rng):
            pass

        def side(self, points):
            return points[:, 0] < 0.03

    X, y = np.arange(100.0)[:, None], np.arange(100) % 2
    split = OracleClassifier(learner, oracle=Corner(), random_state=0).fit(X, y)
    assert split.side(X).sum() == 3
    if isinstance(learner, Bagging):
        assert (split.sides_[1].weights_.sum(axis=1) == 100).all()
    else:
        assert_allclose(split.predict_proba(X[:3]), clone(learner).fit(X, y).predict_proba(X[:3]))


@pytest.mark.parametrize(
    "learner",
    [MultinomialNB(class_prior=[0.4, 0.4, 0.2]), BernoulliNB(class_prior=[0.4, 0.4, 0.2])],
)
def test_a_learner_that_needs_every_class_gets_a_lost_one_with_weight_0(learner):
    y = np.repeat([0, 1, 2], [40, 40, 2])
    X = np.random.default_rng(1).poisson(1 + 6 * np.eye(3)[y])
    model = Bagging(learner, random_state=0).fit(X, y)
    assert (model.weights_[:, y == 2].sum(axis=1) == 0).any()
    for member, counts in zip(model.members_, model.weights_, strict=True):
        assert_allclose(member.predict_proba(X), clone(learner).fit(X, y, counts).predict_proba(X))


def test_a_learner_that_fails_on_all_rows_gives_its_own_error():
    with pytest.raises(ValueError, match="'C' parameter"):
        OracleClassifier(LogisticRegression(C=-1), random_state=0).fit(HEART.X, HEART.y)


@pytest.mark.parametrize("kind", [list, lambda pairs: dict(pairs)])
def test_a_stacks_members_are_set_by_name(kind):
    stack = Stacking(kind([("nb", NaiveBayes()), ("tree", DecisionTreeClassifier())]))
    stack.set_params(nb__smoothing=2, tree=KNeighborsClassifier(), tree__n_neighbors=1)
    params = clone(stack).get_params()
    assert (params["nb__smoothing"], params["tree__n_neighbors"]) == (2, 1)
    assert stack.fit(IRIS.X, IRIS.y).members_[0].smoothing == 2
    assert Stacking().set_params(NB__smoothing=3).get_params()["NB__smoothing"] == 3
    with pytest.raises(ValueError, match="Invalid parameter 'svm'"):
        stack.set_params(svm__C=1)
    with pytest.raises(ValueError, match="share a name"):
        Stacking([("a", NaiveBayes()), ("a", NaiveBayes())]).set_params(a__smoothing=2)


def test_the_default_estimators_parameters_can_be_searched():
    grid = {"estimator__estimator__smoothing": [1, 1e6]}
    vote = rolab.load("vote")
    search = GridSearchCV(Bagging(OracleClassifier(), **SMALL), grid, cv=2).fit(vote.X, vote.y)
    assert search.best_estimator_.estimator.estimator.smoothing == 1
    assert len(set(search.cv_results_["mean_test_score"])) == 2
    assert Bagging().set_params(estimator__smoothing=2).estimator.smoothing == 2
    assert Bagging().fit(vote.X, vote.y).members_[0].smoothing == 1


@pytest.mark.parametrize(
    ("model", "key"), [(rolab.OracleEnsemble(), "oracle__k"), (Stacking(), "final_estimator__C")]
)
def test_a_part_with_no_parameters_says_what_to_pass(model, key):
    with pytest.raises(ValueError, match=f"pass a whole new {key.partition('__')[0]}"):
        model.set_params(**{key: 3})


@pytest.mark.parametrize(
    ("method", "answer", "message"),
    [
        ("predict", lambda X: np.zeros(len(X), int), "gave the class 0, which is not in y"),
        ("predict", lambda X: ["Iris-setosa"], "gave 1 classes for 50 rows"),
        ("predict_proba", lambda X: np.ones(len(X)), r"gave shape \(50,\)"),
    ],
)
def test_an_answer_that_makes_no_sense_is_named(method, answer, message):
    members = {"fit": lambda self, X, y: self, "predict": lambda self, X: ["Iris-setosa"] * len(X)}
    members[method] = lambda self, X: answer(X)
    with pytest.raises(ValueError, match=f"Mine.*{message}"):
        accuracy(type("Mine", (ClassifierMixin, BaseEstimator), members)(), IRIS)


def test_an_ensemble_of_a_subclass_pickles():
    model = Bagging(Blind(), **SMALL).fit(IRIS.X, IRIS.y)
    copy = pickle.loads(pickle.dumps(model))
    assert_array_equal(copy.predict_proba(IRIS.X), model.predict_proba(IRIS.X))
