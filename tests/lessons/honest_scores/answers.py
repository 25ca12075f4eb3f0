"""What students might answer in lesson 01b, and what its questions must reveal."""

import numpy as np
from sklearn.base import clone
from sklearn.metrics import precision_score, recall_score

from tests.lessons.slips import with_slips


def row_by_row(model, X, y, n_folds, rng):
    order = np.concatenate([rng.permutation(np.flatnonzero(y == c)) for c in np.unique(y)])
    predicted = y.copy()
    for test in (order[start::n_folds] for start in range(n_folds)):
        trained = clone(model).fit(np.delete(X, test, axis=0), np.delete(y, test))
        for row in test:
            predicted[row] = trained.predict([X[row]])[0]
    return predicted


REVEALS = {"pure-noise": (99, 100), "everyone-is-well": "The rule", "five-points": (25, 27)}
WRONG = {
    "precision_recall": [
        (lambda t, c: (recall_score(t, c), precision_score(t, c)), "swapped"),
        (lambda t, c: (sum(t == c) / sum(c), sum(t == c) / sum(t)), "only the true positives"),
    ],
    **with_slips(
        "roc_points",
        (">=", ">", "use `>=`"),
        (
            "called[~is_positive].mean(), called[is_positive].mean()",
            "called[is_positive].mean(), called[~is_positive].mean()",
            "swapped",
        ),
    ),
    **with_slips(
        "my_cross_predict",
        ("np.concatenate(by_class)", "rng.permutation(len(y))", "not stratified"),
        ("fit(X[~test], y[~test])", "fit(X, y)", "rows that it trained on"),
        ("clone(model).fit(X[~test], y[~test])", "clone(model)", "not trained"),
        ("X[~test], y[~test]", "X[~test][1:], y[~test][1:]", "all of the rows outside"),
        ("clone(model)", "model", "Fit `clone(model)`"),
        ("rng.permutation(", "np.array(", "Shuffle each class"),
        ("np.concatenate(by_class)", "np.argsort(y, kind='stable')", "returns a shuffled copy"),
        ("np.empty_like(y)", "np.empty(len(y), dtype=str)", "room for the names"),
    ),
}
RIGHT = {
    "roc_points": [
        lambda t, s, at: [(1 - recall_score(~t, s < a), recall_score(t, s >= a)) for a in at]
    ],
    "precision_recall": [lambda t, c: [precision_score(t, c), recall_score(t, c)]],
    "my_cross_predict": [row_by_row],
}
