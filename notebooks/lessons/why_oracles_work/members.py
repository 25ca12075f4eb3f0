"""Ensembles taken apart: how good their members are, how alike, and what they achieve together."""

from functools import cache
from pathlib import Path

import pandas as pd

STORED = Path(__file__).with_name("members.csv")  # made by scripts/store_members.py


@cache
def stored_means() -> pd.DataFrame:
    """The stored study's mean over repeats: data sets down, (measure, method) across."""
    rows = pd.read_csv(STORED)
    measures = ["error", "member_error", "kappa"]
    return rows.groupby(["dataset", "method"])[measures].mean().unstack()
