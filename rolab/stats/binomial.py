"""The binomial test with p = ½, which is both the sign test and McNemar's exact test."""

from scipy.special import bdtr


def at_most(k: int, n: int) -> float:
    """P(X ≤ k) = Σ C(n, i) / 2^n, summed over i = 0 … k."""
    return float(bdtr(k, n, 0.5)) if k >= 0 else 0.0


def binomial_p_value(wins: int, losses: int) -> float:
    """The chance of a split at least this uneven, either way, if each is as likely."""
    return min(1.0, 2 * at_most(min(wins, losses), wins + losses))


def binomial_mid_p_value(wins: int, losses: int) -> float:
    """The same, but the very split that was seen counts only half."""
    fewer, n = min(wins, losses), wins + losses
    return 1.0 if wins == losses else at_most(fewer, n) + at_most(fewer - 1, n)
