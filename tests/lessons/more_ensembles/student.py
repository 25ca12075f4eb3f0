# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def wagging_weights(n, rng):
    return [-np.log(rng.random()) for i in range(n)]


# %%
def label_chances(proba):
    """From the ensemble's probabilities for one row (all above 0), the chance of each label."""
    inverses = []
    for p in proba:
        inverses.append(1 / p)
    return [v / sum(inverses) for v in inverses]
