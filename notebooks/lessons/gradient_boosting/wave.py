"""The panels on a made-up wave: one feature, and a number to predict."""

from functools import cache

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from lessons._shared import committees as parts
from lessons._shared.regions import key
from lessons.gradient_boosting.heavy_exercises import MyGradientBoosting, squared_error_residuals
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import BLUE, GREEN, INK, ORANGE, RED, Spec, axis, figure, on_subplot

ALONG = np.linspace(0, 6, 601)[:, None]
FOLLOWED = 9  # the row that the caption follows, near the top of the wave
MANY_ROUNDS = 200
WAVE_CODE = """import numpy as np

def wave(n_rows, seed):
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 6, n_rows))
    return x[:, None], np.sin(x) + rng.normal(0, 0.3, n_rows)

X, y = wave(40, seed=0)
"""
IMPORT_BOOSTING = "from sklearn.ensemble import GradientBoostingRegressor\n"


def wave(n_rows: int = 40, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """X and y: a sine wave, with random noise added to each y."""
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 6, n_rows))
    return x[:, None], np.sin(x) + rng.normal(0, 0.3, n_rows)


class WaveRun:
    """Boosting on the wave. In each array, place 0 is the start and place k is after round k."""

    def __init__(self, n_rounds: int, learning_rate: float, depth: int) -> None:
        X, y = wave()
        X_new, y_new = wave(2000, seed=1)
        self.model = MyGradientBoosting(
            squared_error_residuals, y.mean(), n_rounds, learning_rate, depth
        ).fit(X, y)
        self.at_rows = self._stages(X)
        self.along = self._stages(ALONG)
        self.training_error = ((y - self.at_rows) ** 2).mean(axis=1)
        self.new_error = ((y_new - self._stages(X_new)) ** 2).mean(axis=1)

    def _stages(self, X: np.ndarray) -> np.ndarray:
        return np.vstack([np.full(len(X), self.model.start), self.model.staged_predict(X)])


def _axes(title: str) -> parts.Axes:
    return axis("x", range=[-0.15, 6.15]), axis(title, range=[-2.1, 2.1])


def _dots(x: np.ndarray, y: np.ndarray, name: str, subplot: int = 0, **marker: object) -> Spec:
    trace = {"type": "scatter", "mode": "markers", "x": x, "y": y, "name": name}
    look = {"color": BLUE, "size": 7, **marker}
    return trace | {"marker": look, "showlegend": bool(name), **on_subplot(subplot)}


def _line(values: np.ndarray, name: str, subplot: int = 0, **line: object) -> Spec:
    return key(name, **line) | {"x": ALONG[:, 0], "y": values, **on_subplot(subplot)}


def _sticks(x: np.ndarray, start: np.ndarray, end: np.ndarray, subplot: int = 0) -> Spec:
    """An upright line for each residual."""
    heights = np.column_stack([start, end, np.full(len(x), np.nan)]).ravel()
    where = {"x": np.repeat(x, 3), "y": heights, **on_subplot(subplot)}
    return key("residual", color=RED, width=1) | where | {"showlegend": subplot == 0}


def regression_tree() -> Panel:
    """One regression tree, and what it leaves over."""
    X, y = wave()
    x = X[:, 0]
    layout = dict(zip(("xaxis", "yaxis"), _axes("y"), strict=True)) | parts.roomy(380)

    def draw(depth: int) -> Picture:
        tree = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, y)
        said = tree.predict(X)
        traces = [
            _sticks(x, said, y),
            _line(tree.predict(ALONG), "the tree's prediction"),
            _dots(x, y, "training row"),
        ]
        return Picture(
            figure(traces, **layout),
            f"The tree has {tree.get_n_leaves()} leaves. The mean of the squared residuals is "
            f"{np.mean((y - said) ** 2):.3f}.",
            f"from sklearn.tree import DecisionTreeRegressor\n{WAVE_CODE}"
            f"tree = DecisionTreeRegressor(max_depth={depth}, random_state=0).fit(X, y)\n"
            'print(f"{np.mean((y - tree.predict(X)) ** 2):.3f}")',
        )

    return Panel("A regression tree", draw, {"depth": controls.slider("Depth", 1, 5, 1)})


