"""What students might answer in lesson 09, and what its questions must reveal."""

import numpy as np
from scipy.stats import binom, binomtest

import rolab
from lessons.project.heavy_exercises import REPORT
from tests.lessons.random_oracles.answers import DecidesLate, NeverRandom, Slanted
from tests.lessons.running import run_cell
from tests.lessons.slips import with_slips


def by_scipy(n, q, alternative="two-sided"):
    shown = [k for k in range(n // 2, n + 1) if binomtest(k, n, 0.5, alternative).pvalue <= 0.05]
    return binom.pmf(shown, n, q).sum()


def by_convolution(n, q):
    chances = np.polynomial.polynomial.polypow([1 - q, q], n)
    return chances[rolab.stats.wins_needed(n) or n + 1 :].sum()


def board(easy, hard):
    """Data whose class is the sign of a product: (features in it, features in all) for each."""

    def make(n_rows, is_hard, rng):
        used, n_features = hard if is_hard else easy
        X = rng.uniform(-1, 1, (n_rows, n_features))
        return X, np.sign(X[:, :used].prod(axis=1))

    return make


def more_squares(n_rows, is_hard, rng):
    """As lists, and sorted by class."""
    X = rng.uniform(0, 4 if is_hard else 2, (n_rows, 2))
    y = X.astype(int).sum(axis=1) % 2
    return X[y.argsort()].tolist(), sorted(y)


MODEL = run_cell(f"{REPORT}\nproject_report", {})
PLAN = {"claim": "Mine will win. " * 7, "win_chance": 0.75, "sets_needed": 30, "power": 0.79}
REVEALS = {"slice-wins": (6, 8), "good-idea": (10, 10)}
WRONG = {
    **with_slips(
        "MySphericalOracle",
        ("<= self.radius_", "> self.radius_", "True is for the inside"),
        ("n_features + 1)", "max(n_features, 2))", "3, 4 or 5"),
        ("size=7", "size=1", "median distance"),
        ("np.median", "np.max", "median distance"),
    ),
    "MyIdea": [(DecidesLate, "Make every choice in `fit`"), (NeverRandom, "same cut")],
    "sign_test_power": [
        (lambda n, q: by_scipy(n, q, "greater"), "one-tailed"),
        (lambda n, q: binom.sf(rolab.stats.wins_needed(n) or n, n, q), "one too high"),
        (lambda n, q: binom.pmf(rolab.stats.wins_needed(n) or n + 1, n, q), "exactly the wins"),
    ],
    "plan": [
        (PLAN | {"win_chance": 75}, "as a share"),
        (PLAN | {"sets_needed": 35}, "first n"),
        (PLAN | {"power": 0.8}, "34 sets"),
        (PLAN | {"claim": "Mine is better."}, "what will beat what"),
        (PLAN | {"power": ...}, "Still to fill in: power"),
    ],
    "breaking_data": [
        (board((2, 2), (2, 2)), "Let `is_hard` change"),
        (board((2, 2), (1, 2)), "Your idea survives"),
        (board((2, 2), (9, 9)), "No method learns the hard data"),
        (board((3, 3), (4, 4)), "already"),
        (board((9, 9), (3, 3)), "On the easy data, no method"),
        (lambda n, is_hard, rng: (rng.random((2, n)), np.arange(n) % 2), "has shape"),
        (lambda n, is_hard, rng: (rng.random((n, 2)), rng.random(n)), "must hold classes"),
        (lambda n, is_hard, rng: (np.full((n, 2), np.nan), np.arange(n) % 2), "no missing"),
        (lambda n, is_hard, rng: rng.random((n, 2)), "two things"),
    ],
    "project_report": [
        (MODEL | {"record": MODEL["record"][::-1]}, "(wins, ties, losses)"),
        (MODEL | {"p_value": MODEL["p_value"] / 2}, "two-tailed"),
        (MODEL | {"shown_better": True}, "p is at most 0.05"),
        (MODEL | {"limits": "None."}, "40 words"),
        (MODEL | {"idea": ...}, "Still to fill in: idea"),
    ],
}
RIGHT = {
    "MySphericalOracle": [rolab.SphericalOracle],
    "MyIdea": [Slanted],
    "sign_test_power": [by_scipy, by_convolution],
    "plan": [PLAN, PLAN | {"win_chance": 0.9, "sets_needed": np.int64(12), "power": 1}],
    "breaking_data": [more_squares, board((1, 3), (3, 3))],
    "project_report": [
        MODEL | {"record": list(MODEL["record"])},
        MODEL | {"p_value": 0.00455, "shown_better": np.False_},
    ],
}
