# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def deal_folds(y, n_folds, rng):
    fold_of = {}
    turn = 0
    for c in np.unique(y):
        for row in rng.permutation(np.flatnonzero(y == c)):
            fold_of[row] = turn % n_folds
            turn += 1
    return fold_of


def my_cross_predict(model, X, y, n_folds, rng):
    fold_of = deal_folds(y, n_folds, rng)
    answer = np.zeros(len(y), dtype=object)
    for f in range(n_folds):
        test = [r for r in range(len(y)) if fold_of[r] == f]
        train = [r for r in range(len(y)) if fold_of[r] != f]
        m = clone(model)
        m.fit(X[train], y[train])
        answer[test] = m.predict(X[test])
    return answer


# %%
def precision_recall(is_positive, called_positive):
    n = {"TP": 0, "FP": 0, "FN": 0}
    for real, called in zip(is_positive, called_positive, strict=True):
        if real and called:
            n["TP"] += 1
        elif called:
            n["FP"] += 1
        elif real:
            n["FN"] += 1
    return n["TP"] / (n["TP"] + n["FP"]), n["TP"] / (n["TP"] + n["FN"])


# %%
def roc_points(is_positive, scores, thresholds):
    """For each threshold, the pair (false positive rate, true positive rate).
    A row is called positive if its score is at least the threshold."""
    points = []
    for t in thresholds:
        tp = fp = fn = tn = 0
        for positive, score in zip(is_positive, scores, strict=True):
            if score >= t:
                if positive:
                    tp += 1
                else:
                    fp += 1
            elif positive:
                fn += 1
            else:
                tn += 1
        points.append((fp / (fp + tn), tp / (tp + fn)))
    return points
