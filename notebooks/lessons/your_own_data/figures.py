"""A first look at a table: its classes, and one column by class."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab.plots.theme import BLUE, Spec, as_text, axis, class_colour, figure

MOST_VALUES, MOST_CLASSES, BINS = 20, 8, 25
PATTERNS = ("", "/", ".", "\\", "x", "-", "|", "+")


def _commonest(labels: pd.Series, most: int) -> pd.Series:
    """The labels, with all but the commonest lumped together if there are more than `most`."""
    if len(labels.cat.categories) <= most:
        return labels
    kept = labels.value_counts().index[: most - 1]
    lumped = labels.astype(object).where(labels.isin(kept) | labels.isna(), "(all others)")
    return lumped.astype("category")


def shortened(labels: Iterable[object]) -> list[str]:
    """Long labels lose their middles, but for any that could then not be told apart."""
    whole = list(map(str, labels))
    short = [text if len(text) <= 24 else f"{text[:14]}…{text[-9:]}" for text in whole]
    times = Counter(short)
    return [cut if times[cut] == 1 else text for cut, text in zip(short, whole, strict=True)]


def _named_ticks(title: object, labels: pd.Index) -> Spec:
    """Labels at 0, 1, 2, …, so that those which look like numbers stay labels."""
    short = shortened(labels)
    ticks = {"tickvals": list(range(len(labels))), "ticktext": list(map(as_text, short))}
    return axis(as_text(title), showgrid=False, **ticks)


def class_sizes(y: pd.Series) -> go.Figure:
    sizes = _commonest(y, MOST_VALUES).value_counts()
    bars = {"type": "bar", "y": sizes.to_numpy(), "marker": {"color": BLUE}, "hoverinfo": "y"}
    return figure(
        [bars],
        xaxis=_named_ticks(y.name, sizes.index),
        yaxis=axis("rows"),
        height=240,
        margin={"t": 15},
    )


def column_by_class(column: pd.Series, y: pd.Series) -> go.Figure:
    """Stacked counts of a column's labels, or of its numbers in bins."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        labels = _commonest(column, MOST_VALUES)
        place = labels.cat.codes.to_numpy()
        x = np.arange(len(labels.cat.categories))
        x_axis = _named_ticks(f"{column.name}, read as labels", labels.cat.categories)
    else:
        edges = np.histogram_bin_edges(column.dropna(), BINS)
        place = np.where(column.isna(), -1, np.digitize(column, edges[1:-1]))
        x = (edges[1:] + edges[:-1]) / 2
        x_axis = axis(as_text(f"{column.name}, read as numbers"))
    classes = _commonest(y, MOST_CLASSES)
    bars = []
    for index, label in enumerate(classes.cat.categories):
        counts = np.bincount(place[(classes == label) & (place >= 0)], minlength=len(x))
        pattern = {"shape": PATTERNS[index], "size": 6, "solidity": 0.15, "fillmode": "overlay"}
        marker = {"color": class_colour(index), "pattern": pattern}
        bars.append({"type": "bar", "x": x, "y": counts, "name": as_text(label), "marker": marker})
    return figure(
        bars,
        barmode="stack",
        xaxis=x_axis,
        yaxis=axis("rows"),
        legend={"title": {"text": as_text(y.name)}},
        height=260,
        margin={"t": 25},
    )
