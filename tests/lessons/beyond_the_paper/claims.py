import numpy as np

import rolab
from lessons.beyond_the_paper import panels
from lessons.beyond_the_paper.exercises import median_interval
from lessons.beyond_the_paper.study import CHOSEN, DEPTHS
from rolab import stats
from tests.lessons.measures import percents

GIVEN = "10 15 30 35 95"


def claims(run):
    scores = run.namespace["scores"]

    def gain(rival, method=CHOSEN):
        return (scores[method] - scores[rival]).round(9)

    def is_shown(gains):
        return 3 * stats.sign_test(gains, 0 * gains).p_value <= 0.05

    vehicle, letter = (scores.loc[name, list(DEPTHS)] for name in ("vehicle", "letter"))
    assert vehicle.max() - vehicle["Depth 3"] < 1 and letter.is_monotonic_increasing
    yield "`letter` has", len(rolab.load("letter").y), 5, -gain("Single")["heart-statlog"]
    little = np.array([-1, 0, 1, 2, 3, 4, 5, 6, 8, 13])
    yield "need $w =", stats.wins_needed(10), *little, *median_interval(little, 9)
    assert is_shown(gain("S-Ensemble")) and not is_shown(gain("Forest"))
    yield "by a median of", gain("S-Ensemble").median()
    low, high = median_interval(gain("Forest"), stats.wins_needed(35))
    yield "The median could be", -low, high
    assert gain("Forest").idxmin() == "glass"
    yield "It loses", -gain("Forest").min(), (gain("S-MultiBoost (S)") > 0).sum()
    yield "Bagging gains", gain("Tree", "Bagging of trees").median()
    more = run.namespace["for_nb"] - run.namespace["for_trees"]
    assert is_shown(more) and (gain("Bagging", "Bagging of trees") > 0).mean() > 0.5
    yield "gains more for NB on", (more > 1e-9).sum()
    matrix = np.cov([[0, 2], [0, 4]], bias=True)
    yield "have variances of", *matrix.diagonal(), matrix[0, 1]

    none, equal, opposite = (
        percents(run, "Modelling", first=a, second=b) for a, b in [(0, 0), (0.9, 0.9), (0.9, -0.9)]
    )
    assert (
        np.ptp(none) < 2 and min(equal[1:]) > equal[0] + 10 and opposite[2] > max(opposite[:2]) + 10
    )
    own = scores.loc["vehicle"]
    yield "`vehicle`, QDA gets", own["QDA"], 30, own[list(rolab.METHODS)].max(), own["Forest"]
    yield "it loses to `Depth chosen` on", (gain("QDA") > 0).sum(), (gain("LDA") > 0).sum()
    new = 100 * panels.new_speakers()
    assert new["S-Ensemble"] - new["Single"] > 0.8 * (new[CHOSEN] - new["Single"])
    assert scores.loc["vowel-nocontext", ["Single", "Depth 5"]].round().tolist() == [68, 98]
    yield "It falls from", gain("Single")["vowel-nocontext"], new[CHOSEN] - new["Single"]
