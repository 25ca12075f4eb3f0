import math

import rolab
from rolab.datasets.reading.limits import MAX_BYTES
from rolab.lessons.your_own_data.panels import OTHERS, TICKED

GIVEN = "0.05 10 15 35 84 85 90 95 100 −999 9999"


def claims(run):
    yield "may have up to", MAX_BYTES / 1e6
    well, ill = rolab.load("heart-statlog").y.value_counts()
    yield "The heart file has", well, ill, well, well + ill, 100 * well / (well + ill)
    yield "five methods make", math.comb(len(TICKED), 2), math.comb(len(TICKED + OTHERS), 2)
    test = rolab.stats.disjoint_parts_test(0.03, [[0.01, 0.05]] * 10, cases=270)
    yield "\\sqrt{8/2} =", test.t, (test.interval[1] - 0.03) / test.standard_error
    yield "between any two methods:", len(run.namespace["vowels"].y)
    leaky, grouped = (
        100 * run.namespace[k].scores["mean_accuracy"] for k in ("on_vowels", "grouped")
    )
    yield "1-NN gets", leaky["1-NN"]
    yield "1-NN loses", (leaky - grouped)["1-NN"]
    yield "NB loses only", (leaky - grouped)["NB"]
