"""Pictures of random oracles: where one cuts, and how accurate many of them are."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons._shared.quick_charts import bars, growing_curve
from lessons._shared.regions import DASHED, framed, key, marker_key
from rolab.plots.theme import BLUE, GREEN, GREY, INK, PINK, RED, Spec, axis, figure, on_subplot

FAR = 3  # in the oracle's units, where the data fills the unit square
_LOOKS = {
    "NB": (GREY, "2px,3px"),
    "S-Ensemble": (RED, "solid"),
    "random forest": (GREEN, DASHED),
    "best median cut": (PINK, "9px,3px,2px,3px"),
}


def bisector(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """(2, 2): two far ends of the line that is equally near to both rows."""
    across = (second - first)[::-1] * [-1, 1] / (np.linalg.norm(second - first) or 1)
    return (first + second) / 2 + np.outer([-FAR, FAR], across)


def rim(centre: np.ndarray, radius: float, columns: np.ndarray) -> np.ndarray:
    """(n, 2): a circle; or, for a sphere in one feature alone, the two edges of a band."""
    if columns.all():
        angle = np.linspace(0, 2 * np.pi, 121)
        return centre + radius * np.column_stack([np.cos(angle), np.sin(angle)])
    corners = np.array([[-radius, -3], [-radius, 3], [radius, 3], [radius, -3]])
    return centre + (corners if columns[0] else corners[:, ::-1])


def anchors(places: np.ndarray, name: str, subplot: int = 0) -> Spec:
    """The rows that define an oracle."""
    stars = {"type": "scatter", "mode": "markers", "x": places[:, 0], "y": places[:, 1]}
    stars["marker"] = {"symbol": "star", "size": 14, "color": INK}
    legend = {"name": name, "showlegend": subplot == 0, "hoverinfo": "skip"}
    return {**stars, **legend, **on_subplot(subplot)}


def accuracy_spread(members: np.ndarray, alone: float) -> go.Figure:
    """A histogram of single oracle classifiers' accuracies, in bins of one point."""
    counts, edges = np.histogram(members, bins=np.linspace(0, 1, 101))
    histogram = bars(edges[:-1][counts > 0] + 0.005, counts[counts > 0], 0.008, BLUE)
    top = 10 * max(3, -(-counts.max() // 10))
    plain = _line("plain Naive Bayes", [alone, alone], [0, top], INK, DASHED)
    return figure(
        [
            histogram | {"layer": "between"},
            marker_key("one oracle classifier", "square", BLUE),
            plain,
        ],
        xaxis=axis("accuracy on new rows", range=[0.35, 1.005], tickformat=".0%"),
        yaxis=axis("number of oracles", range=[0, top]),
        **framed(340),
    )


def accuracy_by_size(members: np.ndarray, staged: np.ndarray, alone: float, most: int) -> go.Figure:
    """Each member's accuracy, and that of the members so far, on an axis set by plain NB's."""
    sizes = np.arange(1, len(members) + 1)
    dots = {"type": "scatter", "mode": "markers", "x": sizes, "y": members}
    dots |= {"name": "member L alone", "marker": {"color": GREY, "symbol": "circle-open"}}
    curve = {"type": "scatter", "mode": "lines+markers", "x": sizes, "y": staged}
    curve |= {"name": "members 1 to L together", "marker": {"color": RED, "size": 5}}
    window = [alone - 0.12, min(alone + 0.28, 1)]
    return figure(
        [dots, curve, _line("plain Naive Bayes", [0, most + 1], [alone, alone], INK, DASHED)],
        xaxis=axis("L, the number of members", range=[0, most + 1]),
        yaxis=axis("held-out accuracy", range=window, tickformat=".0%"),
        **framed(380),
    )


def accuracy_by_features(means: pd.DataFrame, counts: list[int], subplot: int) -> list[Spec]:
    """A curve for each method. The numbers of features in `counts` are evenly spaced."""
    places: list[float] = [counts.index(n_features) for n_features in means.index]
    curves = []
    for name, (colour, dash) in _LOOKS.items():
        line = {"color": colour, "dash": dash, "width": 2.5}
        curves += [*growing_curve(places, means[name], subplot, **line), key(name, **line)]
    return curves


def nearer_of_two() -> go.Figure:
    """The lesson's worked example of a linear oracle."""
    traces = [
        _line("the cut", [2, 2], [-0.8, 4], INK, DASHED),
        _line("distances", [0, 1, 4], [0, 3, 0], GREY, "dot"),
        _named([0, 4], [0, 0], ["u", "v"], "star", "bottom center"),
        _named([1], [3], ["x"], "circle", "top center"),
        _words([-1.2, 5.2], [2, 2], ["True: nearer to u", "False: nearer to v"]),
    ]
    return _sketch(traces, [-3, 7], [-0.8, 4])


def median_radius() -> go.Figure:
    """The lesson's worked example of a spherical oracle."""
    circle = rim(np.zeros(2), 2, np.array([True, True]))
    labels = ["1 away", "2 away", "9 away"]
    traces = [
        _line("the cut", circle[:, 0].tolist(), circle[:, 1].tolist(), INK, DASHED),
        _named([0], [0], ["centre"], "star", "top center"),
        _named([0, 0, 9], [-1, 2, 0], labels, "circle", "top center")
        | {"textposition": ["bottom center", "top center", "top center"]},
        _words([0, 5], [1.4, 1.4], ["True: inside", "False: outside"]),
    ]
    return _sketch(traces, [-3, 10], [-2.5, 3])


def _words(x: list[float], y: list[float], text: list[str]) -> Spec:
    trace = {"type": "scatter", "mode": "text", "x": x, "y": y, "text": text}
    return trace | {"showlegend": False, "hoverinfo": "skip", "textfont": {"size": 14}}


def _named(x: list[float], y: list[float], names: list[str], symbol: str, position: str) -> Spec:
    marker = {"symbol": symbol, "size": 12, "color": INK if symbol == "star" else BLUE}
    look = {"mode": "markers+text", "marker": marker, "textposition": position}
    return _words(x, y, names) | look


def _sketch(traces: list[Spec], x_range: list[float], y_range: list[float]) -> go.Figure:
    """Both axes have one scale, so that distances look as they are."""
    fixed = {"constrain": "domain", "dtick": 1, "fixedrange": True}
    return figure(
        traces,
        xaxis=axis("x1", range=x_range, **fixed),
        yaxis=axis("x2", range=y_range, scaleanchor="x", **fixed),
        **framed(340),
    )


def _line(name: str, x: list[float], y: list[float], colour: str, dash: str) -> Spec:
    style = {"color": colour, "dash": dash, "width": 2.5}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name, "line": style}
