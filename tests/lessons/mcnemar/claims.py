from scipy.stats import norm

from lessons.mcnemar.panels import chance_of_a_verdict
from rolab import stats

GIVEN = "0.05 0.4 10 12 25 35 50 60 90 95 100 115 1,000"


def p(only_a, only_b, method="exact"):
    cells = {"both": 80, "only_a": only_a, "only_b": only_b, "neither": 12}
    return stats.mcnemar_from_counts(**cells, method=method).p_value


def claims(run):
    yield "the old method gets", *(100 * run.namespace["run"].accuracy[["NB", "Bagging"]])
    yield "can fall in $2^8 =", 2**8
    yield "$2\\,(1 + 8)/", 2**8, p(1, 7)
    yield "{\\sqrt 8} =", stats.mcnemar_z(1, 7)
    yield "lands more than", norm.isf(0.025), 5, norm.isf(0.025), p(1, 7, "corrected")
    yield "0 against 8 with", 22, 30
    yield "The mid-p is", p(1, 7, "mid-p")
    yield "The exact p-values are", p(0, 8), p(22, 30)
    yield "It must win", next(wins for wins in range(9) if p(0, wins) <= 0.05)

    splits = [(a, n - a) for n in range(1, 25) for a in range(n // 2 + 1)]
    [differs] = [s for s in splits if (p(*s) <= 0.05) != (p(*s, "corrected") <= 0.05)]
    yield "only one split,", *differs

    found, alarms = 100 / 2, 900 * 0.05
    yield "| 100 real differences |", found, 100 - found, 900, alarms, 900 - alarms
    yield "| Of the", found + alarms, alarms, 100 * found / (found + alarms)
    power = {n: 100 * chance_of_a_verdict(n, 0.02, 0.1) for n in (1600, 3200)}
    yield "1. Between", 1600, power[1600], 3200, power[3200]
    yield "the power with", 400, 100 * chance_of_a_verdict(400, 0.02, 0.4)
