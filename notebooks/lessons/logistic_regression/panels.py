"""The panels of lesson 01d."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

from lessons._shared import regions
from lessons._shared.toys import loading_code, train_and_test
from lessons._shared.wording import counted
from lessons.logistic_regression import descent, figures, plane, two_stages
from lessons.logistic_regression.descent import MARKS, MIXED, SEPARABLE
from rolab.panels import Panel, Picture, controls, show
from rolab.plots.theme import axis, figure

__all__ = [
    "boundaries",
    "downhill",
    "fit_by_hand",
    "likelihood_curve",
    "long_run",
    "second_stage",
    "sigmoid_curve",
]

STEPS = [1, 2, 3, 5, 10, 20, 50, 100]
CLAIM_EDGES = [0, 0.6, 0.7, 0.8, 0.9, 0.99, 1]
MESSAGES_CODE = """\
import numpy as np
from scipy.special import expit  # SciPy's name for the sigmoid

x, y = np.arange(5), np.array({labels})
"""
DESCENT_CODE = """\
a = b = 0
for _ in range({n_steps}):
    p = expit(a + b * x)
    a -= {rate} * np.mean(p - y)
    b -= {rate} * (np.mean((p - y) * x){penalty_slope})
print(f"{{a:.2f}} {{b:.2f}}")"""


def sigmoid_curve() -> Panel:
    z = pd.Series(np.linspace(-6, 6, 121))
    marked = pd.Series([-np.log(4), 0, np.log(4), 5])
    picture = figures.marked_curve(
        expit(z).set_axis(z),
        expit(marked).set_axis(marked),
        axis("log-odds z"),
        axis("probability p", range=[-0.05, 1.15]),
    )
    return show(picture, title="The sigmoid", caption="Any log-odds becomes a probability.")


def likelihood_curve() -> Panel:
    def likelihood(chances: np.ndarray) -> pd.Series:
        return pd.Series(chances**3 * (1 - chances), chances)

    picture = figures.marked_curve(
        likelihood(np.linspace(0, 1, 101)),
        likelihood(np.array([0.5, 0.75])),
        axis("r, the chance that a spam message has the word", dtick=0.25),
        axis("likelihood", range=[0, 0.125]),
    )
    caption = "The probability of seeing yes, yes, yes, no, for each value of r."
    return show(picture, title="A likelihood", caption=caption)


def fit_by_hand() -> Panel:
    """The student chooses the intercept and the coefficient for the five messages."""

    def draw(a: float, b: float) -> Picture:
        loss = descent.loss(MIXED, a, b)
        return Picture(
            figures.fit_by_hand(a, b),
            f"The likelihood is {np.exp(-len(MARKS) * loss):.3f}, and the log loss is {loss:.3f}.",
            MESSAGES_CODE.format(labels=list(MIXED)) + f"p = expit({a} + {b} * x)\n"
            "of_true_class = np.where(y == 1, p, 1 - p)\n"
            'print(f"{of_true_class.prod():.3f} {-np.log(of_true_class).mean():.3f}")',
        )

    knobs = {
        "a": controls.slider("Intercept a", -5, 1, -2, step=0.5),
        "b": controls.slider("Coefficient b", -1, 3, 1, step=0.25),
    }
    return Panel("Fit the curve by hand", draw, knobs)


def downhill() -> Panel:
    """Gradient descent on the five messages, at a learning rate that may be too large."""
    lowest = descent.path(MIXED, 1, 1000).iloc[-1]

    def draw(rate: float, n_steps: int) -> Picture:
        steps = descent.path(MIXED, rate, STEPS[-1]).loc[:n_steps]
        a, b, loss = steps.iloc[-1]
        return Picture(
            figures.descent(steps, lowest, STEPS[-1]),
            f"After {counted(n_steps, 'step')}, a = {a:z.2f}, b = {b:z.2f} and the log loss is "
            f"{loss:.3f}. The lowest possible is {lowest['loss']:.3f}.",
            MESSAGES_CODE.format(labels=list(MIXED))
            + DESCENT_CODE.format(n_steps=n_steps, rate=rate, penalty_slope=""),
        )

    knobs = {
        "rate": controls.steps("Learning rate η", [0.1, 0.5, 1, 2, 4], 1),
        "n_steps": controls.steps("Steps", STEPS, 20),
    }
    return Panel("Walking downhill", draw, knobs)


def long_run() -> Panel:
    """Gradient descent on messages that one threshold separates, with and without a penalty."""

    def draw(n_steps: int, penalty: float) -> Picture:
        steps = descent.separable_path(penalty).loc[:n_steps]
        a, b, loss = steps.iloc[-1]
        return Picture(
            figures.long_run(steps),
            f"After {n_steps:,} steps, a = {a:.2f}, b = {b:.2f} and the log loss is {loss:.3f}. "
            f"A message with three marks gets P(spam) = {expit(a + 3 * b):.1%}.",
            MESSAGES_CODE.format(labels=list(SEPARABLE))
            + DESCENT_CODE.format(n_steps=n_steps, rate=0.5, penalty_slope=f" + {penalty} * b"),
        )

    knobs = {
        "n_steps": controls.steps("Steps", descent.LONG_RUN, 10),
        "penalty": controls.steps("Penalty λ", [0, 0.01, 0.1, 1], 0),
    }
    return Panel("A long run", draw, knobs)


def second_stage() -> Panel:
    """NB's calibration, before and after logistic regression is fitted to its log-odds."""

    def draw(name: str, corrected: bool) -> Picture:
        rows = two_stages.held_out(name, corrected)
        groups = rows.groupby(pd.cut(rows["claims"].clip(upper=1), CLAIM_EDGES), observed=True)
        claims, is_right, loss = rows.mean()
        who = "With the second stage, NB" if corrected else "NB alone"
        return Picture(
            figures.calibration(groups.mean().assign(rows=groups.size())),
            f"{who} claims to be {claims:.1%} sure on average, and is right on {is_right:.1%} of "
            f"the held-out rows. Its log loss is {loss:.2f}.",
            "from lessons.logistic_regression.two_stages import held_out\n\n"
            f"claims, is_right, loss = held_out({name!r}, corrected={corrected}).mean()\n"
            'print(f"{claims:.1%} {is_right:.1%} {loss:.2f}")',
        )

    knobs = {
        "name": controls.choice("Data set", two_stages.SETS),
        "corrected": controls.toggle("Add the second stage"),
    }
    return Panel("NB with a second stage", draw, knobs)


