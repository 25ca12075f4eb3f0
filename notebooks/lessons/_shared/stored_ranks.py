"""The stored 2007 experiment, in the forms that lessons 06 and 06b start from."""

from functools import cache
from pathlib import Path

import pandas as pd

from rolab import score_table, stored_study

TABLES = {"Table 2: all ensembles have 25 members": 2, "Table 3: the plain ones have 50": 3}
BASELINES = ("Logistic", "Forest", "Gradient boosting")
STORED_BASELINES = Path(__file__).with_name("baselines.csv.gz")


@cache
def _scores(table: int) -> pd.DataFrame:
    return score_table(stored_study(table))


def stored_scores(table: int = 2) -> pd.DataFrame:
    return _scores(table).copy()


def paper_sets() -> list[str]:
    return list(_scores(2).index)


def with_baselines() -> pd.DataFrame:
    """Data sets by methods: the 30 and three baselines, on the first repeat's ten folds."""
    first = stored_study(2).query("repeat == 0")
    return score_table(pd.concat([first, pd.read_csv(STORED_BASELINES)]))


def scores_code(table: int = 2) -> str:
    return f"import rolab\n\nscores = rolab.score_table(rolab.stored_study(table={table}))\n"
