from itertools import product

import numpy as np
from sklearn.model_selection import KFold

from lessons.choosing_settings import panels
from tests.lessons.choosing_settings.hunts import TRIES, winners_leads
from tests.lessons.measures import percents

GIVEN = "20 25 60 91 100 200 300 400 1,000 1,600"


def claims(run):
    n_models = 2 ** np.array([0, 1, 2, 3, 7])
    yield "| NBs in one member |", *n_models
    yield "to learn it from. At depth", 7, 400 / n_models[-1], 400
    errors = 100 * panels.errors_by_depth()
    yield "The bias goes from", *errors["bias"][[0, 4]], *errors["variance"][[0, 4]]
    yield "It rises to", errors["variance"][7], 7
    sealed = 1000 - panels.TRAINING - panels.VALIDATION
    yield "The panel trains on", panels.TRAINING, panels.VALIDATION, sealed
    yield "We simulated many hunts of", TRIES, *winners_leads()
    yield "plain NB gets", 100 * panels.one_try(0, 1, 0)["sealed"]
    outcomes = np.array([(a, b, max(a, b)) for b, a in product([0, 1], repeat=2)])
    means = outcomes.mean(axis=0)
    yield "| both wrong |", *outcomes.ravel(), *means, 100 * means[0], 100 * means[2]
    yield "In the table, that is", means[2], means[:2].max()
    rest, outer = map(len, next(KFold(5).split(range(300))))
    inner = map(len, next(KFold(3).split(range(rest))))
    yield "Seal one outer fold, of", outer, rest, 2, *inner, 3, rest, outer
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
    search = run.namespace["search"]
    yield "The search tries", len(search.options["depth"]), len(search.options["seed"])
    settings, folds = len([*product(*search.options.values())]), search.n_folds
    yield "Nesting takes time. With", settings, folds, settings, folds, 1, settings * folds + 1
