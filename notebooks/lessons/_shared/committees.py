"""The parts of a picture of an ensemble at work: its members, its weights and its history."""

from typing import Any

import numpy as np

from lessons._shared.regions import SIZE, framed, overlay, plane, rings
from rolab import Dataset
from rolab.plots.theme import GREEN, GREY, Spec, axis, on_subplot, subplots

Axes = tuple[Spec, Spec]


def edges(second_class: np.ndarray) -> np.ndarray:
    """Where each member's decision changes: (members, GRID) in, a grid twice as fine out."""
    fine = np.empty((len(second_class), 2 * SIZE - 1, 2 * SIZE - 1), dtype=np.float32)
    fine[:, ::2, ::2] = second_class.reshape(-1, SIZE, SIZE)
    fine[:, 1::2, ::2] = (fine[:, :-2:2, ::2] + fine[:, 2::2, ::2]) / 2
    fine[:, :, 1::2] = (fine[:, :, :-2:2] + fine[:, :, 2::2]) / 2
    side = fine > 0.5
    corner = side[:, :-1, :-1]
    return (corner != side[:, 1:, :-1]) | (corner != side[:, :-1, 1:])


def outlines(member_edges: np.ndarray, subplot: int = 0) -> Spec:
    """Many boundaries as one image, deeper where they agree: a contour for each would be slow."""
    palette = [(GREEN, depth) for depth in (0, 0.55, 0.66, 0.78, 0.89, 1)]
    depths = member_edges.sum(axis=0, dtype=np.uint8).clip(max=5)
    return overlay(depths, palette, subplot)


def diameters(weights: np.ndarray, unit: float = 6) -> np.ndarray:
    """Marker sizes whose area is the weight, though none vanishes or covers the picture."""
    return (unit * np.sqrt(weights)).clip(2.5, 42).round(1)


def circled(data: Dataset, rows: np.ndarray, size: Any, name: str) -> list[Spec]:
    """A ring round each of the `rows` marked True. `size` is a number, or one for each row."""
    return rings(data.X.to_numpy()[rows], np.broadcast_to(size, len(rows))[rows], name)


def curve(
    values: Any,
    name: str,
    colour: str,
    subplot: int = 0,
    *,
    symbol: str = "",
    dash: str = "solid",
    legend: bool = True,
) -> Spec:
    """`values` against 1, 2, 3, …"""
    return {
        "type": "scatter",
        "mode": "lines+markers" if symbol else "lines",
        "x": list(range(1, len(values) + 1)),
        "y": list(values),
        "line": {"color": colour, "dash": dash, "width": 2},
        "marker": {"symbol": symbol or "circle", "size": 6},
        "name": name,
        "showlegend": legend,
        **on_subplot(subplot),
    }


def rule(subplot: int, *, x: float | None = None, y: float | None = None, **line: Any) -> Spec:
    """A shape: a dotted line right across a subplot, upright at `x` or level at `y`."""
    x_axis, y_axis = on_subplot(subplot).values()
    upright = {"xref": x_axis, "x0": x, "x1": x, "yref": f"{y_axis} domain", "y0": 0, "y1": 1}
    level = {"xref": f"{x_axis} domain", "x0": 0, "x1": 1, "yref": y_axis, "y0": y, "y1": y}
    style = {"color": GREY, "dash": "dot", "width": 1.5, **line}
    return {"type": "line", "line": style, **(level if x is None else upright)}


def counting(title: str, last: int, every: int = 5) -> Spec:
    """An axis for rounds, members or the like, from 1 to `last`."""
    ticks = [1, *range(every, last + 1, every)]
    return axis(title, range=[0.3, last + 0.7], tickvals=ticks, fixedrange=True, showgrid=False)


def shares(title: str, low: float, high: float) -> Spec:
    return axis(title, range=[low, high], tickformat=".0%", hoverformat=".1%", fixedrange=True)


def side_by_side(titles: list[str], left: Axes, right: Axes) -> Spec:
    return subplots(titles, [left, right], gap=(0.11, 0)) | roomy(440)


def planes_over_charts(titles: list[str], charts: list[Axes]) -> Spec:
    """Two pictures of the plane, with one or two low charts beneath them."""
    axes = [(x, y | {"domain": [0.42, 1]}) for x, y in (plane(0), plane(1))]
    whole_width = {"domain": [0, 1]} if len(charts) == 1 else {}
    axes += [(x | whole_width, y | {"domain": [0, 0.23]}) for x, y in charts]
    return subplots(titles, axes, columns=2, gap=(0.11, 0)) | roomy(485)


def roomy(height: int) -> Spec:
    """`framed`, with margins wide enough for percentages."""
    frame = framed(height)
    return frame | {"margin": frame["margin"] | {"l": 72, "b": 80}}
