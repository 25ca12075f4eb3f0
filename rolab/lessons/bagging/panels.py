"""The panels of lesson 03."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from rolab.datasets.bundled import load
from rolab.datasets.dataset import Dataset
from rolab.experiments.runner import EncodedData, Fitted, Fold, run_folds
from rolab.lessons._shared.ensembles import (
    BAYES,
    IMPORT_TREE,
    ORACLE_BAYES,
    TREE,
    Base,
    Problem,
    your_models,
)
from rolab.models.bagging import Bagging
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.subspaces import RandomSubspaces
from rolab.models.wagging import Wagging
from rolab.panels import Panel, Picture, Report, controls
from rolab.plots import committees as parts
from rolab.plots.regions import DASHED, GRID, boundary, key, plane, planes, points, shading
from rolab.plots.theme import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    PINK,
    Spec,
    axis,
    figure,
    on_subplot,
    translucent,
)

__all__ = ["ensemble_size", "members", "one_tree", "row_weights", "subspaces", "your_models"]

FOLDS = 5
REAL_SETS = ["sonar", "ionosphere", "vehicle", "heart-statlog"]
SHAKERS = {"Bagging": Bagging, "Wagging": Wagging}


def one_tree() -> Panel:
    """A decision tree on the noisy moons, grown one level at a time."""
    problem, deepest = Problem("moons", noise=0.1), 14
    train = problem.train
    trees = [
        problem.fit(DecisionTreeClassifier(max_depth=depth, random_state=42))
        for depth in range(1, deepest + 1)
    ]
    seen = [tree.score(train.X, train.y) for tree in trees]
    new = [problem.score(tree) for tree in trees]
    unchanging = [
        *points(train, size=5),
        parts.curve(seen, "training rows", PINK, 1, symbol="square", dash="dash"),
        parts.curve(new, "new points", GREEN, 1, symbol="diamond"),
    ]
    chart = parts.counting("depth allowed", deepest, 2), parts.shares("accuracy", 0.7, 1.02)
    layout = parts.side_by_side(["The tree's regions", "Accuracy at each depth"], plane(), chart)

    def draw(depth: int) -> Picture:
        tree = trees[depth - 1]
        second = tree.predict_proba(GRID)[:, 1]
        traces = [shading(second), boundary(second > 0.5, width=1), *unchanging]
        return Picture(
            figure(traces, **layout, shapes=[parts.rule(1, x=depth)]),
            f"With {tree.get_n_leaves()} leaves, the tree is right on {seen[depth - 1]:.1%} of "
            f"its training rows and on {new[depth - 1]:.1%} of the new points.",
            f"{IMPORT_TREE}{problem.code}"
            f"tree = DecisionTreeClassifier(max_depth={depth}, random_state=42)\n"
            'print(f"{tree.fit(train.X, train.y).score(test.X, test.y):.1%}")',
        )

    depth = controls.slider("Depth allowed", 1, deepest, 2)
    return Panel("A tree, question by question", draw, {"depth": depth})


@dataclass(frozen=True)
class _Committee:
    """What 25 bagged members say, each on its own."""

    edges: np.ndarray
    on_grid: np.ndarray  # (members, GRID): the probability of the second class
    on_test: np.ndarray  # (members, rows, classes)

    @classmethod
    def of(cls, base: Base, problem: Problem) -> "_Committee":
        model = problem.fit(Bagging(base.model, random_state=42))
        proba = model.member_proba(pd.concat([GRID, problem.test.X]))
        on_grid = proba[:, : len(GRID), 1]
        return cls(parts.edges(on_grid), on_grid, proba[:, len(GRID) :])


def _disagreement(member_proba: np.ndarray) -> float:
    """The share of rows on which two members name different classes, averaged over all pairs."""
    size, for_second = len(member_proba), member_proba.argmax(axis=2).sum(axis=0)
    return float(np.mean(for_second * (size - for_second)) / (size * (size - 1) / 2))


def members(name: str, *, noise: float = 0.0) -> Panel:
    """The boundaries of bagged members on a toy set, overlaid: Naive Bayes beside a tree."""
    problem = Problem(name, noise=noise)
    bases = {False: [BAYES, TREE], True: [ORACLE_BAYES, TREE.with_oracle()]}
    committees = {b.name: _Committee.of(b, problem) for pair in bases.values() for b in pair}

    def draw(size: int, oracle: bool) -> Picture:
        traces, titles, lines = [key("each member's boundary", color=GREEN)], [], []
        for subplot, base in enumerate(bases[oracle]):
            committee = committees[base.name]
            on_test, together = committee.on_test[:size], committee.on_grid[:size].mean(axis=0)
            traces += points(problem.train, subplot, opacity=0.5)
            traces.append(parts.outlines(committee.edges[:size], subplot))
            traces += [shading(together, subplot + 2), *points(problem.train, subplot + 2)]
            titles.append(base.name[0].upper() + base.name[1:])
            differ = f"Two members disagree on {_disagreement(on_test):.1%}. " if size > 1 else ""
            lines.append(
                f"{titles[-1]}. {differ}The average member gets "
                f"{problem.accuracy(on_test).mean():.1%} of the new points, the ensemble "
                f"{problem.accuracy(on_test.mean(axis=0)):.1%}."
            )
        listed = "".join(f"    {base.code},\n" for base in bases[oracle])
        titles = [f"{title}: the {part}" for part in ("members", "ensemble") for title in titles]
        return Picture(
            figure(traces, **planes(titles, columns=2, height=480)),
            "\n".join(lines),
            f"{IMPORT_TREE}{problem.code}for base in [\n{listed}]:\n"
            "    model = rolab.Bagging(base, random_state=42).fit(train.X, train.y)\n"
            f"    proba = model.member_proba(test.X)[:{size}].mean(axis=0)\n"
            '    print(f"{(model.classes_[proba.argmax(axis=1)] == test.y).mean():.1%}")',
        )

    return Panel(
        f"Inside the bag: {name}",
        draw,
        {
            "size": controls.slider("Members", 1, 25, 25),
            "oracle": controls.toggle("Give each member a linear oracle"),
        },
    )


def _histogram(weights: np.ndarray, *, whole: bool) -> Spec:
    width = 1 if whole else 0.5
    counts = np.bincount((weights // width).astype(int))
    centres = width * (np.arange(len(counts)) + (0 if whole else 0.5))
    bars = {"type": "bar", "x": centres, "y": counts / len(weights), "width": 0.45}
    return bars | {"marker": {"color": GREEN}, "name": "", "showlegend": False, **on_subplot(1)}


def row_weights() -> Panel:
    """One member's weights under Bagging or Wagging, and how far they move Naive Bayes."""
    titles = ["One member's rows (area is weight)", "How the weights are spread"]

    def draw(method: str, n_rows: int, seed: int) -> Picture:
        problem = Problem("moons", n_rows=n_rows)
        plain = problem.fit(NaiveBayes())
        member = problem.fit(SHAKERS[method](n_estimators=1, random_state=seed))
        weights = member.weights_[0]
        differ = np.mean(member.predict(problem.test.X) != plain.predict(problem.test.X))
        sizes = parts.diameters(weights, 9 if n_rows <= 100 else 6)
        traces = [
            *points(problem.train, rows=weights > 0, size=sizes),
            *parts.circled(problem.train, weights == 0, 4, "left out"),
            boundary(plain.predict_proba(GRID)[:, 1], dash=DASHED),
            key("plain Naive Bayes", dash=DASHED),
            boundary(member.predict_proba(GRID)[:, 1], color=GREEN),
            key("this member", color=GREEN),
            bars := _histogram(weights, whole=method == "Bagging"),
        ]
        chart = (
            axis("weight", range=[-0.5, max(8, weights.max() + 0.5)], dtick=1),
            parts.shares("share of the rows", 0, max(0.7, bars["y"].max())),
        )
        return Picture(
            figure(traces, **parts.side_by_side(titles, plane(), chart)),
            f"{np.sum(weights == 0)} of the {n_rows} rows are left out, and the heaviest weighs "
            f"{weights.max():.3g}. This member disagrees with plain Naive Bayes on {differ:.1%} of "
            "the new points.",
            f"{problem.code}member = rolab.{method}(n_estimators=1, random_state={seed})\n"
            "weights = member.fit(train.X, train.y).weights_[0]\n"
            'print((weights == 0).sum(), f"{weights.max():.3g}")',
        )

    return Panel(
        "Two ways to shake the rows",
        draw,
        {
            "method": controls.choice("Method", SHAKERS.keys(), "Wagging"),
            "n_rows": controls.steps("Training rows", [10, 20, 50, 100, 200, 400], 100),
            "seed": controls.Counter("Draw another member", 42),
        },
    )


