"""The panels of lesson 02."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from rolab.datasets.dataset import Dataset
from rolab.datasets.toys import SHAPES
from rolab.experiments.cross_validation import cross_predict
from rolab.experiments.runner import EncodedData, Fold, run_folds
from rolab.lessons._shared.ensembles import your_models
from rolab.lessons._shared.toys import defining_code, loading_code, train_and_test
from rolab.lessons.random_oracles import figures as plots
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.oracle_classifier import OracleClassifier
from rolab.models.oracle_ensemble import OracleEnsemble
from rolab.models.oracles import LinearOracle, SphericalOracle
from rolab.panels import Panel, Picture, controls
from rolab.plots.regions import DASHED, GRID, boundary, key, planes, points, rings, shading, stroke
from rolab.plots.theme import Spec, figure

__all__ = ["ensemble", "one_oracle", "real_data", "six_views", "spread", "your_models"]

MOST_MEMBERS = 50
KINDS = ["linear", "spherical"]
TOY_SETS = list(SHAPES)
REAL_SETS = ["vehicle", "vowel-nocontext", "sonar", "ionosphere", "wisconsin-bc", "heart-statlog"]
SHARES_OF_TWO = {"1 of 2": 0.5, "2 of 2": 1.0}
_SOME_K, _SOME_SIZES = {"k": [1, 3, 15]}, {"size": [1, 2, 3, 5, 8, 12, 18]}  # for the site
PRINT_SCORE = 'print(f"{model.fit(train.X, train.y).score(test.X, test.y):.1%}")'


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
    first, second = first.round(3), second.round(3)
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


def _accuracies(proba: np.ndarray, data: Dataset) -> np.ndarray:
    """From (..., rows, classes) to (...)."""
    return np.mean(proba.argmax(axis=-1) == data.y.cat.codes.to_numpy(), axis=-1)


@cache
def _plain_accuracy(name: str) -> float:
    train, test = train_and_test(name)
    return NaiveBayes().fit(train.X, train.y).score(test.X, test.y)


def _outline(oracle: Any) -> tuple[np.ndarray, np.ndarray]:
    """The oracle's cut and the points that define it, in its own units."""
    if isinstance(oracle, LinearOracle):
        return plots.bisector(oracle.first_, oracle.second_), np.array(
            [oracle.first_, oracle.second_]
        )
    return plots.rim(oracle.centre_, oracle.radius_, oracle.columns_), oracle.centre_[None]


def one_oracle() -> Panel:
    """One oracle with its two Naive Bayes models. Two clicks on the plot place it by hand."""

    def draw(name: str, kind: str, k: int, share: float, seed: int, clicks: tuple) -> Picture:
        train, test = train_and_test(name)
        low, span = train.X.to_numpy().min(axis=0), np.ptp(train.X.to_numpy(), axis=0)
        is_placed = len(clicks) == 2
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
            traces.append(shading(classifier.predict_proba(GRID)[:, 1], view))
            traces.append(stroke([path], view, dash=DASHED))
            traces += points(train, view, rows=rows)
            traces.append(plots.anchors(np.array(clicks) if clicks else stars, label, view))
        sides = ["One side", "The other side"] if kind == "linear" else ["Inside", "Outside"]
        titles = [f"{sides[0]}: {side.sum()} rows", f"{sides[1]}: {(~side).sum()} rows", "Together"]
        places = "the two rows" if kind == "linear" else "the centre, then the rim"
        advice = "Now click once more." if len(clicks) == 1 else f"Click twice to place {places}."
        return Picture(
            figure(traces, **planes(titles, height=335)),
            f"This pair gets {_accuracies(model.predict_proba(test.X), test):.1%} of new points "
            f"right; plain Naive Bayes gets {_plain_accuracy(name):.1%}.\n{advice}",
            f"{loading_code(name)}{chosen.code}"
            f"model = rolab.OracleClassifier(oracle=oracle, random_state={seed})\n{PRINT_SCORE}",
            disabled=chosen.unused,
        )

    redraw, clicked = controls.Counter("Draw another oracle"), controls.Clicks(keep=2, afresh=True)
    redraw.observe(lambda _change: setattr(clicked, "value", ()), "value")
    knobs = {"name": controls.choice("Data", TOY_SETS), **_oracle_controls("linear", SHARES_OF_TWO)}
    knobs |= {"seed": redraw, "clicks": clicked}
    return Panel("One oracle, two classifiers", draw, knobs, recorded=_SOME_K)


