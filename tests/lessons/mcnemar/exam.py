from statsmodels.stats.contingency_tables import mcnemar

WORKING = {
    "07.1": lambda a, b: [
        a - b,
        a + b,
        a - b - 1,
        (a + b) ** 0.5,
        (test := mcnemar([[0, a], [b, 0]], exact=False)).statistic ** 0.5,
        test.pvalue,
    ],
    "07.2": lambda n, alpha, real, power: [
        t := real * power,
        f := (n - real) * alpha,
        100 * t / (t + f),
    ],
}
