"""Ranks and wins over many data sets. `scores` is data sets by methods, and higher is better."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rolab._checks import check_choice
from rolab.stats import _checks
from rolab.stats._checks import Column
from rolab.stats.results import Sentence

TIE = 1e-12  # scores this close differ only by rounding, as 0.1 + 0.2 and 0.3 do


def rank(scores: np.ndarray) -> np.ndarray:
    """The highest score has rank 1. Tied scores share the mean of the places that they fill."""
    ascending = np.sort(scores)
    worse = np.searchsorted(ascending, scores - TIE, side="left")
    better = len(scores) - np.searchsorted(ascending, scores + TIE, side="right")
    first_place, last_place = better + 1, len(scores) - worse
    return (first_place + last_place) / 2


def dataset_ranks(scores: pd.DataFrame) -> pd.DataFrame:
    """Each method's rank on each data set, in a table shaped like `scores`."""
    scores = _checks.score_table(scores)
    ranks = np.array([rank(row) for row in scores.to_numpy()])  # (data sets, methods)
    return pd.DataFrame(ranks, index=scores.index, columns=scores.columns)


def average_ranks(scores: pd.DataFrame) -> pd.Series:
    """Each method's mean rank over the data sets, in the order of the columns. Lower is better."""
    return dataset_ranks(scores).mean().rename("average rank")


def benefit(scores: pd.DataFrame, method: str, baseline: str) -> float:
    """How many places of average rank `method` gains on `baseline`, among all in `scores`."""
    ranks = average_ranks(scores)
    check_choice("method", method, ranks.index)
    check_choice("baseline", baseline, ranks.index)
    return float(ranks[baseline] - ranks[method])


@dataclass(frozen=True, kw_only=True)
class WinTieLoss(Sentence):
    wins: int
    ties: int
    losses: int

    @property
    def record(self) -> str:
        """As the 2007 paper writes it: 26-0-9."""
        return f"{self.wins}-{self.ties}-{self.losses}"

    def __str__(self) -> str:
        return f"The first method won {self.wins}, tied {self.ties} and lost {self.losses}."


def win_tie_loss(a: Column, b: Column) -> WinTieLoss:
    """On how many data sets a's score is above b's, level with it, and below it."""
    lead = _checks.differences(a, b)
    wins, losses = int(np.sum(lead > TIE)), int(np.sum(lead < -TIE))
    return WinTieLoss(wins=wins, ties=len(lead) - wins - losses, losses=losses)
