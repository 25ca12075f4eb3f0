"""The panel of lesson 00."""

import inspect

import numpy as np

from lessons._shared.regions import DASHED, GRID, LIMIT, key, planes, points, shading, stroke
from lessons._shared.toys import loading_code, train_and_test
from rolab import NaiveBayes, OracleClassifier
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import figure

__all__ = ["one_cut"]


class Cut:
    def __init__(self, at: float) -> None:
        self.at = at

    def fit(self, points: np.ndarray, rng: np.random.Generator) -> None:
        pass

    def side(self, points: np.ndarray) -> np.ndarray:
        return points[:, 0] > self.at  # an oracle sees each feature scaled to run from 0 to 1


def one_cut() -> Panel:
    """One upright cut that slides across the plane, with a Naive Bayes on each side of it."""
    train, test = train_and_test("figure-1")
    alone = NaiveBayes().fit(train.X, train.y)
    unchanging = [shading(alone.predict_proba(GRID)[:, 1]), *points(train), *points(train, 1)]
    unchanging.append(key("the cut", dash=DASHED))
    score_alone = alone.score(test.X, test.y)

    def draw(at: float) -> Picture:
        model = OracleClassifier(oracle=Cut(at)).fit(train.X, train.y)
        x1 = train.X["x1"].min() + at * np.ptp(train.X["x1"])
        cut = stroke([np.array([[x1, -LIMIT], [x1, LIMIT]])], 1, dash=DASHED)
        traces = [*unchanging, shading(model.predict_proba(GRID)[:, 1], 1), cut]
        titles = ["One Naive Bayes", "One Naive Bayes on each side of the cut"]
        return Picture(
            figure(traces, **planes(titles, height=430)),
            f"Of 2,000 new rows, one Naive Bayes gets {score_alone:.1%} right. "
            f"With the cut, two of them get {model.score(test.X, test.y):.1%}.",
            f"import numpy as np\n{loading_code('figure-1')}\n{inspect.getsource(Cut)}\n"
            f"model = rolab.OracleClassifier(oracle=Cut({at:.2f})).fit(train.X, train.y)\n"
            'print(f"{model.score(test.X, test.y):.1%}")',
        )

    where = controls.slider("How far across the cut is", 0, 1, 0.1, step=0.02, readout=".0%")
    return Panel("One cut, two classifiers", draw, {"at": where})
