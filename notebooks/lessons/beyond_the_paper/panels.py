"""The panels of lesson 06c."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lessons._shared.regions import GRID, boundary, planes, points, shading
from lessons.beyond_the_paper import figures
from lessons.beyond_the_paper.examples import candidates, tilted_cloud
from lessons.beyond_the_paper.qda import QDA
from lessons.beyond_the_paper.study import (
    CHOSEN,
    DEPTHS,
    NEW_SPEAKERS,
    chosen_depths,
    new_speakers,
    scores,
)
from rolab import Dataset, NaiveBayes, stats
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import figure, on_subplot

__all__ = [
    "QDA",
    "candidates",
    "correlations",
    "depths",
    "head_to_head",
    "new_speakers",
    "scores",
    "tilted_cloud",
    "trees",
]

_IMPORT = "from lessons.beyond_the_paper import panels\n\n"
STEPS = {  # for NB and for trees, the method before and the method after
    "one classifier → S-Ensemble": (("Single", "S-Ensemble"), ("Tree", "S-Ensemble of trees")),
    "one classifier → Bagging": (("Single", "Bagging"), ("Tree", "Bagging of trees")),
    "Bagging → S-Bagging": (("Bagging", "S-Bagging"), ("Bagging of trees", "S-Bagging of trees")),
}


def depths(*, with_new_speakers: bool = False) -> Panel:
    """One data set's stored accuracy at each depth; or the vowels', tested in two ways."""
    table = scores()
    menu = controls.choice("Data set", table.index, "vehicle")
    if with_new_speakers:
        table.loc[NEW_SPEAKERS] = new_speakers()
        ways = {"rows held out at random": "vowel-nocontext", "new speakers": NEW_SPEAKERS}
        menu = controls.choice("Tested on", ways)

    def draw(name: str) -> Picture:
        own = table.loc[name]
        chosen = chosen_depths().loc[name]
        row = "new_speakers()" if name == NEW_SPEAKERS else f'scores().loc["{name}"]'
        return Picture(
            figures.by_depth(own[list(DEPTHS)], own[CHOSEN], own["Forest"]),
            f"Stored results for {name}. The ten folds chose depths from {chosen.min()} to "
            f"{chosen.max()}, and got {own[CHOSEN]:.1%}. One NB gets {own['Single']:.1%}, and the "
            f"forest {own['Forest']:.1%}.",
            f'{_IMPORT}accuracy = panels.{row}["{CHOSEN}"]\nprint(f"{{accuracy:.1%}}")',
        )

    title = "The vowels, tested in two ways" if with_new_speakers else "Accuracy at each depth"
    return Panel(title, draw, {"name": menu})


def head_to_head() -> Panel:
    """Two methods on the 35 sets."""
    table = 100 * scores()
    ours = [CHOSEN, "LDA", "QDA", "S-Bagging of trees"]
    rivals = ["S-Ensemble", "Single", "S-MultiBoost (S)", "Logistic", "Forest", "Gradient boosting"]
    reach = 1 + max((table[a] - table[b]).abs().max() for a in ours for b in rivals)

    def draw(a: str, b: str) -> Picture:
        gain = table[a] - table[b]
        test = stats.sign_test(table[a], table[b])
        return Picture(
            figures.sorted_gains(gain, reach),
            f"{a} wins {test.wins} sets, ties {test.ties} and loses {test.losses} against {b}: "
            f"p = {test.p_value:.2g}, with no correction. The dotted line is its median gain, "
            f"{gain.median():+z.1f} points.",
            f'import rolab\n{_IMPORT}a, b = panels.scores()["{a}"], panels.scores()["{b}"]\n'
            "p = rolab.stats.sign_test(a, b).p_value\n"
            'print(f"{p:.2g} {100 * (a - b).median():+z.1f}")',
        )

    menus = {"a": controls.choice("Method", ours), "b": controls.choice("Against", rivals)}
    return Panel("Two methods on 35 data sets", draw, menus)


def gains_by_base(step: str) -> pd.DataFrame:
    """Points of accuracy that one of the STEPS gains, for "NB" and for "tree"."""
    table = 100 * scores()
    bases = zip(("NB", "tree"), STEPS[step], strict=True)
    return pd.DataFrame({base: table[after] - table[before] for base, (before, after) in bases})


def trees() -> Panel:
    """What an oracle gains for NB, against what it gains for a tree."""
    gains = {step: gains_by_base(step) for step in STEPS}
    every = pd.concat(gains.values())
    limits = (every.min(axis=None) - 1, every.max(axis=None) + 1)

    def draw(step: str) -> Picture:
        nb, tree = gains[step]["NB"], gains[step]["tree"]
        return Picture(
            figures.gain_against_gain(gains[step], limits),
            f"The median gain is {nb.median():z.1f} points for NB, and {tree.median():z.1f} for "
            f"trees. NB gains more on {stats.win_tie_loss(nb, tree).wins} of the {len(nb)} sets.",
            f"{_IMPORT}scores = 100 * panels.scores()\nfor before, after in {STEPS[step]}:\n"
            '    print(f"{(scores[after] - scores[before]).median():z.1f}")',
        )

    return Panel("NB against trees", draw, {"step": controls.choice("The step", list(STEPS))})


def two_clouds(
    correlations: tuple[float, float], n_rows: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """X and y for classes 0 and 1, whose means differ in x1. Each has its own correlation."""
    y = np.arange(n_rows) % 2
    (u, v) = np.random.default_rng(seed).normal(0, 0.35, (2, n_rows))
    r = np.array(correlations)[y]
    return np.column_stack([u + 0.4 * y - 0.2, r * u + np.sqrt(1 - r**2) * v]), y


def three_predictions(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> dict[str, np.ndarray]:
    """The classes that NB, LDA and QDA give the `new` rows, after training on X and y."""
    # Standardised here, once: a pipeline's checks take longer than these small fits.
    mean, deviation = X.mean(axis=0), X.std(axis=0)
    X, new = (X - mean) / deviation, (new - mean) / deviation
    lda = LinearDiscriminantAnalysis(solver="lsqr")  # 300 rows of 2 features need no shrinkage
    models: dict[str, Any] = {"NB": NaiveBayes(), "LDA": lda, "QDA": QDA()}
    return {name: model.fit(X, y).predict(new) for name, model in models.items()}


def correlations() -> Panel:
    """NB, LDA and QDA on two classes, as the correlation within each changes."""

    def draw(first: float, second: float) -> Picture:
        X, y = two_clouds((first, second), 300, 0)
        test_X, test_y = two_clouds((first, second), 2000, 1)
        predictions = three_predictions(X, y, np.vstack([GRID, test_X]))
        train = Dataset(pd.DataFrame(X, columns=GRID.columns), np.array(["a", "b"])[y])
        marks = points(train, size=4)  # drawn once, and copied to each subplot
        traces, told = [part for part in marks if part["type"] != "path"], []
        for index, (name, said) in enumerate(predictions.items()):
            on_grid, on_test = np.split(said, [len(GRID)])
            place = dict(zip(("xref", "yref"), on_subplot(index).values(), strict=True))
            traces += [shading(on_grid, index), boundary(on_grid, index)]
            traces += [part | place for part in marks if part["type"] == "path"]
            told.append(f"{name} {np.mean(on_test == test_y):.1%}")
        return Picture(
            figure(traces, **planes(list(predictions))),
            f"Accuracy on 2,000 new rows: {', '.join(told)}.",
            f"{_IMPORT}X, y = panels.two_clouds({first, second}, 300, seed=0)\n"
            f"test_X, test_y = panels.two_clouds({first, second}, 2000, seed=1)\n"
            "for name, said in panels.three_predictions(X, y, test_X).items():\n"
            '    print(name, f"{(said == test_y).mean():.1%}")',
        )

    steps = [-0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.9]
    knobs = {
        "first": controls.steps("Correlation in class a", steps, 0.9),
        "second": controls.steps("Correlation in class b", steps, 0.9),
    }
    return Panel("Modelling the correlations", draw, knobs)
