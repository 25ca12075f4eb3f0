"""Lesson 06b's questions."""

from lessons._shared.coins import two_tailed
from lessons._shared.stored_ranks import stored_scores
from rolab import stats
from rolab.course import Answer, Question, Scale


def _coin() -> Answer:
    p = two_tailed(21, 14)
    return Answer(
        round(100 * p, 1),
        f"About one time in {1 / p:.0f}. So 21 wins to 14 sounds decisive, but it is an everyday "
        "result between two methods that are exactly as good as each other.",
    )


def _rivals_beaten() -> Answer:
    result = stats.nemenyi(stored_scores())
    best = result.ranks.index[0]
    needed = result.critical_difference
    return Answer(
        int(result.beats.loc[best].sum()),
        f"The critical difference is {needed:.2f}. {best} has {result.ranks[best]:.2f}, so a "
        f"rival must be beyond {result.ranks[best] + needed:.2f}. For the other "
        f"{(~result.beats.loc[best]).sum() - 1}, this test shows no difference from the leader.",
    )


QUESTIONS = {
    "coin": Question(
        "Flip a fair coin 35 times. How often does one side, heads or tails, come up at least 21 "
        "times?",
        Scale(0, 100, "%"),
        _coin,
    ),
    "rivals-beaten": Question(
        "Our table rests on 105,000 fitted models. By Nemenyi's test, which allows for all 435 "
        "pairs, how many of its 29 rivals is the leader shown to beat?",
        Scale(0, 29, "rivals"),
        _rivals_beaten,
    ),
}