@cache
def _folds(name: str) -> tuple[EncodedData, list[Fold]]:
    loaded = load(name)
    # With its classes sorted, so that a tie goes as it does in the code that the panel shows.
    data = EncodedData.of(Dataset(loaded.X, loaded.y.to_numpy()))
    return data, data.deal(FOLDS)


def _fits(model: Any, name: str) -> Iterator[Fitted]:
    return run_folds({"model": model}, *_folds(name))


def _accuracy(right: Iterable[np.ndarray]) -> Any:
    """The mean over the folds, from each one's (rows,) or (members, rows)."""
    return np.mean([in_fold.mean(axis=-1) for in_fold in right], axis=0)


@cache
def _plain_accuracy(name: str) -> float:
    return _accuracy(fitted.right for fitted in _fits(NaiveBayes(), name))


def _held_out_code(name: str, models: list[str]) -> str:
    listed = "".join(f"    {model},\n" for model in models)
    return (
        "from sklearn.model_selection import cross_val_score\nimport rolab\n\n"
        f'data = rolab.load("{name}")\nfor model in [\n{listed}]:\n'
        f"    scores = cross_val_score(model, data.X, data.y, cv=rolab.WekaFolds({FOLDS}))\n"
        '    print(f"{scores.mean():.1%}")'
    )


