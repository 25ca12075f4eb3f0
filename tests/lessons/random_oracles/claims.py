import numpy as np

from lessons.random_oracles.exercises import sphere_radius
from tests.lessons.measures import lead, percents

GIVEN = "25 31 35 50 65 97"


def claims(run):
    yield "the point $(1, 3)$ is", 1**2 + 3**2, 3**2 + 3**2
    yield "from the centre, the radius is", sphere_radius(np.zeros(1), np.array([[1], [9], [2]]))
    line, sphere, large_k = (
        percents(run, "A hundred", **setting)
        for setting in ({}, {"kind": "spherical"}, {"kind": "spherical", "k": 31})
    )
    yield "Its worst draw gets", sphere[1], line[1], 31, sphere[3], large_k[3], large_k[1]
    yield "class `a` the probabilities", 0.45, 0.40, 0.95, np.mean([0.45, 0.40, 0.95])
    plain, member, _ = percents(run, "On real data", name="heart-statlog")
    yield "the average member gets", member, plain
    vehicle = run.namespace["table"]["vehicle"]
    yield "The gain is about", round(100 * (vehicle["S-Ensemble"] - vehicle["NB"]), -1)
    kinds = ("linear", "spherical")
    yield "lines get", *(percents(run, "Your ens", name="pinwheel", kind=k)[0] for k in kinds)
    gain, forest = lead("S-Ensemble", "Single"), lead("Forest", "S-Ensemble")
    yield "more than a point over NB on", (gain > 1).sum(), -gain.min()
    yield "ahead of the S-Ensemble on", (forest > 0).sum(), (forest < 0).sum()
