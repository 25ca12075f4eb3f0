import numpy as np

from lessons.choosing_settings import panels
from tests.lessons.measures import percents

GIVEN = "20 25 60 91 100 200 400 1,000 1,600"


def claims(run):
    yield "rows and depth 3, each of the", 2**3, 400 / 2**3
    sealed = 1000 - panels.TRAINING - panels.VALIDATION
    yield "The panel trains on", panels.TRAINING, panels.VALIDATION, sealed
    yield "Each is right with probability", 0.5, 1, 0.5, 2, 0.75, 100 * (1 - 0.5**2), 50
    yield "what does the best of", 10

    def best(tries, rows):
        simulated = np.random.default_rng(0).binomial(rows, 0.7, (4000, tries)).max(axis=1)
        shown = percents(run, "The best of many", tries=tries, rows=rows)[-1]
        assert abs(shown - 100 * simulated.mean() / rows) < 0.2
        return shown

    yield "</summary> The best of", 10, best(10, 100), 1000, best(1000, 100), 1600, best(1000, 1600)

    def chosen(name):
        return [panels.outer_fold(name, fold)[0].idxmax() for fold in range(1, 6)]

    vehicle, heart, sonar = map(chosen, ["vehicle", "heart-statlog", "sonar"])
    assert heart.count(0) == 2 and all(len({*each}) > 1 for each in (vehicle, heart, sonar))
    yield "`vehicle` mostly chooses depth", np.median(vehicle)
    yield "No classifier can truly beat", 50
    assert np.mean(run.namespace["best"]) > 0.57 and 0.46 < np.mean(run.namespace["nested"]) < 0.54
    yield "Nesting takes time. With", 16, 3, 16 * 3 + 1
