"""What students might answer in lesson 05b, and what its questions must reveal."""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import KFold, ParameterGrid, cross_val_score, train_test_split

from tests.lessons.slips import slipped, with_slips


def by_scikit_learn(n, rng):
    seed = rng.integers(1000)
    train, rest = train_test_split(range(n), train_size=n // 2, random_state=seed)
    return [train, rest[: n // 4], rest[n // 4 :]]


def by_labels(n, rng):
    part = rng.permutation(np.repeat([0, 1, 2], [n // 2, n // 4, n - n // 2 - n // 4]))
    return tuple(np.flatnonzero(part == k) for k in range(3))


def by_growing(options):
    settings = [{}]
    for name in reversed(options):
        settings = [old | {name: value} for old in settings for value in options[name]]
    return settings


class ByCrossValScore(ClassifierMixin, BaseEstimator):
    def __init__(self, make_model, options, n_folds=3):
        self.make_model, self.options, self.n_folds = make_model, options, n_folds

    def fit(self, X, y):
        def score(setting):
            return cross_val_score(self.make_model(**setting), X, y, cv=KFold(self.n_folds)).mean()

        self.classes_, self.best_setting_ = np.unique(y), max(by_growing(self.options), key=score)
        self.best_score_ = score(self.best_setting_)
        self.best_model_ = self.make_model(**self.best_setting_).fit(X, y)
        return self

    def predict(self, X):
        return self.best_model_.predict(X)


REVEALS = {"deeper": "It rises, and then falls", "winners-lead": "Little or none"}
WRONG = {
    **with_slips(
        "three_way_split",
        ("order = rng.permutation(n)", "rng.permutation(order := np.arange(n))", "shuffled copy"),
        ("rng.permutation(n)", "np.arange(n)", "do not shuffle"),
        ("rng.permutation(n)", "np.random.permutation(n)", "not with `np.random`"),
        ("order[half + quarter :]", "order[half:]", "a row twice"),
        ("order[half + quarter :]", "order[n - quarter :]", "must be in one part"),
    ),
    "grid": [
        (lambda o: [{k: o[k][i] for k in o} for i in range(min(map(len, o.values())))], "`zip`"),
        (lambda o: [{k: v} for k, values in o.items() for v in values], "only one name"),
        (lambda o: [tuple(each.values()) for each in by_growing(o)], "list of dicts"),
    ],
    **with_slips(
        "MyGridSearch",
        ("default_rng(0)", "default_rng(len(scores))", "different folds"),
        ("settings[np.argmax(scores)]", "setting", "the second one"),
        ("**self.best_setting_", "**setting", "another setting"),
        (").fit(X, y)", ")", "on all of `X`"),
        ("max(scores)\n", "scores[-1]\n", "best setting's accuracy"),
        (
            "my_cross_predict(self.make_model(**setting), X, y, self.n_folds, rng)",
            "self.make_model(**setting).fit(X, y).predict(X)",
            "on its training rows",
        ),
    ),
}
RIGHT = {
    "three_way_split": [by_scikit_learn, by_labels],
    "grid": [lambda options: list(ParameterGrid(options)), by_growing],
    "MyGridSearch": [ByCrossValScore, slipped("MyGridSearch", "default_rng(0)", "default_rng(7)")],
}
