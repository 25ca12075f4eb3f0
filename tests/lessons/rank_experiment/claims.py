import numpy as np
import pandas as pd
from scipy.stats import rankdata

import rolab
from lessons._shared.stored_ranks import stored_scores
from rolab import stats
from tests.lessons.measures import caption, lead

GIVEN = "0.1 0.2 0.3 10 12 18 25 30 35 50 75 90 100"


def little_table():
    scores = np.array([[90, 80, 80], [71, 70, 99], [62, 61, 60]])
    ranks = rankdata(-scores, axis=1)
    numbered = [1], [2], [3]
    yield "| accuracy | A | B | C |", *np.hstack([numbered, scores]).flat, *scores.mean(axis=0)
    both = np.dstack([scores, ranks]).reshape(3, 6)
    yield "| accuracy (rank) |", *np.hstack([numbered, both]).flat
    yield "the mean of the two,", ranks[0, 1]
    yield "B on set 1 gets", 1, 1, 0.5, ranks[0, 1]
    a, b, c = ranks.mean(axis=0)
    yield "| average rank |", a, b, c
    yield "A's ranks are", *ranks[:, 0], ranks[:, 0].sum(), 3
    yield "function should give", a, b, c
    signs = np.sign(scores[:, 0] - scores[:, 2])
    yield "win-tie-loss record is", *(np.sum(signs == sign) for sign in (1, 0, -1))
    yield "ranks. C has", c, a, c - a
    yield "Set 1 hands out", *ranks[0], 2, *ranks[1], 3, *ranks[2], ranks[0].sum(), a + b + c


def four_methods():
    scores = np.array([[4, 3, 2, 1], [4, 3, 2, 1], [1, 4, 3, 2]])
    ranks = np.hstack([rankdata(-part, axis=1)[:, :2] for part in (scores[:, :2], scores)])
    yield "among all four |", *ranks.flat, *ranks.mean(axis=0)


def claims(run):
    scores = run.namespace["scores"]
    yield "That leaves a table of", *scores.shape
    corner = 100 * run.namespace["corner"][["Single", "Bagging", "MultiBoost (W)", "S-Ensemble"]]
    assert np.ptp(corner.loc["iris"]) < 1
    yield "they are about", np.ptp(corner.loc["vehicle"])
    gain = lead("S-Ensemble", "Single").sort_values(ascending=False)
    yield "The mean gain is", gain.mean(), (gain < gain.mean()).sum(), len(gain), gain.median()
    yield from little_table()
    yield from four_methods()
    yield (
        "`Single` has rank",
        *stats.dataset_ranks(scores)["Single"][["primary-tumor", "balance-scale"]],
    )

    three = rolab.rank_table(stored_scores(3))["benefit"].dropna()
    yield "is still positive for", (three > 0).sum(), len(three)
    ranks = [stats.average_ranks(scores.loc[gain.index[hidden:]]) for hidden in range(35)]
    yield "It takes", next(n for n, r in enumerate(ranks) if r["Single"] < r["S-Ensemble"])
    yield "With 30 methods, that is", ranks[0].mean()
    assert "furthest is S-Decorate" in caption(run, "Ours against")
    tables = rolab.paper_ranks()["rank"], ranks[0]
    plain = [name for name in scores if not name.startswith(("L-", "S-"))]
    yield "like this: in the paper,", *((r < r[plain].min()).sum() for r in tables)

    four = pd.DataFrame([[90, 85, 85, 80]])
    yield "four methods score", *four.iloc[0]
    yield "<summary>B. 1,", *stats.average_ranks(four).iloc[1:]
    yield "<summary>C. 4,", ..., ...
