"""The panels of lesson 02."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from lessons._shared.ensembles import your_models
from lessons._shared.growing import (
    KINDS,
    MOST_MEMBERS,
    PRINT_SCORE,
    SOME_SIZES,
    TOY_SETS,
    Growing,
    accuracies,
    ensemble,
    plain_accuracy,
)
from lessons._shared.regions import (
    DASHED,
    GRID,
    framed,
    key,
    plane,
    planes,
    points,
    rings,
    shading,
    stroke,
)
from lessons._shared.toys import loading_code, train_and_test
from lessons._shared.wording import counted
from lessons.random_oracles import figures as plots
from lessons.random_oracles import noise
from rolab import (
    Dataset,
    LinearOracle,
    NaiveBayes,
    OracleClassifier,
    OracleEnsemble,
    SphericalOracle,
    cross_predict,
    fit_folds,
    load,
    toy,
)
from rolab.panels import Panel, Picture, controls, show
from rolab.plots.theme import Spec, axis, figure, subplots

__all__ = [
    "ensemble",
    "median_radius",
    "nearer_of_two",
    "noise_columns",
    "one_oracle",
    "real_data",
    "six_views",
    "spread",
    "your_models",
]

REAL_SETS = ["vehicle", "sonar", "ionosphere", "wisconsin-bc", "heart-statlog"]
SHARES_OF_TWO = {"1 of 2": 0.5, "2 of 2": 1.0}
_SOME_K = {"k": [1, 3, 31]}  # for the site
_SOME_CLICKS = {
    "none": (),
    "left and right": ((-0.5, 0.0), (0.5, 0.0)),
    "on a diagonal": ((-0.5, -0.5), (0.5, 0.5)),
    "in a corner": ((1.0, 1.0), (0.8, 0.8)),
}


@dataclass(frozen=True)
class _Chosen:
    """An oracle, the code that makes it, and the controls that it has no use for."""

    oracle: Any
    code: str
    unused: tuple[str, ...] = ("k", "share")


def _drawn(kind: str, k: int, share: float) -> _Chosen:
    if kind == "linear":
        return _Chosen(LinearOracle(), "oracle = rolab.LinearOracle()\n")
    code = f"oracle = rolab.SphericalOracle(k={k}, min_feature_share={share})\n"
    return _Chosen(SphericalOracle(k=k, min_feature_share=share), code, ())


def _placed(kind: str, first: np.ndarray, second: np.ndarray) -> _Chosen:
    """An oracle that draws nothing. It is built from its code, so the two cannot disagree."""
    first = first.round(3)
    second = second.round(3)
    if kind == "linear":
        lines = [f"first_ = np.array({first.tolist()})", f"second_ = np.array({second.tolist()})"]
    else:
        lines = [f"centre_ = np.array({first.tolist()})", "columns_ = np.array([True, True])"]
        lines.append(f"radius_ = {np.linalg.norm(second - first):.3f}")
    code = (
        f"\nimport numpy as np\nfrom rolab import {kind.title()}Oracle\n\n"
        f"class Placed({kind.title()}Oracle):\n"
        "    def fit(self, points, rng):  # each feature is scaled to run from 0 to 1\n"
        + "".join(f"        self.{line}\n" for line in lines)
        + "\noracle = Placed()\n"
    )
    namespace: dict[str, Any] = {}
    exec(code, namespace)
    return _Chosen(namespace["oracle"], code)


def _oracle_controls(kind: str, shares: dict[str, float]) -> dict[str, Any]:
    return {
        "kind": controls.choice("Oracle", KINDS, kind),
        "k": controls.slider("K", 1, 31, 7, step=2),
        "share": controls.steps("Fewest features", shares, 0.5),
    }


def _outline(oracle: Any) -> tuple[np.ndarray, np.ndarray]:
    """The oracle's cut and the rows that define it, in its own units."""
    if isinstance(oracle, LinearOracle):
        return plots.bisector(oracle.first_, oracle.second_), np.array(
            [oracle.first_, oracle.second_]
        )
    return plots.rim(oracle.centre_, oracle.radius_, oracle.columns_), oracle.centre_[None]