def leftovers() -> Panel:
    """Stumps that are added whole, a round at a time, with one row followed through them."""
    X, y = wave()
    x = X[:, 0]
    run = WaveRun(12, 1.0, 1)
    ring: Spec = {"symbol": "circle-open", "size": 16, "color": INK, "line": {"width": 2}}

    def draw(now: int) -> Picture:
        before = run.at_rows[now - 1]
        after = run.at_rows[now]
        residuals = y - before
        traces = [
            _sticks(x, before, y),
            _line(run.along[now - 1], "the sum so far"),
            _dots(x, y, "training row"),
            _dots(x[[FOLLOWED]], y[[FOLLOWED]], "", **ring),
            _sticks(x, np.zeros(len(x)), residuals, 1),
            _line(run.along[now] - run.along[now - 1], "the new stump", 1, color=GREEN, width=3),
            _dots(x, residuals, "", 1, color=RED, symbol="diamond"),
            _dots(x[[FOLLOWED]], residuals[[FOLLOWED]], "", 1, **ring),
        ]
        titles = [f"The sum before round {now}", f"Its residuals, and stump {now}"]
        return Picture(
            figure(traces, **parts.side_by_side(titles, _axes("y"), _axes("residual"))),
            f"The circled row has y = {y[FOLLOWED]:.2f}. The sum says {before[FOLLOWED]:z.2f}, so "
            f"its residual is {residuals[FOLLOWED]:z.2f}. The stump adds "
            f"{(after - before)[FOLLOWED]:z.2f}, which makes {after[FOLLOWED]:z.2f}. The mean "
            f"squared error of all the rows falls from {run.training_error[now - 1]:.3f} to "
            f"{run.training_error[now]:.3f}.",
            f"{IMPORT_BOOSTING}{WAVE_CODE}"
            f"model = GradientBoostingRegressor(n_estimators={now}, learning_rate=1, max_depth=1)\n"
            'print(f"{np.mean((y - model.fit(X, y).predict(X)) ** 2):.3f}")',
        )

    player = controls.Player("Round", 1, 12, 1, interval=1500)
    return Panel("Fit what is left over", draw, {"now": player})


def learning_rate() -> Panel:
    """The errors on training rows and on new rows, as trees of depth 2 are added."""
    X, y = wave()
    run_of = cache(WaveRun)
    ticks = [1, 2, 5, 10, 20, 50, 100, MANY_ROUNDS]
    chart = (
        axis("round", type="log", range=[-0.05, 2.35], tickvals=ticks),
        axis("mean squared error", range=[-0.02, 0.65]),
    )

    def draw(now: int, rate: float) -> Picture:
        run = run_of(MANY_ROUNDS, rate, 2)
        best = run.new_error[: now + 1].argmin()
        errors = np.array([run.training_error[now], run.new_error[now]])
        traces = [
            _line(run.along[now], "the sum"),
            _dots(X[:, 0], y, ""),
            parts.curve(run.training_error[1 : now + 1], "training rows", BLUE, 1, dash="dash"),
            parts.curve(run.new_error[1 : now + 1], "new rows", ORANGE, 1),
            _dots(np.full(2, now), errors, "", 1, color=INK, size=9),
        ]
        titles = [f"The sum after round {now}", "The errors, round by round"]
        return Picture(
            figure(traces, **parts.side_by_side(titles, _axes("y"), chart)),
            f"The error is {errors[0]:.3f} on the training rows, and {errors[1]:.3f} on 2,000 new "
            f"rows. Their lowest so far is {run.new_error[best]:.3f}, after round {best}.",
            f"{IMPORT_BOOSTING}{WAVE_CODE}X_new, y_new = wave(2000, seed=1)\n"
            f"model = GradientBoostingRegressor(n_estimators={now}, learning_rate={rate}, "
            "max_depth=2)\n"
            'print(f"{np.mean((y_new - model.fit(X, y).predict(X_new)) ** 2):.3f}")',
        )

    return Panel(
        "The learning rate and the rounds",
        draw,
        {
            "now": controls.steps("Round", ticks, 5),
            "rate": controls.choice("Learning rate", [1, 0.3, 0.1, 0.03], 0.1),
        },
    )
