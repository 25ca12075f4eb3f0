"""The project's plan, its made-up data and its report."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from lessons.project.breaking import CLOSE, FAR, accuracies, behind, drawn_rows
from lessons.project.fair_sets import fair_names
from lessons.project.power import power_with, sets_needed
from rolab import stats
from rolab.course import Exercise, Fault

FEWEST_WORDS, FEWEST_IN_A_CLAIM = 40, 20
LOWEST_CHANCE, HIGHEST_CHANCE = 0.55, 0.95
SECTIONS = ("replication", "idea", "failure", "limits")
PLAN = '''
plan = {
    "claim": """On small real tables, an ensemble of my oracles is more accurate than the
        S-Ensemble. I expect it because a cut in one feature leaves that feature closer to a
        normal curve on each side.""",
    "win_chance": 0.7,
    "sets_needed": next(n for n in range(6, 1000) if sign_test_power(n, 0.7) >= 0.8),
    "power": sign_test_power(34, 0.7),
}
'''
REPORT = '''
project_report = {
    "record": (5, 7, 22),
    "p_value": 0.005,
    "shown_better": False,
    "replication": """My six methods came within two points of rolab's in mean accuracy. As in the
        paper, each ensemble ranked better with a spherical oracle than without. The order among
        the three oracle methods is not the paper's. I have only eight of its 35 sets, but I did
        not test whether that is the cause.""",
    "idea": """My oracle cuts one random feature between two random rows. I claimed that it would
        beat the sphere on seven sets in ten. I was wrong: the sign test that I had planned showed
        it to be worse. The median difference is under one point. This was the only oracle that I
        tried on these sets.""",
    "failure": """My class is the sign of the product of the features. With two features, one cut
        near zero leaves each side a problem that NB can solve. With three, each side is still a
        chequerboard, so my ensemble does little better than guessing. The forest learns both. The
        sphere fails too, which suggests that one cut is too few.""",
    "limits": """My test had a power of only 55% for my claim, and so it could easily have missed
        a real gain. The sets are old, they were reduced to 600 rows, and their labels were turned
        into numbers. The result may not hold for large tables. The forest was ahead of both
        ensembles in the median.""",
}
'''


def breaking_data(
    n_rows: int, is_hard: bool, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A chequerboard. One cut solves it with two features, but leaves a chequerboard with three."""
    X = rng.uniform(-1, 1, size=(n_rows, 3 if is_hard else 2))
    return X, X.prod(axis=1) > 0


def _require(answer: Any, keys: list[str]) -> None:
    """It must be a dict with all of these keys filled in."""
    if not isinstance(answer, Mapping) or not answer.keys() >= set(keys):
        raise Fault(f"It must be a dict with the keys {', '.join(keys)}.")
    blank = [key for key in keys if answer[key] is ...]
    if blank == keys:
        raise NotImplementedError
    if blank:
        raise Fault(f"Still to fill in: {', '.join(blank)}.")


def _is_near(given: Any, right: float, within: float) -> bool:
    return isinstance(given, Real) and abs(float(given) - right) <= within + 1e-9


def _has_words(text: Any, fewest: int) -> bool:
    return isinstance(text, str) and len(text.split()) >= fewest


def _judge_plan(plan: Any) -> str | None:
    _require(plan, ["claim", "win_chance", "sets_needed", "power"])
    q = plan["win_chance"]
    if not isinstance(q, Real) or not LOWEST_CHANCE <= float(q) <= HIGHEST_CHANCE:
        return (
            f"Give `win_chance` as a share from {LOWEST_CHANCE} to {HIGHEST_CHANCE}. An oracle "
            "that is no better has 0.5, and no real one wins every time."
        )
    if not _is_near(plan["sets_needed"], sets_needed(float(q)), 0):
        return (
            "`sets_needed` is the first n at which your power reaches 0.8. The power does not "
            "rise at every n, so try each in turn, from 6 upwards."
        )
    n = len(fair_names())
    if not _is_near(plan["power"], power_with(n, float(q)), 0.005):
        return f"`power` is for your `win_chance` and the {n} sets that we have, as a share."
    if not _has_words(plan["claim"], FEWEST_IN_A_CLAIM):
        return (
            f"The numbers are right. Now write `claim`, in {FEWEST_IN_A_CLAIM} words or more: "
            "what will beat what, on which kind of data, and why."
        )
    return None


