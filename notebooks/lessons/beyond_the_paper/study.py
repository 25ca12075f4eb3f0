"""What the 2007 paper did not try, on the ten folds of its experiment's first repeat."""

from functools import cache
from pathlib import Path

import pandas as pd

from lessons._shared.stored_ranks import with_baselines
from rolab import score_table

# Made by scripts/store_beyond_the_paper.py.
STORED = Path(__file__).with_name("beyond-the-paper.csv.gz")
DEPTHS = ("Single", "S-Ensemble", "Depth 2", "Depth 3", "Depth 4", "Depth 5")
CHOSEN = "Depth chosen"
NEW_SPEAKERS = "vowels, new speakers"


@cache
def _stored() -> pd.DataFrame:
    return pd.read_csv(STORED)


def scores() -> pd.DataFrame:
    """Accuracy, data sets by methods: the paper's 30, the baselines and the new ones."""
    earlier = with_baselines()
    new = score_table(_stored().query("dataset != @NEW_SPEAKERS"))
    return earlier.join(new[new.columns.difference(earlier.columns, sort=False)])


def new_speakers() -> pd.Series:
    """Each method's accuracy on vowel-nocontext, with whole speakers held out."""
    return score_table(_stored().query("dataset == @NEW_SPEAKERS")).iloc[0]


def chosen_depths() -> pd.DataFrame:
    """Data sets by folds: the depth that each fold's training rows chose."""
    return _stored().groupby(["dataset", "fold"])["chosen_depth"].first().unstack()
