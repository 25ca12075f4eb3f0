import math

import numpy as np

import rolab
from lessons.beyond_luck.exercises import my_sign_test
from rolab import stats
from rolab.stats.binomial import binomial_p_value
from tests.lessons.measures import lead

GIVEN = "0.03 0.04 0.05 0.08 10 12 18 25 30 35 50 60 100"


def claims(run):
    scores, paper = run.namespace["scores"], rolab.paper_ranks()
    assert paper["wins"].idxmin() == "S-Decorate"
    yield "is S-Decorate's:", *paper.loc["S-Decorate", ["wins", "losses"]]
    yield "$p = 2 \\times", 1, 2**5, binomial_p_value(5, 0)
    yield "35 data sets need", stats.wins_needed(35)
    yield "It takes", stats.wins_needed(35), 100, 60, binomial_p_value(60, 40)
    with_ties = my_sign_test(np.repeat([1, 0, -1], [5, 3, 1]), np.zeros(9))
    assert math.isclose(with_ties, binomial_p_value(6, 2))
    yield "counts as", 6, 2, 8
    pairs = math.comb(scores.shape[1], 2)
    yield "methods make", pairs
    yield "allows for all", pairs
    pair = scores["L-Bagging"], scores["Bagging"]
    assert stats.sign_test(*pair).significant and 18 * stats.sign_test(*pair).p_value > 0.05
    p = rolab.rank_table(scores)["p_value"].dropna()
    assert (p <= 0.05).all()
    yield "The methods do differ. All", len(p), (len(p) * p <= 0.05).sum()
    yield "$(M+1)/2$, here", stats.average_ranks(scores).mean()
    gap = stats.critical_difference(3, 10)
    q = gap / math.sqrt(12 / 60)
    yield "$q_{0.05}$ is", q, q, 3 * 4, 6 * 10, gap
    five = ["Single", "Bagging", "MultiBoost (W)", "S-Ensemble", "S-MultiBoost (W)"]
    yield (
        "about doubles, from",
        *(stats.critical_difference(*n) for n in [(30, 35), (30, 9), (5, 35)]),
    )
    yield "between those two is", stats.benefit(scores[five], five[4], five[3])

    everyone, forest = run.namespace["everyone"], lead("Forest", "S-MultiBoost (S)")
    yield "average rank of all", everyone.shape[1]
    yield (
        "that method alone, it wins",
        (forest > 0).sum(),
        (forest < 0).sum(),
        forest.max(),
        -forest.min(),
    )
