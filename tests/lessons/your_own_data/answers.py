"""What students might conclude in lesson 08, and what its question must reveal."""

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
REVEALS = {"new-speaker": (63.5, 64.5)}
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
}
RIGHT = {
    "grouped": [compared(groups=SPEAKER)],
    "recommendation": [GOOD, GOOD | {"use": "NB", "accuracy": 59.3}],
}
