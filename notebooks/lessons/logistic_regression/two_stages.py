"""Logistic regression on NB's log-odds, scored on rows that neither stage has seen."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from rolab import NaiveBayes, WekaFolds, load

SETS = ["sonar", "heart-statlog", "ionosphere", "wisconsin-bc"]
TINY = 1e-300  # stands in for a probability that has been rounded to 0


def log_odds(proba: np.ndarray) -> np.ndarray:
    """From two columns of probabilities, a table with one column."""
    return np.diff(np.log(proba.clip(TINY)), axis=1)


def second_stage(X: pd.DataFrame, y: pd.Series) -> LogisticRegression:
    proba = cross_val_predict(NaiveBayes(), X, y, cv=WekaFolds(5), method="predict_proba")
    return LogisticRegression().fit(log_odds(proba), y)


@cache
def held_out(name: str, corrected: bool) -> pd.DataFrame:
    """For each row: how sure the model `claims` to be, whether it `is_right`, and its `loss`."""
    data = load(name)
    X, y = data.X, data.y.cat.codes
    proba = np.empty((len(y), 2))
    for train, test in WekaFolds(10).split(X, data.y):
        seen = X.iloc[train], y.iloc[train]
        proba[test] = NaiveBayes().fit(*seen).predict_proba(X.iloc[test])
        if corrected:
            proba[test] = second_stage(*seen).predict_proba(log_odds(proba[test]))
    of_true_class = proba[np.arange(len(y)), y].clip(TINY)
    is_right = proba.argmax(axis=1) == y
    return pd.DataFrame(
        {"claims": proba.max(axis=1), "is_right": is_right, "loss": -np.log(of_true_class)}
    )