def nearer_of_two() -> Panel:
    caption = "The row x is nearer to u than to v. So is every row to the left of the cut."
    return show(plots.nearer_of_two(), caption=caption, title="The nearer of two rows")


def median_radius() -> Panel:
    caption = "Of three rows, the one at the middle distance sets the radius."
    return show(plots.median_radius(), caption=caption, title="The radius of a sphere")


def one_oracle() -> Panel:
    """One oracle with its two Naive Bayes models. Two clicks on the plot place it by hand."""

    def draw(name: str, kind: str, k: int, share: float, seed: int, clicks: tuple) -> Picture:
        train, test = train_and_test(name)
        low = train.X.to_numpy().min(axis=0)
        span = np.ptp(train.X.to_numpy(), axis=0)
        is_placed = len(clicks) == 2
        seed = 0 if is_placed else seed  # a placed oracle draws nothing
        chosen = _placed(kind, *(clicks - low) / span) if is_placed else _drawn(kind, k, share)
        model = OracleClassifier(oracle=chosen.oracle, random_state=seed).fit(train.X, train.y)
        side = model.side(train.X)
        path, stars = (low + span * place for place in _outline(model.oracle_))
        label = "your clicks" if clicks else "its two rows" if kind == "linear" else "its centre"
        traces = [key("the oracle's cut", dash=DASHED)]
        if hasattr(model.oracle_, "others_"):
            others = low + span * model.oracle_.others_
            traces += rings(others, 15, "the K rows that set its radius", 2, width=1.5)
        views: list[tuple[Any, Any]] = [
            (model.sides_[1], side),
            (model.sides_[0], ~side),
            (model, True),
        ]
        for view, (classifier, rows) in enumerate(views):
            traces.append(shading(classifier.predict_proba(GRID.to_numpy())[:, 1], view))
            traces.append(stroke([path], view, dash=DASHED))
            traces += points(train, view, rows=rows)
            traces.append(plots.anchors(np.array(clicks) if clicks else stars, label, view))
        sides = ["One side", "The other side"] if kind == "linear" else ["Inside", "Outside"]
        titles = [
            f"{name}: {counted(rows.sum(), 'row')}"
            for name, rows in zip(sides, [side, ~side], strict=True)
        ]
        titles.append("Together")
        places = "the two rows" if kind == "linear" else "the centre, then the rim"
        advice = "Now click once more." if len(clicks) == 1 else f"Click twice to place {places}."
        return Picture(
            figure(traces, **planes(titles, height=335)),
            f"This pair gets {accuracies(model.predict_proba(test.X), test):.1%} of new rows "
            f"right; plain Naive Bayes gets {plain_accuracy(name):.1%}.",
            f"{loading_code(name)}{chosen.code}"
            f"model = rolab.OracleClassifier(oracle=oracle, random_state={seed})\n{PRINT_SCORE}",
            disabled=chosen.unused,
            prompt=advice,
        )

    redraw, clicked = controls.Counter("Draw another oracle"), controls.Clicks(keep=2, afresh=True)
    redraw.observe(lambda _change: setattr(clicked, "value", ()), "value")
    knobs = {"name": controls.choice("Data", TOY_SETS), **_oracle_controls("linear", SHARES_OF_TWO)}
    knobs |= {"seed": redraw, "clicks": clicked}
    recorded: dict = _SOME_K | {"name": TOY_SETS[:3], "seed": range(8), "clicks": _SOME_CLICKS}
    return Panel("One oracle, two classifiers", draw, knobs, recorded=recorded)


