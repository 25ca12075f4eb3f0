"""Gradient boosting for two classes, on the toy sets."""

from functools import lru_cache

import numpy as np

from lessons._shared import committees as parts
from lessons._shared.ensembles import Problem
from lessons._shared.regions import GRID, boundary, plane, points, shading
from lessons.gradient_boosting.exercises import log_loss_residuals
from lessons.gradient_boosting.heavy_exercises import MyGradientBoosting
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import GREEN, GREY, axis, figure

SHOWN_ROUNDS = [1, 2, 5, 10, 20, 50, 100, 200]
TOYS = {"chequerboard": "figure-1", "moons": "moons"}
LOOP_CODE = """y = (train.y == "b").to_numpy()
F, F_new = np.zeros(len(y)), np.zeros(len(test.y))
for _ in range({now}):
    tree = DecisionTreeRegressor(max_depth={depth}, random_state=0)
    tree.fit(train.X, y - 1 / (1 + np.exp(-F)))
    F, F_new = F + tree.predict(train.X), F_new + tree.predict(test.X)
print(f"{{np.mean((F_new > 0) == (test.y == 'b')):.1%}}")"""


class ToyRun:
    """Log loss, a learning rate of 1, and the accuracies after each round."""

    def __init__(self, name: str, depth: int, noise: float = 0, seed: int = 0) -> None:
        self.problem = Problem(name, noise=noise, seed=seed)
        X = self.problem.train.X.to_numpy()
        y = self.problem.train.y.cat.codes.to_numpy()
        model = MyGradientBoosting(log_loss_residuals, 0, SHOWN_ROUNDS[-1], 1, depth).fit(X, y)
        on_new = model.staged_predict(self.problem.test.X.to_numpy())
        self.training_accuracy = ((model.staged_predict(X) > 0) == y).mean(axis=1)
        self.new_accuracy = ((on_new > 0) == self.problem.truth).mean(axis=1)
        on_grid = model.staged_predict(GRID.to_numpy())
        self.proba = {now: 1 / (1 + np.exp(-on_grid[now - 1])) for now in SHOWN_ROUNDS}


def two_classes() -> Panel:
    """The regions and the accuracies, for trees of several depths, with or without wrong labels."""
    run_of = lru_cache(maxsize=12)(ToyRun)
    chart = (
        axis("round", type="log", range=[-0.05, 2.35], tickvals=SHOWN_ROUNDS),
        parts.shares("accuracy", 0.3, 1.02),
    )

    def draw(now: int, depth: int, name: str, is_noisy: bool) -> Picture:
        run = run_of(name, depth, 0.2 if is_noisy else 0)
        traces = [
            shading(run.proba[now]),
            boundary(run.proba[now]),
            *points(run.problem.train, size=5),
            parts.curve(run.training_accuracy, "training rows", GREY, 1, dash="dash"),
            parts.curve(run.new_accuracy, "new rows", GREEN, 1),
        ]
        titles = [f"The sum after round {now}", "Accuracy, round by round"]
        layout = parts.side_by_side(titles, plane(), chart)
        return Picture(
            figure(traces, **layout, shapes=[parts.rule(1, x=now)]),
            f"After round {now}, it agrees with {run.training_accuracy[now - 1]:.1%} of the "
            f"training labels, and gets {run.new_accuracy[now - 1]:.1%} of the new rows right.",
            "import numpy as np\nfrom sklearn.tree import DecisionTreeRegressor\n"
            f"{run.problem.code}{LOOP_CODE.format(now=now, depth=depth)}",
        )

    return Panel(
        "Gradient boosting for two classes",
        draw,
        {
            "now": controls.steps("Round", SHOWN_ROUNDS, 100),
            "depth": controls.choice("Depth", [1, 2, 3]),
            "name": controls.choice("Data set", TOYS),
            "is_noisy": controls.toggle("Flip 20% of the labels"),
        },
    )
