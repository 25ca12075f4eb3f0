"""The claims in lesson 05b's text that no cell prints, and what makes its hunt work."""

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

import rolab
from lessons._shared.ensembles import Problem
from lessons.choosing_settings import panels
from rolab.course import Lesson
from tests.lessons.choosing_settings.hunts import simulated_hunts

pytestmark = pytest.mark.slow


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Lesson("05b-choosing-settings")


def test_bias_and_variance_both_fall_and_then_only_the_variance_moves_much():
    errors = panels.errors_by_depth()
    early, late = errors.loc[:4], errors.loc[4:]
    assert early["bias"].is_monotonic_decreasing and early["variance"].is_monotonic_decreasing
    assert np.ptp(late["bias"]) < np.ptp(late["variance"]) / 4
    assert errors["variance"].idxmax() == 0


def test_plain_nb_is_guessing_on_the_pinwheel():
    for seed in panels.TRAINING_SEEDS:
        problem = Problem("pinwheel", noise=0.1, seed=seed)
        proba = problem.fit(rolab.NaiveBayes()).predict_proba(problem.test.X)
        assert np.mean(abs(proba - 0.5)) < 0.1


def test_with_a_small_grid_best_score_can_be_too_low_on_average():
    options = {"max_depth": [1, 2, 4, 8], "min_samples_leaf": [1, 5]}
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), options, cv=3)
    problems = [Problem("pinwheel", n_rows=200, seed=seed) for seed in range(2, 42)]
    too_low_by = [each.score(each.fit(search)) - search.best_score_ for each in problems]
    assert np.mean(too_low_by) > 1.96 * np.std(too_low_by, ddof=1) / np.sqrt(len(problems))


def test_later_tries_go_on_setting_records():
    validation, _ = simulated_hunts()
    best_try = validation.argmax(axis=1) + 1
    assert np.mean(best_try > 5) > 0.8
    assert np.mean(best_try > 10) > 0.5


def test_the_winner_is_seldom_the_best_on_the_sealed_rows():
    validation, sealed = simulated_hunts()
    winners = sealed[np.arange(len(sealed)), validation.argmax(axis=1)]
    assert np.mean(winners == sealed.max(axis=1)) < 0.25


def test_more_members_really_help():
    def sealed(members):
        return np.mean([panels.one_try(3, members, seed)["sealed"] for seed in range(6)])

    assert sealed(10) > sealed(1) + 0.01


def test_the_caption_names_the_best_try_and_no_sealed_score_is_drawn_until_opened(lesson):
    hunt = panels.hunt(lesson)
    for seed in range(1, 8):
        hunt.set(seed=seed)
    best = max(range(8), key=lambda seed: panels.one_try(3, 1, seed)["validation"])
    assert f"try {best + 1} (depth 3, 1 member, seed {best})" in hunt.picture.caption

    def drawn_on_the_right():
        return [y for trace in hunt.picture.figure.data if trace.yaxis == "y2" for y in trace.y]

    assert drawn_on_the_right() == []
    hunt.set(opened=True)
    sealed = [panels.one_try(3, 1, seed)["sealed"] for seed in range(8)]
    assert drawn_on_the_right() == [*sealed, sealed[best]]


def test_a_remembered_hunt_that_began_elsewhere_opens(lesson):
    tries = [[1, 5, 0], [1, 5, 1], [0, 1, 0], [4, 10, 1]]
    lesson.remember("hunt", {"tries": tries, "at": [4, 10, 1], "opened": True})
    hunt = panels.hunt(lesson)
    assert not hunt.error
    assert "Tries so far: 4" in hunt.picture.caption and "sealed rows" in hunt.picture.caption
