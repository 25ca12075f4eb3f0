"""What students might answer in lesson 01d, and what its questions must reveal."""

import math

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

from tests.lessons.slips import slipped, with_slips

CLASS = "MyLogisticRegression"
REVEALS = {
    "separable-rows": "It keeps growing",
    "second-stage": (60, 75),
    "logistic-chequerboard": (45, 55),
}
WRONG = {
    "sigmoid": [
        (lambda z: expit(-z), "Check the sign"),
        (lambda z: math.e**z, "the odds"),
        (lambda z: 1 / 1 + np.exp(-z), "brackets"),
    ],
    "mean_log_loss": [
        (lambda y, p: np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)), "minus that"),
        (lambda y, p: log_loss(y, p, labels=[0, 1], normalize=False), "Take the mean"),
        (lambda y, p: -np.log(p).mean(), "`1 - p`"),
    ],
    "log_loss_gradient": [
        (lambda X, y, p: (y - p) @ X / len(X), "uphill"),
        (lambda X, y, p: (p - y) @ X, "number of rows"),
        (lambda X, y, p: ((p - y) * X.T).mean(), "each column"),
    ],
    **with_slips(
        CLASS,
        ("self.coef_ -=", "self.coef_ +=", "subtract each slope"),
        ("self.learning_rate * np.mean", "np.mean", "Multiply every slope"),
        ("range(self.n_steps)", "range(1)", "three are not"),
        (" + self.penalty * self.coef_", "", "not with a penalty"),
        ("np.mean(p - y)", "(np.mean(p - y) + self.penalty * self.intercept_)", "nothing to the"),
        ("[1 - p, p]", "[p, 1 - p]", "and then `p`"),
        ("np.column_stack([1 - p, p])", "p", "a column for each class"),
    ),
}
RIGHT = {
    "sigmoid": [expit, lambda z: [math.exp(each) / (1 + math.exp(each)) for each in z]],
    "mean_log_loss": [
        lambda y, p: log_loss(y, p, labels=[0, 1]),
        lambda y, p: -np.log(np.prod(p**y * (1 - p) ** (1 - y))) / len(y),
    ],
    "log_loss_gradient": [
        lambda X, y, p: [np.mean((p - y) * column) for column in X.T],
        lambda X, y, p: (X * (p - y)[:, None]).mean(axis=0),
    ],
    CLASS: [
        slipped(CLASS, "log_loss_gradient(X, y, p)", "(p - y) @ X / len(X)"),
        slipped(CLASS, "np.column_stack([1 - p, p])", "np.array([[1 - q, q] for q in p])"),
    ],
}