def spread() -> Panel:
    """How good, and how different, a hundred single oracle classifiers are."""

    def draw(name: str, kind: str, k: int, share: float) -> Picture:
        train, test = train_and_test(name)
        chosen, plain = _drawn(kind, k, share), _plain_accuracy(name)
        model = OracleEnsemble(oracle=chosen.oracle, n_estimators=100, random_state=0)
        scores = _accuracies(model.fit(train.X, train.y).member_proba(test.X), test)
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


class _Growing:
    """One fit of the largest ensemble. A smaller one is its first members, so no move refits."""

    def __init__(self, name: str, kind: Any, seed: int) -> None:
        train, self._test = train_and_test(name)
        oracle = kind if isinstance(kind, str) else kind()
        model = OracleEnsemble(oracle=oracle, n_estimators=MOST_MEMBERS, random_state=seed)
        self.members: list[Any] = model.fit(train.X, train.y).members_
        self._proba = model.member_proba(pd.concat([GRID, self._test.X]))

    def up_to(self, size: int) -> tuple[np.ndarray, np.ndarray, float]:
        """The regions of member `size`; the regions and accuracy of the ensemble that it ends."""
        on_grid, on_test = np.split(self._proba[:size].mean(axis=0), [len(GRID)])
        newest = self._proba[size - 1, : len(GRID), 1]
        return newest, on_grid[:, 1], float(_accuracies(on_test, self._test))


def six_views() -> Panel:
    """The 2007 paper's Figure 1, with the size of the ensembles on a slider."""

    growing = lru_cache(maxsize=4)(_Growing)

    @cache
    def unchanging(name: str) -> list[Spec]:
        train, _ = train_and_test(name)
        plain = NaiveBayes().fit(train.X, train.y).predict_proba(GRID)[:, 1]
        return [*points(train), shading(plain, 3)]

    def draw(name: str, size: int, seed: int) -> Picture:
        traces, titles = [*unchanging(name)], [""] * 6
        titles[0], titles[3] = "The data", f"Naive Bayes: {_plain_accuracy(name):.1%}"
        for column, kind in enumerate(KINDS, start=1):
            for view, members in ((column, 1), (column + 3, size)):
                _, regions, accuracy = growing(name, kind, seed).up_to(members)
                traces.append(shading(regions, view))
                titles[view] = f"{members} {kind}: {accuracy:.1%}"
        return Picture(
            figure(traces, **planes(titles, columns=3, height=510)),
            f"Middle and right: one oracle classifier above, and an ensemble of {size} below. "
            "Each title gives the accuracy on 2,000 new points.",
            f'{loading_code(name)}for kind in ["linear", "spherical"]:\n'
            f"    model = rolab.OracleEnsemble(oracle=kind, n_estimators={size}, "
            f"random_state={seed})\n    {PRINT_SCORE}",
        )

    knobs = {
        "name": controls.choice("Data", TOY_SETS),
        "size": controls.slider("Members, L", 1, MOST_MEMBERS, 25),
        "seed": controls.Counter("Draw other oracles"),
    }
    return Panel("Six views", draw, knobs, recorded=_SOME_SIZES)


