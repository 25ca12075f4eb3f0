import re

from scipy.stats import norm

import rolab
from rolab import stats, stored_mcnemar
from rolab.experiments.mcnemar_studies import SIMULATED
from rolab.experiments.paper2015 import pairs_beside_paper, paper_pairs
from tests.lessons.measures import caption

GIVEN = "0.02 0.04 0.05 0.25 25 30 95 100 200 258 300 1,000"


def claims(run):
    z = paper_pairs()["z"]
    yield "With those, all", pairs_beside_paper(stored_mcnemar())["agrees"].sum()
    yield "`car` has only", len(rolab.load("car").y)

    shown = {
        int(rows): int(n) for n, rows in re.findall(r"(\d+) at (\d+)", caption(run, "One data"))
    }
    yield "rows help? <details><summary>Answer</summary> With", 200, shown[200], 10, 400, shown[400]
    yield "Counts of", 10, 20, stats.mcnemar_z(10, 20), 40, 80, stats.mcnemar_z(40, 80)
    yield "at least one $1 -", 0.95, 30, 100 * (1 - 0.95**30)
    p = [0.01, 0.03, 0.04]
    rows = zip(p, (3, 2, 1), stats.holm(p), strict=True)
    yield "| adjusted |", *(x for own, m, adjusted in rows for x in (own, m, own * m, adjusted))
    p = 2 * norm.sf(z)
    yield "0.02, Holm keeps", (stats.holm(p) <= 0.02).sum(), (len(p) * p <= 0.02).sum()

    tables = [stored_mcnemar(s).set_index(["design", "test", "signal"]) for s in SIMULATED]
    nb, nearest = ((100 * table["alarms"] / table["trials"]).sort_index() for table in tables)
    yield "below rests on", tables[0]["trials"].min()
    usual = [("pooled folds", "McNemar z", 1), ("10 × 10 folds", "corrected t-test", 1)]
    for test in usual:
        yield "each raises false alarms on about", nearest[test]
    yield "its rate is at most", max(r["10 × 10 folds", "compare"].max() for r in (nb, nearest))
    test = stats.disjoint_parts_test(0.03, [[0.01, 0.05]] * 10, cases=270)
    yield "\\sqrt{8/2} =", test.t, (test.interval[1] - 0.03) / test.standard_error
    yield "Both come to", stats.holm([0.02, 0.04]).max()
