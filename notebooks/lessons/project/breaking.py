"""Running an oracle on the student's made-up data, for the panel and for the check alike."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier

from lessons._shared.regions import framed
from rolab import NaiveBayes, OracleEnsemble
from rolab.course import Fault
from rolab.panels import Panel, Picture
from rolab.plots.theme import axis, figure, paired_bars

TRAINING_ROWS, TEST_ROWS, DRAWS = 400, 1000, 3
RIVALS = ["S-Ensemble", "Forest"]
CLOSE, FAR = 5, 10  # in points


def drawn_rows(make: Callable[..., Any], is_hard: bool, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The student's rows, shuffled, since they may come one class after another."""
    n_rows = TRAINING_ROWS + TEST_ROWS
    rng = np.random.default_rng(seed)
    made = make(n_rows, is_hard, rng)
    if not isinstance(made, tuple | list) or len(made) != 2:
        raise Fault("Return two things, `X, y`.")
    X, y = np.asarray(made[0], dtype=float), np.asarray(made[1])
    if X.ndim != 2 or len(X) != n_rows or y.shape != (n_rows,):
        raise Fault(
            f"With `n_rows={n_rows}`, `X` has shape {X.shape} and `y` has {y.shape}. They should "
            f"have ({n_rows}, the number of columns) and ({n_rows},)."
        )
    if not np.isfinite(X).all():
        raise Fault("`X` must hold only numbers, with no missing value.")
    if not 2 <= len(np.unique(y)) <= 20:
        raise Fault("`y` must hold classes: at least two different ones, and at most twenty.")
    order = rng.permutation(n_rows)
    return X[order], y[order].astype(str)


def accuracies(make: Callable[..., Any], oracle: type, is_hard: bool) -> pd.Series:
    """Each method's accuracy in per cent, as the mean over a few draws of the data."""
    runs = []
    for seed in range(DRAWS):
        X, y = drawn_rows(make, is_hard, seed)
        train, test = slice(TRAINING_ROWS), slice(TRAINING_ROWS, None)
        models = {
            "Majority class": DummyClassifier(),
            "Single": NaiveBayes(),
            "My-Ensemble": OracleEnsemble(oracle=oracle(), random_state=seed),
            "S-Ensemble": OracleEnsemble(oracle="spherical", random_state=seed),
            "Forest": RandomForestClassifier(25, random_state=seed),
        }
        fitted = {name: model.fit(X[train], y[train]) for name, model in models.items()}
        runs.append({name: model.score(X[test], y[test]) for name, model in fitted.items()})
    return 100 * pd.DataFrame(runs).mean()


def behind(percent: pd.Series) -> float:
    """How many points the better of the rivals is ahead of the student's ensemble."""
    return percent[RIVALS].max() - percent["My-Ensemble"]


def breaking(make: Callable[..., Any], oracle: type) -> Panel:
    def draw() -> Picture:
        try:
            easy, hard = (accuracies(make, oracle, is_hard) for is_hard in (False, True))
        except NotImplementedError:
            return Picture(caption="Write the function above, and run this cell again.")
        except Fault as fault:
            raise ValueError(str(fault)) from None
        bars = paired_bars({"easy": easy, "hard": hard}, 0)
        y_axis = axis("accuracy, in per cent", range=[0, 100], hoverformat=".1f")
        return Picture(
            figure(bars, yaxis=y_axis, **framed(340)),
            f"The better rival's lead over your ensemble is {behind(easy):z.1f} points on the easy "
            f"data, and {behind(hard):z.1f} on the hard data.",
        )

    return Panel("Your idea on your data", draw)
