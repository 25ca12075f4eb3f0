"""The disjoint-parts test: two methods on one table, with a variance that is measured.

Folds share training rows, so a test on them must guess how much a lead would vary from table to
table. Disjoint parts share nothing: they are small tables, and show it. Nadeau and Bengio (2003)
do this with halves, and do not divide by their number.
"""

import math
from dataclasses import dataclass
from typing import Any

from scipy.special import stdtr, stdtrit

from rolab._underflow import underflow_allowed
from rolab.stats import _checks
from rolab.stats.results import PairwiseResult


@dataclass(frozen=True, kw_only=True)
class PartsResult(PairwiseResult):
    t: float
    difference: float  # a's score minus b's, on the whole table
    interval: tuple[float, float]
    standard_error: float
    degrees_of_freedom: float

    def _lead(self) -> float:
        return self.difference

    def __str__(self) -> str:
        (a, b), (low, high) = self.names, self.interval
        return (
            f"{self._conclusion()} (disjoint-parts test, t = {self.t:.2f}, {self._p()}). The "
            f"score of {a} minus that of {b} is {self.difference:+.3g} "
            f"({100 * (1 - self.alpha):g}% interval {low:+.3g} to {high:+.3g})."
        )


@underflow_allowed()
def disjoint_parts_test(
    lead: float,
    part_leads: Any,
    *,
    cases: float,
    least_error: float | None = None,
    names: tuple[str, str] = ("a", "b"),
    alpha: float = 0.05,
) -> PartsResult:
    """t = lead / √(s² / P), where s² is the variance of the lead between P disjoint parts.

    lead         a's cross-validated score minus b's, on the whole table; a score is from 0 to 1
    part_leads   (splits, P): the same inside each part, for each random split of the table
    cases        how many independent rows, or groups, the table has
    least_error  the smallest standard error to believe; 1 / cases unless it is given
    """
    leads = _checks.part_leads(lead, part_leads, cases, least_error)
    splits, parts = leads.shape
    between_parts = leads.var(axis=1, ddof=1).mean()
    # The whole table has P times a part's rows, and so a P-th of its variance. Parts can agree
    # by luck, so the error has a floor.
    floor = 1 / cases if least_error is None else least_error
    standard_error = max(math.sqrt(between_parts / parts), floor)
    # That estimate is unsure for two reasons: the splits are few, and so are a part's cases.
    freedom = 1 / (1 / (splits * (parts - 1)) + parts / cases)
    t = lead / standard_error
    margin = standard_error * float(stdtrit(freedom, 1 - _checks.level(alpha) / 2))
    return PartsResult(
        t=t,
        difference=lead,
        interval=(max(lead - margin, -1), min(lead + margin, 1)),
        standard_error=standard_error,
        degrees_of_freedom=freedom,
        p_value=float(2 * stdtr(freedom, -abs(t))),
        names=_checks.pair_names((), (), names),
        alpha=alpha,
    )
