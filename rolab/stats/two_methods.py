"""Two methods over many data sets: the sign test counts wins, and Wilcoxon's test weighs them."""

from dataclasses import asdict, dataclass

import numpy as np
from scipy.special import ndtr

from rolab._checks import check_count
from rolab.stats import _checks
from rolab.stats._checks import Column
from rolab.stats.binomial import binomial_p_value
from rolab.stats.ranks import TIE, WinTieLoss, rank, win_tie_loss
from rolab.stats.results import PairwiseResult, counted

MOST_FOR_EXACT = 50  # past this many differences, the normal curve is close enough


@dataclass(frozen=True, kw_only=True)
class SignTestResult(PairwiseResult, WinTieLoss):
    def _lead(self) -> float:
        return self.wins - self.losses

    def __str__(self) -> str:
        return (
            f"{self._conclusion()} (sign test, {self._p()}): on "
            f"{counted(self.wins + self.ties + self.losses, 'data set')}, {self.names[0]} won "
            f"{self.wins}, tied {self.ties} and lost {self.losses}."
        )


def sign_test(
    a: Column, b: Column, *, names: tuple[str, str] | None = None, alpha: float = 0.05
) -> SignTestResult:
    """The binomial test on the wins and losses. a and b hold one score per data set."""
    record = win_tie_loss(a, b)
    half = record.ties // 2  # ties are split evenly, and an odd one is left out
    p = binomial_p_value(record.wins + half, record.losses + half)
    names = _checks.pair_names(a, b, names)
    return SignTestResult(**asdict(record), p_value=p, names=names, alpha=_checks.level(alpha))


def wins_needed(n_datasets: int, *, alpha: float = 0.05) -> int | None:
    """The fewest wins that the sign test calls significant. None if even all would not do."""
    n, alpha = check_count("n_datasets", n_datasets), _checks.level(alpha)
    enough = (wins for wins in range(n // 2, n + 1) if binomial_p_value(wins, n - wins) <= alpha)
    return next(enough, None)


@dataclass(frozen=True, kw_only=True)
class WilcoxonResult(PairwiseResult):
    rank_sum_a: float  # over the data sets where a is ahead
    rank_sum_b: float
    n_differences: int  # the data sets that are not tied

    @property
    def statistic(self) -> float:
        return min(self.rank_sum_a, self.rank_sum_b)

    def _lead(self) -> float:
        return self.rank_sum_a - self.rank_sum_b

    def __str__(self) -> str:
        return (
            f"{self._conclusion()} (Wilcoxon's signed-rank test on "
            f"{counted(self.n_differences, 'untied data set')}, T = {self.statistic:g}, "
            f"{self._p()})."
        )


def rank_sum_at_most(total: float, ranks: np.ndarray) -> float:
    """The chance of a sum ≤ total, if a fair coin decides whether each rank is added."""
    if len(ranks) > MOST_FOR_EXACT:
        return float(ndtr((total - ranks.sum() / 2) / np.sqrt(np.sum(ranks**2) / 4)))
    chances = np.ones(1)  # chances[s] is P(sum = s / 2): tied ranks come in halves
    for step in np.rint(2 * ranks).astype(int):
        left_out, added = np.pad(chances, (0, step)), np.pad(chances, (step, 0))
        chances = (left_out + added) / 2
    return float(chances[: round(2 * total) + 1].sum())


def wilcoxon(
    a: Column, b: Column, *, names: tuple[str, str] | None = None, alpha: float = 0.05
) -> WilcoxonResult:
    """Rank the differences by size, and ask if one method collects too many of the ranks."""
    lead = _checks.differences(a, b)
    lead = lead[np.abs(lead) > TIE]  # ties are dropped
    ranks = rank(-np.abs(lead))  # the smallest difference has rank 1
    for_a, for_b = float(ranks[lead > 0].sum()), float(ranks[lead < 0].sum())
    return WilcoxonResult(
        rank_sum_a=for_a,
        rank_sum_b=for_b,
        n_differences=len(lead),
        p_value=min(1.0, 2 * rank_sum_at_most(min(for_a, for_b), ranks)),
        names=_checks.pair_names(a, b, names),
        alpha=_checks.level(alpha),
    )
