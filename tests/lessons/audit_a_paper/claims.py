import re

from scipy.stats import norm

import rolab
from rolab import stats, stored_mcnemar
from rolab.experiments.mcnemar_studies import SIMULATED
from rolab.experiments.paper2015 import pairs_beside_paper, paper_pairs, paper_scores
from tests.lessons.measures import caption

GIVEN = "0.02 0.04 0.05 0.25 25 30 95 100 200 258 300 1,000"


def claims(run):
    z, kappa = paper_pairs()["z"], paper_scores()["kappa"]
    ours = stored_mcnemar().set_index(["dataset", "a", "b"])["z"]
    for table in (z, ours):
        yield "on Tic-Tac-Toe is", table["tic-tac-toe", "NB", "Boosting"]
    truth, said = [0] * 10 + [1] * 10, [0] * 7 + [1] * 10 + [0] * 3
    yield "would get. With", 70, 50, stats.kappa(truth, said)
    rmse = stats.rmse([0], [[0.8, 0.2]], classes=[0, 1])
    yield "Saying (", 0.8, 0.2, 1, 0, 0.2, 2, 0.2, 2, 2, rmse
    yield "Even so, all", pairs_beside_paper(stored_mcnemar())["agrees"].sum()
    yield "is the first", *(len(rolab.load(f"user-knowledge{end}").y) for end in ("-258", ""))

    shown = {
        int(rows): int(n) for n, rows in re.findall(r"(\d+) at (\d+)", caption(run, "One data"))
    }
    yield "rows help? <details><summary>Answer</summary> With", 200, shown[200], 10, 400, shown[400]
    yield "accuracy is the same:", 10, 20, stats.mcnemar_z(10, 20), 40, 80, stats.mcnemar_z(40, 80)
    yield "at least one $1 -", 0.95, 30, 100 * (1 - 0.95**30)
    p = [0.01, 0.03, 0.04]
    rows = zip(p, (3, 2, 1), stats.holm(p), strict=True)
    yield "| adjusted |", *(x for own, m, adjusted in rows for x in (own, m, own * m, adjusted))
    p = 2 * norm.sf(z)
    yield "0.02, Holm keeps", (stats.holm(p) <= 0.02).sum(), (len(p) * p <= 0.02).sum()

    tables = [stored_mcnemar(s).set_index(["design", "test", "signal"]) for s in SIMULATED]
    nb, nearest = ((100 * table["alarms"] / table["trials"]).sort_index() for table in tables)
    yield "below rests on", tables[0]["trials"].min()
    yield "has a rate of", *(nb[d, "McNemar z", 0.25] for d in ("one test set", "pooled folds"))
    usual = [("pooled folds", "McNemar z", 1), ("10 × 10 folds", "corrected t-test", 1)]
    for test in usual:
        yield "each raises false alarms on about", nearest[test]
    yield "its rate is at most", max(r["10 × 10 folds", "compare"].max() for r in (nb, nearest))
    yield "A z below", norm.isf(0.025)
    yield "Its own table has", z["car", "NB", "Bagging"]
    yield "Its own kappas,", *kappa["yeast-with-ids"][["Boosting", "Bagging"]]
    yield "Both come to", stats.holm([0.02, 0.04]).max()
