import math

from scipy.stats import binom, binomtest, norm
from statsmodels.stats.contingency_tables import mcnemar

from lessons.mcnemar.panels import chance_of_a_verdict

GIVEN = "0.05 0.4 10 12 25 35 50 60 90 95 100 115 1,000"
Z = norm.isf(0.025)


def exact(only_a, only_b):
    return binomtest(only_a, only_a + only_b).pvalue


def by_curve(correction):
    return mcnemar([[0, 1], [7, 0]], exact=False, correction=correction)


def claims(run):
    yield "The old method gets", *(100 * run.namespace["run"].accuracy[["NB", "Bagging"]])
    yield "can fall in $2^8 =", 2**8
    yield "| A's lead |", *(wins - (8 - wins) for wins in range(9))
    yield "| ways |", *(math.comb(8, wins) for wins in range(9))
    yield "$2\\,(1 + 8)/", 2**8, exact(1, 7)
    yield "0 against 8 with", 22, 30
    yield "The exact p-values are", exact(0, 8), exact(22, 30)
    yield "It must win", next(wins for wins in range(1, 9) if exact(0, wins) <= 0.05)

    yield "(4 + 0 + 0 + 4)/4 =", 4 * binom.var(2, 0.5)
    yield "typically only about", 2 * binom.std(100, 0.5)
    yield "Ours is $6/\\sqrt 8 =", by_curve(False).statistic ** 0.5
    yield "It gives p =", by_curve(False).pvalue, by_curve(True).pvalue, exact(1, 7)
    yield "{\\sqrt 8} =", by_curve(True).statistic ** 0.5
    yield "lands more than", Z, 5, Z

    found, alarms = 100 / 2, 900 * 0.05
    yield "| 100 real differences |", found, 100 - found, 900, alarms, 900 - alarms
    yield "| Of the", found + alarms, alarms, 100 * found / (found + alarms)
    power = {n: 100 * chance_of_a_verdict(n, 0.02, 0.1) for n in (1600, 3200)}
    yield "1. Between", 1600, power[1600], 3200, power[3200]
    yield "the power with", 400, 100 * chance_of_a_verdict(400, 0.02, 0.4)
    race = [(n, 0.1 * n, 0.02 * n, (0.1 * n) ** 0.5) for n in (100, 1600, 6400)]
    yield "| luck's standard deviation |", *(cell for row in race for cell in row)

    truth, said = run.namespace["truth"], run.namespace["said"]
    bagging, nb = said["Bagging"] == truth, said["NB"] == truth
    won, lost, n = sum(bagging & ~nb), sum(nb & ~bagging), len(truth)
    half_width = Z * math.sqrt(won + lost) + 1
    yield "Bagging alone is right on", won, lost, won - lost, won + lost
    yield "- 1)/\\sqrt{", won + lost, Z, Z, won + lost, 1, half_width
    yield "which gives $", won - lost, half_width
    yield "both numbers by the", n, 100 * (won - lost) / n, 100 * half_width / n
    yield "\\pm \\left(", Z
    yield "$z \\ge", Z
    yield "n_B| \\ge", Z
