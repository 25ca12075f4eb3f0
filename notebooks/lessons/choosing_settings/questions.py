"""Lesson 05b's questions."""

import pandas as pd

import rolab
from lessons._shared.depths import with_depth
from lessons.choosing_settings.panels import one_try
from rolab.course import Answer, Question

DEEPER = ("It keeps on rising", "It rises, and then falls", "It falls from the start")
LEAD_KEPT = ("Nearly all of it", "About half of it", "Little or none of it")


def _deeper() -> Answer:
    train, new = rolab.toy("pinwheel", noise=0.1), rolab.toy("pinwheel", n_rows=2000, seed=1)
    scores = pd.DataFrame(
        [with_depth(depth, 1, seed).fit(train.X, train.y).score(new.X, new.y) for depth in range(8)]
        for seed in range(5)
    ).mean()
    best = scores.idxmax()
    return Answer(
        DEEPER[2 if best == 0 else 0 if best == scores.index[-1] else 1],
        f"Averaged over five draws, it goes from {scores[0]:.0%} with no cut to {scores[best]:.0%} "
        f"at depth {best}. At depth 7 it is {scores[7]:.0%}. "
        "The panel shows one draw at a time.",
    )


def _winners_lead() -> Answer:
    leads = []
    for split in range(5):
        scores = pd.DataFrame(one_try(2, 3, seed, split) for seed in range(30))
        leads.append(100 * (scores.loc[scores["validation"].idxmax()] - scores.mean()))
    validation, sealed = pd.DataFrame(leads).mean()
    return Answer(
        LEAD_KEPT[0 if sealed > 2 / 3 * validation else 1 if sealed > validation / 3 else 2],
        f"Your hunt has one split of the rows, and we averaged five. The best seed's lead was "
        f"{validation:.1f} points on the validation rows, and {sealed:z.1f} on the sealed rows.",
    )


QUESTIONS = {
    "deeper": Question(
        "We train one member on 400 rows of a pinwheel, and a tenth of their labels are wrong. "
        "What happens to its accuracy on new rows, as the depth goes from 0 to 7?",
        DEEPER,
        _deeper,
    ),
    "winners-lead": Question(
        "We train one setting with 30 seeds. On the validation rows, the best seed leads the "
        "average seed by some points. How much of that lead will it keep on the sealed rows?",
        LEAD_KEPT,
        _winners_lead,
    ),
}
