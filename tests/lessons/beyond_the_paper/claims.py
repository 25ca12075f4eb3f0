import numpy as np
from scipy.stats import binom, binomtest, quantile_test

import rolab
from lessons.beyond_the_paper import panels
from lessons.beyond_the_paper.examples import CLOUD, GAINS, NEW_ROWS
from lessons.beyond_the_paper.exercises import median_interval
from lessons.beyond_the_paper.study import CHOSEN, DEPTHS
from rolab import stats
from tests.lessons.beyond_luck.copies import without_copies
from tests.lessons.measures import percents

GIVEN = "0.05 0.95 8.5 10 15 35 95"


def ten_gains():
    def tested(candidate):
        below = int(np.sum(candidate > GAINS))
        return candidate, below, 10 - below, binomtest(below, 10).pvalue

    yield "data sets, in order:", *GAINS
    yield "For nine against one,", tested(8.5)[-1]
    stops = [x for candidate in (-1.5, -0.5, 3.5, 7.5, 8.5) for x in tested(candidate)]
    yield "| p | verdict |", *stops
    low, high = quantile_test(GAINS).confidence_interval()
    assert stats.wins_needed(10) == 9 and (low, high) == median_interval(GAINS, 9)
    assert low < 0 < high and not stats.sign_test(GAINS, 0 * GAINS).significant
    yield "Here it runs from", low, high
    yield "largest gain: the ninth is", low, high
    covered = binom.pmf(range(2, 9), 10, 0.5).sum()
    yield "With ten sets, the chance of a miss is", 1 - covered, 100 * covered


def tilted_cloud():
    matrix, (x1, x2) = np.cov(CLOUD.T, bias=True), CLOUD.T
    yield "| row |", *CLOUD.flat
    yield r"| $x_1 \times x_2$ |", *(x1 * x2), matrix[0, 1]
    yield r"| $x_1 \times x_1$ |", *(x1 * x1), matrix[0, 0]
    yield r"| $x_2 \times x_2$ |", *(x2 * x2), matrix[1, 1]
    yield "Ours is", *matrix.flat
    p, q = np.array([*NEW_ROWS.values()])
    yield "variance. P is", *p, 4, 5, 4, 5, np.sum(p**2 / matrix.diagonal()), *q
    along, across = (np.var(CLOUD @ row / np.linalg.norm(row)) for row in (p, q))
    stretched = matrix @ p
    yield "turns P into", *stretched, 5, 2, 3, 2, stretched[0], *(matrix @ q), along, across
    yield "the inverse divides P by", along, across
    for phrase, row in ("first. P gets", p), (", and Q gets", q):
        undone = np.linalg.solve(matrix, row)
        yield phrase, *row, *undone, row @ undone
    assert set((x1 + x2) ** 2 / 2) == {8} and set((x1 - x2) ** 2 / 2) == {2}


def claims(run):
    scores = run.namespace["scores"]

    def gain(rival, method=CHOSEN):
        return (scores[method] - scores[rival]).round(9)

    def is_shown(gains):
        return 3 * stats.sign_test(gains, 0 * gains).p_value <= 0.05

    vehicle, letter = (scores.loc[name, list(DEPTHS)] for name in ("vehicle", "letter"))
    assert vehicle.max() - vehicle["Depth 3"] < 1 and letter.is_monotonic_increasing
    yield "`letter` has", len(rolab.load("letter").y), 5
    heart = scores.loc["heart-statlog", list(DEPTHS)] * len(rolab.load("heart-statlog").y) / 100
    assert (heart - heart["Single"]).abs().max() < 5
    yield from ten_gains()
    assert is_shown(gain("S-Ensemble")) and not is_shown(gain("Forest"))
    yield "by a median of", gain("S-Ensemble").median()
    low, high = median_interval(gain("Forest"), stats.wins_needed(35))
    yield "The true median could be", -low, high
    assert gain("Forest").idxmin() == "glass"
    yield "It loses", -gain("Forest").min(), (gain("S-MultiBoost (S)") > 0).sum()
    yield "Bagging gains", gain("Tree", "Bagging of trees").median()
    more = run.namespace["for_nb"] - run.namespace["for_trees"]
    assert is_shown(more) and (gain("Bagging", "Bagging of trees") > 0).mean() > 0.5
    yield "gains more for NB on", (more > 1e-9).sum()
    [corrected] = {3 * stats.sign_test(g, 0 * g).p_value for g in without_copies(more)}
    assert corrected > 0.05
    yield "the corrected p-value rises to", corrected
    assert all(map(is_shown, without_copies(gain("S-Ensemble"))))
    assert not any(map(is_shown, without_copies(gain("Forest"))))
    yield from tilted_cloud()

    none, equal, opposite = (
        percents(run, "Modelling", first=a, second=b) for a, b in [(0, 0), (0.9, 0.9), (0.9, -0.9)]
    )
    assert (
        np.ptp(none) < 2 and min(equal[1:]) > equal[0] + 10 and opposite[2] > max(opposite[:2]) + 10
    )
    own = scores.loc["vehicle"]
    yield "`vehicle`, one NB gets", own["Single"], own["QDA"]
    assert own["QDA"] > own["Forest"]
    assert (gain("QDA") > 0).mean() > 0.5 and (gain("LDA") > 0).mean() > 0.5
    new = 100 * panels.new_speakers()
    assert new["S-Ensemble"] - new["Single"] > 0.8 * (new[CHOSEN] - new["Single"])
    assert scores.loc["vowel-nocontext", ["Single", "Depth 5"]].round().tolist() == [68, 98]
    yield "It falls from", gain("Single")["vowel-nocontext"], new[CHOSEN] - new["Single"]