def _judge_breaking(make: Any, oracle: type | None = None) -> str | None:
    if oracle is None:  # a saved copy is tried by itself, only to see that it still runs
        for is_hard in (False, True):
            drawn_rows(make, is_hard, seed=0)
        return None
    easy, hard = (accuracies(make, oracle, is_hard) for is_hard in (False, True))
    if easy.equals(hard):
        return "Both versions give the same results. Let `is_hard` change one thing in the data."
    if easy.max() - easy["Majority class"] < FAR:
        return (
            f"On the easy data, no method is {FAR} points above the baseline. Let the class "
            "depend more clearly on the features."
        )
    if behind(easy) > CLOSE:
        return (
            f"On the easy data your ensemble is already {behind(easy):.1f} points behind, so we "
            f"cannot tell what the switch does. Make it easier, until you are within {CLOSE}."
        )
    if hard.max() - hard["Majority class"] < FAR:
        return (
            "No method learns the hard data, so it shows no weakness of your idea. Make it less "
            "hard, until the forest or the S-Ensemble can learn it."
        )
    if behind(hard) < FAR:
        return (
            f"Your idea survives: on the hard data it gets {hard['My-Ensemble']:.1f}%, and no "
            f"rival is {FAR} points ahead. What can none of its cuts make easy for NB?"
        )
    return None


def _judge_report(report: Any, scores: Any = None) -> str | None:
    """Hold the facts against the student's own run. The words are for a reader, and the rubric."""
    _require(report, ["record", "p_value", "shown_better", *SECTIONS])
    if not isinstance(scores, pd.DataFrame) or not {"My-Ensemble", "S-Ensemble"} <= {*scores}:
        return "There are no results yet. Press Run in “Your idea on the fair sets”, and try again."
    test = stats.sign_test(scores["My-Ensemble"], scores["S-Ensemble"])
    if not np.array_equal(report["record"], [test.wins, test.ties, test.losses]):
        return "`record` is not the (wins, ties, losses) of My-Ensemble against the S-Ensemble."
    if not _is_near(report["p_value"], test.p_value, 0.0005):
        return "`p_value` is not the two-tailed sign test's. Give it to three decimals or more."
    if report["shown_better"] != (test.significant and test.wins > test.losses):
        return "`shown_better` is True just when your oracle has more wins, and p is at most 0.05."
    for key in SECTIONS:
        if not _has_words(report[key], FEWEST_WORDS):
            return f"The facts are right. Now write `{key}`, in {FEWEST_WORDS} words or more."
    return None


EXERCISES = {
    "plan": Exercise(
        PLAN,
        judge=_judge_plan,
        hints=[
            "Choose `win_chance` first. Both other numbers then come from `sign_test_power`.",
            "Start at n = 6, and add 1 while the power is below 0.8.",
        ],
    ),
    "breaking_data": Exercise(
        breaking_data,
        judge=_judge_breaking,
        hints=[
            "Start from data that your ensemble gets right. Draw two features from −1 to 1, and "
            "ask if the first is above 0. Or, for a chequerboard, ask if their product is.",
            "Then change one thing. You might add columns of noise, turn the board, use more "
            "squares, or let the class depend on more features.",
        ],
    ),
    "project_report": Exercise(
        REPORT,
        judge=_judge_report,
        hints=[
            "The cell below the run on the fair sets prints your record and your p-value.",
            "The solution reports on the reference versions. Copy its shape, and not its facts.",
        ],
    ),
}
