from statistics import median_low

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import softmax
from scipy.stats import norm
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import rolab
from rolab import NaiveBayes

pytestmark = pytest.mark.filterwarnings("error")
MODES = pytest.mark.parametrize("numeric", ["density", "weka"])
SEEDS = st.integers(0, 10**6)


def random_table(seed):
    """Continuous, coarse, nearly constant and nominal columns, with holes and rare classes."""
    rng = np.random.default_rng(seed)
    n = int(rng.choice([3, 12, 60, 400]))
    y = rng.choice(list("abc"), n, p=[0.7, 0.27, 0.03])
    X = pd.DataFrame(
        {
            "fine": rng.normal(size=n) + (y == "b"),
            "tight": np.where(y == "a", rng.normal(size=n), rng.normal(size=n) / 300),
            "coarse": rng.integers(4, size=n) * 2.5,
            "count": rng.poisson(0.25, n) * 1.0,
            "rare": (rng.random(n) < 0.02) * 1.0,
            "colour": pd.Categorical(rng.choice(["red", "blue"], n), ["red", "blue", "unused"]),
        }
    )
    return X.mask(rng.random(X.shape) < rng.choice([0, 0.3])), y, rng


def counted_values(column, weights):
    """None, unless NB counts the column's values."""
    if column.name == "colour":
        return column.cat.categories
    known, values = column.notna().to_numpy(), np.unique(column.dropna())
    if len(values) < 2:
        return None
    variance = np.cov(column[known], aweights=weights[known], ddof=0)
    return values if variance < median_low(np.diff(values)) ** 2 / 3 else None


def by_the_book(X, y, weights, new, training=None):
    """docs/methods.md, one class and one column at a time."""
    X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
    training, its_weights = (X, weights) if training is None else (training, np.ones(len(training)))
    scores = []
    for c in np.unique(y):
        score = np.full(len(new), np.log(weights[y == c].sum() + 1))
        for name, column in X.items():
            known = column.notna().to_numpy()
            mine = known & (y == c)
            if (values := counted_values(training[name], its_weights)) is not None:
                counts = {v: weights[mine & (column == v)].sum() + 1 for v in values}
                said = new[name].astype(object)
                if name != "colour":
                    nearest = abs(new[[name]].to_numpy() - values).argmin(axis=1)
                    said = said.mask(said.notna(), values[nearest])
                part = np.log(said.map(counts) / sum(counts.values()))
            elif training[name].nunique() > 1 and known.any():
                rows = mine if mine.any() else known
                mean = np.average(column[rows], weights=weights[rows])
                spread = np.average((column[rows] - mean) ** 2, weights=weights[rows]) ** 0.5
                h = median_low(np.diff(np.unique(training[name].dropna())))
                part = norm.logpdf(new[name], mean, max(spread, h / 12**0.5))
            else:
                continue
            score += np.nan_to_num(np.asarray(part, dtype=float))
        scores.append(score)
    return softmax(np.transpose(scores), axis=1)


@given(SEEDS)
@settings(max_examples=40)
def test_density_mode_follows_the_written_rules(seed):
    X, y, rng = random_table(seed)
    weights = rng.exponential(size=len(y)) * (rng.random(len(y)) < 0.8)
    weights[0] = 1
    proba = NaiveBayes().fit(X, y, sample_weight=weights).predict_proba(X)
    assert_allclose(proba, by_the_book(X, y, weights, X), atol=1e-7)


@given(SEEDS)
@settings(max_examples=20)
def test_each_side_of_an_oracle_sees_only_its_own_rows_with_the_whole_sets_precision(seed):
    X, y, _ = random_table(seed)
    model = rolab.OracleClassifier(random_state=seed).fit(X, y)
    side = model.side(X)
    for value in set(side):
        present = np.isin(model.classes_, y[side == value])
        proba = model.sides_[int(value)].predict_proba(X[side == value])[:, present]
        expected = by_the_book(X, y, (side == value) * 1.0, X[side == value], X)
        assert_allclose(proba / proba.sum(axis=1, keepdims=True), expected, atol=1e-7)


@given(SEEDS)
@settings(max_examples=10)
def test_a_bootstrap_member_has_the_whole_sets_precision(seed):
    X, y, _ = random_table(seed)
    model = rolab.Bagging(n_estimators=2, random_state=seed).fit(X, y)
    for member, counts in zip(model.members_, model.weights_, strict=True):
        seen = X[counts > 0]
        proba = member.predict_proba(seen)[:, np.isin(model.classes_, y[counts > 0])]
        expected = by_the_book(X, y, counts, seen, X)
        assert_allclose(proba / proba.sum(axis=1, keepdims=True), expected, atol=1e-7)


