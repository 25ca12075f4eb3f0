"""What each column can do alone. One that does much may have been filled in after the class."""

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from rolab.comparison.trial import Trial

MOST_ROWS = 5000  # that are used


def scores_alone(X: pd.DataFrame, trial: Trial) -> pd.Series:
    """Each column's score by the metric, best first: the odd folds predict the even, and back."""
    rows = np.random.default_rng(0).permutation(len(trial.unit))[:MOST_ROWS]
    X, y = X.loc[trial.run.truth.index[rows]], trial.run.truth.cat.codes.to_numpy()[rows]
    weights = trial.weights[trial.metric][rows]
    is_odd = trial.fold[0, rows] % 2 == 1
    scores = {}
    if is_odd.any() and not is_odd.all():
        for name, column in X.items():
            by_even = predicted_by(column, y, ~is_odd)
            by_odd = predicted_by(column, y, is_odd)
            scores[name] = np.average(np.where(is_odd, by_even, by_odd) == y, weights=weights)
    return pd.Series(scores, dtype=float).sort_values(ascending=False, kind="stable")


def predicted_by(column: pd.Series, y: np.ndarray, is_training: np.ndarray) -> np.ndarray:
    """Each row's class, learnt from the training rows: by a few thresholds, or by its label."""
    if column.dtype == float:
        ranks = column.rank().fillna(0).to_numpy()[:, np.newaxis]
        tree = DecisionTreeClassifier(max_leaf_nodes=len(np.unique(y)) + 1, random_state=0)
        return tree.fit(ranks[is_training], y[is_training]).predict(ranks)
    labels = pd.factorize(column, use_na_sentinel=False)[0]
    votes = np.zeros((labels.max() + 1, y.max() + 1))
    np.add.at(votes, (labels, y), is_training)
    commonest = votes.sum(axis=0).argmax()
    return np.where(votes.any(axis=1), votes.argmax(axis=1), commonest)[labels]
