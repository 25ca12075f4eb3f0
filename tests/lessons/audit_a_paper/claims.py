import re

import numpy as np
from scipy.stats import binom, norm
from sklearn.metrics import accuracy_score, cohen_kappa_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

import rolab
from rolab import stats, stored_mcnemar
from rolab.experiments.paper2015 import pairs_beside_paper, paper_pairs
from tests.lessons.measures import caption

GIVEN = "0.01 0.02 0.03 0.04 0.05 0.1 0.3 0.8 0.9 20 258"


def z_of(only_a, only_b):
    return mcnemar([[0, only_a], [only_b, 0]], exact=False).statistic ** 0.5


def claims(run):
    z = paper_pairs()["z"]
    yield "With those, all", pairs_beside_paper(stored_mcnemar())["agrees"].sum()
    yield "`car` has only", len(rolab.load("car").y)
    yield "of six features |", len(rolab.load("car").y), len(rolab.load("yeast").y)
    yield "finished game |", len(rolab.load("tic-tac-toe").y)
    yield "a student knows |", len(rolab.load("user-knowledge-258").y)
    truth, said = [0] * 5 + [1] * 5, [0] * 3 + [1] * 7
    kappa = cohen_kappa_score(truth, said)
    yield "common classes, $p_e =", 0.5, accuracy_score(truth, said), 0.8 - 0.5, 1 - 0.5, kappa

    sizes = stored_mcnemar("sizes").query("a == 'NB' and b == 'Boosting' and rows >= 100")
    gains = 100 * (sizes["only_b"] - sizes["only_a"]) / sizes["rows"]
    gain = gains.groupby([sizes["dataset"], sizes["rows"]]).mean()
    yield "Boosting gains", gain["car"].min(), gain["car"].max(), 100
    yield "itself grows, from", gain["tic-tac-toe", 100], 100, gain["tic-tac-toe", 800], 800
    yield "first line has $g =", 10 / 200, 30 / 200, 200, 10 / 30**0.5, z_of(10, 20)

    shown = {
        int(rows): int(n) for n, rows in re.findall(r"(\d+) at (\d+)", caption(run, "One data"))
    }
    yield "rows help? <details><summary>Answer</summary> With", 200, shown[200], 10, 400, shown[400]
    yield "The counts become", 20 + 1, 0 + 1
    counts = [(200, 10, 20), (800, 40, 80)]
    for rows, only_a, only_b in counts:
        yield "B is better by", 100 * (only_b - only_a) / rows
    yield "| only B right | z |", *(x for row in counts for x in (*row, z_of(*row[1:])))
    yield "with a chance of $", 0.95, 30, 100 * binom.pmf(0, 30, 0.05)
    p = np.array([0.01, 0.03, 0.04])
    left = np.array([3, 2, 1])
    adjusted = [multipletests(p, method=method)[1] for method in ("holm", "bonferroni")]
    yield "| adjusted by Bonferroni |", *np.column_stack([p, left, p * left, *adjusted]).ravel()
    p = 2 * norm.sf(z)
    yield "0.02, Holm keeps", (stats.holm(p) <= 0.02).sum(), (len(p) * p <= 0.02).sum()
    yield "Both come to", stats.holm([0.02, 0.04]).max()
