"""Accuracy on the held-out rows of real sets, for the panels on ensembles."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab import Dataset, NaiveBayes, fit_folds, load
from rolab.plots.theme import BLUE, INK, axis, figure, named_rows, upright

FOLDS = 5


REAL_SETS = ["sonar", "ionosphere", "vehicle", "heart-statlog"]


@cache
def _sorted_by_name(name: str) -> Dataset:
    """With its classes sorted, so that a tie goes as it does in the code that the panel shows."""
    data = load(name)
    return Dataset(data.X, data.y.to_numpy())


def fold_fits(model: Any, name: str) -> Iterator[Any]:
    return fit_folds({"model": model}, _sorted_by_name(name), folds=FOLDS)


def mean_accuracy(right: Iterable[np.ndarray]) -> Any:
    """The mean over the folds, from each one's (rows,) or (members, rows)."""
    return np.mean([in_fold.mean(axis=-1) for in_fold in right], axis=0)


@cache
def plain_accuracy(name: str) -> float:
    return mean_accuracy(fitted.right for fitted in fold_fits(NaiveBayes(), name))


def held_out_code(name: str, models: list[str]) -> str:
    listed = "".join(f"    {model},\n" for model in models)
    return (
        "from sklearn.model_selection import cross_val_score\nimport rolab\n\n"
        f'data = rolab.load("{name}")\nfor model in [\n{listed}]:\n'
        f"    scores = cross_val_score(model, data.X, data.y, cv=rolab.WekaFolds({FOLDS}))\n"
        '    print(f"{scores.mean():.1%}")'
    )


def strips_of_leads(leads: pd.DataFrame) -> go.Figure:
    """`leads` is (data sets, comparisons), in points. Each comparison gets a strip of dots."""
    offsets = np.linspace(-0.25, 0.25, len(leads))  # so that equal leads do not hide each other
    dots = {"type": "scatter", "mode": "markers"}
    traces = [
        dots
        | {"x": leads[name].tolist(), "y": (strip + offsets).tolist(), "name": "one data set"}
        | {"text": list(leads.index), "hovertemplate": "%{text}: %{x:.1f}<extra></extra>"}
        | {"marker": {"color": BLUE, "size": 6, "opacity": 0.7}, "showlegend": strip == 0}
        for strip, name in enumerate(leads)
    ]
    bar = {"symbol": "line-ns-open", "color": INK, "size": 34, "line": {"width": 2}}
    medians = {"x": leads.median().tolist(), "y": list(range(leads.shape[1])), "name": "median"}
    return figure(
        [*traces, dots | medians | {"marker": bar}],
        xaxis=axis("lead in accuracy (points)"),
        yaxis=named_rows(list(leads)),
        shapes=[upright(0)],
        height=130 + 65 * leads.shape[1],
    )
