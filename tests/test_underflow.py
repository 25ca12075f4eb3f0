"""A student who hunts a NaN tells NumPy to raise. A harmless underflow must not stop them."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import rolab
from rolab.course import Lesson


@pytest.fixture(autouse=True)
def numpy_raises():
    with np.errstate(all="raise"):
        yield


@pytest.mark.parametrize("name", ["NB", "S-Ensemble", "L-AdaBoostM1 (W)", "Decorate", "Stacking"])
def test_models_answer_as_usual(name):
    glass, model = rolab.load("glass"), rolab.method(name, n_estimators=3, random_state=0)
    proba = model.fit(glass.X, glass.y).predict_proba(glass.X)
    assert model.score(glass.X, glass.y) > 0.4
    if hasattr(model, "staged_proba"):
        assert len(model.staged_proba(glass.X)) == len(model.member_proba(glass.X))
    with np.errstate(all="ignore"):
        assert np.array_equal(model.fit(glass.X, glass.y).predict_proba(glass.X), proba)


def test_experiments_and_tests_run(tmp_path):
    methods = {"NB": "NB", "oracles": rolab.OracleEnsemble(n_estimators=2)}
    methods["own"] = rolab.OracleEnsemble(DecisionTreeClassifier(), n_estimators=2)
    result = rolab.compare("glass", methods, folds=2, repeats=1, out_dir=tmp_path, progress=False)
    assert result.scores["rmse"].notna().all()
    study = rolab.run_study(methods, ["glass", "iris"], repeats=1, n_jobs=1, progress=False)
    assert rolab.stats.nemenyi(rolab.score_table(study), alpha=0.0123).critical_difference > 0
    assert rolab.stats.rmse(["a", "b"], [[1, 1e-200], [0, 1]]) == 0


def test_a_right_answer_passes_and_a_nan_is_still_raised(tmp_path, monkeypatch):
    def right(log_scores):
        odds = np.exp(np.maximum(log_scores - log_scores.max(), -200))
        return odds / odds.sum()

    def wrong(log_scores):
        return np.exp(log_scores) / np.exp(log_scores).sum()

    monkeypatch.chdir(tmp_path)
    lesson = Lesson("01-naive-bayes")
    assert lesson.check("posterior_from_logs", right).passed
    assert "FloatingPointError" in lesson.check("posterior_from_logs", wrong).advice
