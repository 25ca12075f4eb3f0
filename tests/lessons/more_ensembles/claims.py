import re

import numpy as np

import rolab
from lessons.more_ensembles.exercises import label_chances
from tests.lessons.measures import caption, lead, percents, place_in_paper

GIVEN = "0.5 10 12 15 25 30 35 100"


def claims(run):
    yield "So $U =", *(each for u in (0.9, 0.5, 0.05) for each in (u, -np.log(u)))
    yield "`sonar`, in which", rolab.load("sonar").X.shape[1]
    least, most = (percents(run, "Random Sub", share=share)[1] for share in (0.1, 1))
    yield "it hardly moves:", least, most, *percents(run, "Random Sub", name="heart-statlog")[1:]
    p = np.array([0.6, 0.3, 0.1])
    yield "If the ensemble says", *p, *(1 / p), sum(1 / p)
    yield "So the chances are", *(each for chance in label_chances(p) for each in (9 * chance, 9))
    yield (
        "Decorate keeps",
        int(re.search(r"\d+", caption(run, "Decorate", name="rings", size=25))[0]),
    )
    yield "On `figure-1` its accuracy is", percents(run, "Decorate", name="figure-1", size=25)[0]
    for name, rival, title in [
        ("Wagging", "Single", "Wagging"),
        ("Rand. Subs. (50%)", "Single", "Random Subspaces, with half of the features"),
        ("MultiBoost (W)", "AdaBoostM1 (W)", "MultiBoost"),
        ("Decorate", "Single", "Decorate"),
    ]:
        gain = lead(name, rival)
        yield f"| {title} |", (gain > 0).sum(), (gain < 0).sum(), gain.median()
    yield "plain Decorate is in place", place_in_paper("Decorate")
