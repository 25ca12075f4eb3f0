"""What students might answer in lesson 07b, and what its questions must reveal."""

from statsmodels.stats.multitest import multipletests


def no_running_maximum(p):
    return [min(1, x * sum(p >= x)) for x in p]


REVEALS = {
    "without-names": (0, 0),
    "nearest-alone": (0.98, 0.98),
    "other-folds": (0, 10),
}
WRONG = {
    "holm": [
        (lambda p: multipletests(p, method="bonferroni")[1], "Bonferroni"),
        (lambda p: sorted(multipletests(p, method="holm")[1]), "sorted"),
        (no_running_maximum, "overtaken"),
    ],
}
RIGHT = {"holm": [lambda p: list(multipletests(p, method="holm")[1])]}
