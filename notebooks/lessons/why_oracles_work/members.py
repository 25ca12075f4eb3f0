"""Ensembles taken apart: how good their members are, how alike, and what they achieve together."""

from functools import cache
from pathlib import Path

import pandas as pd

STORED = Path(__file__).with_name("members.csv")  # made by scripts/store_members.py
STORED_NOISE = Path(__file__).with_name("noise.csv")  # and so is this


@cache
def stored_means() -> pd.DataFrame:
    """The stored study's mean over repeats: data sets down, (measure, method) across."""
    rows = pd.read_csv(STORED)
    measures = ["error", "member_error", "kappa"]
    return rows.groupby(["dataset", "method"])[measures].mean().unstack()


@cache
def noise_means() -> pd.DataFrame:
    """The S-Ensemble on the chequerboard with noise columns, by the number of features."""
    return pd.read_csv(STORED_NOISE).drop(columns="seed").groupby("features").mean()