@pytest.mark.parametrize("typo", [20, -20, 2000, 1e9])
def test_one_mistyped_value_widens_only_its_own_class(typo):
    iris = rolab.load("iris")
    X = iris.X.iloc[:, [1, 3]].copy()
    X.iloc[120, 1] = typo
    ours, theirs = NaiveBayes().fit(X, iris.y), GaussianNB(var_smoothing=0).fit(X, iris.y)
    assert_allclose(ours.deviations_**2, theirs.var_)
    assert (ours.predict(X) == theirs.predict(X)).all()


def test_a_code_for_unknown_in_whole_classes_does_not_drown_the_other_columns():
    y = np.repeat(list("abc"), [60, 20, 20])
    X = np.random.default_rng(0).normal(size=(100, 2)).round(2)
    X[:, 0], X[y == "c", 1] = np.where(y == "a", X[:, 0], 99999999), X[y == "c", 1] + 3
    alone = NaiveBayes().fit(X[60:, 1:], y[60:]).predict_proba(X[60:, 1:])
    assert_allclose(NaiveBayes().fit(X, y).predict_proba(X[60:])[:, 1:], alone, atol=1e-3)


@MODES
def test_weights_that_sum_to_one_are_shares(numeric):
    data = rolab.load("soybean")
    counts = np.arange(len(data.y)) % 2
    model, X = NaiveBayes(numeric=numeric), data.X[:50]
    expected = model.fit(data.X, data.y, counts).predict_proba(X)
    assert_allclose(model.fit(data.X, data.y, counts / counts.sum()).predict_proba(X), expected)


def test_scikit_learns_adaboost_starts_from_plain_naive_bayes():
    glass = rolab.load("glass")
    X, y = glass.X.to_numpy(), glass.y.to_numpy()
    first = AdaBoostClassifier(NaiveBayes(), n_estimators=1).fit(X, y).estimators_[0]
    assert_allclose(first.predict_proba(X), NaiveBayes().fit(X, y).predict_proba(X), atol=1e-9)


@pytest.mark.parametrize("respell", [str.upper, " {} ".format])
def test_a_label_in_another_case_or_spacing_is_matched(respell):
    vote = rolab.load("vote")
    model, typed = NaiveBayes().fit(vote.X, vote.y), vote.X.map(respell, na_action="ignore")
    assert_allclose(model.predict_proba(typed), model.predict_proba(vote.X))


def test_a_label_that_could_be_either_of_two_names_its_column():
    model = NaiveBayes().fit(pd.DataFrame({"gene": ["AA", "aa"]}), ["a", "b"])
    assert model.predict(pd.DataFrame({"gene": ["aa", "AA"]})).tolist() == ["b", "a"]
    with pytest.raises(ValueError, match="Column 'gene' holds 'Aa'"):
        model.predict(pd.DataFrame({"gene": ["Aa"]}))


def test_a_posterior_by_hand():
    X = pd.DataFrame({"sky": ["sun", "sun", "rain", "rain", "rain"]})
    model = NaiveBayes().fit(X, ["go", "go", "go", "stay", "stay"])
    go, stay = 4 / 7 * 3 / 5, 3 / 7 * 1 / 4
    assert_allclose(model.predict_proba(X[:1]), np.array([[go, stay]]) / (go + stay))
    assert_allclose(np.exp(model.evidence(X[:1])), [[4 / 7, 3 / 7], [3 / 5, 1 / 4]])


def test_numeric_columns_agree_with_gaussian_nb():
    data = rolab.load("iris")
    ours = NaiveBayes().fit(data.X, data.y)
    theirs = GaussianNB(var_smoothing=0).fit(data.X, data.y)
    assert_allclose(ours.predict_proba(data.X), theirs.predict_proba(data.X), rtol=1e-8)
    assert_allclose(ours.means_, theirs.theta_)
    assert_allclose(ours.deviations_**2, theirs.var_)
    densities = norm.logpdf(data.X.iloc[0], theirs.theta_, theirs.var_**0.5)
    assert_allclose(ours.evidence(data.X[:1]).iloc[1:].T, densities)