def real_data() -> Panel:
    """The same settings on real tables: each half of the rows is predicted from the other half."""

    @cache
    def halves(name: str) -> tuple[EncodedData, list[Fold], float]:
        data = EncodedData.of(name)
        return data, data.split(2), cross_predict(["NB"], name, folds=2).accuracy["NB"]

    @lru_cache(maxsize=4)
    def accuracies(name: str, kind: str, k: int, share: float, seed: int) -> list[np.ndarray]:
        """Of each member, and of the members so far: a smaller ensemble is the start of this."""
        (data, folds, _), oracle = halves(name), _drawn(kind, k, share).oracle
        model = OracleEnsemble(oracle=oracle, n_estimators=MOST_MEMBERS, random_state=seed)
        both = list(run_folds({"ensemble": model}, data, folds))
        proba = np.hstack([half.model._member_proba(half.held_out) for half in both])
        truth = np.hstack([half.held_out.y for half in both])
        return [np.mean(each.argmax(axis=2) == truth, axis=1) for each in (proba, proba.cumsum(0))]

    def draw(name: str, kind: str, k: int, share: float, size: int, seed: int) -> Picture:
        (data, _, plain), chosen = halves(name), _drawn(kind, k, share)
        alone, staged = (each[:size] for each in accuracies(name, kind, k, share, seed))
        X, y = data.values, data.y
        return Picture(
            plots.accuracy_by_size(alone, staged, plain, MOST_MEMBERS),
            f"{name} has {len(X)} rows, {X.shape[1]} features and {y.max() + 1} classes. Plain "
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
    recorded: dict = {"k": [1], "share": [1.0], "size": [1, 2, 3, 5, 10, 15], "seed": [1]}
    return Panel("On real data", draw, knobs, recorded=recorded)


def _is_written(oracle_class: type) -> bool:
    train, _ = train_and_test("figure-1")
    try:
        OracleClassifier(oracle=oracle_class()).fit(train.X, train.y)
    except Exception as problem:  # any other fault is for the panel to show
        return not isinstance(problem, NotImplementedError)
    return True


def ensemble(oracle_class: type | None = None) -> Panel:
    """An ensemble beside its newest member. Give your own oracle's class to put it on the menu."""
    if oracle_class is not None and not isinstance(oracle_class, type):
        raise ValueError("Give the oracle's class, with no brackets: ensemble(MyOracle).")
    menu: dict[str, Any] = {kind: kind for kind in [*KINDS, "mixed"]}
    growing, waiting, definition = lru_cache(maxsize=4)(_Growing), "", ""
    if oracle_class and _is_written(oracle_class):
        menu = {oracle_class.__name__: oracle_class, **menu}
        definition = defining_code(oracle_class)
    elif oracle_class:
        waiting = f"\n{oracle_class.__name__} joins the menu when you write it and rerun this cell."

    def draw(name: str, kind: Any, size: int, seed: int) -> Picture:
        grown = growing(name, kind, seed)
        newest, on_grid, accuracy = grown.up_to(size)
        code = f'"{kind}"' if isinstance(kind, str) else f"{kind.__name__}()"
        traces = [
            shading(newest),
            boundary(grown.members[size - 1].side(GRID), dash=DASHED),
            key("the oracle's cut", dash=DASHED),
            shading(on_grid, 1),
            *points(train_and_test(name)[0], 1, legend=True),
        ]
        return Picture(
            figure(traces, **planes([f"Member {size} alone", f"All {size} together"], height=430)),
            f"The ensemble gets {accuracy:.1%} of new points right; "
            f"plain Naive Bayes gets {_plain_accuracy(name):.1%}.{waiting}",
            f"{loading_code(name)}{'' if isinstance(kind, str) else definition}"
            f"model = rolab.OracleEnsemble(oracle={code}, n_estimators={size}, "
            f"random_state={seed})\n{PRINT_SCORE}",
        )

    knobs = {
        "name": controls.choice("Data", TOY_SETS),
        "kind": controls.choice("Oracle", menu),
        "size": controls.slider("Members, L", 1, MOST_MEMBERS, 25),
        "seed": controls.Counter("Draw other oracles"),
    }
    return Panel("Your ensemble", draw, knobs, recorded=_SOME_SIZES)
