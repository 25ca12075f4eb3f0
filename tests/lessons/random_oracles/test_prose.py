"""The claims in lesson 02's text that no cell prints, and its stored study of noise."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

import rolab
from lessons._shared import heavy_pieces
from lessons._shared.toys import train_and_test
from lessons.random_oracles import heavy_exercises, noise
from lessons.random_oracles.exercises import linear_side
from rolab.course import Lesson, own_code, recall
from tests.lessons.running import code_cells

pytestmark = pytest.mark.slow


def test_logistic_regression_guesses_on_the_chequerboard():
    train, test = train_and_test("figure-1")
    assert LogisticRegression().fit(train.X, train.y).score(test.X, test.y) < 0.6


def test_the_derived_hyperplane_gives_the_side_of_the_nearer_row():
    u, v, *rows = np.random.default_rng(0).random((200, 5))
    X = np.array(rows)
    assert (linear_side(X, u, v) == (X @ (v - u) <= (v @ v - u @ u) / 2)).all()


def test_the_stored_accuracies_are_complete_and_what_the_code_gives_today():
    stored = noise.stored_accuracies()
    counts = stored.groupby("features").size().to_dict()
    assert counts == dict.fromkeys(noise.FEATURE_COUNTS, noise.TRAINING_SETS)
    train, test = noise.train_and_test_with_noise(10, 3)
    for name, model in noise.rivals(*train, 3).items():
        tolerance = 0.05 if name == "random forest" else 1e-4  # scikit-learn's draws may change
        assert model.score(*test) == pytest.approx(stored.loc[(10, 3), name], abs=tolerance)


def test_the_search_finds_the_cut_that_scikit_learns_nb_prefers():
    X, y = noise.noisy_chequerboard(400, 10, 0)

    def rows_right(column):
        low = column <= np.median(column)
        return sum((GaussianNB().fit(X[s], y[s]).predict(X[s]) == y[s]).sum() for s in (low, ~low))

    assert noise.best_median_cut(X, y).oracle_.column == np.argmax([*map(rows_right, X.T)]) < 2


def test_among_noise_a_side_is_the_whole_board_again():
    def unevenness(n_features):
        """How far the share inside differs between the board's quarters, for a typical sphere."""
        X, y = noise.noisy_chequerboard(400, n_features, 0)
        quarter = 2 * (X[:, 0] > 0) + (X[:, 1] > 0)
        sides = [each.side(X) for each in rolab.OracleEnsemble(random_state=0).fit(X, y).members_]
        return np.median([np.ptp([side[quarter == q].mean() for q in range(4)]) for side in sides])

    assert unevenness(60) < 0.25 and unevenness(2) > 0.6


@pytest.mark.parametrize("oracle", ["linear", rolab.SphericalOracle(k=31)])
def test_neither_lines_nor_a_larger_k_overcome_a_hundred_noise_columns(oracle):
    train, test = noise.train_and_test_with_noise(102, 0)
    assert rolab.OracleEnsemble(oracle=oracle, random_state=0).fit(*train).score(*test) < 0.56


def test_the_class_built_in_parts_is_the_one_that_later_lessons_fall_back_on():
    X, y = noise.noisy_chequerboard(100, 3, 0)
    built, shared = (
        module.MyOracleClassifier(GaussianNB(), rolab.LinearOracle(), random_state=0).fit(X, y)
        for module in (heavy_exercises, heavy_pieces)
    )
    np.testing.assert_array_equal(built.predict_proba(X), shared.predict_proba(X))


def test_a_class_built_on_the_two_functions_is_saved_with_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = code_cells("02-random-oracles")
    given = [cells[0], next(cell for cell in cells if cell.startswith("def new_member"))]
    names = own_code.run("\n".join([*given, Path(__file__).with_name("student.py").read_text()]))
    feedback = Lesson("02-random-oracles").check("MyOracleClassifier", names["MyOracleClassifier"])
    assert feedback.passed and "NOT SAVED" not in feedback.advice

    names.clear()
    saved = recall("02-random-oracles", "MyOracleClassifier")
    train, test = noise.train_and_test_with_noise(2, 0)
    assert saved(GaussianNB(), noise.MedianCut(0)).fit(*train).score(*test) > 0.9
