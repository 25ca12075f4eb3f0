"""The paper's data sets that are near copies of each other."""

from itertools import product

import rolab

PAIRS = [
    ("vowel-context", "vowel-nocontext"),
    ("sick", "hypothyroid"),
    ("heart-statlog", "cleveland-14-heart"),
]
MEASURED = ["age", "trestbps", "chol", "thalach", "oldpeak"]


def without_copies(scores):
    """The score table with one set of each pair, in every way."""
    return [scores.drop(list(dropped)) for dropped in product(*PAIRS)]


def heart_patients_in_both():
    """Matched on five measurements. The two sets code their other columns differently."""
    statlog, cleveland = map(rolab.load, PAIRS[2])
    left = statlog.X.set_axis(cleveland.X.columns, axis=1).assign(label=statlog.y)
    right = cleveland.X.assign(label=cleveland.y).drop_duplicates()
    return left.round(2).merge(right.round(2), on=MEASURED, validate="one_to_one")
