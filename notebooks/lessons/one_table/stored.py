"""How often each test named a winner, in the simulation of scripts/store_one_table.py."""

from functools import cache
from pathlib import Path

import pandas as pd

FILE = Path(__file__).with_name("verdicts.csv")
# How far apart the classes' means are in each feature, in standard deviations.
WEAK = 0.25
STRONG = 1.0


@cache
def _counts() -> pd.DataFrame:
    return pd.read_csv(FILE, encoding="utf-8")


def rates(learner: str, signal: float, extra: float = 0) -> pd.DataFrame:
    """A row for each test. Its `rate` is of false alarms if A's features have no extra signal.
    Otherwise it is the power, for which only a win for A counts."""
    table = _counts().set_index("test")
    own = table[(table.learner == learner) & (table.signal == signal) & (table.extra == extra)]
    named = own["names_a"] if extra else own["names_a"] + own["names_b"]
    rate = named / own["tables"]
    error = (rate * (1 - rate) / own["tables"]) ** 0.5
    return own.assign(named=named, rate=rate, error=error)
