"""Lesson 04's questions."""

import numpy as np

from lessons._shared.ensembles import ORACLE_BAYES, STUMP, TEN_SEEDS, Problem
from rolab import AdaBoostM1, Bagging
from rolab.course import Answer, Question, Scale

FIGURE_1_OPTIONS = [
    "It climbs well clear of 50%, as the stumps did on the rings",
    "It runs all 25 rounds, and stays near 50%",
    "It gives up within a few rounds, near 50%",
]


def _old_member() -> Answer:
    problem = Problem("rings")
    model = problem.fit(AdaBoostM1(STUMP.model, n_estimators=2))
    wrong = model.member_proba(problem.train.X)[0].argmax(axis=1) != problem.train.y.cat.codes
    weights = model.weights_[1]
    return Answer(
        round(100 * weights[wrong].sum() / weights.sum(), 1),
        f"Its {wrong.sum()} mistakes now weigh {weights[wrong].sum():.0f} in all, and the "
        f"{(~wrong).sum()} rows that it got right weigh {weights[~wrong].sum():.0f}. "
        "This happens on every data set.",
    )


def _stumps() -> Answer:
    problem = Problem("rings")
    boosted = problem.score(problem.fit(AdaBoostM1(STUMP.model, random_state=42)))
    bagged = problem.score(problem.fit(Bagging(STUMP.model, random_state=42)))
    return Answer(
        round(100 * boosted, 1),
        f"Bagging 25 stumps gets {bagged:.1%}. Bagged stumps differ only by luck: here they find "
        "three sides of the ring, and miss the fourth. Each boosted stump works on the rows that "
        "the earlier ones got wrong.",
    )


def _figure_1() -> Answer:
    problems = [Problem("figure-1", seed=seed) for seed in TEN_SEEDS]
    models = [problem.fit(AdaBoostM1()) for problem in problems]
    score = np.mean([problem.score(model) for problem, model in zip(problems, models, strict=True)])
    most = max(len(model.members_) for model in models)
    return Answer(
        FIGURE_1_OPTIONS[0 if score > 0.6 else 1 if most == 25 else 2],
        f"Over ten training sets it never keeps more than {most} members, and it gets {score:.1%} "
        "of the new rows right on average. It soon meets a member that is wrong on half of the "
        "weight, and must stop.",
    )


def _noise() -> Answer:
    held = []
    for seed in TEN_SEEDS:
        problem = Problem("figure-1", noise=0.1, seed=seed)
        weights = problem.fit(AdaBoostM1(ORACLE_BAYES.model, random_state=42)).weights_[-1]
        held.append(weights[problem.flipped].sum() / weights.sum())
    return Answer(
        round(100 * float(np.mean(held)), 1),
        f"That is the mean over ten training sets, which range from {min(held):.0%} to "
        f'{max(held):.0%}. A sensible member gets the flipped rows "wrong", so their share of '
        "the weight grows quickly in the first rounds.",
    )


QUESTIONS = {
    "old-member": Question(
        "On the rings, the first stump has a weighted error of 33.5%. We update the weights, "
        "and try that same stump again. What is its weighted error now?",
        Scale(0, 100, "%"),
        _old_member,
    ),
    "stumps": Question(
        "One stump gets 64% of the new rows of the rings right. Each further stump is just "
        "one more vertical or horizontal cut. What do 25 boosted stumps get?",
        Scale(50, 100, "%"),
        _stumps,
    ),
    "figure-1": Question(
        "Run AdaBoost with Naive Bayes members on the chequerboard, for up to 25 rounds. "
        "What happens to its accuracy on new rows?",
        FIGURE_1_OPTIONS,
        _figure_1,
    ),
    "noise": Question(
        "Flip 10% of the training labels of the chequerboard, and boost Naive Bayes with an "
        "oracle. The flipped rows start with 10% of the weight. What share do they hold when "
        "the final member is trained?",
        Scale(0, 100, "%"),
        _noise,
    ),
}
