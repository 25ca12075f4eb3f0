"""The panels of lesson 03."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from lessons._shared import committees as parts
from lessons._shared.ensembles import (
    BAYES,
    IMPORT_TREE,
    ORACLE_BAYES,
    TREE,
    Base,
    Problem,
    your_models,
)
from lessons._shared.held_out import (
    FOLDS,
    REAL_SETS,
    fold_fits,
    held_out_code,
    mean_accuracy,
    plain_accuracy,
    strips_of_leads,
)
from lessons._shared.regions import GRID, boundary, key, plane, planes, points, shading
from lessons._shared.stored_ranks import stored_scores, with_baselines
from lessons.bagging import variance
from lessons.bagging.variance import variance_table
from rolab import Bagging
from rolab.panels import Panel, Picture, Report, controls, show
from rolab.plots.theme import BLUE, GREEN, INK, ORANGE, PINK, axis, figure

__all__ = [
    "ensemble_size",
    "falling_variance",
    "members",
    "on_35_sets",
    "one_tree",
    "variance_table",
    "your_models",
]


def one_tree() -> Panel:
    """A decision tree on the noisy moons, grown one level at a time."""
    problem = Problem("moons", noise=0.1)
    deepest = 14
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
        parts.curve(new, "test rows", GREEN, 1, symbol="diamond"),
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
            f"its training rows and on {new[depth - 1]:.1%} of the test rows.",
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
    size = len(member_proba)
    for_second = member_proba.argmax(axis=2).sum(axis=0)
    return float(np.mean(for_second * (size - for_second)) / (size * (size - 1) / 2))


def members(name: str, *, noise: float = 0.0) -> Panel:
    """The boundaries of bagged members on a toy set, overlaid: Naive Bayes beside a tree."""
    problem = Problem(name, noise=noise)
    bases = {False: [BAYES, TREE], True: [ORACLE_BAYES, TREE.with_oracle()]}
    committees = {b.name: _Committee.of(b, problem) for pair in bases.values() for b in pair}

    def draw(size: int, oracle: bool) -> Picture:
        traces = [key("each member's boundary", color=GREEN)]
        titles = []
        lines = []
        for subplot, base in enumerate(bases[oracle]):
            committee = committees[base.name]
            on_test = committee.on_test[:size]
            together = committee.on_grid[:size].mean(axis=0)
            traces += points(problem.train, subplot, opacity=0.5)
            traces.append(parts.outlines(committee.edges[:size], subplot))
            traces += [shading(together, subplot + 2), *points(problem.train, subplot + 2)]
            titles.append(base.name[0].upper() + base.name[1:])
            differ = f"Two members disagree on {_disagreement(on_test):.1%}. " if size > 1 else ""
            lines.append(
                f"{titles[-1]}. {differ}The average member gets "
                f"{problem.accuracy(on_test).mean():.1%} of the test rows, the ensemble "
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
        f"Bagged members: {name}",
        draw,
        {
            "size": controls.slider("Members", 1, 25, 25),
            "oracle": controls.toggle("Give each member a linear oracle"),
        },
    )


def falling_variance() -> Panel:
    """The measured variance of an average, as it gets more members."""
    sizes = range(1, variance.MEMBERS + 1)
    traces = []
    lines = []
    looks = [("bagged trees", GREEN, "square"), ("bagged NB", ORANGE, "circle")]
    for name, colour, symbol in looks:
        p = variance.probabilities(name)
        measured = [variance.variance_of_average(p, size) for size in sizes]
        traces.append(parts.curve(measured, name, colour, symbol=symbol))
        lines.append(
            f"For {name}, it is {measured[0]:.4f} with one member, and {measured[-1]:.4f} with "
            f"{variance.MEMBERS}."
        )
    chart = figure(
        traces,
        xaxis=parts.counting("members, L", variance.MEMBERS),
        yaxis=axis("variance of the average", range=[-0.004, 0.11]),
        **parts.roomy(360),
    )
    measure = f"The variance is over {len(variance.TRAINING_SEEDS)} training sets of noisy moons."
    return show(chart, title="The variance of an average", caption=" ".join([measure, *lines]))


def ensemble_size() -> Panel:
    """Accuracy on a real set against the number of members. The trees wait for the button."""
    most = 50
    looks = [(BAYES, ORANGE, "circle"), (ORACLE_BAYES, BLUE, "diamond"), (TREE, GREEN, "square")]

    def picture(name: str, shown: int, tick: Callable[[], None]) -> Picture:
        traces, lines, models = [], [], []
        for base, colour, symbol in looks[:shown]:
            model = Bagging(base.model, n_estimators=most, random_state=42)
            right = []
            for fitted in fold_fits(model, name):
                right.append(fitted.stages_right)
                tick()
            staged = mean_accuracy(right)
            traces.append(parts.curve(staged, f"bagged: {base.name}", colour, symbol=symbol))
            lines.append(f"{base.name} {staged[-1]:.1%}")
            models.append(f"rolab.Bagging({base.code}, n_estimators={most}, random_state=42)")
        plain = plain_accuracy(name)
        traces.append(parts.curve([plain] * most, "one plain NB", INK, dash="dash"))
        low = round(plain, 1) - 0.1
        return Picture(
            figure(
                traces,
                xaxis=parts.counting("members, L", most),
                yaxis=parts.shares("accuracy on held-out rows", low - 0.05, min(low + 0.42, 1)),
                **parts.roomy(400),
            ),
            f"On {name}, one plain Naive Bayes gets {plain:.1%} right. Bagging with {most} "
            f"members: {', '.join(lines)}.",
            IMPORT_TREE + held_out_code(name, [BAYES.code, *models]),
        )

    def work(report: Report, name: str) -> Picture:
        done = iter(np.linspace(0, 1, FOLDS * len(looks) + 1)[1:])
        return picture(name, len(looks), lambda: report(next(done)))

    return Panel(
        "Would more members help?",
        partial(picture, shown=1, tick=lambda: None),
        {"name": controls.choice("Data set", REAL_SETS)},
        work=work,
        work_label="Add oracles and trees",
    )


def on_35_sets() -> Panel:
    """What Bagging and a forest do for accuracy, in the stored run."""
    scores = 100 * stored_scores()
    one_repeat = 100 * with_baselines()  # the forest has no more
    bagging = scores["Bagging"] - scores["Single"]
    forest = one_repeat["Forest"] - one_repeat["Bagging"]
    leads = pd.DataFrame({"bagged NB over NB": bagging, "forest over bagged NB": forest})
    return show(
        strips_of_leads(leads),
        title="Bagging and forests on 35 data sets",
        caption=f"Bagged NB's median lead over NB is {bagging.median():.1f} points. "
        f"The forest's median lead over bagged NB is {forest.median():.1f} points.",
    )
