"""What the panels and questions of lessons 01 to 04 share."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.tree import DecisionTreeClassifier

from lessons._shared.model_checks import arrays
from lessons._shared.regions import GRID, planes, points, shading
from lessons._shared.toys import train_and_test
from rolab import NaiveBayes, OracleClassifier, toy
from rolab.panels import Panel, Picture
from rolab.plots.theme import as_text, figure

TEN_SEEDS = range(2, 12)  # seed 1 draws the test rows


@dataclass(frozen=True)
class Base:
    """A classifier to make members of, and the code that makes it."""

    name: str
    model: Any
    code: str

    def with_oracle(self) -> "Base":
        return Base(
            f"{self.name} with an oracle",
            OracleClassifier(self.model, oracle="linear", random_state=42),
            f'rolab.OracleClassifier({self.code}, oracle="linear", random_state=42)',
        )


BAYES = Base("Naive Bayes", NaiveBayes(), "rolab.NaiveBayes()")
TREE = Base(
    "decision tree",
    DecisionTreeClassifier(random_state=42),
    "DecisionTreeClassifier(random_state=42)",
)
STUMP = Base(
    "stump",
    DecisionTreeClassifier(max_depth=1, random_state=42),
    "DecisionTreeClassifier(max_depth=1, random_state=42)",
)
ORACLE_BAYES = BAYES.with_oracle()
IMPORT_TREE = "from sklearn.tree import DecisionTreeClassifier\n"


class Problem:
    """Training rows of a toy set, and 2,000 new rows with true labels to be scored on."""

    def __init__(self, name: str, **options: Any) -> None:
        self.train = toy(name, **options)
        self.test = train_and_test(name)[1]
        self._clean = partial(toy, name, **options | {"noise": 0})
        self.truth = self.test.y.cat.codes.to_numpy()
        arguments = "".join(f", {key}={value:g}" for key, value in options.items() if value)
        self.code = (
            f'import rolab\n\ntrain = rolab.toy("{name}"{arguments})\n'
            f'test = rolab.toy("{name}", n_rows=2000, seed=1)\n'
        )

    @cached_property
    def flipped(self) -> np.ndarray:
        """True for each training row whose label the noise has changed."""
        return (self.train.y != self._clean().y).to_numpy()

    def fit(self, model: Any) -> Any:
        return model.fit(self.train.X, self.train.y)

    def accuracy(self, proba: np.ndarray) -> Any:
        """Of (…, test rows, classes): a number, or one for each member or stage."""
        return (proba.argmax(axis=-1) == self.truth).mean(axis=-1)

    def score(self, model: Any) -> float:
        return float(self.accuracy(model.predict_proba(self.test.X)))


def training_seed(presses: int) -> int:
    """The seed after some presses of a button: any but the test rows' own."""
    return presses + 1 if presses else 0


def your_models(models: Mapping[str, Any], name: str, *, noise: float = 0) -> Panel:
    """The regions of classifiers that take NumPy arrays, on a toy set."""
    problem = Problem(name, noise=noise)
    train, test = problem.train, problem.test

    def support_of(model: Any, X: np.ndarray) -> np.ndarray:
        trained = clone(model).fit(*arrays(train))
        if hasattr(trained, "predict_proba"):
            return trained.predict_proba(X)
        return np.asarray(trained.predict(X))[:, None] == trained.classes_

    def draw() -> Picture:
        places = pd.concat([GRID, test.X]).to_numpy()
        traces = []
        results = []
        for subplot, (title, model) in enumerate(models.items()):
            try:
                support = np.asarray(support_of(model, places), dtype=float)
            except NotImplementedError:
                results.append(f"{title} waits for the exercises above.")
            else:
                if support.shape != (len(places), 2) or not (support.sum(axis=1) > 0).all():
                    raise ValueError(
                        f"{title} must give two numbers for each row, with a sum above 0. "
                        "Do the exercises above pass their checks?"
                    )
                on_grid, on_test = np.split(support[:, 1] / support.sum(axis=1), [len(GRID)])
                traces.append(shading(on_grid.clip(0, 1), subplot))
                right = np.mean((on_test > 0.5) == test.y.cat.codes.to_numpy())
                results.append(f"{title} gets {right:.1%} of the new rows right.")
            traces += points(train, subplot, size=5)
        layout = planes([*map(as_text, models)], height=430)
        return Picture(figure(traces, **layout), " ".join(results))

    return Panel(f"Your code on {name}", draw)