@pytest.mark.parametrize("smoothing", [1, 0.1])
def test_nominal_columns_agree_with_categorical_nb(smoothing):
    data = rolab.load("car")
    codes = data.X.apply(lambda column: column.cat.codes)
    ours = NaiveBayes(smoothing=smoothing).fit(data.X, data.y)
    prior = data.y.astype(str).value_counts().sort_index().to_numpy() + smoothing
    theirs = CategoricalNB(alpha=smoothing, class_prior=prior / prior.sum()).fit(codes, data.y)
    assert_allclose(ours.predict_proba(data.X), theirs.predict_proba(codes))


def test_weka_mode_takes_the_area_of_the_bin():
    model = NaiveBayes(numeric="weka").fit([[0], [2], [4], [6]], list("aabb"))  # h = 2, σ = 1
    areas = np.array([norm.cdf(3, mean) - norm.cdf(1, mean) for mean in (1, 5)])  # 2.4 rounds to 2
    assert_allclose(model.predict_proba([[2.4]])[0], areas / areas.sum())


@MODES
@given(SEEDS)
@settings(max_examples=15)
def test_weight_two_equals_the_row_twice_and_weight_zero_no_row(numeric, seed):
    X, y, rng = random_table(seed)
    weights = np.append(1, rng.integers(3, size=len(y) - 1))
    repeated = np.arange(len(y)).repeat(weights)
    weighted = NaiveBayes(numeric=numeric).fit(X, y, sample_weight=weights)
    copied = NaiveBayes(numeric=numeric).fit(X.iloc[repeated], y[repeated])
    seen = X[weights > 0]
    assert_allclose(weighted.predict_proba(seen), copied.predict_proba(seen), atol=1e-7)


@MODES
def test_the_evidence_adds_up_to_the_prediction(numeric):
    data = rolab.load("labor")
    model, row = NaiveBayes(numeric=numeric).fit(data.X, data.y), data.X.iloc[[0]]
    evidence = model.evidence(row)
    assert_allclose(softmax(evidence.sum()), model.predict_proba(row)[0])
    assert (evidence.loc[row.columns[row.isna().iloc[0]]] == 0).all(axis=None)


@MODES
def test_a_constant_column_gives_the_prior(numeric):
    model = NaiveBayes(numeric=numeric).fit([[5]] * 4, list("abbb"))
    assert_allclose(model.predict_proba([[5], [7]]), [[1 / 3, 2 / 3]] * 2)


@pytest.mark.parametrize(("scale", "shift"), [(1e6, 0), (1, 1e9), (1e200, 0), (1e-200, 0)])
def test_a_columns_unit_and_origin_do_not_matter(scale, shift):
    data = rolab.load("iris")
    X = (data.X * 10).round().to_numpy()
    moved = X * [scale, 1, 1, 1] + [shift, 0, 0, 0]
    assert_allclose(
        NaiveBayes().fit(moved, data.y).predict_proba(moved),
        NaiveBayes().fit(X, data.y).predict_proba(X),
        atol=1e-12,
    )


@MODES
def test_a_category_first_seen_at_prediction_is_skipped_like_a_missing_value(numeric):
    X = pd.DataFrame({"colour": ["red", "red", "blue"], "size": [1, 2, 4]})
    model = NaiveBayes(numeric=numeric).fit(X, list("aab"))
    expected = NaiveBayes(numeric=numeric).fit(X[["size"]], list("aab")).predict_proba(X[["size"]])
    for colour in ("green", None, np.nan):
        assert_allclose(model.predict_proba(X.assign(colour=colour)), expected)


def test_mixed_columns_are_matched_by_name():
    X = pd.DataFrame(
        {
            "number": [1.5, None, 3.0, 4.5],
            "count": pd.array([1, 2, None, 7], "Int64"),
            "text": ["x", "y", None, "y"],
            "flag": [True, False, True, None],
        }
    )
    model = NaiveBayes().fit(X, list("aabb"))
    assert model.predict(X).tolist() == list("aabb")
    assert_allclose(model.predict_proba(X[X.columns[::-1]]), model.predict_proba(X))
    assert_allclose(model.predict_proba(X.to_numpy()), model.predict_proba(X))


@MODES
@pytest.mark.parametrize("column", [[1, 2, np.nan, np.nan], [np.nan] * 4, ["x", "y", None, None]])
def test_a_column_missing_for_a_class_or_everywhere_gives_finite_probabilities(numeric, column):
    X = pd.DataFrame({"holes": column, "full": [1, 2, 8, 9]})
    proba = NaiveBayes(numeric=numeric).fit(X, list("aabb")).predict_proba(X)
    assert_allclose(proba.sum(axis=1), 1)
    assert proba.argmax(axis=1).tolist() == [0, 0, 1, 1]


