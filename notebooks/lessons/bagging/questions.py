"""Lesson 03's questions."""

import numpy as np

from lessons._shared.ensembles import TEN_SEEDS, TREE, Problem
from rolab import Bagging
from rolab.course import Answer, Question, Scale


def _left_out() -> Answer:
    counts = Problem("moons").fit(Bagging(random_state=42)).weights_
    return Answer(
        round(100 * np.mean(counts == 0), 1),
        f"That is the mean of {len(counts)} samples. Every repeat takes the place of some other "
        f"row, and repeats are common: one row came up {counts.max()} times in a single sample.",
    )


def _bagged_trees() -> Answer:
    problem = Problem("moons", noise=0.1)
    model = problem.fit(Bagging(TREE.model, random_state=42))
    alone = problem.accuracy(model.member_proba(problem.test.X))
    return Answer(
        round(100 * problem.score(model), 1),
        f"The average member gets {alone.mean():.1%}, and the best of the 25 gets "
        f"{alone.max():.1%}. The ensemble beats every one of its members, because they go wrong "
        "in different places, and in each place the wrong ones are usually outnumbered.",
    )


def _bagged_bayes(seed: int) -> float:
    problem = Problem("figure-1", seed=seed)
    return problem.score(problem.fit(Bagging(random_state=42)))


def _figure_1() -> Answer:
    others = [_bagged_bayes(seed) for seed in TEN_SEEDS]
    return Answer(
        round(100 * _bagged_bayes(0), 1),  # the panel's training set
        "The members disagree because each is guessing, and the average of 25 guesses is another "
        f"guess. Ten other training sets give from {min(others):.0%} to {max(others):.0%}.",
    )


QUESTIONS = {
    "left-out": Question(
        "Draw 400 times from our 400 rows, putting each row back before the next draw. "
        "What share of the rows is never drawn?",
        Scale(0, 100, "%"),
        _left_out,
    ),
    "bagged-trees": Question(
        "One fully grown tree gets 88% of the test rows right, and a tree grown on a "
        "bootstrap sample does about the same. What does the average of 25 such trees get?",
        Scale(70, 100, "%"),
        _bagged_trees,
    ),
    "figure-1": Question(
        "On the chequerboard, bagged Naive Bayes members disagree even more than the trees did "
        "on the moons. One alone gets about 50% right. What does the average of 25 get?",
        Scale(0, 100, "%"),
        _figure_1,
    ),
}