def subspaces() -> Panel:
    """Which features each member of Random Subspaces sees, and how well it does with them."""

    def draw(name: str, share: float) -> Picture:
        model = RandomSubspaces(feature_share=round(share, 2), random_state=42)
        fits, plain = list(_fits(model, name)), _plain_accuracy(name)
        alone, together = _accuracy(f.members_right for f in fits), _accuracy(f.right for f in fits)
        seen = fits[0].model.features_  # the same in every fold
        size, n_features = seen.shape
        grid = {"type": "heatmap", "z": seen.T.astype(np.uint8), "x0": 1, "y0": 1, "xgap": 2}
        grid |= {"zmin": 0, "zmax": 1, "showscale": False, "hoverinfo": "skip", "ygap": 1}
        traces = [
            grid | {"colorscale": [[0, translucent(GREEN, 0.08)], [1, GREEN]]},
            parts.curve(alone, "each member", GREEN, 1) | {"mode": "markers"},
            parts.curve([together] * size, "the ensemble", INK, 1),
            parts.curve([plain] * size, "plain Naive Bayes", ORANGE, 1, dash="dash"),
        ]
        layout = parts.side_by_side(
            ["The features that each member sees", "Accuracy on held-out rows"],
            (parts.counting("member", size), parts.counting("feature", n_features, 10)),
            (parts.counting("member", size), parts.shares("accuracy", 0.25, 0.95)),
        )
        return Picture(
            figure(traces, **layout),
            f"Each member sees {seen[0].sum()} of the {n_features} features. The average member "
            f"gets {alone.mean():.1%} right and the ensemble {together:.1%}. Plain Naive Bayes, "
            f"with every feature, gets {plain:.1%}.",
            _held_out_code(
                name,
                [f"rolab.RandomSubspaces(feature_share={share:.1f}, random_state=42)", BAYES.code],
            ),
        )

    return Panel(
        "Random Subspaces",
        draw,
        {
            "name": controls.choice("Data set", REAL_SETS),
            "share": controls.slider("Share of the features", 0.1, 1, 0.1, step=0.1, readout=".0%"),
        },
    )


def ensemble_size() -> Panel:
    """Accuracy on a real set against the number of members. The trees wait for the button."""
    most = 50
    looks = [(BAYES, ORANGE, "circle"), (ORACLE_BAYES, BLUE, "diamond"), (TREE, GREEN, "square")]

    def picture(name: str, method: str, shown: int, tick: Callable[[], None]) -> Picture:
        traces, lines, models = [], [], []
        for base, colour, symbol in looks[:shown]:
            model = SHAKERS[method](base.model, n_estimators=most, random_state=42)
            right = []
            for fitted in _fits(model, name):
                right.append(fitted.stages_right)
                tick()
            staged = _accuracy(right)
            traces.append(parts.curve(staged, base.name, colour, symbol=symbol))
            lines.append(f"{base.name} {staged[-1]:.1%}")
            models.append(f"rolab.{method}({base.code}, n_estimators={most}, random_state=42)")
        plain = _plain_accuracy(name)
        traces.append(parts.curve([plain] * most, "one plain NB", INK, dash="dash"))
        low = round(plain, 1) - 0.1
        return Picture(
            figure(
                traces,
                xaxis=parts.counting(f"members in {method}, L", most),
                yaxis=parts.shares("accuracy on held-out rows", low - 0.05, min(low + 0.42, 1)),
                **parts.roomy(400),
            ),
            f"On {name}, one plain Naive Bayes gets {plain:.1%} right. {method} with {most} "
            f"members: {', '.join(lines)}.",
            IMPORT_TREE + _held_out_code(name, [BAYES.code, *models]),
        )

    def work(report: Report, name: str, method: str) -> Picture:
        done = iter(np.linspace(0, 1, FOLDS * len(looks) + 1)[1:])
        return picture(name, method, len(looks), lambda: report(next(done)))

    return Panel(
        "Would more members help?",
        partial(picture, shown=1, tick=lambda: None),
        {
            "name": controls.choice("Data set", REAL_SETS),
            "method": controls.choice("Method", SHAKERS.keys()),
        },
        work=work,
        work_label="Add oracles and trees",
    )
