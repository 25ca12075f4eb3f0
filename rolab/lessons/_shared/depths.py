"""Oracles inside oracles, for lessons 05b and 06c."""

from rolab.models._base import Classifier
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.oracle_classifier import OracleClassifier
from rolab.models.oracle_ensemble import OracleEnsemble


def with_depth(depth: int, members: int = 25, seed: int | None = None) -> Classifier:
    """An ensemble whose members cut the rows, and then each part, `depth` times in all."""
    if depth == 0:
        return NaiveBayes()
    side: Classifier = NaiveBayes()  # what each side of the first cut gets
    for _ in range(depth - 1):
        side = OracleClassifier(side)
    return OracleEnsemble(side, n_estimators=members, random_state=seed)
