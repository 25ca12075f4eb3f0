"""The ensemble that lesson 03 builds, and its check."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from lessons._shared.heavy_pieces import MyBagging, MyNaiveBayes
from lessons._shared.model_checks import (
    Witness,
    arrays,
    averaging_ensemble,
    fitted,
    hold_against_rolab,
)
from rolab import Bagging, toy
from rolab.course import Exercise


def _judge(answer: Any) -> str | None:
    X, y = arrays(toy("moons", n_rows=40))
    members = fitted(answer(Witness(), n_estimators=50, random_state=0), X, y, "members_").members_
    if not all(np.array_equal(member.X_, X) for member in members):
        return (
            "Give each member all of `X` and `y`, with the counts as `sample_weight`. A sample of "
            "the rows may lack a rare class, and then the members' columns would not line up."
        )
    counts = np.array([member.weights_ for member in members])
    if (counts == 1).all():
        return "Every member has weight 1 on every row. Pass the counts as `sample_weight`."
    if (counts % 1).any() or (counts.sum(axis=1) != len(y)).any():
        return "A member's weights must be bootstrap counts: whole numbers that add up to `len(y)`."
    averaging_ensemble(partial(answer, Witness()), X, y)
    if len({member.random_state for member in members}) < len(members):
        return "The members share a seed. Make each with `new_member`, or all will draw one oracle."
    for base in (MyNaiveBayes(), DecisionTreeClassifier(max_depth=4)):
        hold_against_rolab(answer(base, random_state=0), Bagging(base, random_state=0), ("moons",))
    return None


EXERCISES = {
    "MyBagging": Exercise(
        MyBagging,
        judge=_judge,
        is_piece=True,
        hints=[
            "In each of `self.n_estimators` rounds, get `counts` from your `bootstrap_counts`, and "
            "a `member` from `new_member(self.estimator, rng)`.",
            "`member.fit(X, y, sample_weight=counts)` trains it. Keep it in `self.members_`.",
            "Make a list of each member's `predict_proba(X)`. `np.array` turns it into one array.",
        ],
    )
}
