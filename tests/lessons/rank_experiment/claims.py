import re

import pandas as pd

import rolab
from lessons._shared.stored_ranks import stored_scores
from rolab import stats
from tests.lessons.measures import caption, decimals

GIVEN = "0.1 0.2 0.3 10 12 18 21 25 30 35 50 51 75 98 99 100"


def claims(run):
    scores = run.namespace["scores"]
    yield "That leaves a table of", *scores.shape
    little = pd.DataFrame({"A": [90, 71, 62], "B": [80, 70, 61], "C": [80, 99, 60]})
    for row, ranks in stats.dataset_ranks(little).iterrows():
        yield f"| set {row + 1} |", *(x for m in little for x in (little[m][row], ranks[m]))
    a, b, c = stats.average_ranks(little)
    yield "| average rank |", a, b, c
    yield "function should give", a, b, c
    record = stats.win_tie_loss(little["A"], little["C"])
    yield "record against C is", record.wins, record.ties, record.losses, c, a, c - a
    yield (
        "`Single` has rank",
        *stats.dataset_ranks(scores)["Single"][["primary-tumor", "balance-scale"]],
    )

    two, three = (rolab.rank_table(stored_scores(table))["benefit"].dropna() for table in (2, 3))
    yield "is still positive for", (three > 0).sum(), len(three)
    yield "shrinks a little, from", two.mean(), three.mean()
    gain = (scores["S-Ensemble"] - scores["Single"]).sort_values(ascending=False)
    ranks = [stats.average_ranks(scores.loc[gain.index[hidden:]]) for hidden in range(35)]
    yield "It takes", next(n for n, r in enumerate(ranks) if r["Single"] < r["S-Ensemble"])
    assert re.search("furthest is S-Decorate", caption(run, "Ours against"))
    yield "is furthest, by", decimals(run, "Ours against")[-1]

    four = pd.DataFrame([[90, 85, 85, 80]])
    yield "four methods score", *four.iloc[0]
    yield "<summary>B. 1,", *stats.average_ranks(four).iloc[1:]
    yield "<summary>C. 4,", ..., ...
