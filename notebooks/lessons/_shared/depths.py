"""Oracles inside oracles, for lessons 05b and 06c."""

from typing import Any

from rolab import NaiveBayes, OracleClassifier, OracleEnsemble


def with_depth(depth: int, members: int = 25, seed: int | None = None) -> Any:
    """An ensemble whose members make a cut, and then cut each side, `depth` levels deep."""
    if depth == 0:
        return NaiveBayes()
    side: Any = NaiveBayes()  # what each side of the first cut gets
    for _ in range(depth - 1):
        side = OracleClassifier(side)
    return OracleEnsemble(side, n_estimators=members, random_state=seed)
