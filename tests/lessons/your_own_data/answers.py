"""What students might conclude in lesson 08, and what its questions must reveal."""

import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import KNeighborsClassifier

import rolab

SPEAKER = rolab.load("vowel-context").X["Speaker Number"]
QUICK = {
    "NB": "NB",
    "S-Ensemble": rolab.OracleEnsemble(n_estimators=1),
    "1-NN": KNeighborsClassifier(1),
}


def compared(data="vowel-nocontext", methods=QUICK, **options):
    return rolab.compare(data, methods, repeats=1, progress=False, **{"folds": 5} | options)


WORDS = (
    "On a voice that it has never heard, expect the nearest neighbour to get about two vowels in "
    "three right, far above guessing. It was not shown to beat either of the others."
)
GOOD = {"use": "1-NN", "accuracy": 64, "baseline": 100 / 11, "shown_to_beat": (), "in_words": WORDS}
GOOD["tolerable_loss"] = 30
LEAKY = GOOD | {"accuracy": 99, "shown_to_beat": ["S-Ensemble", "NB"]}
REVEALS = {"new-speaker": (63.5, 64.5), "cost-of-predict": (84, 84)}
WRONG = {
    "grouped": [
        (compared(), "the leak remains"),
        (compared(groups=SPEAKER, folds=2), "too few speakers"),
        (compared(methods=["NB"], groups=SPEAKER), "S-Ensemble is missing"),
        (compared("iris"), "on `vowels`"),
        ("Winner: S-Ensemble", "the whole result"),
    ],
    "recommendation": [
        (LEAKY, "from random folds"),
        (GOOD | {"use": "Majority class"}, "was shown to beat Majority class"),
        (GOOD | {"use": "NB", "accuracy": 59.3, "tolerable_loss": 2}, "does not mean “as good”"),
        (GOOD | {"tolerable_loss": "2%"}, "number of points"),
        (GOOD | {"use": "Bagging"}, "those that were compared: "),
        (GOOD | {"accuracy": 0.64}, "as a percentage"),
        (GOOD | {"accuracy": "99%"}, "plain number"),
        (GOOD | {"accuracy": 81.5}, "not the mean accuracy"),
        (GOOD | {"baseline": 50}, "commonest class"),
        (GOOD | {"shown_to_beat": "NB"}, "not shown to beat NB"),
        (GOOD | {"shown_to_beat": None}, "write `[]`"),
        (GOOD | {"in_words": "1-NN is best."}, "cannot tell"),
        (GOOD | {"baseline": ...}, "Still to fill in: baseline"),
        (WORDS, "must be a dict"),
    ],
    "cost_threshold": [
        (lambda fp, fn: 1 - fp / (fp + fn), "changed places"),
        (lambda fp, fn: fp / fn, "for the odds"),
    ],
    "mean_cost": [
        (lambda y, c, fp, fn: np.mean((y != c) * np.where(y, fp, fn)), "changed places"),
        (lambda y, c, fp, fn: np.sum((y != c) * np.where(y, fn, fp)), "total cost"),
        (lambda y, c, fp, fn: np.mean(np.where(y, fn, fp)[y != c]), "for each mistake"),
    ],
    "refused": [
        (["A3", "A6"], "threshold of a half"),
        (["A1", "A5"], "to lend to"),
        (["A1", "A2", "A4", "A5", "A6"], "P(good)"),
        (["A3"], "changed places"),
        ([], "above the threshold"),
        ([1, 2, 3, 5], "list of ids"),
    ],
}
RIGHT = {
    "grouped": [compared(groups=SPEAKER)],
    "recommendation": [GOOD, GOOD | {"use": "NB", "accuracy": 59.3}],
    "cost_threshold": [lambda fp, fn: 1 - fn / (fp + fn), lambda fp, fn: 1 / (1 + fn / fp)],
    "mean_cost": [
        lambda y, c, fp, fn: np.mean((y != c) * np.where(y, fn, fp)),
        lambda y, c, fp, fn: np.sum(confusion_matrix(y, c, normalize="all") * [[0, fp], [fn, 0]]),
    ],
    "refused": [{"A2", "A3", "A4", "A6"}, np.array(["A6", "A4", "A3", "A2"])],
}