@MODES
@pytest.mark.parametrize("n_classes", [2, 3])
def test_five_thousand_columns_do_not_underflow(numeric, n_classes):
    y = np.arange(30) % n_classes
    X = np.random.default_rng(0).normal(size=(30, 5000)) + y[:, None]
    proba = NaiveBayes(numeric=numeric).fit(X, y).predict_proba(X)
    assert_allclose(proba, np.eye(n_classes)[y], atol=1e-9)


def test_a_value_far_beyond_the_training_range_goes_to_the_wider_class():
    model = NaiveBayes().fit([[0], [1], [2], [-9], [1], [9]], list("aaabbb"))
    assert_allclose(model.predict_proba([[1e300]]), [[0, 1]], atol=1e-12)


def symptoms(rows=1000):
    """Twenty tick boxes. An ill person has ticked one of them."""
    rng = np.random.default_rng(0)
    is_ill = rng.random(rows) < 0.25
    X = np.zeros((rows, 20))
    X[is_ill, rng.integers(20, size=is_ill.sum())] = 1
    return X, is_ill


@pytest.mark.parametrize("rows", [300, 5000])  # a dense one-hot array, and a sparse one
def test_columns_of_two_values_are_counted_as_bernoulli_nb_counts_them(rows):
    X, y = symptoms(rows)
    theirs = BernoulliNB(class_prior=(np.bincount(y) + 1) / (rows + 2)).fit(X, y).predict_proba(X)
    assert_allclose(NaiveBayes().fit(X, y).predict_proba(X), theirs)
    scaled = make_pipeline(StandardScaler(), NaiveBayes())
    assert_allclose(scaled.fit(X, y).predict_proba(X), theirs)


@pytest.mark.parametrize("name", ["NB", "S-Ensemble", "Bagging", "Decorate", "Stacking"])
def test_rare_ticks_are_not_hidden_by_the_variance_floor(name):
    X, y = symptoms()
    X[np.flatnonzero(y)[:20], np.arange(20)] = 2
    assert rolab.cross_predict([name], rolab.Dataset(X, y), folds=3).accuracy[name] > 0.95


def test_a_new_value_in_a_narrow_column_counts_as_the_nearest_known_one():
    model = NaiveBayes().fit([[0], [0], [0], [10], [10]], list("aaabb"))
    # Prior 4/7 and 3/7; P(0 | a) = 4/5 and P(0 | b) = 1/4.
    at_0, at_10 = 16 / (16 + 15 / 4), 4 / (4 + 45 / 4)
    proba = model.predict_proba([[-1e300], [4.9], [5.1], [1e300], [np.nan]])
    assert_allclose(proba[:, 0], [at_0, at_0, at_10, at_10, 4 / 7])
    assert_allclose(model.means_, [[0], [10]])
    assert_allclose(model.evidence([[9]]).iloc[1], np.log([1 / 5, 3 / 4]))


@pytest.mark.parametrize("scale", [1, 0.1, 1e-30, 7e40])
def test_a_variance_of_just_a_third_of_h_squared_is_not_narrow_in_any_unit(scale):
    X, y = np.array([[0], [1], [1], [1], [1], [2]]) + 3, list("aabbab")
    curves = by_the_book(pd.DataFrame(X * 1.0), np.array(y), np.ones(6), pd.DataFrame(X * 1.0))
    assert_allclose(NaiveBayes().fit(X * scale, y).predict_proba(X * scale), curves)


def test_a_column_in_which_no_label_is_known_is_refused_by_name():
    X, y = pd.DataFrame({"year": ["2007", "2008"] * 10, "id": list("abcdefghijklmnopqrst")}), [0, 1]
    model = NaiveBayes().fit(X, y * 10)
    new = X.assign(id=X["id"] + "2")  # new rows have new ids
    assert model.predict(new).tolist() == y * 10
    new["year"] += ".0"
    with pytest.raises(ValueError, match=r"'year' holds no label.*'2007.0'.*'2007'"):
        model.predict(new)
    assert_allclose(model.predict_proba(new[:9]), 0.5)  # too few to tell
    assert_allclose(model.predict_proba(new.assign(year=None)), 0.5)


def test_a_fold_may_hold_out_all_of_a_label():
    X = pd.DataFrame({"site": np.repeat(list("abc"), 20), "x": np.arange(60) % 2 * 1.0})
    methods = {"piped": make_pipeline(NaiveBayes())}
    run = rolab.cross_predict(methods, rolab.Dataset(X, X["x"] > 0), folds=3, groups=X["site"])
    assert run.accuracy["piped"] == 1
