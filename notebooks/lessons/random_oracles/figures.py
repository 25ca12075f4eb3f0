"""Pictures of random oracles: where one cuts, and how accurate many of them are."""

import numpy as np
import plotly.graph_objects as go

from lessons._shared.regions import DASHED, framed
from rolab.plots.theme import BLUE, GREY, INK, RED, Spec, axis, figure, on_subplot

FAR = 3  # in the oracle's units, where the data fills the unit square


def bisector(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """(2, 2): two far ends of the line that is equally near to both points."""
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
    """The points that define an oracle."""
    stars = {"type": "scatter", "mode": "markers", "x": places[:, 0], "y": places[:, 1]}
    stars["marker"] = {"symbol": "star", "size": 14, "color": INK}
    legend = {"name": name, "showlegend": subplot == 0, "hoverinfo": "skip"}
    return {**stars, **legend, **on_subplot(subplot)}


def accuracy_spread(members: np.ndarray, alone: float) -> go.Figure:
    """A histogram of single oracle classifiers' accuracies, in bins of one point."""
    counts, edges = np.histogram(members, bins=np.linspace(0, 1, 101))
    bars = {"type": "bar", "x": edges[:-1][counts > 0] + 0.005, "y": counts[counts > 0]}
    bars |= {"width": 0.009, "marker": {"color": BLUE}}
    top = 10 * max(3, -(-counts.max() // 10))
    plain = _line("plain Naive Bayes", [alone, alone], [0, top], INK, DASHED)
    return figure(
        [{**bars, "name": "one oracle classifier"}, plain],
        xaxis=axis("accuracy on new points", range=[0.35, 1.005], tickformat=".0%"),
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


def _line(name: str, x: list[float], y: list[float], colour: str, dash: str) -> Spec:
    style = {"color": colour, "dash": dash, "width": 2.5}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name, "line": style}
