# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
grouped = rolab.compare(vowels, methods, groups=speaker, folds=15, repeats=1, progress=False)


# %%
recommendation = {
    "tolerable_loss": 3,
    "use": "S-Ensemble",
    "accuracy": 67.4,
    "baseline": 9.1,
    "shown_to_beat": [],
    "in_words": """Use the S-Ensemble. For new people it is right about 67 times of 100, and
    guessing only 9. We could not show that it is better than NB or 1-NN, with so few people.""",
}
