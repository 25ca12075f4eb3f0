import rolab
from lessons.your_own_data.panels import TICKED

GIVEN = "0.05 10 15 34 35  90 95 100 −999 9999"


def claims(run):
    assert {"Logistic", "Forest"} <= set(TICKED)
    well, ill = rolab.load("heart-statlog").y.value_counts()
    yield "The heart file has", well, ill, well, well + ill, 100 * well / (well + ill)
    [pair] = run.namespace["heart"].pairs.itertuples()
    assert 1 < -100 * pair.low < 5
    yield "</summary> NB is", -100 * pair.difference, -100 * pair.low
    yield "between any two methods:", len(run.namespace["vowels"].y)
    leaky, grouped = (
        100 * run.namespace[k].scores["mean_accuracy"] for k in ("on_vowels", "grouped")
    )
    yield "1-NN gets", leaky["1-NN"]
    yield "1-NN loses", (leaky - grouped)["1-NN"]
    yield "NB loses only", (leaky - grouped)["NB"]
