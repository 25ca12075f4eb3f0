"""The claims in lesson 09's text that no cell prints, and the rule that picks the fair sets."""

import numpy as np
import pandas as pd
import pytest

import rolab
from lessons.project.breaking import accuracies
from lessons.project.exercises import MyIdea, sign_test_power
from lessons.project.fair_sets import MOST_ROWS, REPEATS, as_numbers, fair_arrays, fair_names
from lessons.project.heavy_exercises import LOWEST_CHANCE, breaking_data
from lessons.project.power import power_with, sets_needed
from tests.lessons.running import solved


def test_labels_become_columns_and_a_missing_number_becomes_the_median():
    table = pd.DataFrame(
        {
            "age": [1.0, np.nan, 3.0, 8.0],
            "same": 1.0,
            "smokes": pd.Categorical(["no", "yes", "yes", "no"]),
            "ward": pd.Categorical(["a", "b", None, "a"], categories=["a", "b", "unused"]),
        }
    )
    assert as_numbers(table).tolist() == [[1, 0, 1, 0], [3, 1, 0, 1], [3, 1, 0, 0], [8, 0, 1, 0]]


@pytest.mark.slow
def test_every_fair_set_is_an_array_that_the_pieces_can_take():
    for name in fair_names():
        X, y = fair_arrays(name)
        assert len(X) == len(y) <= MOST_ROWS
        assert np.isfinite(X).all() and X.std(axis=0).all()


def test_of_two_sets_that_share_rows_the_first_in_the_alphabet_is_kept():
    for dropped, kept in REPEATS.items():
        assert kept < dropped and kept in fair_names() and dropped not in fair_names()
    assert (rolab.list_datasets()["withdrawn"] != "").sum() == 1


def test_the_panels_power_is_the_exercises_and_dips_just_when_more_wins_are_needed():
    for n in range(1, 61):
        assert power_with(n, 0.7) == pytest.approx(sign_test_power(n, 0.7))
    for n in range(6, 60):
        needs_more = rolab.stats.wins_needed(n + 1) > rolab.stats.wins_needed(n)
        assert (power_with(n + 1, 0.7) < power_with(n, 0.7)) == needs_more


def test_the_smallest_claim_that_is_allowed_has_an_answer():
    assert power_with(sets_needed(LOWEST_CHANCE), LOWEST_CHANCE) >= 0.8


@pytest.mark.slow
def test_both_ensembles_can_fail_because_nb_does():
    def two_clouds(n_rows, is_hard, rng):
        y = rng.integers(2, size=n_rows)
        X = rng.normal(3 * y[:, None], size=(n_rows, 2))
        wild = np.exp(3 * rng.normal(size=(n_rows, 10)))  # nothing like a normal curve
        return np.hstack([X, wild]) if is_hard else X, y

    easy, hard = (accuracies(two_clouds, MyIdea, is_hard) for is_hard in (False, True))
    assert easy["Single"] > 95 and hard["Forest"] > 95
    assert hard[["Single", "My-Ensemble", "S-Ensemble"]].max() < 90


@pytest.mark.slow
def test_the_model_reports_words_are_true():
    scores = solved("09-project").namespace["trial"].scores
    leads = 100 * scores.sub(scores["S-Ensemble"], axis=0)
    assert -1 < leads["My-Ensemble"].median() < 0 < leads["Forest"].median()
    hard = accuracies(breaking_data, MyIdea, True)
    assert hard["My-Ensemble"] < 60 and hard["S-Ensemble"] < 70 and hard["Forest"] > 80
