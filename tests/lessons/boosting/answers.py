"""What students might answer in lesson 04, and what its questions must reveal."""

import math

import numpy as np

from tests.lessons.slips import with_slips

REVEALS = {
    "old-member": (50, 50),
    "stumps": (95, 99),
    "figure-1": "It gives up",
    "noise": (33, 47),
}


def _update(weights, wrong, *, error=None, total=None):
    error = error or np.average(wrong, weights=weights)
    weights[wrong] *= (1 - error) / error
    return weights if total is None else total * weights / weights.sum()


def _half_each(weights, wrong):
    """The mistakes share one half of the weight, and the other rows the other half."""
    return len(wrong) / 2 * weights / np.where(wrong, weights @ wrong, weights @ ~wrong)


WRONG = {
    "reweight": [
        (_update, "rescale"),
        (lambda w, wrong: _update(w, wrong, total=1), "sum to 1"),
        (lambda w, wrong: _update(w, wrong, error=wrong.mean(), total=len(w)), "counts the wrong"),
        (lambda w, wrong: list(_half_each(w, wrong)), "NumPy array"),
    ],
    "vote": [
        (lambda e: math.log(e / (1 - e)), "sign"),
        (lambda e: 1 / e - 1, "logarithm"),
        (lambda e: 0.5 * math.log((1 - e) / e), "halve"),
        (lambda e: math.log10((1 - e) / e), "base 10"),
    ],
    **with_slips(
        "MyAdaBoost",
        (", sample_weight=weights", "", "Pass the new weights"),
        ("weights[wrong].sum() / weights.sum()", "wrong.mean()", "weigh the error"),
        ("[member], [1.0]", "[], []", "No member is kept"),
        ("totals += vote * ", "totals += ", "the member's whole vote"),
    ),
}
RIGHT = {
    "reweight": [_half_each, lambda w, wrong: _update(w, wrong, total=len(w))],
    "vote": [lambda e: math.log(1 - e) - math.log(e), lambda e: np.log(1 / e - 1)],
}