def boundaries(model_class: type) -> Panel:
    """The regions of the student's classifier, on sets with two features."""

    @cache
    def draw(name: str, with_product: bool) -> Picture:
        model = plane.trained(model_class(), name, with_product)
        chances = model.predict_proba(plane.features(regions.GRID, with_product))[:, 1]
        train, _ = train_and_test(name)
        parts = [regions.shading(chances), *regions.points(train), regions.boundary(chances)]
        return Picture(
            figure([*parts, regions.key("boundary")], **regions.planes([name], height=400)),
            f"On {name}, it gets {plane.accuracy(model, name, with_product):.1%} of 2,000 new "
            "rows right.",
            _boundary_code(name, with_product),
        )

    knobs = {
        "name": controls.choice("Data set", ["blobs", "moons", "figure-1"]),
        "with_product": controls.toggle("Add the feature x1 × x2"),
    }
    return Panel("Your logistic regression", draw, knobs)


def _boundary_code(name: str, with_product: bool) -> str:
    table = "data.X.assign(product=data.X.x1 * data.X.x2)" if with_product else "data.X"
    return (
        f"{loading_code(name)}\n\ndef arrays(data):\n"
        f"    return {table}.to_numpy(), data.y.to_numpy(dtype=str)\n\n\n"
        "model = Logistic().fit(*arrays(train))  # the class from this cell\n"
        'print(f"{model.score(*arrays(test)):.1%}")'
    )
