"""Many methods over many data sets: Friedman asks if any differ, and Nemenyi asks which."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy.special import chdtrc, fdtrc, gammaln

from rolab._checks import check_count
from rolab._underflow import underflow_allowed
from rolab.stats import _checks
from rolab.stats.ranks import average_ranks, dataset_ranks
from rolab.stats.results import Verdict, counted
from rolab.stats.two_methods import sign_test


@dataclass(frozen=True, kw_only=True)
class FriedmanResult(Verdict):
    """`p_value` is Iman and Davenport's. Where their F does not apply it is exact; `f` is None."""

    chi2: float
    chi2_p_value: float
    f: float | None
    n_methods: int
    n_datasets: int

    def __str__(self) -> str:
        among = f"the {self.n_methods} methods"
        conclusion = (
            f"At least two of {among} differ significantly"
            if self.significant
            else f"No difference was shown among {among}"
        )
        form = "exact" if self.f is None else f"Iman and Davenport's F = {self.f:.2f},"
        return (
            f"{conclusion} at the {self.alpha:g} level (Friedman's test on "
            f"{counted(self.n_datasets, 'data set')}, {form} {self._p()})."
        )


def friedman(scores: pd.DataFrame, *, alpha: float = 0.05) -> FriedmanResult:
    """Are the average ranks further apart than shuffled ranks would be?

    For k methods on n data sets, χ² = n (k − 1) W and F = (n − 1) W / (1 − W), where W is the
    share of the ranks' variance that lies between the methods' averages.
    """
    scores = _checks.score_table(scores, min_methods=2)
    ranks = dataset_ranks(scores).to_numpy()  # (data sets, methods)
    n, k = ranks.shape
    w = float(ranks.mean(axis=0).var() / ranks.var()) if ranks.var() > 0 else 0.0
    f = None
    if k == 2:  # two methods' ranks are only wins and losses
        p = sign_test(scores.iloc[:, 0], scores.iloc[:, 1]).p_value
    elif (ranks == ranks[0]).all():  # W = 1 would make F infinite
        p = chance_of_one_order(ranks[0]) ** (n - 1)
    else:
        f = (n - 1) * w / (1 - w)
        p = float(fdtrc(k - 1, (k - 1) * (n - 1), f))
    chi2 = n * (k - 1) * w
    return FriedmanResult(
        chi2=chi2,
        chi2_p_value=float(chdtrc(k - 1, chi2)),
        f=f,
        n_methods=k,
        n_datasets=n,
        p_value=p,
        alpha=_checks.level(alpha),
    )


def chance_of_one_order(ranks: np.ndarray) -> float:
    """The chance that a shuffle leaves these ranks as they are: 1 / k! if none are tied."""
    _, tied = np.unique(ranks, return_counts=True)
    return math.exp(gammaln(tied + 1).sum() - gammaln(len(ranks) + 1))


def critical_difference(n_methods: int, n_datasets: int, alpha: float = 0.05) -> float:
    """Nemenyi's CD = q √(k (k + 1) / 6n). Average ranks further apart differ significantly."""
    k = check_count("n_methods", n_methods, least=2)
    n = check_count("n_datasets", n_datasets)
    return _nemenyi_q(k, _checks.level(alpha)) * math.sqrt(k * (k + 1) / (6 * n))


@cache
@underflow_allowed()
def _nemenyi_q(k: int, alpha: float) -> float:
    """The range of k standard normal values exceeds q √2 with probability alpha."""
    from scipy.stats import studentized_range  # slow to import, and needed only for Nemenyi

    return float(studentized_range.ppf(1 - alpha, k, np.inf)) / math.sqrt(2)


@dataclass(frozen=True, kw_only=True, eq=False)
class NemenyiResult(Verdict):
    """`ranks` are the average ranks, best first. `p_value` is that of the best and the worst."""

    ranks: pd.Series
    critical_difference: float

    @property
    def beats(self) -> pd.DataFrame:
        """True where the row's method ranks significantly better than the column's."""
        ranks = self.ranks.to_numpy()
        ahead = ranks[None, :] - ranks[:, None] > self.critical_difference
        return pd.DataFrame(ahead, index=self.ranks.index, columns=self.ranks.index)

    @property
    def groups(self) -> list[list[str]]:
        """The longest runs of methods within which no pair differs: a diagram's bars."""
        ends = (~self.beats).sum(axis=1)  # each method's run ends before the first that it beats
        groups, covered = [], 0
        for start, end in enumerate(ends):
            if end > max(covered, start + 1):
                groups.append(list(self.ranks.index[start:end]))
                covered = end
        return groups

    def __str__(self) -> str:
        pairs, differing = math.comb(len(self.ranks), 2), int(self.beats.to_numpy().sum())
        return (
            f"By Nemenyi's test at the {self.alpha:g} level, average ranks must be more than "
            f"{self.critical_difference:.2f} apart to differ. A difference was shown for "
            f"{differing} of {counted(pairs, 'pair')} of methods."
        )


@underflow_allowed()
def nemenyi(scores: pd.DataFrame, *, alpha: float = 0.05) -> NemenyiResult:
    """Compare all pairs of methods, with a chance of at most alpha of any false alarm."""
    from scipy.stats import studentized_range

    scores = _checks.score_table(scores, min_methods=2)
    n, k = scores.shape
    ranks = average_ranks(scores).sort_values(kind="stable")
    widest = (ranks.max() - ranks.min()) / math.sqrt(k * (k + 1) / (12 * n))
    return NemenyiResult(
        ranks=ranks,
        critical_difference=critical_difference(k, n, alpha),
        p_value=float(studentized_range.sf(widest, k, np.inf)),
        alpha=alpha,
    )
