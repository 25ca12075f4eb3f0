"""The chances of a fair coin, which are those of the sign test and of McNemar's exact test."""

import math


def at_most(heads: int, flips: int) -> float:
    return sum(math.comb(flips, k) for k in range(heads + 1)) / 2**flips


def two_tailed(wins: int, losses: int) -> float:
    """The chance of a split at least this uneven, either way."""
    return min(1.0, 2 * at_most(min(wins, losses), wins + losses))
