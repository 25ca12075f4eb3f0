"""McNemar's test: do two classifiers differ in accuracy on one test set?

Rows that both get right, or both get wrong, cannot tell them apart. If they are equally good,
each of the other rows falls to a or to b like a fair coin.
"""

import math
from dataclasses import asdict, dataclass

from scipy.special import ndtr, ndtri

from rolab._checks import check_choice
from rolab.stats import _checks
from rolab.stats._checks import Column
from rolab.stats.agreement import Agreement, agreement
from rolab.stats.binomial import binomial_mid_p_value, binomial_p_value
from rolab.stats.results import PairwiseResult, counted

ENOUGH_FOR_Z = 25  # the usual rule of thumb; it counts disagreements, not rows


def mcnemar_z(only_a: int, only_b: int) -> float:
    """z = (|n_A − n_B| − 1) / √(n_A + n_B), over the rows that just one of the two gets right."""
    n_a, n_b = float(only_a), float(only_b)  # NumPy's unsigned counts cannot go below 0
    if n_a + n_b == 0:
        return 0.0
    return max(abs(n_a - n_b) - 1, 0) / math.sqrt(n_a + n_b)


def normal_p_value(only_a: int, only_b: int) -> float:
    """p = 2 Φ(−z): the normal curve stands in for the binomial."""
    return float(2 * ndtr(-mcnemar_z(only_a, only_b)))


P_VALUE = {"corrected": normal_p_value, "exact": binomial_p_value, "mid-p": binomial_mid_p_value}


@dataclass(frozen=True, kw_only=True)
class McNemarResult(PairwiseResult, Agreement):
    """The 2 × 2 table, the corrected z, and the two-tailed p-value of the chosen method."""

    z: float
    method: str

    @property
    def confidence_two_tailed(self) -> float:
        """1 − p, the 2015 paper's "confidence". It is not the chance that the two differ."""
        return 1 - self.p_value

    @property
    def confidence_one_tailed(self) -> float:
        """1 − p / 2. It applies only if `better` was named before the results were seen."""
        return 1 - self.p_value / 2

    @property
    def difference(self) -> float:
        """a's accuracy minus b's."""
        return (self.only_a - self.only_b) / self.n_rows

    @property
    def interval(self) -> tuple[float, float]:
        """difference ± (z* √(n_A + n_B) + 1) / n, which excludes 0 when the corrected test does."""
        z_star = float(ndtri(1 - self.alpha / 2))
        spread = max(math.sqrt(self.disagreements), z_star)  # seeing none does not rule them out
        margin = (z_star * spread + 1) / self.n_rows
        return max(self.difference - margin, -1.0), min(self.difference + margin, 1.0)

    @property
    def advice(self) -> str:
        """A warning if there are too few disagreements for z; otherwise empty."""
        if self.disagreements == 0:
            return "No row went to one of them alone, so the test has nothing to count."
        if self.method == "corrected" and self.disagreements < ENOUGH_FOR_Z:
            return (
                f"With only {counted(self.disagreements, 'disagreement')}, too few for z, "
                f"quote the exact test (p = {binomial_p_value(self.only_a, self.only_b):.3g})."
            )
        return ""

    def _lead(self) -> float:
        return self.only_a - self.only_b

    def __str__(self) -> str:
        (a, b), (low, high) = self.names, self.interval
        test = f"test, z = {self.z:.3f}" if self.method == "corrected" else f"{self.method} test"
        return (
            f"{self._conclusion()} (McNemar's {test}, {self._p()}): of "
            f"{counted(self.n_rows, 'row')}, {self.only_a} went to {a} alone and {self.only_b} to "
            f"{b} alone. The accuracy of {a} minus that of {b} is {100 * self.difference:+.1f} "
            f"points (approximate {100 * (1 - self.alpha):g}% interval {100 * low:+.1f} to "
            f"{100 * high:+.1f}). {self.advice}"
        ).strip()


def mcnemar(
    truth: Column,
    a: Column,
    b: Column,
    method: str = "corrected",
    *,
    names: tuple[str, str] | None = None,
    alpha: float = 0.05,
) -> McNemarResult:
    """Test two classifiers' predictions. `method` is "corrected", "exact" or "mid-p"."""
    table = agreement(truth, a, b)
    names = _checks.pair_names(a, b, names)
    return mcnemar_from_counts(**asdict(table), method=method, names=names, alpha=alpha)


def mcnemar_from_counts(
    *,
    both: int,
    only_a: int,
    only_b: int,
    neither: int,
    method: str = "corrected",
    names: tuple[str, str] = ("a", "b"),
    alpha: float = 0.05,
) -> McNemarResult:
    """McNemar's test on a 2 × 2 table that is already counted."""
    cells = _checks.cells(both=both, only_a=only_a, only_b=only_b, neither=neither)
    check_choice("method", method, P_VALUE)
    only_a, only_b = cells["only_a"], cells["only_b"]
    return McNemarResult(
        **cells,
        z=mcnemar_z(only_a, only_b),
        p_value=P_VALUE[method](only_a, only_b),
        method=method,
        names=names,
        alpha=_checks.level(alpha),
    )
