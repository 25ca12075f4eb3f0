from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests


def z(only_a, only_b):
    return mcnemar([[0, only_a], [only_b, 0]], exact=False).statistic ** 0.5


WORKING = {
    "07b.1": lambda *given: multipletests(given[:-1], method="holm")[1],
    "07b.2": lambda rows, a, b, more: [
        100 * (b - a) / rows,
        z(a, b),
        more_a := a * more / rows,
        more_b := b * more / rows,
        z(more_a, more_b),
    ],
}
