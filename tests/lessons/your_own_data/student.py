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


# %%
def cost_threshold(cost_fp, cost_fn):
    times_dearer = cost_fn / cost_fp
    return 1 / (1 + times_dearer)


# %%
def mean_cost(is_positive, called_positive, cost_fp, cost_fn):
    bill = 0
    for truth, call in zip(is_positive, called_positive, strict=True):
        if truth != call:
            bill += cost_fn if truth else cost_fp
    return bill / len(is_positive)


# %%
refused = []
for who, (bad, good) in zip(new.others["id"], model.predict_proba(new.X), strict=True):
    if 5 * bad > good:
        refused.append(who)
