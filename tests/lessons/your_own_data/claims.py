import math

import numpy as np

import rolab
from rolab.datasets.reading.limits import MAX_BYTES
from rolab.lessons.your_own_data.panels import OTHERS, TICKED

GIVEN = "0.025 0.05 10 15 35 84 85 90 95 100 −999 9999"


def claims(run):
    yield "may have up to", MAX_BYTES / 1e6
    well, ill = rolab.load("heart-statlog").y.value_counts()
    yield "The heart file has", well, ill, well, well + ill, 100 * well / (well + ill)
    yield "Five methods make", math.comb(len(TICKED), 2), math.comb(len(TICKED + OTHERS), 2)
    wobble = np.resize([1.0, -1.0], 100)
    gaps = 1 + 4 * wobble / wobble.std(ddof=1)
    t = rolab.stats.corrected_t_test(gaps / 100, np.zeros(100), folds=10).t
    yield "has $t = 1 / (4 \\times", 1 / (4 * t), t
    leaky, grouped = (
        100 * run.namespace[k].scores["mean_accuracy"] for k in ("on_vowels", "grouped")
    )
    yield "1-NN gets", leaky["1-NN"]
    yield "1-NN loses", (leaky - grouped)["1-NN"]
    yield "NB loses only", (leaky - grouped)["NB"]
