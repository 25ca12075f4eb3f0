"""Lesson 06's questions."""

from itertools import permutations

from lessons._shared.stored_ranks import stored_scores
from rolab import stats
from rolab.course import Answer, Question, Scale

SWAP = (
    "No: A's and B's scores have not changed, so neither can their order",
    "They can become level, but B can never get ahead",
    "Yes: B can come out ahead of A",
)


def _outright_wins() -> Answer:
    ranks = stats.dataset_ranks(stored_scores())
    best = ranks.mean().idxmin()
    is_top = ranks.eq(ranks.min(axis="columns"), axis="index")
    return Answer(
        int(is_top[best].sum()),
        f"{best} has the best average rank, {ranks[best].mean():.2f}, yet on "
        f"{ranks[best].idxmax()} its rank is {ranks[best].max():g}. The best rank goes to "
        f"{is_top.any().sum()} different methods on one set or another. The leader is seldom "
        "the best. It is just near the top more often than the others.",
    )


def _swap() -> Answer:
    scores = stored_scores()
    ranks = stats.average_ranks(scores)
    upsets = [
        (a, b, record)
        for a, b in permutations(scores, 2)
        if ranks[a] < ranks[b]
        and (record := stats.win_tie_loss(scores[b], scores[a])).wins > record.losses
    ]
    if not upsets:
        return Answer(SWAP[0], "No pair changes order in this table, though in another it could.")
    a, b, record = max(upsets, key=lambda upset: upset[2].wins - upset[2].losses)
    return Answer(
        SWAP[2],
        f"It happens to {len(upsets)} pairs. Among all 30, {a} ({ranks[a]:.2f}) is ahead of {b} "
        f"({ranks[b]:.2f}). But alone with it, {b} wins {record.wins} sets and loses "
        f"{record.losses}. A win counts for one rank, plus one for each method between the two. "
        "So the other methods decide how much each win is worth.",
    )


QUESTIONS = {
    "outright-wins": Question(
        "One of the 30 methods has the best average rank. On how many of the 35 data sets does it "
        "come first, alone or jointly?",
        Scale(0, 35, "data sets"),
        _outright_wins,
    ),
    "swap": Question(
        "Method A has a better average rank than method B. Now take the other 28 methods out of "
        "the score table, and rank again. No accuracy changes. Can the order of A and B change?",
        SWAP,
        _swap,
    ),
}
