"""The disjoint-parts test: two methods on one table, with a variance that is measured.

Folds share training rows, so a test on them must guess how much a lead would vary from table to
table. Disjoint parts share nothing: they are small tables, and show it. Nadeau and Bengio (2003)
do this with halves, and do not divide by their number.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import stdtr, stdtrit

from rolab._checks import check_count
from rolab.stats import _checks
from rolab.stats._checks import Column
from rolab.stats.ranks import TIE
from rolab.stats.resampled import corrected_t_test
from rolab.stats.results import PairwiseResult


@dataclass(frozen=True, kw_only=True)
class PartsResult(PairwiseResult):
    t: float
    difference: float  # a's mean score minus b's, on the whole table
    interval: tuple[float, float]
    standard_error: float
    degrees_of_freedom: float

    def _lead(self) -> float:
        return self.difference

    def __str__(self) -> str:
        (a, b), (low, high) = self.names, self.interval
        return (
            f"{self._conclusion()} (disjoint-parts test, t = {self.t:.2f}, {self._p()}). The mean "
            f"score of {a} minus that of {b} is {self.difference:+.3g} "
            f"({100 * (1 - self.alpha):g}% interval {low:+.3g} to {high:+.3g})."
        )


def disjoint_parts_test(
    a: Column,
    b: Column,
    part_leads: Any,
    *,
    cases: int,
    folds: int = 10,
    names: tuple[str, str] | None = None,
    alpha: float = 0.05,
) -> PartsResult:
    """t = d̄ / √(s² / P), where s² is the variance of a's lead between P disjoint parts.

    a, b        each method's score on every fold of the whole table; d̄ is their mean difference
    part_leads  (cuts, P): a's lead in a cross-validation inside each part, for each random cut
    cases       how many independent rows, or groups, the table has
    """
    whole, leads = corrected_t_test(a, b, folds=folds), _checks.part_leads(part_leads)
    cuts, parts = leads.shape
    between_parts = leads.var(axis=1, ddof=1).mean()
    # The whole table has P times a part's rows, and so a P-th of its variance. If a method
    # hardly learns on a part, that is too little: so never go below what the folds show.
    standard_error = max(math.sqrt(between_parts / parts), whole.standard_error)
    # The estimate is unsure for two reasons: there are few cuts, and all cut the same cases.
    freedom = 1 / (1 / (cuts * (parts - 1)) + 1 / (check_count("cases", cases, least=2) - 1))
    t = whole.difference / max(standard_error, TIE)
    margin = standard_error * float(stdtrit(freedom, 1 - _checks.level(alpha) / 2))
    return PartsResult(
        t=t,
        difference=whole.difference,
        interval=(whole.difference - margin, whole.difference + margin),
        standard_error=standard_error,
        degrees_of_freedom=freedom,
        p_value=float(2 * stdtr(freedom, -abs(t))),
        names=_checks.pair_names(a, b, names),
        alpha=alpha,
    )
