import numpy as np

import rolab
from lessons.random_oracles.exercises import sphere_radius
from tests.lessons.measures import lead, percents

GIVEN = "0.1 0.2 0.9 25 31 35 50 60 65 97"


def claims(run):
    yield "the row $x = (1, 3)$ is", 1**2, 3**2, (4 - 1) ** 2, 3**2
    u, v = np.array([0, 0]), np.array([4, 0])
    yield "the rule becomes", *(v - u), (v @ v - u @ u) / 2, (u + v)[0] / 2
    others = np.array([[1], [9], [2]])
    yield "so the radius is", sphere_radius(np.zeros(1), others), others.mean()
    line, sphere, large_k = (
        percents(run, "A hundred", **setting)
        for setting in ({}, {"kind": "spherical"}, {"kind": "spherical", "k": 31})
    )
    yield "Its worst draw gets", sphere[1], line[1], 31, sphere[3], large_k[3], large_k[1]
    said = np.array([0.45, 0.40, 0.95])
    yield "| class `a` |", *said, said.mean(), *(1 - said), 1 - said.mean()
    plain, member, _ = percents(run, "On real data", name="heart-statlog")
    yield "the average member gets", member, plain
    vehicle = run.namespace["table"]["vehicle"]
    yield "The gain is about", round(100 * (vehicle["S-Ensemble"] - vehicle["NB"]), -1)
    kinds = ("linear", "spherical")
    yield "lines get", *(percents(run, "Your ens", name="pinwheel", kind=k)[0] for k in kinds)
    _, spheres, forest, search = percents(run, "Columns of noise", n_features=60)
    yield "features the S-Ensemble gets", spheres, forest, search
    yield "| near on the board |", 0.1, 2.4, 0.1 + 2.4, 0.6, 1.2, 0.6 + 1.2
    sonar = run.namespace["table"]["sonar"]
    assert sonar["S-Ensemble"] > sonar["NB"] + 0.05
    yield "`sonar` has", rolab.load("sonar").X.shape[1]
    assert (lead("Forest", "S-Ensemble") > 0).mean() > 0.5
