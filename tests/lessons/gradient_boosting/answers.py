"""What students might answer in lesson 04c, and what its questions must reveal."""

import numpy as np
from scipy.special import expit
from sklearn.base import clone

from tests.lessons.slips import slipped, with_slips

REVEALS = {"lowest-error": (20, 35), "two-questions": (97, 100), "against-the-forest": (11, 11)}


def _in_place(tree, X, residuals, F, rate):
    F += tree.fit(X, residuals).predict(X) * rate
    return F


def _by_leaf(tree, X, residuals, F, rate):
    leaves = tree.fit(X, residuals).apply(X)
    return F + rate * np.array([residuals[leaves == leaf].mean() for leaf in leaves])


def _by_prefixes(losses, patience):
    bests = [np.argmin(losses[:seen]) + 1 for seen in range(1, len(losses) + 1)]
    stops = [best for seen, best in enumerate(bests, start=1) if seen - best >= patience]
    return stops[0] if stops else bests[-1]


def _by_looking_ahead(losses, patience, kept=1):
    better = np.flatnonzero(losses[kept : kept + patience] < losses[kept - 1])
    return _by_looking_ahead(losses, patience, kept + 1 + better[0]) if len(better) else kept


_ROUND = "F = boosting_round(tree, X, self.find_residuals(y, F), F, self.learning_rate)"
WRONG = {
    "boosting_round": [
        (lambda tree, X, r, F, rate: F + tree.fit(X, r).predict(X), "by `learning_rate`"),
        (lambda tree, X, r, F, rate: F - rate * tree.fit(X, r).predict(X), "uphill"),
        (lambda tree, X, r, F, rate: F + rate * r, "A new row has no residual"),
        (lambda tree, *others: _in_place(clone(tree), *others), "not a copy"),
    ],
    "best_round": [
        (lambda losses, patience: list(losses).index(min(losses)) + 1, "best round of all"),
        (lambda losses, patience: _by_prefixes(losses, patience) - 1, "counted from 1"),
        (lambda losses, patience: _by_prefixes(losses, 1), "first round with no new best"),
        (slipped("best_round", "loss < losses", "loss <= losses"), "only equals"),
    ],
    "log_loss_residuals": [
        (lambda y, F: expit(F) - y, "uphill"),
        (lambda y, F: y - F, "sigmoid first"),
        (lambda y, F: y - 1 / (1 + np.exp(F)), "class `a`"),
    ],
    **with_slips(
        "MyGradientBoosting",
        ("F = boosting_round", "boosting_round", "keep the new `F`"),
        ("self.find_residuals(y, F)", "y - F", "whichever loss"),
        ("max_depth=self.max_depth", "max_depth=1", "`self.max_depth`"),
        ("self.start + np.cumsum", "np.cumsum", "`staged_predict` is not"),
        ("self.learning_rate * tree", "tree", "`staged_predict` is not"),
        ("    self.trees_.append", "self.trees_.append", "one tree for each"),
    ),
}
RIGHT = {
    "boosting_round": [_in_place, _by_leaf],
    "best_round": [_by_prefixes, _by_looking_ahead],
    "log_loss_residuals": [lambda y, F: y - expit(F), lambda y, F: y - (1 + np.tanh(F / 2)) / 2],
    "MyGradientBoosting": [
        slipped(
            "MyGradientBoosting",
            _ROUND,
            "F += self.learning_rate * tree.fit(X, self.find_residuals(y, F)).predict(X)",
        ),
        slipped(
            "MyGradientBoosting",
            "np.cumsum(steps, axis=0)",
            "np.tri(len(steps)) @ np.array(steps)",
        ),
    ],
}
