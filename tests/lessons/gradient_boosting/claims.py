"""The worked examples come from scikit-learn, or from small steps along each loss."""

import numpy as np
from scipy.special import expit, log_expit
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from lessons.gradient_boosting.wave import FOLLOWED, wave
from tests.lessons.measures import percents

GIVEN = "0.5 10 16 35 100 200 400"

FOUR_X = np.arange(1, 5)[:, None]
FOUR_Y = np.array([2, 4, 10, 16])


def stages(X, y, at, n_rounds, rate=1, depth=1):
    model = GradientBoostingRegressor(n_estimators=n_rounds, learning_rate=rate, max_depth=depth)
    return np.array([np.full(len(at), y.mean()), *model.fit(X, y).staged_predict(at)])


def errors_on_new_rows(rate):
    X_new, y_new = wave(2000, seed=1)
    return ((stages(*wave(), X_new, 200, rate, depth=2) - y_new) ** 2).mean(axis=1)


def minus_slope(loss, at):
    return (loss(at - 1e-6) - loss(at + 1e-6)) / 2e-6


def _log_loss(F):
    return -log_expit(F)


def _exponential_loss(F):
    return np.exp(-F / 2)


def _half_squared_error(F):
    return (16 - F) ** 2 / 2


def claims(run):
    X, y = wave()
    yield "has one feature and", len(y)
    yield "If a row's $y$ is", 16, 13, 16 - 13
    row = stages(X, y, X[[FOLLOWED]], 2)[:, 0]
    yield "The row has $y =", y[FOLLOWED], row[0], *np.diff(row), row[2]

    start, first, second = four = stages(FOUR_X, FOUR_Y, FOUR_X, 2)
    yield "We start at their mean,", start[0]
    yield "| $y$ |", *FOUR_Y
    yield "| start |", *start
    yield "| residual |", *(FOUR_Y - start)
    yield "| first stump |", *(first - start), *first
    yield "| new residual |", *(FOUR_Y - first)
    yield "| second stump |", *(second - first), *second
    yield "The last row's prediction is", start[3], *np.diff(four[:, 3])
    yield "The mean squared error goes from", *((FOUR_Y - four) ** 2).mean(axis=1)

    loss, pull = _half_squared_error(8), minus_slope(_half_squared_error, 8)
    yield "At $F = 8$, the loss is", loss, 0.01, loss - _half_squared_error(8.01), -pull, pull
    slow = stages(FOUR_X, FOUR_Y, FOUR_X, 1, rate=0.1)
    yield "So far it was 1. With $\\eta =", 0.1, *slow[:, 3], 1, first[3]

    whole, tenth = errors_on_new_rows(1), errors_on_new_rows(0.1)
    yield "of 1, the lowest error is", whole.min(), whole.argmin(), 0.1, tenth.min(), tenth.argmin()
    losses = [0.50, 0.40, 0.42, 0.37, 0.39, 0.41]
    yield "Say that it goes", *losses
    yield "keep the model of round", run.namespace["best_round"](losses, 2)

    yield "At $F = 2$, we give this row", expit(2), minus_slope(_log_loss, 2)
    yield "At $F = -2$, we give it", expit(-2), minus_slope(_log_loss, -2)
    leaf = np.mean(np.array([1, 1, 1, 0]) - expit(0))
    yield "Three residuals are", 1 - expit(0), -expit(0), leaf, 1, leaf, expit(leaf)
    newton = GradientBoostingClassifier(n_estimators=1, learning_rate=1, init="zero")
    newton.fit(np.zeros((4, 1)), list("bbba"))
    yield "your step is", leaf, newton.decision_function([[0]])[0]

    title = "Gradient boosting for two"
    yield "and 100 of them get", percents(run, title, depth=2, now=100)[1]
    noisy = {"name": "moons", "depth": 3, "is_noisy": True}
    early, late = (percents(run, title, now=now, **noisy)[1] for now in (10, 200))
    yield "2. Round 10 gets", early, 200, late

    yield "both residuals have size", minus_slope(_exponential_loss, 0)
    yield "the log loss gives", minus_slope(_log_loss, -4), 1, minus_slope(_exponential_loss, -4)
