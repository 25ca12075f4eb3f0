"""The corrected resampled t-test: two methods' scores on the same cross-validation folds."""

import math
from dataclasses import dataclass

from scipy.special import stdtr, stdtrit

from rolab._checks import check_count
from rolab.stats import _checks
from rolab.stats._checks import Column
from rolab.stats.ranks import TIE
from rolab.stats.results import PairwiseResult


@dataclass(frozen=True, kw_only=True)
class TTestResult(PairwiseResult):
    t: float
    difference: float  # a's mean score minus b's
    interval: tuple[float, float]
    n_scores: int

    def _lead(self) -> float:
        return self.difference

    def __str__(self) -> str:
        (a, b), (low, high) = self.names, self.interval
        return (
            f"{self._conclusion()} (corrected resampled t-test on {self.n_scores} folds, "
            f"t = {self.t:.2f}, {self._p()}). The mean score of {a} minus that of {b} is "
            f"{self.difference:+.3g} ({100 * (1 - self.alpha):g}% interval {low:+.3g} to "
            f"{high:+.3g})."
        )


def corrected_t_test(
    a: Column,
    b: Column,
    *,
    folds: int = 10,
    names: tuple[str, str] | None = None,
    alpha: float = 0.05,
) -> TTestResult:
    """t = d̄ / √((1/J + n_test/n_train) s²), over the J differences d from all folds and repeats.

    The ordinary t-test has 1/J alone. But folds share training rows, so repeating them is not
    new evidence: the second term, 1 / (folds − 1), does not shrink however large J grows.
    """
    d = _checks.differences(a, b)
    n = check_count("The number of scores", len(d), least=2)
    test_over_train = 1 / (check_count("folds", folds, least=2) - 1)
    mean = float(d.mean()) if abs(d.mean()) > TIE else 0.0
    standard_error = math.sqrt((1 / n + test_over_train) * d.var(ddof=1))
    t = mean / max(standard_error, TIE)  # the differences may all be alike
    margin = standard_error * float(stdtrit(n - 1, 1 - _checks.level(alpha) / 2))
    return TTestResult(
        t=t,
        difference=mean,
        interval=(mean - margin, mean + margin),
        n_scores=n,
        p_value=float(2 * stdtr(n - 1, -abs(t))),
        names=_checks.pair_names(a, b, names),
        alpha=alpha,
    )
