"""The 2015 paper's methods and its rule for a winner, applied to our stored runs."""

from itertools import combinations

import numpy as np
import pandas as pd

from rolab import paper_pairs

METHODS = ("NB", "Bagging", "Boosting", "Stacking")
PAIRS = tuple(combinations(METHODS, 2))
DATASETS = ("car", "tic-tac-toe", "yeast-with-ids", "user-knowledge-258")
STUDENTS = "students"  # not public, so it cannot be rerun
CRITICAL_Z = 1.96


def signed_z(pairs: pd.DataFrame) -> pd.Series:
    """Positive where b is ahead."""
    return pairs["z"] * np.sign(pairs["only_b"] - pairs["only_a"])


def winners(pairs: pd.DataFrame) -> pd.Series:
    """The name of each pair's winner, or ""."""
    z = signed_z(pairs)
    return pairs["b"].where(z > 0, pairs["a"]).where(z.abs() >= CRITICAL_Z, "")


def times_agreeing(pairs: pd.DataFrame) -> pd.Series:
    """For each data set and pair: the number of our runs that give the paper's verdict."""
    keys = ["dataset", "a", "b"]
    both = pairs.assign(ours=winners(pairs)).join(paper_pairs()["winner"], on=keys, how="inner")
    return both.assign(agree=both["ours"] == both["winner"]).groupby(keys)["agree"].sum()
