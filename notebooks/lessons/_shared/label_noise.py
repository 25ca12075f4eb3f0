"""What the panels on boosting with wrong labels share."""

import numpy as np

from lessons._shared import committees as parts
from lessons._shared.ensembles import (
    ORACLE_BAYES,
    Problem,
)
from rolab.panels import controls

ROUNDS = 25


TOYS = ["rings", "moons", "figure-1", "pinwheel"]


PRINT_SCORE = 'print(f"{model.fit(train.X, train.y).score(test.X, test.y):.1%}")'


def share_of_weight(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each round of (rounds, rows): the share of its weight that is on the `rows`."""
    return weights @ rows / weights.sum(axis=1)


def noise_controls(least: float) -> dict[str, object]:
    return {
        "noise": controls.slider("Labels flipped", least, 0.3, 0.1, step=0.05, readout=".0%"),
        # Start on a run long enough to show a restart: some stop before their first.
        "presses": controls.Counter("Draw another training set", 3),
    }


def flipped_chart() -> parts.Axes:
    return parts.counting("round", ROUNDS), parts.shares("share of all the weight", -0.01, 0.6)


def scores_code(problem: Problem, models: list[str]) -> str:
    listed = "".join(f"    rolab.{model}, random_state=42),\n" for model in models)
    return (
        f"{problem.code}base = {ORACLE_BAYES.code}\nfor model in [\n{listed}]:\n    {PRINT_SCORE}"
    )
