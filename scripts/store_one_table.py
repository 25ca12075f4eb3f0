"""Count each test's verdicts on simulated tables, for lesson 07c. It takes a few minutes.

PYTHONPATH=notebooks python scripts/store_one_table.py
"""

from itertools import product

import pandas as pd
from tqdm import trange

from lessons.one_table.learners import LEARNERS
from lessons.one_table.simulation import ALPHA, trial
from lessons.one_table.stored import FILE, STRONG, WEAK

TABLES = 2000  # a rate near 5% then has a standard error of half a point
SIGNALS = [WEAK, STRONG]
EXTRAS = [0.0, 0.25, 0.5, 0.75]


def counts(learner: str, signal: float) -> pd.DataFrame:
    rows = []
    for seed in trange(TABLES, desc=f"{learner}, {signal}"):
        for extra, outcomes in zip(EXTRAS, trial(learner, signal, EXTRAS, seed), strict=True):
            lead = outcomes["corrected t-test"].lead
            for test, outcome in outcomes.items():
                significant = outcome.p_value <= ALPHA
                names_a = significant and outcome.lead > 0
                names_b = significant and outcome.lead < 0
                rows.append((learner, signal, extra, test, lead, names_a, names_b))
    keys = ["learner", "signal", "extra", "test"]
    table = pd.DataFrame(rows, columns=[*keys, "lead", "names_a", "names_b"])
    return table.groupby(keys, sort=False).agg(
        tables=("lead", "size"),
        mean_lead=("lead", "mean"),
        names_a=("names_a", "sum"),
        names_b=("names_b", "sum"),
    )


if __name__ == "__main__":
    results = pd.concat(counts(*setting) for setting in product(LEARNERS, SIGNALS))
    results.to_csv(FILE, float_format="%.4f", lineterminator="\n")