def spread() -> Panel:
    """How good, and how different, a hundred single oracle classifiers are."""

    def draw(name: str, kind: str, k: int, share: float) -> Picture:
        train, test = train_and_test(name)
        chosen = _drawn(kind, k, share)
        plain = plain_accuracy(name)
        model = OracleEnsemble(oracle=chosen.oracle, n_estimators=100, random_state=0)
        scores = accuracies(model.fit(train.X, train.y).member_proba(test.X), test)
        return Picture(
            plots.accuracy_spread(scores, plain),
            f"{np.sum(scores > plain)} of the 100 beat plain Naive Bayes ({plain:.1%}). They run "
            f"from {scores.min():.1%} to {scores.max():.1%}, and average {scores.mean():.1%}.",
            f"{loading_code(name)}{chosen.code}"
            "model = rolab.OracleEnsemble(oracle=oracle, n_estimators=100, random_state=0)\n"
            "members = model.fit(train.X, train.y).members_\n"
            "scores = [member.score(test.X, test.y) for member in members]\n"
            'print(f"{min(scores):.1%} to {max(scores):.1%}")',
            disabled=chosen.unused,
        )

    knobs = {"name": controls.choice("Data", TOY_SETS), **_oracle_controls("linear", SHARES_OF_TWO)}
    return Panel("A hundred oracles", draw, knobs, recorded=_SOME_K)


def six_views() -> Panel:
    """The 2007 paper's Figure 1, with the size of the ensembles on a slider."""

    growing = lru_cache(maxsize=4)(Growing)

    @cache
    def unchanging(name: str) -> list[Spec]:
        train, _ = train_and_test(name)
        plain = NaiveBayes().fit(train.X, train.y).predict_proba(GRID)[:, 1]
        return [*points(train), shading(plain, 3)]

    def draw(name: str, size: int, seed: int) -> Picture:
        traces = [*unchanging(name)]
        titles = [""] * 6
        titles[0] = "The data"
        titles[3] = f"Naive Bayes: {plain_accuracy(name):.1%}"
        for column, kind in enumerate(KINDS, start=1):
            for view, members in ((column, 1), (column + 3, size)):
                _, regions, accuracy = growing(name, kind, seed).up_to(members)
                traces.append(shading(regions, view))
                titles[view] = f"{members} {kind}: {accuracy:.1%}"
        return Picture(
            figure(traces, **planes(titles, columns=3, height=510)),
            "Left: the data, and plain Naive Bayes. Middle: lines. Right: spheres. For both, one "
            f"oracle classifier is above, and an ensemble of {size} is below. "
            "The titles give the accuracy on 2,000 new rows.",
            f'{loading_code(name)}for kind in ["linear", "spherical"]:\n'
            f"    model = rolab.OracleEnsemble(oracle=kind, n_estimators={size}, "
            f"random_state={seed})\n    {PRINT_SCORE}",
        )

    knobs = {
        "name": controls.choice("Data", TOY_SETS),
        "size": controls.slider("Members, L", 1, MOST_MEMBERS, 25),
        "seed": controls.Counter("Draw other oracles"),
    }
    return Panel("Six views", draw, knobs, recorded=SOME_SIZES)


