"""An oracle ensemble that grows member by member, for lesson 02 and the project."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from lessons._shared.regions import (
    DASHED,
    GRID,
    boundary,
    key,
    planes,
    points,
    shading,
)
from lessons._shared.toys import defining_code, loading_code, train_and_test
from rolab import (
    Dataset,
    NaiveBayes,
    OracleClassifier,
    OracleEnsemble,
)
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import figure

MOST_MEMBERS = 50
KINDS = ["linear", "spherical"]
TOY_SETS = ["figure-1", "pinwheel", "moons", "rings", "blobs"]
SOME_SIZES = {"size": [1, 2, 3, 5, 8, 12, 18]}  # for the site
PRINT_SCORE = 'print(f"{model.fit(train.X, train.y).score(test.X, test.y):.1%}")'


def accuracies(proba: np.ndarray, data: Dataset) -> np.ndarray:
    """From (..., rows, classes) to (...)."""
    return np.mean(proba.argmax(axis=-1) == data.y.cat.codes.to_numpy(), axis=-1)


@cache
def plain_accuracy(name: str) -> float:
    train, test = train_and_test(name)
    return NaiveBayes().fit(train.X, train.y).score(test.X, test.y)


class Growing:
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
        return newest, on_grid[:, 1], float(accuracies(on_test, self._test))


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
    growing = lru_cache(maxsize=4)(Growing)
    waiting = ""
    definition = ""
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
            f"The ensemble gets {accuracy:.1%} of new rows right; "
            f"plain Naive Bayes gets {plain_accuracy(name):.1%}.{waiting}",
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
    return Panel("Your ensemble", draw, knobs, recorded=SOME_SIZES)
