"""What students might conclude in lesson 08, and what its question must reveal."""

WORDS = (
    "Nearest neighbour wins by a long way on these speakers, and both tests agree with that, but "
    "the rows come in groups, so do not expect as much from a new voice."
)
GOOD = {
    "use": "1-NN",
    "accuracy": 99,
    "baseline": 100 / 11,
    "shown_to_beat": ("S-Ensemble", "NB"),
    "in_words": WORDS,
}
REVEALS = {"new-speaker": (63.5, 64.5)}
WRONG = {
    "conclusion": [
        (GOOD | {"use": "NB", "accuracy": 66.8}, "was shown to beat NB"),
        (GOOD | {"use": "Majority class"}, "was shown to beat Majority class"),
        (GOOD | {"use": "Bagging"}, "compared on vowel-nocontext"),
        (GOOD | {"accuracy": 0.99}, "as a percentage"),
        (GOOD | {"accuracy": "99%"}, "plain number"),
        (GOOD | {"accuracy": 81.5}, "not the mean accuracy"),
        (GOOD | {"baseline": 50}, "commonest class"),
        (GOOD | {"shown_to_beat": "NB"}, "also shown to beat S-Ensemble"),
        (GOOD | {"shown_to_beat": None}, "write `[]`"),
        (GOOD | {"in_words": "1-NN is best."}, "cannot tell"),
        (GOOD | {"baseline": ...}, "Still to fill in: baseline"),
        (WORDS, "must be a dict"),
    ]
}
RIGHT = {"conclusion": [GOOD]}