def real_data() -> Panel:
    """The same settings on real tables: each half of the rows is predicted from the other half."""

    @cache
    def with_plain_score(name: str) -> tuple[Dataset, float]:
        return load(name), cross_predict(["NB"], name, folds=2).accuracy["NB"]

    @lru_cache(maxsize=4)
    def by_size(name: str, kind: str, k: int, share: float, seed: int) -> list[np.ndarray]:
        """Of each member, and of the members so far: a smaller ensemble is the start of this."""
        data, _ = with_plain_score(name)
        oracle = _drawn(kind, k, share).oracle
        model = OracleEnsemble(oracle=oracle, n_estimators=MOST_MEMBERS, random_state=seed)
        proba = np.empty((MOST_MEMBERS, len(data.y), len(data.y.cat.categories)))
        for half in fit_folds({"ensemble": model}, data, folds=2):
            proba[:, half.fold.test] = half.model.member_proba(data.X.iloc[half.fold.test])
        return [accuracies(each, data) for each in (proba, proba.cumsum(axis=0))]

    def draw(name: str, kind: str, k: int, share: float, size: int, seed: int) -> Picture:
        data, plain = with_plain_score(name)
        chosen = _drawn(kind, k, share)
        alone, staged = (each[:size] for each in by_size(name, kind, k, share, seed))
        X, y = data.X, data.y
        return Picture(
            plots.accuracy_by_size(alone, staged, plain, MOST_MEMBERS),
            f"{name} has {len(X)} rows, {X.shape[1]} features and {y.nunique()} classes. Plain "
            f"Naive Bayes gets {plain:.1%}, the average member {alone.mean():.1%}, and the "
            f"ensemble of {size} gets {staged[-1]:.1%}.",
            f"import rolab\n\n{chosen.code}"
            f"model = rolab.OracleEnsemble(oracle=oracle, n_estimators={size}, "
            f"random_state={seed})\n"
            f'run = rolab.cross_predict({{"ensemble": model}}, rolab.load("{name}"), folds=2)\n'
            "print(f\"{run.accuracy['ensemble']:.1%}\")",
            disabled=chosen.unused,
        )

    shares = {f"{share:.0%}": share for share in (0.1, 0.25, 0.5, 0.75, 1.0)}
    knobs = {"name": controls.choice("Data", REAL_SETS), **_oracle_controls("spherical", shares)}
    knobs["size"] = controls.slider("Members, L", 1, MOST_MEMBERS, 25)
    knobs["seed"] = controls.Counter("Draw other oracles")
    recorded: dict = {"k": [1], "share": [1.0], "size": [1, 2, 3, 5, 10, 50], "seed": [1]}
    return Panel("On real data", draw, knobs, recorded=recorded)


def noise_columns() -> Panel:
    """The chequerboard with columns of noise: one sphere's two sides, and stored accuracies."""
    means = noise.stored_accuracies().groupby("features").mean()
    counts = noise.FEATURE_COUNTS
    board = toy("figure-1", n_rows=400, seed=0)
    ticks = {"tickvals": [*range(len(counts))], "ticktext": [*map(str, counts)]}
    accuracy_axes = (
        axis("features, of which 2 matter", range=[-0.3, len(counts) - 0.7], **ticks),
        axis("", range=[0.45, 1.03], tickformat=".0%"),
    )

    def draw(n_features: int, seed: int) -> Picture:
        X, y = noise.noisy_chequerboard(400, n_features, seed=0)
        inside = OracleClassifier(random_state=seed).fit(X, y).side(X)
        traces = [*points(board, 0, rows=inside), *points(board, 1, rows=~inside)]
        traces += plots.accuracy_by_features(means.loc[:n_features], counts, 2)
        titles = [f"Inside: {inside.sum()} rows", f"Outside: {(~inside).sum()} rows"]
        layout = subplots([*titles, "Accuracy on new rows"], [plane(0), plane(1), accuracy_axes])
        told = ", ".join(f"{name} {mean:.1%}" for name, mean in means.loc[n_features].items())
        return Picture(
            figure(traces, **layout, **framed(350)),
            f"With {n_features} features: {told}. These are stored means over "
            f"{noise.TRAINING_SETS} training sets, so they differ a little from earlier panels.\n"
            "Left and middle: the two sides of one sphere, seen in the two features that matter.",
            "from lessons.random_oracles import noise\n\n"
            'means = noise.stored_accuracies().groupby("features").mean()\n'
            f"for name, mean in means.loc[{n_features}].items():\n"
            '    print(name, f"{mean:.1%}")',
        )

    knobs = {
        "n_features": controls.steps("Features", counts, 2),
        "seed": controls.Counter("Draw another sphere"),
    }
    return Panel("Columns of noise", draw, knobs)
